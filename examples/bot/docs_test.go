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

func readManual(t *testing.T) string {
	if testing.Short() {
		t.Skip("needs the manual, which the copy that .ci/mutate tests does not have")
	}
	return read(t, manual)
}

func TestTheManualQuotesWhatTestsRun(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	blocks := regexp.MustCompile("(?ms)^```(?:go|json|text)\n(.*?)^```$").FindAllStringSubmatch(readManual(t), -1)
	check.Equal(t, "the manual has code", len(blocks) > 0, true)
	tested := ""
	for _, name := range filesNamed(t, "../*/*_test.go") {
		tested += squeeze(read(t, name))
	}
	for _, block := range blocks {
		check.Equal(t, "a test holds "+block[1], strings.Contains(tested, squeeze(block[1])), true)
	}
}

// manualsBackup moves the test into an empty folder, and returns a function that runs the
// manual's command for a backup there.
func manualsBackup(t *testing.T) (backUp func(shouldSucceed bool)) {
	command := regexp.MustCompile(`(?m)^sqlite3 .*`).FindString(readManual(t))
	testserver.Find(t, "sqlite3")
	check.Equal(t, "the command has a %, at which cron cuts it off", strings.Contains(command, "%"), false)
	t.Chdir(t.TempDir())
	return func(shouldSucceed bool) {
		t.Helper()
		output, err := exec.Command("sh", "-c", command).CombinedOutput()
		check.Equal(t, "the backup succeeds: "+string(output), err == nil, shouldSucceed)
	}
}

func filesNamed(t *testing.T, pattern string) []string {
	names, err := filepath.Glob(pattern)
	check.NoError(t, err)
	return names
}

func TestTheManualsBackupNeverReplacesAnEarlierOne(t *testing.T) {
	backUp := manualsBackup(t)
	running := openTestBot(t, "dicerace.db", 1)
	for _, text := range []string{"!new", "!roll"} {
		say(t, running, "fox", text)
		backUp(true)
		time.Sleep(time.Second) // so that the next backup has another name
	}
	check.NoError(t, running.Close())
	check.NoError(t, os.Remove("dicerace.db"))
	backUp(false)

	backups := filesNamed(t, "*.db")
	check.Equal(t, "files", len(backups), 2)
	for i, want := range []string{"fox is on cell 0", "fox is on cell 1"} {
		converse(t, openTestBot(t, backups[i]), []exchange{{"owl", "!board", want}})
	}
}

// A reader keeps the killed bot's last rolls in the log, which is the hardest case.
func TestTheManualsStepsRestoreABackupAfterAKill(t *testing.T) {
	const file = "dicerace.db"
	backUp := manualsBackup(t)
	first := openTestBot(t, file)
	converse(t, first, []exchange{{"fox", "!new 200 >######$", "A new game"}, {"owl", "!join", "owl joins"}})
	check.NoError(t, first.Close())
	backUp(true)

	stopReading := startReading(t, file)
	rollUntilKilled(t, file, 5)
	stopReading()
	check.Equal(t, "the log is empty", isLogEmpty(t, file), false)

	check.NoError(t, os.Mkdir("aside", 0o700))
	for _, name := range filesNamed(t, file+"*") {
		check.NoError(t, os.Rename(name, filepath.Join("aside", name)))
	}
	write(t, file, read(t, filesNamed(t, "backup-*.db")[0]))

	restored := openTestBot(t, file, 1)
	check.Equal(t, "the integrity check", query(t, restored, `PRAGMA integrity_check`), "ok")
	converse(t, restored, []exchange{{"hen", "!recap", "Nobody has rolled."}, {"fox", "!roll", "fox rolls 1"}})
	converse(t, openTestBot(t, filepath.Join("aside", file)), []exchange{{"hen", "!recap 1", "fox rolls"}})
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
		write(t, filepath.Join(dir, name), text)
	}
	cmd := exec.Command("go", "test", "-v")
	cmd.Dir = dir
	// The tester's settings are for another module, and building this test has fetched all that it needs.
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod", "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	check.Equal(t, string(output), err == nil && strings.Contains(string(output), "--- PASS: Example"), true)
}
