package main

import "testing"

func TestABareBoardBesideLabelledRolls(t *testing.T) {
	for _, stdin := range []string{
		">--#<X-$\nB: 2,6\nA: 4,5",
		"A: 4,5\n>--#<X-$\nB: 2,6",
		"A: 4,5\nB: 2,6\n>--#<X-$\noutput: B\nB was lucky.",
		"Player,Roll 1,Roll 2\nA,4,5\nB,2,6\n,\">--#<X-$\",",
		"Board;;Roll 1;Roll 2\n;;>--#<X-$\n;A;4;5\n;B;2;6",
	} {
		prints(t, stdin, runWith(t, stdin), "B\n")
	}
}

func TestWordsBeforeABoardOrRollsMayBeAnUnknownLabel(t *testing.T) {
	const hint = " (if the line has an unknown label, use board:, A: and B:, each on one line with its board or rolls)"
	for stdin, fault := range map[string]string{
		"Board >--$":                       "the board on line 1: character 1: unexpected 'B'",
		"Track >--$\nA: 1\nB: 2":           "the board on line 1: character 1: unexpected 'T'",
		"Board 1: >--$\nA: 1\nB: 2":        "the board on line 1: character 1: unexpected 'B'",
		"棋盘》ーー￥\n1\n2":                     "the board on line 1: character 1: unexpected U+68CB",
		"A: 1\nB: 2\nTrack 1,>--$":         "the board on line 3: character 1: unexpected 'T'",
		">--$\nFox: 3,6\nOwl: 4,5\nThanks": "A's rolls on line 2: character 1: unexpected 'F'",
		">--$\nA 3 6\nB 4 5":               "A's rolls on line 2: character 1: unexpected 'A'",
		">--$\n3,6\nOwl,4,5":               "B's rolls on line 3: character 1: unexpected 'O'",
		">--$\nl,2,3\n4,5,1":               "A's rolls on line 2: character 1: unexpected 'l'",
		">$\nFox: 1\nOwl: 2\n" + bare:      "A's rolls on line 2: character 1: unexpected 'F'",
	} {
		got := runWith(t, stdin)
		complains(t, stdin, got, 1, "dicerace: "+fault)
		complains(t, stdin, got, 1, hint)
	}
	complains(t, "above the board", runWith(t, "Fox: 3,6\nOwl: 4,5\n>--$"), 1, "with board:, A: and B: as their labels")
}

func TestOtherFaultsAreNotBlamedOnALabel(t *testing.T) {
	for stdin, want := range map[string]string{
		"board: my >--$\nA: 1\nB: 2": "the board on line 1: character 8: unexpected 'm': a cell is one of the ASCII characters >-<X#$",
		">--$\n1,q,2\n1,2,3":         "A's rolls on line 2: character 3: unexpected 'q': a roll is an ASCII digit from 1 to 6",
		">--$\n1\n&nbsp;2":           "B's rolls on line 3: character 1: unexpected '&': is the text still HTML-escaped?",
	} {
		complains(t, stdin, runWith(t, stdin), 1, "dicerace: "+want+"\n")
	}
}

func TestAStrayLineIsRefusedForItsCause(t *testing.T) {
	const (
		noLabel = " has no known label: use board:, A: and B:, each on one line with its board or rolls"
		follows = " follows a game that is whole without it: the board, A's rolls and B's rolls take one line each, " +
			"and remarks may go below an output: line, where no roll is played"
		heading = " seems to be a heading, but the game begins above it: " +
			"give each player one line, labelled A: or B:, with the rolls and no other numbers, and move any heading above the game"
	)
	for _, c := range []struct{ why, stdin, words string }{
		{"other labels", "board: >$\nFox: 1\nOwl: 2", "line 2" + noLabel},
		{"a bare list above a labelled one", ">$\n1\nB: 2", "line 2" + noLabel},
		{"a bare list below a labelled one", ">$\nA: 1\n2", "line 3" + noLabel},
		{"bare lists below a labelled board", "board: >$\n1\n2", "line 2" + noLabel},
		{"a wrapped list", "board: >$\nA: 1,\n2\nB: 1,2", "line 3" + noLabel},
		{"labels above their lines", "Board:\n>$\nA:\n1\nB:\n2", "line 2" + noLabel},
		{"the last label above its line", "board: >$\nA: 1\nB:\n2", "line 4" + noLabel},
		{"a remark with a digit", bare + "Thanks for game 2", "line 4" + follows},
		{"a second round", labelled + "Round 2\nPlayer A: 6\nPlayer B: 1", "line 4" + follows},
		{"a third list", bare + "1,2", "line 4" + follows},
		{"one that names a player", labelled + "Score of A: 7", "line 4" + follows},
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
