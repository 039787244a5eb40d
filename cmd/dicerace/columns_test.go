package main

import (
	"fmt"
	"strings"
	"testing"
)

const (
	twoMeanings = " heads columns, so the bare rolls below it can be read in two ways: each player needs a row with the label A or B, such as A: 2,6"
	notNumbered = " heads columns, but does not number the rolls below it in order: " +
		"first delete any column that is no roll, such as a total (keep the labels and the board), and put the rolls in the order played; " +
		"then number their columns or delete that line, which may be a title"
	playersColumns = " gives each player a column, but each needs a row labelled A: or B:, " +
		"so replace the columns with those two rows, and leave the board alone on its line"
)

func TestRollsWithTwoMeaningsAreRefusedBelowColumns(t *testing.T) {
	for _, heading := range []string{
		"A,B", "B;A;;", ",kid-A,Kid B", "a\tb", `"A","B"`, "A:,B:", "Ａ：,Ｂ：", "A, B", "b; a", "A, Owl",
		"Player A,Player B", "Round;A;B", "Fox\tOwl", `"Round","A","B"`, "Fox,,Owl", "Sunday, 3 May,Roll 1", "Board,Roll 1",
		"Fox,, Owl", "Fox,\t Owl", `"Fox,Owl"`, strings.Repeat("Fox ", 3000) + "Fox,Owl",
		"R1; R2", "No. 01, No. 02", "第１回, 第２回", "第１回、第２回",
		"A B", "B | A", "kid-A  kid-B", "Player A, Player B", "| PlayerB | PlayerA |", "ｋｉｄーＡ　ｋｉｄーＢ",
	} {
		above := "Club night,2026\n" + heading + "\nThe final\n>---$,\n"
		for _, rolls := range []string{"2,4\n6,5", "[2 4]\n[6 5]", "1,1,3\n2,6,1", "2,4\n6,5\n1,1", "1,6\n3", "3\n1,6", "1,1,6\n2,1", "1,1,6\n2"} {
			complains(t, above+rolls, runWith(t, above+rolls), 1, "line 2"+twoMeanings)
		}
		// Bare rolls that have one meaning are read, and so are labelled ones. None of these have a column each.
		for rolls, want := range map[string]string{
			"4\n1": "A\n", "1\n2": "B\n", "1 1 1 1\n1 3 1 1": "B\n", "2 2 1 1\n2 1 1 1": "A\n", "2 2 1 1\n1 1 1 1": "A\n",
			"A,1 1 1 1\nB,2 6 1 1": "B\n", "A: 1,1\nB: 2,6": "B\n", "A: 1,3,1,1\nB: 2,1,1,1": "A\n",
		} {
			prints(t, above+rolls, runWith(t, above+rolls), want)
		}
		complains(t, heading, runWith(t, above+"2,4\n9"), 1, "B's rolls on line 6")
		complains(t, heading, runWith(t, ">---$,\n"+heading+"\n2 4\n6 5\n"), 1, "line 2 seems to be a heading")
		complains(t, heading, runWith(t, heading+"\n2 4\n6 5\n>---$"), 1, "then a row for each player")
	}
	for _, heading := range []string{"Player, Roll 1, Roll 2", "No. 02, Age, No. 01"} {
		complains(t, heading, runWith(t, heading+"\n>---$\n2,4\n6,5"), 1, "line 1"+twoMeanings)
	}
}

func TestRunsOfSpacesHeadColumnsOfBareRollsThatWhiteSpaceSeparates(t *testing.T) {
	const above = "Fox  Owl\n>---$\n"
	for _, rolls := range []string{"2    1\n6    3", "2 1\n6 3", "2\t1\n6\t3", "3    6\n     3", "3\n6    3"} {
		complains(t, rolls, runWith(t, above+rolls), 1, "line 1"+twoMeanings)
	}
	for _, rolls := range []string{"2,1\n6,3", "A:  2  1\nB:  6  3", "2  1  1\n6  3  1"} {
		prints(t, rolls, runWith(t, above+rolls), "B\n")
	}
}

func TestASentenceHeadsNoColumns(t *testing.T) {
	for _, title := range []string{
		"Sunday, 3 May", "Fox; Owl", "Sunday,\u00a03 May", ",Club night,,", `"","Sunday, 3 May",""`, "\"Sunday,\n3 May\"",
		"Board, first draft", "sep=;", "Monday, May 3, 2026", "Monday, May 1, 2026", "Monday, May 2, 2026", "Game 1 of 2",
		"Game 11, table 12", "A vs B", "A B C", "Team A B", "A A", "AB", "Player A",
	} {
		for _, rolls := range []string{"1 6\n2 1", "1,6,1\n2,1,1", "A,1,6\nB,2,1"} {
			prints(t, title, runWith(t, title+"\n>---$\n"+rolls), "A\n")
		}
	}
}

