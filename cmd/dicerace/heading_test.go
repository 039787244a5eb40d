package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestATableWithSpacesThroughoutHasAHeading(t *testing.T) {
	const rows = "\n>--#<X-$\nA, 1, 1, 2\nB, 3, 1, 4"
	for _, heading := range []string{
		"Player, First, Second, Total", ", First, Second, Total", "Player, Age, Roll 1, Total", "Player, First, Second, Sum of 2",
	} {
		complains(t, heading, runWith(t, heading+rows), 1, "line 1"+notNumbered)
	}
	for why, stdin := range map[string]string{
		"rows without spaces": "Club night, Monday, May 3, 2026" + strings.ReplaceAll(rows, " ", ""),
		"more cells":          "Ann, Bob, Cy, Dee, Class 3" + rows,
		"three cells":         "Monday, May 3, 2026\n>--#<X-$\nA, 4, 5\nB, 2, 6",
	} {
		prints(t, why, runWith(t, stdin), "B\n")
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
		"a total, and no first cell":   "Roll 1|Roll 2|Total" + rows,
		"too few numbers, likewise":    "Roll 1|Roll 2" + rows,
		"out of order, likewise":       "Roll 1|Roll 3|Roll 2" + rows,
		"too many, left of a margin":   "Roll 1|Roll 2|Roll 3\n|>--#<X-$\n|A|2|6\n|B|4|5",
		"an unused and an empty cell":  "||Roll 1|Roll 2|Roll 3" + rows,
		"a numbered sentence below it": "Player|Roll 1|Roll 2|Total\nDay 1| game 2| table 3" + rows,
		"a sentence with a total":      "Roll 1| Roll 2| Total" + rows,
		"numbers further right":        "Board|Roll 1|Roll 2|Roll 3\n>--#<X-$\n2|6|1\n4|5|1",
		"a short line below it":        "Player|Roll 1|Roll 2|Total\nTeacher|Smith" + rows,
		"a sentence that does both":    "Player| Roll 1| Roll 2| Total| Notes" + rows,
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
		"no cell over the labels":    "Roll 1|Roll 2" + rows,
		"the same after a margin":    "|Roll 1|Roll 2\n|>--#<X-$\n|A|2|6\n|B|4|5",
		"the same below the board":   ">--#<X-$\nRoll 1|Roll 2\nA|2|6\nB|4|5",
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
		"quoted lists after a space": "Player,Rolls,Notes,Date\n>--#<X-$\nA, \"2,6\"\nB, \"4,5\"",
	} {
		withEachSeparator(sheet, func(stdin string) { prints(t, fmt.Sprintf("%s, %q", why, stdin), runWith(t, stdin), "A\n") })
	}
}

// rowsWithoutSharedColumns have three rolls each, with which B wins. None has columns at a tab.
var rowsWithoutSharedColumns = []string{
	"A: 1,1,2\nB: 3,1,4", "A\t1 1 2\nB\t3 1 4", "A,1,1,2\nB,3,1,4", "1;1;2\n3;1;4", "A: 1,1,2\nB,3,1,4",
	`"Fox" (A)` + "\t1\t1\t2\n" + `"Owl" (B)` + "\t3\t1\t4",
}

func TestAHeadingWithoutSharedColumnsNeedsANumberForEveryRoll(t *testing.T) {
	for _, rows := range rowsWithoutSharedColumns {
		game := "\n" + shortBoard + "\n" + rows
		for _, title := range []string{
			"Player\tRoll 1\tRoll 2\tRoll 3", "Roll 1\tRoll 2\tRoll 3\tRoll 4\tNotes", "\t0\t1\t2", "Game 1\tRoll 0\tRoll 1\tRoll 2",
			"Player 1\tPlayer 2", "Ann\tBob\tCy\tDee\tEve", "Match 1\tTable 2\tFox vs Owl\nRoll 1\tRoll 2\tRoll 3",
		} {
			prints(t, title+game, runWith(t, title+game), "B\n")
		}
		for _, title := range []string{
			"Player\tRoll 1\tRoll 2\tTotal", "Roll 1\tRoll 2\tTotal", "Player\tRoll 1\tRoll 2", "Player\tRoll 1\tRoll 3\tRoll 2",
			"Game 1\tRoll 1\tRoll 2\tSum of 2", "Player\tRoll 1\tRoll 2\tTotal\nGame 1\tTable 2", "Match 1\tTable 2\tFox vs Owl",
			"Roll 3\tRoll 2\tRoll 1", "Player\tRoll 0\tRoll 1\tTotal", "玩家，第１回，第２回，合计", "１回目、２回目、合計",
			"Name；Roll 1；Roll 2；Total", "Name､Roll 1､Roll 2､Total", "Ann\tBob\tCy\tDee",
			"Player\tAge\tRoll 1\tRoll 2\tRoll 3", "\tAge\tRoll 1\tRoll 2\tRoll 3", "    Age  Roll 1  Roll 2  Roll 3",
		} {
			complains(t, title+game, runWith(t, title+game), 1, "line 1"+notNumbered)
		}
	}
}

