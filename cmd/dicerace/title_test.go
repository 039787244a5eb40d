package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestTitlesAndFencesArePassedOver(t *testing.T) {
	games := []string{
		bare,
		labelled,
		bare + "output: B\nA was lucky.\n",
		"output: B\n" + bare,
		"," + strings.ReplaceAll(bare, "\n", ",\n,"),
	}
	for _, layout := range []string{
		"Game 1\n%s",
		"1\n%s",
		"Club night,,\nSaved 2026-12-01,,\n,,\n%s",
		"Club night\nBoard,Roll 1,Roll 2\n%s",
		"> Who wins?\n2026\n%s",
		"Prizes in $\n2026\n%s",
		">-O-$\nThat one had a fault.\n%s",
		strings.Repeat("A title\n\n", 20) + "%s",
		"```\n%s```",
		"  ~~~~ c++\n%s  ~~~~\n",
		strings.Repeat("A title\n", 20) + "```text\n%s```\n",
		"```\nGame 1\n%s```\n",
	} {
		for _, game := range games {
			stdin := fmt.Sprintf(layout, game)
			prints(t, stdin, runWith(t, stdin), "A\n")
		}
	}
	prints(t, "an output among bare lines", runWith(t, "Game 1\n>-$\n2\noutput: B\n1\n"), "A\n")
	prints(t, "a fence around the board alone", runWith(t, "```\n>-$\n```\n2\n1\n"), "A\n")
	prints(t, "a fence in an explanation", runWith(t, bare+"output: A\n```\n>-$\n```\n1\n2\n"), "A\n")
}

func TestWhatIsNoTitle(t *testing.T) {
	const (
		stray   = ": unexpected text: want one game, as three bare or three labelled lines, with up to 20 lines of title above it"
		noTitle = " (rolls follow this line, so it is no title)"
	)
	longest := strings.Repeat("A title\n", 20)
	for _, c := range []struct{ why, stdin, words string }{
		{"21 lines", longest + "More\n" + bare, "line 21" + stray},
		{"far more lines", longest + longest + labelled, "line 21" + stray},
		{"text below the longest title and its game", longest + bare + "More", "line 24" + stray},
		{"text below a fence", "```\n" + bare + "```\nMore", "line 6" + stray},
		{"text beside a fence", bare + "``` and more", "line 4" + stray},
		{"a second game in its own fence", "```\n" + bare + "```\n```\n" + bare + "```", "line 7" + stray},
		{"a second game below its own title", "One\n" + labelled + "Two\n" + labelled, "line 5" + stray},
		{"a label before a fence", "board: ```\n" + labelled, "line 2 repeats the board on line 1"},
		{"a game whose board has a fault", "Race\n--$\n2,6\n4,5\n" + bare, "the board on line 2: character 1:"},
		{"such a game in a sheet", ",--$\n,2,6\n,4,5\n" + labelled, noTitle},
		{"a game with a fault in each line", ">-O-$\n26\n45\n" + bare, noTitle},
		{"a sheet with a fault in each row", "board,>O$\nA,9\nB,9\n" + labelled, "line 5 repeats A's rolls on line 2"},
		{"a row with a fault below a title", "Race\nA,9\nboard,>$\nB,1", "A's rolls on line 2: character 3:"},
		{"faults in the board and in A's rolls", "--$\n9\n1", "the board on line 1: character 1:"},
		{"no board and no rolls", "Race\n--$\n9\n9", "the board on line 2: character 1:"},
		{"a game that is cut off", "Race\n>$\n1", "the input lacks B's rolls"},
	} {
		complains(t, c.why, runWith(t, c.stdin), 1, c.words)
	}
	if got := runWith(t, ">-O-$\n2,6\n4,5"); strings.Contains(got.Stderr, "title") {
		t.Errorf("the error %q speaks of a title, for which three lines have no room", got.Stderr)
	}
}