// withEachSeparator checks a sheet whose cells are separated by | in each form that a spreadsheet saves.
func withEachSeparator(sheet string, check func(stdin string)) {
	for _, separator := range cellSeparators {
		check(strings.ReplaceAll(sheet, "|", string(separator)))
	}
}

func TestAColumnForEachPlayerIsNamed(t *testing.T) {
	for sheet, line := range map[string]int{
		"board|A|B\n>--$|2|4\n|6|5":                                 1,
		"Game|Board|B|A\nFirst|>--$|2|4\n||6|5":                     1,
		"A|B|Board\n2|4|>--$\n6|5\n1|1":                             1,
		">--$|A|B\n|2|4\n|6|5":                                      1,
		"Round|A|B\n1|2|4\n2|6|5\nboard|>--$":                       1,
		"Round|A|B\nFirst|2|4\nSecond|6|5\n>--$":                    1,
		"Round|A|B\n" + strings.Repeat("Next|2|4\n", 30) + ">--$":   1,
		"Board|>--$\nPlayer 1|Player 2\n2|4\n6|5":                   2,
		">--$\n\"Fox (A)\"|\"Owl (B)\"\n2|4":                        2,
		"Board|Rolls\n>--$\nRolls\nRound|Kid A|Kid B\nRoll 1|2|4\n": 4,
	} {
		withEachSeparator(sheet, func(stdin string) {
			complains(t, stdin, runWith(t, stdin), 1, fmt.Sprint("line ", line, playersColumns))
		})
	}
}

func TestNoColumnsAreSoughtInALineLongerThanATitle(t *testing.T) {
	wide := strings.Repeat(",1", mostTitleBytes/2)
	for _, rows := range []string{"A,B" + wide + "\n2,4", "A,B\n2,4" + wide} {
		complains(t, rows[:5], runWith(t, ">$\n"+rows+"\n6,5"), 1, "line 2 seems to be a heading")
	}
}

func TestOtherFaultsAreNotBlamedOnAColumnForEachPlayer(t *testing.T) {
	const score = "Wins,A,B\nSo far,3,4\n"
	prints(t, "a file that is read", runWith(t, score+">-$\n2\n1"), "A\n")
	for stdin, words := range map[string]string{
		score + ">$\nA: 1,9\nB: 1,1":      "A's rolls on line 4: character 6",
		score + ">$\nA: 1":                "the input lacks B's rolls",
		"Track: >O$\nA,B\n2,4\n6,5":       "the board on line 1: character 9",
		">$\nA,B\n2\n4":                   "line 2 seems to be a heading",
		">$\nA,B\n2,four\n6,5":            "line 2 seems to be a heading",
		">$\nFox,B\n2,4\n6,5":             "line 2 seems to be a heading",
		">$\nA,Owl\n2,4\n6,5":             "line 2 seems to be a heading",
		">$\n9\n1\noutput: A\nA,B\n2,4\n": "A's rolls on line 2: character 1",
	} {
		complains(t, stdin, runWith(t, stdin), 1, words)
	}
}

const tabsAndSpaces = ": tabs separate some of the numbers and spaces others, so one may be no roll: " +
	"delete any column such as a total or an age, and separate all of the rolls in one way"

func TestACellOfRollsBesideAnotherCellIsRefused(t *testing.T) {
	for _, rolls := range []string{"5\t2 6", "1 1\t2", "5\t\"2 6\"", "5\t\"2\n6\"", "５\t２\u3000６", "5\t2\u00a06", "5 \t 2  6", "[5\t2 6]"} {
		complains(t, rolls, runWith(t, ">$\nA\t"+rolls+"\nB\t1\t1\t1"), 1, "A's rolls on line 2"+tabsAndSpaces)
		complains(t, rolls, runWith(t, ">$\n1\t1\t1\n"+strings.Trim(rolls, "[]")), 1, "B's rolls on line 3"+tabsAndSpaces)
	}
	complains(t, "an argument", runWith(t, "", ">$", "5\t2 6", "1,1,1"), 1, "A's rolls"+tabsAndSpaces)

	for _, rolls := range []string{"\t5 2 6\t", " 5\t2\t6 ", "5 \t2\t 6", "5,\t2, 6", "５，\t２， ６", "\"5\"\t\"2\"\t\"6\""} {
		hasVerdict(t, ">$\nA\t"+rolls+"\nB: 1 1 1", read, ">$[5 2 6] [1 1 1]", "")
	}
}

func TestACellOfRollsBesideAnotherCellIsNotPassedOverAroundAGame(t *testing.T) {
	const row = "A\t5\t2 6\n"
	complains(t, "above", runWith(t, row+labelled), 1, "line 3 repeats A's rolls on line 1")
	complains(t, "below", runWith(t, labelled+"output: A\n"+row), 1, "line 5 repeats A's rolls on line 2")
}