func TestBothRowsAreHeldToTheHeading(t *testing.T) {
	for _, stdin := range []string{
		">$\nPlayer,Roll 1,Roll 2,Total\nA: 1,1\nB: 3,1,4",
		">$\nPlayer,Roll 1,Roll 2,Total\nA: 1,1,2\nB: 3,1",
		"Race\nPlayer;First;Second\n>$\nA,1,1\nB;3;1",
		"Race\nPlayer,First,Second\n>$\nA,1,1\nB;3;1",
	} {
		complains(t, stdin, runWith(t, stdin), 1, "line 2"+notNumbered)
	}
}

func TestAFaultInTheRollsMakesNoHeadingOfATitle(t *testing.T) {
	for stdin, words := range map[string]string{
		"Player 1,Player 2\n>$\nA: 1,9,1\nB: 1,1,1": "A's rolls on line 3",
		"A,1,2,9\n>$\nB,3,6,1":                      "A's rolls on line 1",
	} {
		complains(t, stdin, runWith(t, stdin), 1, words)
	}
}

func TestAnUnusedColumnMakesUpForNoOtherAtAnotherSeparator(t *testing.T) {
	const heading, rows = "Player;Age;Roll 1;Roll 2;Roll 3\n", "A,4,2,6\nB,6,4,5"
	complains(t, "above the board", runWith(t, heading+">$\n"+rows), 1, "line 1"+notNumbered)
	complains(t, "below the board", runWith(t, ">$\n"+heading+rows), 1, "line 2"+notNumbered)
}

