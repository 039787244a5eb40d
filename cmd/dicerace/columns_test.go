package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	twoMeanings = " heads columns, so the bare rolls below it can be read in two ways: each player needs a row with the label A or B"
	notNumbered = " heads columns, but its numbers do not count up above the rolls: " +
		"first delete any column that is no roll, such as a total (keep the labels and the board), and put the rolls in the order played; " +
		"then number their columns or delete that line, which may be a title"
)

func TestRollsWithTwoMeaningsAreRefusedBelowColumns(t *testing.T) {
	for _, heading := range []string{
		"A,B", "B;A;;", ",kid-A,Kid B", "a\tb", `"A","B"`, "A:,B:", "Ａ：,Ｂ：", "A, B", "b; a", "A, Owl",
		"Player A,Player B", "Round;A;B", "Fox\tOwl", `"Round","A","B"`, "Fox,,Owl", "Sunday, 3 May,Roll 1", "Board,Roll 1",
		"Fox,, Owl", "Fox,\t Owl", `"Fox,Owl"`, strings.Repeat("Fox ", 3000) + "Fox,Owl",
		"Player, Roll 1, Roll 2", "R1; R2", "No. 02, Age, No. 01", "第１回, 第２回",
		"A B", "B | A", "kid-A  kid-B", "Player A, Player B", "| PlayerB | PlayerA |", "ｋｉｄーＡ　ｋｉｄーＢ",
	} {
		above := "Club night,2026\n" + heading + "\nThe final\n>---$,\n"
		for _, rolls := range []string{"2,4\n6,5", "[2 4]\n[6 5]", "1,1,3\n2,6,1", "2,4\n6,5\n1,1"} {
			complains(t, above+rolls, runWith(t, above+rolls), 1, "line 2"+twoMeanings)
		}
		// Bare rolls that have one meaning are read, and so are labelled ones. None of these have a column each.
		for rolls, want := range map[string]string{
			"4\n1": "A\n", "1\n2": "B\n", "1 1 1\n1 3 1": "B\n", "2 2 1\n2 1 1": "A\n", "2 2 1\n1 1 1": "A\n",
			"A,1 1 1\nB,2 6 1": "B\n", "A: 1,1\nB: 2,6": "B\n", "A: 1,3,1\nB: 2,1,1": "A\n",
		} {
			prints(t, above+rolls, runWith(t, above+rolls), want)
		}
		complains(t, heading, runWith(t, above+"1,2\n3"), 1, "A has 2 and B has 1")
		complains(t, heading, runWith(t, ">---$,\n"+heading+"\n2,4\n6,5\n"), 1, "line 2 seems to be a heading")
		complains(t, heading, runWith(t, heading+"\n2,4\n6,5\n>---$"), 1, "then a row for each player")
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

func TestARollThatLacksItsOwnNumberIsRefused(t *testing.T) {
	const rows = "\nboard|>--#<X-$\nA|1|1|2\nB|3|1|4\n"
	for why, sheet := range map[string]string{
		"a total":                      "Player|Roll 1|Roll 2|Total" + rows,
		"no numbers":                   "Player|First|Second\n>--#<X-$\nA|1|1\nB|3|1",
		"a number before the rolls":    "Game 1|Roll 1|Roll 2|Total" + rows,
		"separators in a quoted cell":  `"Game 1, 2; 3"|Roll 1|Roll 2|Total` + rows,
		"a quote in a cell":            `5" dice|Roll 1|Roll 2|Total` + rows,
		"cells of two lines":           "Player|\"Roll\n1\"|\"Roll\n2\"|Total" + rows,
		"a heading that goes further":  "Player|Roll 1|Roll 2|Total|Notes" + rows,
		"a heading of numbers":         "|1|2|Total" + rows,
		"an unused column":             "Player|Age|Roll 1|Roll 2|Roll 3" + rows,
		"an empty cell at the end":     "Player|Roll 1|Roll 2|" + rows,
		"an empty cell in the middle":  "Player|Roll 1||Roll 2" + rows,
		"a total alone":                "|||Total" + rows,
		"a digit in a total's heading": "Player|Roll 1|Roll 2|Sum of 2" + rows,
		"columns out of order":         "Player|Roll 1|Roll 3|Roll 2" + rows,
		"a gap in the numbers":         "Player|Roll 1|Roll 2|Roll 4" + rows,
		"a word before a 1":            "Player|Age|Roll 1\n>--#<X-$\nA|1|1\nB|3|1",
		"another number in front":      "Player|Day 1 roll 1|Day 1 roll 2|Day 1 roll 3" + rows,
		"numbers further left":         "Roll 1|Roll 2|Roll 3" + rows,
		"numbers further right":        "Board|Roll 1|Roll 2|Roll 3\n>--#<X-$\n2|6|1\n4|5|1",
		"a short line below it":        "Player|Roll 1|Roll 2|Total\nTeacher|Smith" + rows,
		"a sentence below it":          "Player|Roll 1|Roll 2|Total\nOn| on| on| on" + rows,
		"A's row is shifted":           "Player|Roll 1|Roll 2\n>--#<X-$\n|A|2|6\nB|4|5",
		"B's row is shifted":           "Player|Roll 1|Roll 2\n>--#<X-$\nA|2|6\n|B|4|5",
		"spaces after the separators":  "Player| Roll 1| Age| Roll 2\n>--#<X-$\nA| 1 | 5\u200b | 1\nB| 3 | 6 | 1",
		"quoted cells":                 "Player|1|2|Total\n>--#<X-$\n" + `"A"|"1"|"1"|"2"|""` + "\n" + `"B"|"3"|"1"|"4"|""`,
		"a later fault too":            "Player|Roll 1|Roll 2|Total" + rows + "A: 1",
		"labels with colons, B first":  "Player|Roll 1|Roll 2|Total\nB:|3|1|4\nA:|1|1|2\n>--#<X-$",
		"bare rows":                    "Roll 1|Roll 2|Total\n>--#<X-$\n1|1|2\n3|1|4",
		"a margin":                     "||Roll 1|Roll 2|Total\n||>--#<X-$\n||1|1|2\n||3|1|4",
		"totals that cannot be a roll": "Player|Roll 1|Roll 2|Total\n>--#<X-$\nA|6|5|11\nB|3|4|7",
	} {
		withEachSeparator(sheet, func(stdin string) {
			complains(t, fmt.Sprintf("%s, %q", why, stdin), runWith(t, stdin), 1, "line 1"+notNumbered)
		})
	}
	spaced := "Player,Roll 1,Roll 2,Total\n>--#<X-$\n" + `A, "1", "1", "2"` + "\n" + `B, "3", "1", "4"`
	complains(t, "spaces before quoted cells", runWith(t, spaced), 1, "line 1"+notNumbered)
	complains(t, "a wide title below the heading", runWith(t, "Player,1,2\nClub,Class,Room\n>$\nA,1,1\nB,1,1"), 1, "line 2"+notNumbered)
}

func TestSheetsWhoseRollsNeedNoOtherNumbers(t *testing.T) {
	const rows = "\nboard|>--#<X-$\nA|2|6\nB|4|5\n"
	for why, sheet := range map[string]string{
		"numbers":                    "Player|Roll 1|Roll 2" + rows,
		"any start":                  "Player|0|1st" + rows,
		"numbers of two digits":      "Player|Roll 09|Roll 10" + rows,
		"a second number in a cell":  "Player|Roll 1 of 2|Roll 2 of 2" + rows,
		"other scripts":              "Player|第９回|١٠" + rows,
		"sets of digits that adjoin": "Player|𝟗|𝟙𝟘" + rows,
		"a wide title above":         "Club night|Class 3B|Room|Day 1|Day 2\nPlayer|Roll 1|Roll 2" + rows,
		"a sentence that is wide":    "Fox| Owl| Hare" + rows,
		"a sentence with 1 and 2":    "Game 1| round 2" + rows,
		"unused columns":             "Player|Roll 1|Roll 2|Roll 3|Notes" + rows,
		"bare rows":                  "Roll 1|Roll 2|Roll 3\n>--#<X-$\n2|6|1\n4|5|1",
		"a short heading":            "Teacher|Smith|" + rows,
		"a short quoted heading":     `"Teacher"|"Smith, J., Jr."|""` + rows,
		"one roll each":              "Player|Roll\n>-$\nA|2\nB|1",
		"quoted lists":               "Player|Rolls|Notes\n>--#<X-$\nA|\"2,6\"\nB|\"4,5\"",
		"lists with spaces":          "Player|Rolls|Notes\n>--#<X-$\nA|2 6\nB|4 5",
		"typed lines":                "Player|Rolls|Notes\n>--#<X-$\nA: 2,6\nB: 4,5",
		"A's line alone is typed":    "Player|Rolls|Notes\n>--#<X-$\nA: 2,6\nB|4|5",
		"B's line alone is typed":    "Player|Rolls|Notes\n>--#<X-$\nA|2|6\nB: 4,5",
		"lists among semicolons":     "Player;Rolls;Notes\n>--#<X-$\nA;2,6\nB;4,5",
		"quoted lists after a space": "Player,Rolls,Notes,Date\n>--#<X-$\nA, \"2,6,1\"\nB, \"4,5,1\"",
	} {
		withEachSeparator(sheet, func(stdin string) { prints(t, fmt.Sprintf("%s, %q", why, stdin), runWith(t, stdin), "A\n") })
	}
}

func TestATitleIsSplitOnlyAtTheSeparatorOfTheRolls(t *testing.T) {
	for _, own := range cellSeparators {
		for _, other := range strings.ReplaceAll(cellSeparators, string(own), "") {
			separators := strings.NewReplacer("|", string(own), "/", string(other))
			for _, title := range []string{"Ann/Bob/Cy", "Game 1/table 2", "Player|Roll 1/a/b/c|Roll 2/d/e/f"} {
				stdin := separators.Replace(title + "\nboard|>--#<X-$\nA|2|6\nB|4|5")
				prints(t, stdin, runWith(t, stdin), "A\n")
			}
		}
	}
}

func TestASheetAsWideAsExcelsIsRead(t *testing.T) {
	const rollsEach = 16_383
	var heading strings.Builder
	for i := range rollsEach {
		fmt.Fprintf(&heading, ",Roll %d", i+1)
	}
	ones := strings.Repeat(",1", rollsEach-1)
	rows := "\n>-#$\nA" + ones + ",1\nB" + ones + ",3"
	prints(t, "numbered", runWith(t, "Player"+heading.String()+rows), "B\n")
	complains(t, "shifted", runWith(t, heading.String()[1:]+rows), 1, "line 1"+notNumbered)
}

// Memory shows how often the rows are split, and a clock is not needed.
func TestTwentyHeadingsCostWhatOneDoes(t *testing.T) {
	rolls := strings.Repeat(",1", 20_000)
	game := ">$\nA" + rolls + "\nB" + rolls
	heading := "Player," + strings.Repeat("_", 20_000) + "\n"
	one, twenty := bytesAllocated(t, heading+game), bytesAllocated(t, strings.Repeat(heading, 20)+game)
	if twenty > 3*one {
		t.Errorf("one heading took %d bytes, and twenty took %d", one, twenty)
	}
}

func TestARowThatCountsAfterAnEmptyCellIsAHeading(t *testing.T) {
	const game = "\nboard|>--#<X-$\nA|2|6\nB|4|5\n"
	for _, heading := range []string{"|1|2", `""|"1"|"2"`, "|1|2|3|4|5|6", "|1|2|3|4|5|6|7"} {
		withEachSeparator("Dice race||\n"+heading+game, func(stdin string) { prints(t, stdin, runWith(t, stdin), "A\n") })
	}
	for _, rolls := range []string{"1|2", " 1|2", "|1", "|1|3", "|2|3", "|1|2|3|4|5|6|1"} {
		withEachSeparator("Dice race||\n"+rolls+game, func(stdin string) { complains(t, stdin, runWith(t, stdin), 1, "line 2 has bare rolls") })
	}
	complains(t, "below a board with a fault", runWith(t, ",> -O- $\n,1,2\n,26\n"+bare), 1, "line 2 has bare rolls")
	prints(t, "below the board, it is a list of rolls", runWith(t, "Dice race\n,>--$\n,1,2\n,1,1"), "A\n")
}

// drawNumberedSheet returns a heading, a board and the players' rows, and the column of their first rolls.
func drawNumberedSheet(t *rapid.T) (rows [][]string, first int) {
	rows = [][]string{{"Player"}, {"board", classic}, {"A"}, {"B"}}
	leastRolls := 2
	if rapid.Bool().Draw(t, "is bare") {
		rows, leastRolls = [][]string{{}, {classic}, {}, {}}, 3 // two bare rolls each have two meanings
	}
	first = len(rows[0])
	numbering := rapid.SampledFrom([]string{"Roll %d", "R%d", "#%d", "%d."}).Draw(t, "numbering")
	for i := range rapid.IntRange(leastRolls, 12).Draw(t, "rolls each") {
		rows[0] = append(rows[0], fmt.Sprintf(numbering, i+1))
		rows[2] = append(rows[2], fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "A's roll")))
		rows[3] = append(rows[3], fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "B's roll")))
	}
	if rows[2][0] == "1" && rows[3][0] == "2" { // and so have these
		rows[2], rows[3] = rows[3], rows[2]
	}
	return rows, first
}

func TestNoColumnWithAWordForItsHeadingIsPlayed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, first := drawNumberedSheet(t)
		separator := rapid.SampledFrom([]string{",", ";", "\t", ", ", "; "}).Draw(t, "separator")
		margin := strings.Repeat(separator, rapid.IntRange(0, 2).Draw(t, "margin"))
		save := func() (sheet string) {
			for _, row := range rows {
				sheet += margin + strings.Join(row, separator) + "\n"
			}
			return sheet
		}
		if err := playFrom(save()); err != nil {
			t.Fatalf("%q is refused: %v", save(), err)
		}

		column := rapid.IntRange(first, len(rows[0])).Draw(t, "column")
		rows[0] = slices.Insert(rows[0], column, rapid.StringMatching(`[C-Z][a-z]{1,4}`).Draw(t, "word"))
		for _, player := range []int{2, 3} {
			rows[player] = slices.Insert(rows[player], column, fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "value")))
		}
		if err := playFrom(save()); !strings.HasPrefix(fmt.Sprint(err), "line 1 heads columns") {
			t.Fatalf("%q gave the error %v, want one about its heading", save(), err)
		}
	})
}
