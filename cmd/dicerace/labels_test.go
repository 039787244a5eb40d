package main

import (
	"fmt"
	"testing"
)

func TestABareBoardBesideLabelledRolls(t *testing.T) {
	for _, stdin := range []string{
		">--#<X-$\nB: 2,6\nA: 4,5",
		"A: 4,5\n>--#<X-$\nB: 2,6",
		"A: 4,5\nB: 2,6\n>--#<X-$\noutput: B\nB was lucky.",
		"Player,Roll 1,Roll 2\nA,4,5\nB,2,6\n,\">--#<X-$\",",
		"Board;Roll 1;Roll 2\n;;>--#<X-$\n;A;4;5\n;B;2;6",
	} {
		prints(t, stdin, runWith(t, stdin), "B\n")
	}
}

func TestWordsBeforeABoardOrRollsAreAnUnknownLabel(t *testing.T) {
	for _, c := range []struct {
		stdin string
		line  int
	}{
		{"Tablero: >--$\nA: 1\nB: 2", 1},
		{"Tablero: >--$\n1\n2", 1},
		{"Board >--$", 1},
		{"**Board:** >--$\n**A:** 1\n**B:** 2\nThanks", 1},
		{"棋盘：》ーー￥\n1\n2", 1},
		{"A: 1\nB: 2\nTrack,>--$", 3},
		{">--$\nPlayer A: 3,6\nPlayer B: 4,5", 2},
		{">--$\nPlayer 1: 3,6\nPlayer 2: 4,5\nThanks", 2},
		{">--$\nA 3 6\nB 4 5", 2},
		{">--$\n3,6\nOwl,4,5", 3},
		{"board: >--$\nPlayer A: 3,6\nB: 4,5", 2},
	} {
		complains(t, c.stdin, runWith(t, c.stdin), 1, fmt.Sprintf("line %d has no known label: use board:, A: and B:", c.line))
	}
	complains(t, "above the board", runWith(t, "Fox: 3,6\nOwl: 4,5\n>--$"), 1, "with board:, A: and B: as their labels")
}

func TestOtherFaultsAreNotBlamedOnALabel(t *testing.T) {
	for stdin, want := range map[string]string{
		"board: my >--$\nA: 1\nB: 2": "the board on line 1: character 8: unexpected 'm': a cell is one of the ASCII characters >-<X#$",
		">--$\n1,x,2\n1,2,3":         "A's rolls on line 2: character 3: unexpected 'x': a roll is an ASCII digit from 1 to 6",
		">--$\n1\n&nbsp;2":           "B's rolls on line 3: character 1: unexpected '&': is the text still HTML-escaped?",
	} {
		complains(t, stdin, runWith(t, stdin), 1, "dicerace: "+want+"\n")
	}
}

func TestAStrayLineIsRefusedForItsCause(t *testing.T) {
	const (
		noLabel = " has no known label: use board:, A: and B:, each on one line with its board or rolls"
		follows = " follows a game that is whole without it: the board, A's rolls and B's rolls take one line each"
		heading = " seems to be a heading, which may stand only above the board and the rolls"
	)
	for _, c := range []struct{ why, stdin, words string }{
		{"other labels", "board: >$\nPlayer A: 1\nPlayer B: 2", "line 2" + noLabel},
		{"a bare list above a labelled one", ">$\n1\nB: 2", "line 2" + noLabel},
		{"a bare list below a labelled one", ">$\nA: 1\n2", "line 3" + noLabel},
		{"bare lists below a labelled board", "board: >$\n1\n2", "line 2" + noLabel},
		{"a wrapped list", "board: >$\nA: 1,\n2\nB: 1,2", "line 3" + noLabel},
		{"labels above their lines", "Board:\n>$\nA:\n1\nB:\n2", "line 2" + noLabel},
		{"the last label above its line", "board: >$\nA: 1\nB:\n2", "line 4" + noLabel},
		{"names, above a second game", ">$\nFox: 1\nOwl: 2\n" + bare, "line 2" + noLabel},
		{"thanks below a bare game", bare + "Thanks", "line 4" + follows},
		{"a third list", bare + "1,2", "line 4" + follows},
		{"thanks below a labelled game", labelled + "Thanks", "line 4" + follows},
		{"a heading above bare rolls", ">$\nRoll 1,Roll 2\n1,2\n3,4", "line 2" + heading},
		{"a rule between bare rolls", ">$\n1,2\n=====\n3,4", "line 3" + heading},
		{"a heading above labelled rolls", "board,>$\nPlayer,Roll 1\nA,1\nB,2", "line 2" + heading},
		{"a heading that begins with a label", "board,>$\nBoard,Roll 1\nA,1\nB,2", "line 2" + heading},
		{"a heading of numbers", ">$\nPlayer,1,2,3\n1,3,3,2\n2,1,1,1", "line 2" + heading},
		{"a heading below the rolls", "A: 1\nB: 2\nThe track\n>$", "line 3" + heading},
		{"a second heading above the board", "Board,Roll 1\nA,B\n>$\n1\n2", "A's rolls on line 2: character 3:"},
		{"a board with its rolls, above text", ">$ 1 2\nHow it went:\nA: rolls a 1", "the board on line 1: character 4:"},
		{"a fault above a stray line", ">$\n7\n1\n2", "A's rolls on line 2: character 1:"},
		{"a word in place of a list", ">$\nsix\n1", "A's rolls on line 2: character 1:"},
		{"a fault in a bare board", "A: 1\nB: 2\n>-O-$", "the board on line 3: character 3:"},
		{"two bare boards", ">$\nA: 1\nB: 2\n>-$", "line 4 repeats the board on line 1"},
		{"a second pair of lists", ">$\nA: 1\nB: 2\nA: 2\nB: 1", "line 4 repeats A's rolls on line 2"},
		{"such a game after the output", bare + "output: A\n>$\nA: 1\nB: 2", "line 6 repeats A's rolls on line 2"},
	} {
		complains(t, c.why, runWith(t, c.stdin), 1, c.words)
	}
}
