package bot

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

const manual = "../../docs/bots.md"

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	check.NoError(t, err)
	return string(text)
}

func TestTheManualsBackupNeverReplacesAnEarlierOne(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the manual, which the copy that .ci/mutate tests does not have")
	}
	testserver.Find(t, "sqlite3")
	command := regexp.MustCompile(`(?m)^sqlite3 .*`).FindString(read(t, manual))
	t.Chdir(t.TempDir())
	backUp := func(shouldSucceed bool) {
		t.Helper()
		output, err := exec.Command("sh", "-c", command).CombinedOutput()
		check.Equal(t, "the backup succeeds: "+string(output), err == nil, shouldSucceed)
	}

	running := openTestBot(t, "dicerace.db", 1)
	for _, text := range []string{"!new", "!roll"} {
		say(t, running, "fox", text)
		backUp(true)
		time.Sleep(time.Second) // so that the next backup has another name
	}
	check.NoError(t, running.Close())
	check.NoError(t, os.Remove("dicerace.db"))
	backUp(false)

	backups, err := filepath.Glob("*.db")
	check.NoError(t, err)
	check.Equal(t, "files", len(backups), 2)
	for i, want := range []string{"fox is on cell 0", "fox is on cell 1"} {
		converse(t, openTestBot(t, backups[i]), []exchange{{"owl", "!board", want}})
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
