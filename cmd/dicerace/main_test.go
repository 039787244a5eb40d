package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

// A verdict says what the command does with an input.
type verdict string

const (
	read    verdict = "read"
	refused verdict = "refused"
)

// hasVerdict checks that a refusal has the words, or that an input which is read gives the game.
func hasVerdict(t *testing.T, stdin string, want verdict, game, words string) {
	t.Helper()
	if want == refused {
		complains(t, stdin, runWith(t, stdin), 1, words)
	} else if got, err := gameIn(stdin); err != nil || got != game {
		t.Errorf("%q gave %s, %v; want %s", stdin, got, err, game)
	}
}

func TestArguments(t *testing.T) {
	prints(t, "A wins", runWith(t, "", strings.Fields(bare)...), "A\n")
	prints(t, "B wins", runWith(t, "", ">-$", "1", "2"), "B\n")
	prints(t, "a draw", runWith(t, "", ">-$", "1", "1"), "0\n")

	const trace = ">-$\nBA$  A rolls 1 and moves from 0 to 1.\n>A$B  B rolls 2 and moves from 0 to 2, the goal. B wins!\nB\n"
	prints(t, "a trace", runWith(t, "", "-trace", ">-$", "1", "2"), trace)
	prints(t, "a trace of standard input", runWith(t, ">-$\n1\n2", "-trace"), trace)

	prints(t, "a trace that ends before the goal", runWith(t, "", "-trace", ">--$", "1", "2"),
		">--$\nBA-$  A rolls 1 and moves from 0 to 1.\n>AB$  B rolls 2 and moves from 0 to 2.\n"+
			"The rolls have run out, and B wins by being further along, on cell 2 against 1.\nB\n")

	prints(t, "unlimited odds", runWith(t, "", "-odds", classic),
		"A     53.17539716%\nB     46.82460284%\ndraw   0.00000000%\n")
	prints(t, "limited odds", runWith(t, "", "-odds", "-rolls", "6", classic),
		"A     48.10766937%\nB     46.40900476%\ndraw   5.48332587%\n")
}

func TestAGameInAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("game.txt", []byte(labelled), 0o600); err != nil {
		t.Fatal(err)
	}
	const otherGame = ">-$\n1\n2"
	prints(t, "a file", runWith(t, otherGame, "game.txt"), "A\n")
	prints(t, "its trace", runWith(t, otherGame, "-trace", "game.txt"), runWith(t, labelled, "-trace").Stdout)
	prints(t, "standard input", runWith(t, otherGame, "-"), "B\n")
	missing := runWith(t, otherGame, "@everyone")
	complains(t, "no such file", missing, 1, "dicerace: cannot open the file: ")
	if strings.Contains(missing.Stderr, "@") {
		t.Errorf("the error %q repeats the argument", missing.Stderr)
	}
	complains(t, "a folder", runWith(t, otherGame, "."), 1, "dicerace: cannot read the file: ")
	complains(t, "a lone board", runWith(t, otherGame, classic), 2, "put A's rolls and B's rolls after the board")
}

func TestBadArguments(t *testing.T) {
	const fourGates = ">#####-#####-#####-#####-$"
	for args, words := range map[string]string{
		">O$ 1 1":                    "dicerace: the board: character 2: unexpected 'O'",
		">$ 7 1":                     `dicerace: A's rolls: character 1: roll 1 is "7"`,
		">$ 1 1,,":                   "dicerace: B's rolls: character 3: roll 2 is missing",
		">$ 1,2 1":                   "A has 2 and B has 1",
		"-odds >":                    "the board: character 2",
		"-odds >######$":             "out of reach; limit the game with -rolls N",
		"-length >O$":                "the board: character 2",
		"-length " + fourGates:       "more than 10000 rounds",
		"-odds -rolls 0 >$":          "dicerace: -rolls takes a whole number from 1 to 1000\n",
		"-odds -rolls 1000001 >$":    "dicerace: -rolls takes a whole number from 1 to 1000\n",
		"-odds -rolls -999999999 >$": "dicerace: -rolls takes a whole number from 1 to 1000\n",
		"-length -rolls 1001 >$":     "more than 1000 rolls",
		"-odds -rolls 1001 >$":       "more than 1000 rolls",
	} {
		complains(t, args, runWith(t, "", strings.Fields(args)...), 1, words)
	}
}

func TestUsage(t *testing.T) {
	for reason, wrongArgs := range map[string][]string{
		"a game takes three arguments":        {">$", ">O$", "`>$`", "game.txt -trace", ">$ 1", ">$ 1 1 1", ">$ 1 1 -trace"},
		"-odds and -length take one argument": {"-odds", "-odds >$ 1 1", "-length", "-length >$ -rolls 3"},
		"-trace tells a game that is played":  {"-odds -trace >$", "-length -trace >$"},
		"-rolls goes only with":               {"-rolls 3", "-rolls 3 >$ 1 1"},
		"give -odds or -length, not both":     {"-length -odds >$"},
		"argument":                            {"-fast", "-odds -rolls six >$"},
	} {
		for _, args := range wrongArgs {
			got := runWith(t, bare, strings.Fields(args)...)
			complains(t, args, got, 2, "dicerace: "+reason)
			complains(t, args, got, 2, usage)
		}
	}
	complains(t, "help", runWith(t, "", "-h"), 0, "usage:")
	complains(t, "help on the order of play", runWith(t, "", "-h"), 0, "A goes first.")
	complains(t, "the null device", runOn(t, os.DevNull), 1, "lacks the board")
	complains(t, "any other character device, as a terminal is", runOn(t, "/dev/zero"), 2, "give a game as arguments")
}

