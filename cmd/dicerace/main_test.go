package main

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

const (
	classic  = ">---#<---X---<X<--#-$"
	bare     = classic + "\n3,6,6,5,2,1\n4,5,3,5,5,5\n"
	labelled = "board: " + classic + "\nkid-A: 3,6,6,5,2,1\nkid-B: 4,5,3,5,5,5\n"
)

type outcome struct {
	Status         int
	Stdout, Stderr string
}

func runOn(t *testing.T, path string, args ...string) outcome {
	t.Helper()
	stdin, err := os.Open(path)
	if err != nil {
		t.Skip(err) // only a device can be missing
	}
	defer stdin.Close()
	var stdout, stderr strings.Builder
	return outcome{run(args, stdin, &stdout, &stderr), stdout.String(), stderr.String()}
}

func runWith(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stdin")
	if err := os.WriteFile(path, []byte(stdin), 0o600); err != nil {
		t.Fatal(err)
	}
	return runOn(t, path, args...)
}

func prints(t *testing.T, why string, got outcome, stdout string) {
	t.Helper()
	if diff := cmp.Diff(outcome{Stdout: stdout}, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", why, diff)
	}
}

func complains(t *testing.T, why string, got outcome, status int, words string) {
	t.Helper()
	if got.Status != status || got.Stdout != "" || !strings.Contains(got.Stderr, words) {
		t.Errorf("%s: got %+v; want status %d and the words %q", why, got, status, words)
	}
}

func TestArguments(t *testing.T) {
	prints(t, "A wins", runWith(t, "", strings.Fields(bare)...), "A\n")
	prints(t, "B wins", runWith(t, "", ">-$", "1", "2"), "B\n")
	prints(t, "a draw", runWith(t, "", ">-$", "1", "1"), "0\n")

	const trace = ">-$\nBA$  A rolls 1 and moves from 0 to 1.\n>A$B  B rolls 2 and moves from 0 to 2, the goal. B wins!\nB\n"
	prints(t, "a trace", runWith(t, "", "-trace", ">-$", "1", "2"), trace)
	prints(t, "a trace of standard input", runWith(t, ">-$\n1\n2", "-trace"), trace)

	prints(t, "unlimited odds", runWith(t, "", "-odds", classic),
		"A     53.17539716%\nB     46.82460284%\ndraw   0.00000000%\n")
	prints(t, "limited odds", runWith(t, "", "-odds", "-rolls", "6", classic),
		"A     48.10766937%\nB     46.40900476%\ndraw   5.48332587%\n")
}

func TestBadArguments(t *testing.T) {
	for args, words := range map[string]string{
		">O$ 1 1":              "dicerace: the board: character 2: unexpected 'O'",
		">$ 7 1":               `dicerace: A's rolls: character 1: roll 1 is "7"`,
		">$ 1 1,,":             "dicerace: B's rolls: character 3: roll 2 is missing",
		"-trace >$ 1,2 1":      "A has 2 and B has 1",
		"-odds >":              "the board: character 2",
		"-odds >######$":       "out of reach; limit the game with -rolls N",
		"-odds -rolls 0 >$":    "-rolls: 0 rolls each",
		"-odds -rolls 1001 >$": "more than 1000 rolls",
	} {
		complains(t, args, runWith(t, "", strings.Fields(args)...), 1, words)
	}
}

func TestUsage(t *testing.T) {
	for _, args := range []string{
		">$", ">$ 1", ">$ 1 1 1", ">$ 1 1 -trace", "-fast", "-odds", "-odds >$ 1 1", "-odds -trace >$",
		"-rolls 3", "-rolls 3 >$ 1 1", "-odds -rolls six >$",
	} {
		complains(t, args, runWith(t, bare, strings.Fields(args)...), 2, "Quote the board")
	}
	complains(t, "help", runWith(t, "", "-h"), 0, "usage:")
	complains(t, "the null device", runOn(t, os.DevNull), 1, "lacks the board")
	complains(t, "any other character device, as a terminal is", runOn(t, "/dev/zero"), 2, "usage:")
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestStandardInput(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll("Race 🎲\n"+labelled, "\n", "\r\n")
	for why, stdin := range map[string]string{
		"bare":                      bare,
		"labelled":                  labelled,
		"no final line break":       strings.TrimSpace(bare),
		"blank lines":               strings.ReplaceAll("\n"+bare, "\n", "\n \t\u00a0\u200b\n"),
		"any order and case":        "b:4,5,3,5,5,5\n  BOARD : " + classic + "\nKID-a: [3 6 6 5 2 1]",
		"labels as typed":           "Ｂｏａｒｄ：" + classic + "\nKid A: 3,6,6,5,2,1\nkid–B: 4,5,3,5,5,5",
		"an underscore in labels":   strings.ReplaceAll(labelled, "kid-", "kid_"),
		"big-endian, without a BOM": inUTF16(binary.BigEndian, labelled),
		"title and output":          "Game 1: the classic\n\n" + labelled + "Output: B\n",
		"a title that is a label":   "Board\n" + labelled,
		"bare with output":          bare + "output: A",
		"CR alone":                  strings.ReplaceAll(bare, "\n", "\r"),
		"BOM and CRLF":              windows,
		"UTF-16":                    inUTF16(binary.LittleEndian, windows),
		"UTF-16, big-endian":        inUTF16(binary.BigEndian, windows),
		"UTF-16 without a BOM":      inUTF16(binary.LittleEndian, bare),
		"exactly 32 MiB":            bare + strings.Repeat(" ", 32<<20-len(bare)),
	} {
		prints(t, why, runWith(t, stdin), "A\n")
	}
}

func TestBadStandardInput(t *testing.T) {
	for _, c := range []struct{ why, stdin, words string }{
		{"empty", "", "lacks the board"},
		{"two bare lines", ">$\n1\n", "lacks B's rolls"},
		{"a label missing", "board: >$\nB: 1", "lacks A's rolls"},
		{"the place of a fault", "\ufeffkid-B: 1,9\r\n\r\nboard: >$\r\nA: 1", "B's rolls on line 1: character 10:"},
		{"a fault in a bare line", "\r\n>$\r\n\r\n0\r\n1", "A's rolls on line 4: character 1:"},
		{"a second bare game", bare + "\n" + bare, "line 5: unexpected"},
		{"a second labelled game", labelled + labelled, "line 4 repeats the board on line 1"},
		{"bare, then labelled", bare + labelled, "line 1: unexpected"},
		{"labelled, then bare", labelled + bare, "line 4: unexpected"},
		{"a board is no title", ">$\n" + labelled, `line 1: unexpected ">$"`},
		{"two titles", "one\ntwo\n" + labelled, `line 2: unexpected "two"`},
		{"a title above bare lines", "Race\n" + bare, `line 1: unexpected "Race"`},
		{"an unknown label", labelled + "kid-C: 1", `line 4: unexpected "kid-C: 1"`},
		{"UTF-16 cut short", inUTF16(binary.LittleEndian, "\ufeff"+bare) + "1", "line 4: unexpected"},
		{"too large", strings.Repeat("\n", 32<<20+1), "larger than 32 MiB"},
	} {
		complains(t, c.why, runWith(t, c.stdin), 1, c.words)
	}
	complains(t, "unreadable", runOn(t, t.TempDir()), 1, "read")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestLostOutputIsAnError(t *testing.T) {
	var stderr strings.Builder
	status := run(strings.Fields(bare), nil, fullDisk{}, &stderr)
	complains(t, "full disk", outcome{Status: status, Stderr: stderr.String()}, 1, "disk full")
}
