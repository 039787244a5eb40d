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

func TestBComesFirstOnlyWithoutAFullStop(t *testing.T) {
	for _, labels := range [][2]string{
		{"Emma A.", "Emma B."}, {"A. Smith", "B. Smith"}, {"Emma A", "Emma B."}, {"Emma A.", "Emma B"}, {"Ａ．王", "Ｂ．王"}, {"王A。", "王B。"},
		{"Emma A｡", "Emma B｡"},
	} {
		rowA, rowB := labels[0]+": 4,5\n", labels[1]+": 2,6\n"
		prints(t, rowA+rowB, runWith(t, shortBoard+"\n"+rowA+rowB), "B\n")
		complains(t, rowB+rowA, runWith(t, shortBoard+"\n"+rowB+rowA), 1,
			"line 2 names B before line 3 names A, and a label has a full stop, so the letters may be initials: use the label A:")
	}
}

func TestOwnLabelsNameAPlayerOnlyBelowTheBoard(t *testing.T) {
	complains(t, "between a row and the board", runWith(t, "A: 1\nPlayer B: 2\nboard: >$"), 1, "line 2 has no known label")
	prints(t, "below a row and the board", runWith(t, "A: 1\nboard: >-$\nPlayer B: 2"), "B\n")
}

const aboveTheBoard = " stand above the board: give one game, with both players' rolls below its board, and delete any other rolls"

func TestRollsForBothPlayersAreNoTitle(t *testing.T) {
	for _, labels := range ownPlayerLabels[:len(ownPlayerLabels)-1] { // the last pair has a known label
		for _, form := range rowForms {
			rowA, rowB := rowIn(form, labels[0], "4", "5"), rowIn(form, labels[1], "2", "6")
			for _, below := range []string{"Board: >$", bare, "> Board: >--$\n> Player A: 1\n> Player B: 3", ">$\nThanks"} {
				complains(t, rowA+rowB+below, runWith(t, rowA+rowB+below), 1, "A's rolls on line 1 and B's rolls on line 2"+aboveTheBoard)
			}
			complains(t, rowB+rowA, runWith(t, rowB+"Then\n"+rowA+bare), 1, "A's rolls on line 3 and B's rolls on line 1"+aboveTheBoard)
		}
	}
	for _, title := range []string{"Class A: 3", "Class A: 3\nRoom A: 4", "Class A: 3\nClass B: 27", "Team A: Fox\nTeam B: Owl", "Round: 1\nTable: 2"} {
		prints(t, title, runWith(t, title+"\n"+bare), "A\n")
	}
}

func TestRollsInTheTitleAreBlamedOnlyIfTheyAreTheCause(t *testing.T) {
	for stdin, words := range map[string]string{
		"Player A: 1\n>$\nPlayer B: 2":             "dicerace: A's rolls on line 1" + aboveTheBoard,
		"Player B: 2\nA: 1\n>$":                    "dicerace: B's rolls on line 1" + aboveTheBoard,
		"Class A: 3\n>$\nA: 1":                     "the input lacks B's rolls",
		"Class A: 3\nboard: >$\nFox: 1\nOwl: 2":    "line 3 has no known label",
		"Race\n---$\nPlayer A: 1,2\nPlayer B: 2,1": "the board on line 2: character 1:",
	} {
		complains(t, stdin, runWith(t, stdin), 1, words)
	}
}

func TestAGameToldRoundByRoundIsToldToJoinItsRolls(t *testing.T) {
	const words = "line 4 repeats A's rolls on line 2: all of a player's rolls go on one line, " +
		"so move the later ones there, or delete them if they are no part of this game\n"
	for _, rounds := range []string{
		"Player A: 1,1\nPlayer B: 3,1\nPlayer A: 6\nPlayer B: 1",
		"Player A: 1,1\nPlayer B: 3,1\nPlayer A: 66\nPlayer B: 11",
		"Player A: 1,1\nPlayer B: 3,1\nThen A: 6\nThen B: 1",
		"A: 1,1\nB: 3,1\nA: 6\nB: 1",
		"1,1\n3,1\nPlayer 1: 6\nPlayer 2: 1",
	} {
		complains(t, rounds, runWith(t, shortBoard+"\n"+rounds), 1, words)
	}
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
