package main

import (
	"encoding/csv"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/dicerace/dicerace"
)

func TestSheets(t *testing.T) {
	// B wins only if both of B's rolls are read.
	for why, sheet := range map[string]string{
		"padded rows":             ">---$|||\n1|1||\n1|3||\n",
		"empty rows":              "||\n>---$||\n| |\n1|1|\n1|3|\n||\n",
		"labels in a column":      "Race 1||\nboard|>---$|\nkid-A|1|1\nkid-B|1|3\noutput|B|\nB was lucky||\n",
		"labels with colons":      "Board:|>---$|\nA:|1|1\nB:|1|3\n",
		"a heading row":           "Board|Roll 1|Roll 2\nboard|>---$|\nA|1|1\nB|1|3\n",
		"every cell quoted":       "\"board\"|\">---$\"|\"\"\n\"\"|\"\"|\"\"\n\"A\"|\"1\"|\"1\"\n\"B\"|\"1\"|\"3\"\n",
		"a list in one cell":      "board|>---$\nA|\"1,1\"\nB|\"[1, 3]\"\n",
		"a line in one cell":      "board: >---$|\n\"A: 1,1\"|\n\"B: 1,3\"|\n",
		"a margin":                "|>---$|\n|1|1\n|1|3\n",
		"quoted labels and lists": `"board:"|">---$"` + "\n" + `"A:"|"1,1"` + "\n" + `"B"|"1;3"`,
		"a margin before quotes":  `|">---$"` + "\n" + `|"1,1"` + "\n" + `|1|3`,
		"a quoted margin":         `""|"board"|">---$"` + "\n" + `""|"A: 1,1"|""` + "\n" + `|"B: 1,3"|`,
		"a title of two lines":    "|\"A \"\"race\"\",\nboard: none\"|\nboard|>---$\nA|1|1\nB|1|3\n",
		"a list down one cell":    "board|>---$\nA|\"1\n1\"\nB|\"1\n3\"\n",
		"commas down one cell":    "board|>---$\nA|\"1,\n1\"|| \nB|\"1,\n3\"\n",
		"a separator's name":      "sep=|\n>---$||\n1|1\n1|3\n",
		"that name and a title":   "\ufeff\"SEP=|\"\nRace 1\nboard|>---$\nA|1|1\nB|1|3\n",
		"a margin, with labels":   "||board|>---$|\n||A|1|1\n||B:|1|3\n",
	} {
		for _, separator := range []string{",", ";", "\t"} {
			stdin := strings.ReplaceAll(sheet, "|", separator)
			prints(t, fmt.Sprintf("%s, %q", why, stdin), runWith(t, stdin), "B\n")
		}
	}
}

func TestSheetsFromExcel(t *testing.T) {
	for _, stdin := range []string{
		"sep=;\r\n>--#<X-$;;\r\n2;6\r\n4;5\r\n",
		">--#<X-$\n\"2,6,1,\n1,1,1\"\n\"4,5,1,1,1,1\"\n",
	} {
		prints(t, stdin, runWith(t, stdin), "A\n")
	}
}

// Memory shows both the buffers of a reader for each line and a slice of a row's cells.
func TestQuotesCostLittleMemory(t *testing.T) {
	for _, c := range []struct {
		filler      string
		mostPerByte uint64
	}{{`"",`, 10}, {"5\"\n", 500}, {"\"5\n", 500}} {
		stdin := bare + "output: A\n" + strings.Repeat(c.filler, 100_000)
		if perByte := bytesAllocated(t, stdin) / uint64(len(stdin)); perByte > c.mostPerByte {
			t.Errorf("%q: %d bytes were allocated for each one read; want at most %d", c.filler, perByte, c.mostPerByte)
		}
	}
}

func TestAMarginOfMillionsOfCellsCostsLittleMemory(t *testing.T) {
	stdin := "Race\n>$\nA,1,1\n" + strings.Repeat(",", 3_000_000) + "B,1,1"
	if perByte := bytesAllocated(t, stdin) / uint64(len(stdin)); perByte > 20 {
		t.Errorf("%d bytes were allocated for each one read; want at most 20", perByte)
	}
}

// bytesAllocated returns how much memory it takes to play a game.
func bytesAllocated(t *testing.T, stdin string) uint64 {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := playFrom(stdin)
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	return after.TotalAlloc - before.TotalAlloc
}

func TestARowOfMillionsOfCellsIsNotJoinedUp(t *testing.T) {
	title := func(cells int) string { return "\"A\nboard: none\"" + strings.Repeat(",", cells) + "1\n" }
	prints(t, "a cell for each roll", runWith(t, title(1_000_000)+labelled), "A\n")
	complains(t, "far more", runWith(t, title(3_000_000)+labelled), 1, "the board on line 2: character 8")
}

func TestQuotesThatNoSpreadsheetWrites(t *testing.T) {
	for _, rolls := range []string{`"1" "3"`, `["1", "3"]`, `"1",3,`, `"1,3" `, `"1,3”`, `"1"，"3"`} {
		for _, label := range []string{`B: `, `"B":`} {
			stdin := "board: \">---$\"\nA: 1,1\n" + label + rolls
			prints(t, stdin, runWith(t, stdin), "B\n")
		}
	}
	for _, title := range []string{`"Race`, `"The big" race`, `A 5" board`} {
		prints(t, title, runWith(t, title+"\n"+labelled), "A\n")
	}
}

