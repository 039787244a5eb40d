package main

import (
	"strings"
	"testing"
)

// B wins on this board with the rolls 4,5 for A and 2,6 for B. A wins if they are swapped.
const shortBoard = ">--#<X-$"

var (
	ownBoardLabels = []string{"Tablero", "Track", "Today's board", "Track, short", "棋盘", "Player A's board"}

	// ownPlayerLabels are A's and B's, with the same other words.
	ownPlayerLabels = [][2]string{
		{"Player A", "Player B"}, {"player a", "PLAYER B"}, {"Niño A", "Niño B"}, {"A's rolls", "B’s rolls"},
		{"ROLLS_A", "ROLLS_B"}, {"Owl (A)", "Owl (B)"}, {"Player 1", "Player 2"}, {"PLAYER1", "player_2"},
		{"Player 1", "Player B"}, {"Ｐｌａｙｅｒ　１", "Ｐｌａｙｅｒ　Ｂ"}, {"玩家A", "玩家B"}, {"Rolls, A", "Rolls, B"},
		{"Pla\u00adyer A", "\u200ePlayer\u00a02"}, {"Nin\u0303a A", "Nin\u0303a B"}, {"Ni\xf1a A", "Ni\xf1a B"},
		{"kid-A", "Kid (B)"},
	}

	// rowForms are the ways to write a label and two rolls.
	rowForms = []string{
		"@: ?,?", "@：? ?", " @ : [?, ?]", `"@",?,?`, `"@","?","?"`, `"@","?,?"`, `"@:",?,?`, `"@: ?,?",`,
		"@;?;?", ";;@;?;?;", "@;?,?", "@\t?\t?", "@:\t?\t?",
	}
)

func rowIn(form, label, first, second string) string {
	return strings.Replace(strings.Replace(strings.Replace(form, "?", first, 1), "?", second, 1), "@", label, 1) + "\n"
}

func TestAnyWordsLabelABoard(t *testing.T) {
	for _, words := range ownBoardLabels {
		for _, form := range []string{"@: ?", "@：?", `"@","?"`, ";@;?;", "@:\t?"} {
			board := rowIn(form, words, shortBoard, "")
			for _, stdin := range []string{board + "A: 4,5\nB: 2,6", "Race\n" + board + "B,2,6\nA,4,5", "A: 4,5\nB: 2,6\n" + board} {
				prints(t, stdin, runWith(t, stdin), "B\n")
			}
			complains(t, board, runWith(t, board+"4,5\n2,6"), 1, "line 2 has no known label")
		}
	}
	for _, words := range []string{"Board 2", "Not >-X", "***", ""} {
		complains(t, words, runWith(t, words+": "+shortBoard+"\nA: 4,5\nB: 2,6"), 1, "the board on line 1: character 1:")
	}
}

func TestWordsThatNameOnePlayerLabelTheRolls(t *testing.T) {
	for _, labels := range ownPlayerLabels {
		for _, form := range rowForms {
			rowA, rowB := rowIn(form, labels[0], "4", "5"), rowIn(form, labels[1], "2", "6")
			for _, stdin := range []string{shortBoard + "\n" + rowA + rowB, "Track: " + shortBoard + "\n" + rowB + rowA} {
				prints(t, stdin, runWith(t, stdin), "B\n")
			}
		}
	}
}

func TestOtherWordsLabelNoRolls(t *testing.T) {
	for _, labels := range [][2]string{
		{"Fox", "Owl"}, {"Anna", "Bob"}, {"A or B", "B"}, {"A rolled 3", "B rolled 1"}, {"Roll 1", "Roll 2"},
		{"Player 01", "Player 02"}, {"Player 11", "Player 12"}, {"Player 3", "B"}, {"Our player 1", "Our player 2"},
		{"Player: 1", "Player: 2"}, {"Player;1", "Player;2"}, {"Player 1 A", "Player 2 B"}, {strings.Repeat("very ", 200) + "A", "B"},
		{"Niña", "B"}, {"Nin\u0303a", "B"}, {"Ni\xf1a", "B"}, {"Ann\u00ada", "B"}, {"A\u0301 Fox", "B"},
	} {
		for _, form := range []string{"@: ?,?", "@,?,?"} {
			stdin := "board: " + shortBoard + "\n" + rowIn(form, labels[0], "4", "5") + rowIn(form, labels[1], "2", "6")
			complains(t, stdin, runWith(t, stdin), 1, "line 2 has no known label: use board:, A: and B:")
		}
	}
}

func TestBComesFirstOnlyWithTheSameOtherWords(t *testing.T) {
	for _, labels := range [][2]string{{"Mary A.", "John B."}, {"A", "John B."}, {"Mary A.", "B"}, {"Fox (A)", "Player 2"}, {"狐A", "梟B"}} {
		rowA, rowB := labels[0]+": 4,5\n", labels[1]+": 2,6\n"
		prints(t, rowA+rowB, runWith(t, shortBoard+"\n"+rowA+rowB), "B\n")
		complains(t, rowB+rowA, runWith(t, shortBoard+"\n"+rowB+rowA), 1,
			"line 2 names B before line 3 names A, and their other words differ, so the letters may be initials: "+
				"use the label A: for the player who goes first, and B: for the other")
	}
	prints(t, "known labels", runWith(t, shortBoard+"\nkid-B: 2,6\nA: 4,5"), "B\n")
}

func TestOwnLabelsCountOnlyFromTheBoardOn(t *testing.T) {
	const rows = "Player A: 1\nPlayer B: 2\n"
	prints(t, "in a title", runWith(t, "Team A: 3\nTeam B: 4\n"+bare), "A\n")
	prints(t, "in an explanation", runWith(t, bare+"output: A\n"+rows), "A\n")
	complains(t, "above the board", runWith(t, rows+"board: >$"), 1, "the input lacks A's rolls")
	complains(t, "between a row and the board", runWith(t, "A: 1\nPlayer B: 2\nboard: >$"), 1, "line 2 has no known label")
	prints(t, "below a row and the board", runWith(t, "A: 1\nboard: >-$\nPlayer B: 2"), "B\n")
}

func TestAnErrorCountsTheCharactersOfAnOwnLabel(t *testing.T) {
	for stdin, words := range map[string]string{
		"Tablero: >-O$\nA: 1\nB: 1":               "the board on line 1: character 12: unexpected 'O'",
		">$\nNiño A: 1,9\nNiño B: 1,1":            `A's rolls on line 2: character 11: roll 2 is "9"`,
		">$\n玩家A：1\n玩家B：six":                      "B's rolls on line 3: character 5: unexpected 's'",
		">$\n,\"Player 1\",1,,2\n,Player 2,1,1,1": "A's rolls on line 2: character 15: roll 2 is missing",
	} {
		complains(t, stdin, runWith(t, stdin), 1, words)
	}
}