func TestOtherSeparatorsMakeNoColumns(t *testing.T) {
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
	prints(t, "no cell over the labels", runWith(t, heading.String()[1:]+rows), "B\n")
	complains(t, "shifted", runWith(t, "Player,Age"+heading.String()+rows), 1, "line 1"+notNumbered)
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

func TestANumberedHeadingMayStandBelowTheBoard(t *testing.T) {
	for _, heading := range []string{
		"Player|Roll 1|Roll 2", "Player| Roll 1| Roll 2", "|1|2", `""|"1"|"2"`, "Player|1|2|3", "Player|1st|2nd|Notes",
		"Board|Roll 1|Roll 2", "Class A|Roll 1|Roll 2", "Game 7|Roll 1|Roll 2",
	} {
		for _, rows := range []string{"A|4|5\nB|2|6", "Player 2|2|6\nPlayer 1|4|5\nThanks", "A: 4,5\nB: 2,6", "A|4|5\noutput: B\nB|2|6\noutput: B\n2 rolls"} {
			withEachSeparator("Club night|Class 3B|Room\nTrack|"+shortBoard+"\n"+heading+"\n"+rows, func(stdin string) {
				prints(t, stdin, runWith(t, stdin), "B\n")
			})
		}
	}
}

func TestWhatIsNoHeadingBelowTheBoard(t *testing.T) {
	const heading = "Player,Roll 1,Roll 2\n"
	for rest, words := range map[string]string{
		"Player,Roll 1,Roll 2,Total\nA,1,1,2\nB,3,1,4":      "line 2" + notNumbered,
		"Player, Roll 1, Roll 2\nA, 1, 1, 2\nB, 3, 1, 4":    "line 2" + notNumbered,
		"Player;Roll 1;Roll 2;Total\nA,1,1,2\nB,3,1,4":      "line 2" + notNumbered,
		"Roll 1, Roll 2, Sum to 12\nA: 1, 1, 2\nB: 3, 1, 4": "line 2" + notNumbered,
		"Player,1,2,Total\nA,1,1,2\nB,3,1,4":                "line 2" + notNumbered,
		"Player,First,Second\nA,1,1\nB,3,1":                 "line 2 seems to be a heading",
		heading + "Fox,1,1\nOwl,3,1":                        "A's rolls on line 3: character 1: unexpected 'F'",
		heading + "1,1\n3,1":                                "line 2 seems to be a heading",
		heading + heading + "A,1,1\nB,3,1":                  "line 3 seems to be a heading",
		heading + "A,Roll 1,Roll 2\nB,3,1\nA,1,1":           "line 3 seems to be a heading",
		heading + "A,1,1\n3,1":                              "line 4 has no known label",
		heading + "A,1,1\nThanks\nB,3,1":                    "line 4 seems to be a heading",
		heading + "A,1,1":                                   "the input lacks B's rolls",
		"A,1,1\n" + heading + "B,3,1":                       "line 3 seems to be a heading",
	} {
		complains(t, rest, runWith(t, shortBoard+"\n"+rest), 1, words)
	}
	complains(t, "below a row", runWith(t, "A,1,1\n"+heading+"B,3,1\n>$"), 1, "line 2 seems to be a heading")

	// These rows have no columns, so only the line itself can show that it is no heading.
	for _, line := range []string{
		"1,2", "3,1,2", "1,2,9", ",2,1", ",1,2,5", "Fox: 1,2", "Fox,1,2,5", "Fox:  1  2", "\t1  2", "Round 1: 1,2", "A,1,2", "Player A,1,2,x",
		"Roll 1,Roll 2,>-$", "Roll 1,Roll 2," + strings.Repeat("x", 1<<20),
	} {
		complains(t, line[:min(len(line), 20)], runWith(t, shortBoard+"\n"+line+"\nA: 4,5\nB: 2,6"), 1, "line ")
	}
}

// bothRowsLike returns A's row with B's below it, and the game in which all of their values are played.
func bothRowsLike(rowA string) (rows, game string) {
	values := firstNumber.FindAllString(rowA, -1)
	return rowA + "\n" + strings.Replace(rowA, "A", "B", 1), fmt.Sprint(shortBoard, values, values)
}

func TestHeadingsAboveAndBelowTheBoard(t *testing.T) {
	for _, c := range []struct {
		heading, rowA string
		above, below  verdict
	}{
		{"Player,Roll 1,Roll 2", "A,2,6", read, read},
		{"Roll 1,Roll 2", "A,2,6", read, read},
		{"Player,Roll 1,Roll 2,Roll 3", "A,2,6", read, read},
		{",0,1", "A,2,6", read, refused},
		{"Player,Roll 1", "A,2", read, refused},
		{"Turn: 1,2,3", "A: 2,6,1", read, refused},
		{"Roll 1,Roll 2,Roll 3", "2,6,1", read, refused},
		{"Player,First,Second", "A,2,6", refused, refused},
		{"Player,Roll 2,Roll 1", "A,6,2", refused, refused},
		{"Player,Roll 1,Roll 2,Total", "A,1,1,2", refused, refused},
		{"Player,Roll 1,Roll 2,Total", "A: 1,1,2", refused, refused},
		{"Player,First,Second,Total", "A: 1,1,2", refused, refused},
		{"Player,Age,Roll 1,Roll 2,Roll 3", "A,4,2,6", refused, refused},
		{"Player,Age,Roll 1,Roll 2,Roll 3", "A: 4,2,6", refused, refused},
		{",Age,Roll 1,Roll 2,Roll 3", "A: 4,2,6", refused, refused},
		{",Player,Roll 1,Roll 2", ",A,2 6", read, read},
		{";Player;Roll 1;Roll 2", ",A,2,6", read, read},
		{" Player,Roll 1,Roll 2", "A: 2,6", read, read},
		{"Player  Roll 1  Roll 2", "A:  2  6", read, refused},
		{"Player  Age  Roll 1  Roll 2", "A:  4  2  6", refused, refused},
		{"Roll 1\u00a0\u00a0Roll 2\u3000\u3000Total", "A: 1 1 2", refused, refused},
		{"Player  1  2", "A:  2  6", read, refused},
	} {
		rows, game := bothRowsLike(c.rowA)
		hasVerdict(t, c.heading+"\n"+shortBoard+"\n"+rows, c.above, game, "line 1"+notNumbered)
		hasVerdict(t, shortBoard+"\n"+c.heading+"\n"+rows, c.below, game, "line 2")
	}
}

func TestTitlesThatLookLikeHeadings(t *testing.T) {
	for _, c := range []struct {
		title, rowA string
		want        verdict
	}{
		{"Club night,,", "A,2,6", read},
		{",,Club night", "A,2,6", refused},
		{"Monday, May 3, 2026", "A,2,6", read},
		{`"Year 2, Week 1",,`, "A,2,6", refused},
		{"Player 1,Player 2", "A,1,1,2", refused},
		{"Player 1,Player 2", "A: 1,1,2", read},
		{"Match 1, Table 2, Final", "A: 1,1,2", refused},
		{"Match 0, Table 1, Final", "A: 1,1,2", refused},
		{`"Name,Date,Class",,`, "A,2,6", read},
		{"Ann,Bob,Cy", "A: 2,6", read},
		{"Ann,Bob", "A: 1,1,2", read},
		{"Ann,Bob,Cy", "A: 1,1,2", refused},
		{"Ann,Bob,Cy", "A,1,1,2", refused},
		{"Ann, Bob, Cy", "A: 1,1,2", read},
		{`,"Ann, Bob, Cy",,`, ",A,1,1,2", read},
		{"Ann  Bob  Cy", "A: 1,1,2", refused},
		{"甲，乙，丙", "A: 1,1,2", refused},
		{"Ann, Bob, Cy, Dee", "A: 1,1,2", refused},
		{"Class 3,Ann,Bob,Cy", "A: 1,1,2", refused},
		{"Ann,Bob,Cy,Class 3", "A: 1,1,2", read},
		{"Ann,Bob,Cy,Dee,Eve", "A: 1,1,2", read},
	} {
		rows, game := bothRowsLike(c.rowA)
		hasVerdict(t, c.title+"\n"+shortBoard+"\n"+rows, c.want, game, "line 1"+notNumbered)
	}
}

func TestALineThatIsSeparatedLikeTheRowsAndStandsOverTwoValuesIsTheirHeading(t *testing.T) {
	for _, c := range []struct {
		line, rowA string
		want       verdict
	}{
		{"Player,Age,Rolls,,", "A,1,2,6,1,1", refused},
		{"Player;Age;Rolls (1-6)", "A;1;2;6;1;1", refused},
		{"Dice race\tClass 3B\t3 May", "A\t2\t6\t1\t1\t1", refused},
		{"Day 1  Day 2  Day 3,Age,Rolls", "A,1,2,6", refused},
		{",,Rolls", "A,1,2,6,1,1", refused},
		{"Age,Rolls,Notes", "3,2,6,1,1", refused},
		{"Player,Rolls,,", "A,2,6,1,1,1", read},
		{",Player,Rolls", ",A,2,6,1,1,1", read},
		{"Teacher,Smith", "3,2,6,1,1", read},
		{"Player;Age;Rolls", "A,1,2,6,1,1", read},

		{"Player  Age  Rolls", "A:  1  2 6 1 1", refused},
		{"Player  Age  Rolls (1-6)", "A:  1  2  6  1  1", refused},
		{"Player\tAge\tRolls", "A:  1\u00a0\u00a02 6 1 1", refused},
		{"        Age  Rolls", "A:  1  2 6 1 1", refused},
		{"Player  Rolls", "A:  2  6  1  1  1", read},
		{"    Player  Rolls", "    A:  2  6  1  1  1", read},
		{"Player  Rolls  Notes", "A:  2 6 1 1 1", read},
		{"Dice race, final, Sunday", "A:  2  6  1  1  1", read},
		{"Fox  vs  Owl", "A: 2,6,1,1", read},
		{"Fox  vs  Owl", "A:  2,  6,  1,  1", read},

		{"Player, Age, Rolls", "A, 1, 2, 6, 1, 1", refused},
		{"Class 3; Age; Rolls; Total; Notes", "A; 1; 2", refused},
		{"Player, Rolls", "A, 2, 6, 1, 1, 1", read},
		{"Monday, May 3, 2026", "A, 2, 6, 1, 1, 1", read},
		{"Dice race, final, Sunday", "A,2,6,1,1,1", read},
		{"Dice race, final, Sunday", "A: 2, 6, 1", read},
		{"Dice race, final, Sunday", "2, 6, 1", read},
	} {
		rows, game := bothRowsLike(c.rowA)
		hasVerdict(t, c.line+"\n"+shortBoard+"\n"+rows, c.want, game, "line 1"+notNumbered)
	}
	for _, rows := range []string{"A:  1  2\nB:  5", "A:  1\nB:  5  2"} {
		complains(t, rows, runWith(t, "Player  Age  Rolls\n>--X-<--$\n"+rows), 1, "line 1"+notNumbered)
	}
}

func TestALineWithNoLetterIsNoHeadingOfWords(t *testing.T) {
	for _, c := range []struct{ title, rowA string }{
		{"*  *  *", "A: 2,6,1"},
		{"★  ★  ★", "A:  2  6  1  1  1"},
		{"★, ★, ★", "A, 2, 6, 1, 1, 1"},
		{"*  *  *", "2  6"},
		{"Player  Roll 1  Roll 2  Roll 3\n------  ------  ------  ------", "A:  2  6  1"},
		{"Player\tRoll 1\tRoll 2\n======\t------\t------", "A\t2\t6"},
	} {
		rows, game := bothRowsLike(c.rowA)
		hasVerdict(t, c.title+"\n"+shortBoard+"\n"+rows, read, game, "")
	}
	for _, title := range []string{"Player,Roll 1,Roll 2,Total\n---,---,---,---", "Player  Roll 1  Roll 2  Total\n---  ---  ---  ---", ",🎲,🎲,∑"} {
		complains(t, title, runWith(t, title+"\n>$\nA,1,1,2\nB,3,1,4"), 1, "line 1"+notNumbered)
	}
}