func TestBlanksArePassedOver(t *testing.T) {
	for _, blank := range []string{"\u034f", "\u200e", "\u2068\u2069", "\u3000", "\u3164", "\ufe0f"} {
		stdin := strings.ReplaceAll("\n"+labelled, "\n", "\n"+blank+"\n"+blank)
		prints(t, fmt.Sprintf("%+q", blank), runWith(t, stdin), "A\n")
	}
	complains(t, "a direction override", runWith(t, labelled+"\u202e"), 1, "line 4 follows a game")
	prints(t, "a label from an input method", runWith(t, strings.ReplaceAll(labelled, "kid-", "ｋｉｄー")), "A\n")
}

func TestBlanksAreThoseOfTheLibrary(t *testing.T) {
	for r := range unicode.MaxRune + 1 {
		board, _ := dicerace.Parse(">" + string(r) + "$")
		if want := board.Len() == 2; isBlank(r) != want {
			t.Errorf("isBlank(%U) = %v, want %v", r, !want, want)
		}
	}
}

// FuzzSheets has encoding/csv write a game under any title that has no start of a board, in many layouts.
// Only a title with a 1 and another number, or with three cells or more, may be refused, as a heading.
func FuzzSheets(f *testing.F) {
	f.Add("A race\nfirst \"draft\"", []byte{0, 0, 0, 2}, uint8(0), uint8(1), true)
	f.Add("a;b", []byte{1, 2}, uint8(1), uint8(0), false)
	f.Add("Ann,Bob,Cy", []byte{1, 2}, uint8(2), uint8(0), false)
	f.Add("Ann,Bob,Cy", []byte{1, 2, 3}, uint8(2), uint8(0), false)
	f.Add("1, Table 2, Fox vs Owl", []byte{1, 2, 3}, uint8(1), uint8(0), false)
	f.Add("&gt;$", []byte{1}, uint8(0), uint8(0), false)
	f.Fuzz(func(t *testing.T, title string, dice []byte, separator, margin uint8, listInOneCell bool) {
		hasStart := strings.Contains(strings.Map(outlineOf, title), ">") || strings.Contains(title, "&gt;")
		if len(dice) == 0 || hasStart || strings.ContainsAny(title, "\r\x00") {
			return
		}
		var rolls []string
		for _, b := range dice {
			rolls = append(rolls, strconv.Itoa(1+int(b%6)))
		}
		want := fmt.Sprint(classic, rolls, rolls)
		if listInOneCell {
			rolls = []string{strings.Join(rolls, ",")}
		}
		rows := [][]string{{"Title " + title}, {"board", classic}, append([]string{"A"}, rolls...), append([]string{"B:"}, rolls...)}
		sheet := saveSheet(rows, rune(cellSeparators[int(separator)%len(cellSeparators)]), int(margin%3))
		got, err := gameIn(sheet)
		numbers := numbersOf(firstNumber.FindAllString(title, -1))
		mayBeHeading := len(numbers) > 1 && slices.Contains(numbers, 1) || len(dice) >= 3 && len(filledCellsOf("Title "+title)) >= 3
		if mayBeHeading && strings.Contains(fmt.Sprint(err), notNumbered) {
			return
		}
		if err != nil || got != want {
			t.Fatalf("%q gave %s, %v; want %s", sheet, got, err, want)
		}
	})
}

// saveSheet writes rows as a spreadsheet does, each after a margin of empty cells.
func saveSheet(rows [][]string, separator rune, margin int) string {
	var sheet strings.Builder
	writer := csv.NewWriter(&sheet)
	writer.Comma = separator
	for _, row := range rows {
		_ = writer.Write(append(make([]string, margin), row...)) // a Builder cannot fail
	}
	writer.Flush()
	return sheet.String()
}

// gameIn returns the board and the rolls that are read from a text, as fmt prints them.
func gameIn(stdin string) (string, error) {
	game, err := readGame(strings.NewReader(stdin))
	if err != nil {
		return "", err
	}
	board, rollsA, rollsB, err := game.parse()
	return fmt.Sprint(board.String(), rollsA, rollsB), err
}

// BenchmarkPadding reads a game that 16 MB of one kind of padding follow.
func BenchmarkPadding(b *testing.B) {
	paddings := map[string]string{
		"commas":            ",",
		"no-break-spaces":   "\u00a0",
		"zero-width-spaces": "\u200b",
		"blank-lines":       "\n",
	}
	for name, padding := range paddings {
		timeReading(b, name, bare+strings.Repeat(padding, 16_000_000/len(padding)))
	}
}

// BenchmarkExplanation reads a game that a million lines of one kind follow.
func BenchmarkExplanation(b *testing.B) {
	for name, line := range map[string]string{
		"plain": `5x`, "closing-quotes": `5"`, "opening-quotes": `"5`, "traces": ">A$B  B rolls 2, and wins.", "boards": ">$",
	} {
		timeReading(b, name, bare+"output: A\n"+strings.Repeat(line+"\n", 1_000_000))
	}
}

func timeReading(b *testing.B, name, stdin string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if err := playFrom(stdin); err != nil {
				b.Fatal(err)
			}
		}
	})
}