func TestTheAdviceForRollsNamesTheLimit(t *testing.T) {
	most := rollsAdvice[strings.LastIndex(rollsAdvice, " ")+1:]
	for _, mode := range []string{"-odds", "-length"} {
		prints(t, mode, runWith(t, "", mode, "-rolls", most, ">$"), runWith(t, "", mode, ">$").Stdout)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestLostOutputIsAnError(t *testing.T) {
	var stderr strings.Builder
	status := run(strings.Fields(bare), nil, fullDisk{}, &stderr)
	complains(t, "full disk", outcome{Status: status, Stderr: stderr.String()}, 1, "disk full")
}

type recordedCase struct {
	Args              []string
	Stdin, Want, Hint string
	Says              []string // words that the error must have, in place of the hint
}

func recordedCases(t testing.TB) (cases []recordedCase) {
	for _, name := range []string{"advice", "columns", "command", "extras", "headings", "labels", "sheets", "skipped", "titles", "two-games"} {
		lines, err := os.ReadFile("testdata/" + name + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(lines) {
			var c recordedCase
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func TestRecordedCommands(t *testing.T) {
	// What the error must say to convey each hint, where that is not the hint itself.
	words := map[string]string{
		"line 5 begins a second game":                   "line 5 repeats the board on line 1: a second game?",
		"roll 2 of A is missing":                        "A's rolls on line 2: character 3: roll 2 is missing",
		"line 2 may hold two lists, or decimal commas":  "line 2: the quoted cells may hold two lists, or decimal commas",
		"line 1 is a board with a fault, and no title":  "the board on line 1: character 3: unexpected 'O'",
		"two numbered games below a heading":            "line 2 has bare rolls, so this line is no title",
		"a game whose board has a fault, above another": "the board on line 1: character 7: unexpected '-'",
		"the board on line 1 has an O":                  "the board on line 1: character 3: unexpected 'O'",
	}
	for _, c := range recordedCases(t) {
		line := fmt.Sprintf("%q %q", c.Args, c.Stdin)
		got := runWith(t, c.Stdin, c.Args...)
		switch {
		case c.Want != "":
			prints(t, line, got, c.Want)
		case len(c.Says) > 0:
			for _, said := range c.Says {
				complains(t, line, got, 1, said)
			}
		case words[c.Hint] != "":
			complains(t, line, got, 1, words[c.Hint])
		default:
			complains(t, line, got, 1, c.Hint)
		}
	}
}

func TestSpellingsOfTheRollsEach(t *testing.T) {
	for spelling, plain := range map[string]string{"010": "10", "08": "8", "+7": "7"} {
		want := runWith(t, "", "-odds", "-rolls", plain, classic)
		prints(t, "-rolls "+spelling, runWith(t, "", "-odds", "-rolls", spelling, classic), want.Stdout)
	}
}

func TestBadFlagsAreNamedByTheirPlace(t *testing.T) {
	for args, words := range map[string]string{
		"-fast":               "argument 1: the flag is unknown",
		"-trace ---odds":      "argument 2: the flag is unknown",
		"-odds -rolls":        "argument 2: the flag is unknown, or its value is wrong or missing",
		"-odds -rolls six >$": "argument 3: -rolls takes a whole number",
	} {
		complains(t, args, runWith(t, "", strings.Fields(args)...), 2, words)
	}
}

// FuzzErrorsAreSafeToRelay puts markup at any place of the input or the arguments.
func FuzzErrorsAreSafeToRelay(f *testing.F) {
	for _, before := range []string{"", "-", "---", "-rolls=", "-odds=", ">", bare, labelled, "board: >$\nA: 1\nB: "} {
		f.Add(before, "")
		f.Add(before, "\n"+bare)
	}
	for _, c := range recordedCases(f) {
		f.Add(c.Stdin, "")
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, markup := range []string{"@everyone", "<@123>", "```"} {
			text := before + markup + after
			var messages strings.Builder
			run([]string{text, "1", "1"}, nil, io.Discard, &messages)
			run([]string{">$", text, "1"}, nil, io.Discard, &messages)
			fmt.Fprint(&messages, playFrom(text))
			if strings.Contains(messages.String(), markup[:2]) {
				t.Fatalf("%q gave %q, which repeats some of %s", text, &messages, markup)
			}
		}
	})
}

func playFrom(stdin string) error {
	game, err := readGame(strings.NewReader(stdin))
	if err != nil {
		return err
	}
	return play(io.Discard, game, false)
}
