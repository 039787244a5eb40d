package bot

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

const manual = "../../docs/bots.md"

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	check.NoError(t, err)
	return string(text)
}

func TestTheManualsBackupCanBeRepeated(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the manual, which the copy that .ci/mutate tests does not have")
	}
	sqlite := testserver.Find(t, "sqlite3")
	arguments := regexp.MustCompile("`sqlite3 (\\S+) '(.*?)'`").FindStringSubmatch(read(t, manual))[1:]
	t.Chdir(t.TempDir())
	running := openTestBot(t, "dicerace.db", 1)
	for _, e := range []exchange{{"fox", "!new", "fox is on cell 0"}, {"fox", "!roll", "fox is on cell 1"}} {
		say(t, running, e.user, e.text)
		output, err := exec.Command(sqlite, arguments...).CombinedOutput()
		check.Equal(t, string(output), err == nil, true)
		check.Contains(t, "the backup", textOf(say(t, openTestBot(t, "backup.db"), "owl", "!board")), e.want)
	}
}

// This runs the package's example in another module, whose go.mod is that of the manual.
func TestAnAdapterCanImportTheCore(t *testing.T) {
	if testing.Short() {
		t.Skip("needs time to build")
	}
	dir := t.TempDir()
	clone, err := filepath.Abs("../..")
	check.NoError(t, err)
	lines := regexp.MustCompile("(?s)```gomod\n(.*?)```").FindStringSubmatch(read(t, manual))[1]
	lines = regexp.MustCompile(`\.\./dicerace(\S*)`).ReplaceAllString(lines, `"`+filepath.ToSlash(clone)+`$1"`)
	for name, text := range map[string]string{
		"go.mod":          "module adapter\ngo 1.26.0\n" + lines,
		"go.sum":          read(t, "../go.sum"),
		"example_test.go": read(t, "example_test.go"),
	} {
		check.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	cmd := exec.Command("go", "test", "-mod=mod", "-v")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off") // building this test has fetched all that it needs
	output, err := cmd.CombinedOutput()
	check.Equal(t, string(output), err == nil && strings.Contains(string(output), "--- PASS: Example"), true)
}
