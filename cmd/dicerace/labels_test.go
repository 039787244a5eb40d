package main

import "testing"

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

func TestAStrayLineIsRefusedForItsCause(t *testing.T) {
	const (
		noLabel = " has no known label: use board:, A: and B:, each on one line with its board or rolls"
		follows = " follows a game that is whole without it: the board, A's rolls and B's rolls take one line each"
		heading = " seems to be a heading, and none may stand between the lines of a game"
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
