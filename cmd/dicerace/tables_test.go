package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// This file makes up whole tables, in every form of row, separator and place of heading.

// A madeSheet is a game in cells. The heading and the players' rows are equally long.
type madeSheet struct {
	board, heading, rowA, rowB []string
	firstRoll                  int // its column
	isHeadingBelowBoard        bool
	isBFirst                   bool
	separator                  rune
	margin                     int
}

// drawSheet returns a sheet with numbered rolls, and its game as gameIn returns it.
func drawSheet(t *rapid.T) (sheet madeSheet, game string) {
	board := drawBoard(t, "").content
	sheet = madeSheet{
		board:     []string{board},
		separator: rapid.SampledFrom([]rune(cellSeparators)).Draw(t, "separator"),
		margin:    rapid.IntRange(0, 2).Draw(t, "margin"),
	}
	isBare := rapid.IntRange(0, 4).Draw(t, "kind") == 0
	if !isBare {
		sheet.drawLabels(t)
	}
	numbering := rapid.SampledFrom([]string{"Roll %d", "R%d", "#%d", "%d.", "Roll %d of 12"}).Draw(t, "numbering")
	for i := range rapid.IntRange(2, 12).Draw(t, "rolls each") {
		sheet.heading = append(sheet.heading, fmt.Sprintf(numbering, i+1))
		sheet.rowA = append(sheet.rowA, fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "A's roll")))
		sheet.rowB = append(sheet.rowB, fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "B's roll")))
	}
	if isBare && haveTwoMeaningsIfBare(sheet.rowA, sheet.rowB) {
		t.Skip("these bare rolls have two meanings")
	}
	return sheet, fmt.Sprint(board, sheet.rowA[sheet.firstRoll:], sheet.rowB[sheet.firstRoll:])
}

func haveTwoMeaningsIfBare(a, b []string) bool {
	return max(len(a), len(b)) == 2 || a[0] == "1" && b[0] == "2"
}

func (s *madeSheet) drawLabels(t *rapid.T) {
	colon := rapid.SampledFrom([]string{"", ":"}).Draw(t, "colon")
	if words := rapid.SampledFrom(append([]string{"", "board"}, ownBoardLabels...)).Draw(t, "board's label"); words != "" {
		s.board = []string{words + colon, s.board[0]}
	}
	players := rapid.SampledFrom(append([][2]string{{"A", "B"}}, ownPlayerLabels...)).Draw(t, "players' labels")
	s.rowA, s.rowB, s.firstRoll = []string{players[0] + colon}, []string{players[1] + colon}, 1
	s.heading = []string{rapid.SampledFrom([]string{"Player", "", "Board", "Class 3B"}).Draw(t, "corner")}
	s.isHeadingBelowBoard, s.isBFirst = rapid.Bool().Draw(t, "heading below"), rapid.Bool().Draw(t, "B first")
}

// parsed saves the sheet, and returns the game that is read from it.
func (s madeSheet) parsed() (saved, game string, err error) {
	rows := [][]string{s.heading, s.board, s.rowA, s.rowB}
	if s.isHeadingBelowBoard {
		rows[0], rows[1] = rows[1], rows[0]
	}
	if s.isBFirst {
		rows[2], rows[3] = rows[3], rows[2]
	}
	saved = saveSheet(rows, s.separator, s.margin)
	game, err = gameIn(saved)
	return saved, game, err
}

// drawFault gives the sheet one more column, under a word or an empty cell, or swaps two of its rolls' columns.
func (s *madeSheet) drawFault(t *rapid.T) {
	if rapid.Bool().Draw(t, "is swapped") {
		columns := rapid.SliceOfNDistinct(rapid.IntRange(s.firstRoll, len(s.heading)-1), 2, 2, rapid.ID).Draw(t, "columns")
		for _, row := range [][]string{s.heading, s.rowA, s.rowB} {
			row[columns[0]], row[columns[1]] = row[columns[1]], row[columns[0]]
		}
		return
	}
	column := rapid.IntRange(s.firstRoll, len(s.heading)).Draw(t, "column")
	s.heading = slices.Insert(s.heading, column, rapid.StringMatching(`|[A-Z][a-z]{1,4}`).Draw(t, "word"))
	s.rowA = slices.Insert(s.rowA, column, fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "A's value")))
	s.rowB = slices.Insert(s.rowB, column, fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "B's value")))
}

func TestASheetIsReadOnlyIfEachRollHasItsNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet, want := drawSheet(t)
		if saved, got, err := sheet.parsed(); err != nil || got != want {
			t.Fatalf("%q gave %s, %v; want %s", saved, got, err, want)
		}
		sheet.drawFault(t)
		blamed := "line 1 heads columns"
		if sheet.isHeadingBelowBoard {
			blamed = "line 2" // which may be no heading any more
		}
		if saved, got, err := sheet.parsed(); !strings.Contains(fmt.Sprint(err), blamed) {
			t.Fatalf("%q gave %s, %v; want an error about its heading", saved, got, err)
		}
	})
}

// A typedTable is a game below a heading, whose lines need not have one form or one separator.
type typedTable struct {
	corner              []string // the cell over the labels, if there is one
	columns             []string // the heading's other cells
	headingSeparator    string
	isHeadingBelowBoard bool
	board               string
	labels              [2]string
	values              [2][]string
	rowForm             string // has @ for the label and ? for the values
	valueSeparator      string
}

func drawValue(t *rapid.T) string { return fmt.Sprint(rapid.IntRange(1, 6).Draw(t, "value")) }

// drawTable returns a table with numbered rolls, and its game as gameIn returns it. One of its rows may be the shorter.
func drawTable(t *rapid.T) (table typedTable, game string) {
	separators := rapid.SampledFrom([]string{",", ";", "\t", ", ", "; "})
	alignments := rapid.SampledFrom([]string{"  ", "     ", "\u00a0\u00a0"})
	table = typedTable{
		corner:           rapid.SampledFrom([][]string{nil, {""}, {"Player"}, {"Game 1"}}).Draw(t, "corner"),
		headingSeparator: rapid.OneOf(separators, alignments).Draw(t, "heading's separator"),
		board:            drawBoard(t, "").content,
		labels:           rapid.SampledFrom([][2]string{{"A", "B"}, {"Player 1", "Player 2"}, {`"Fox" (A)`, `"Owl" (B)`}}).Draw(t, "labels"),
		valueSeparator:   rapid.OneOf(separators, alignments, rapid.Just(" ")).Draw(t, "values' separator"),
	}
	afterLabel := separators.Draw(t, "label's separator")
	table.rowForm = rapid.SampledFrom([]string{"?", "@: ?", "@: [?]", "@" + afterLabel + "?", "@:" + afterLabel + "?", "@" + afterLabel + `"?"`}).Draw(t, "row")
	if table.rowForm == "?" {
		table.corner = nil
	} else if strings.ContainsAny(table.headingSeparator, cellSeparators) { // spaces make a heading only above the board
		table.isHeadingBelowBoard = rapid.Bool().Draw(t, "heading below")
	}
	first, count := rapid.IntRange(0, 1).Draw(t, "first number"), rapid.IntRange(2, 7).Draw(t, "most rolls")
	if table.isHeadingBelowBoard && first+count == 2 {
		t.Skip("below the board, a line without a 2 is refused")
	}
	for i := range count {
		table.addColumn(t, fmt.Sprint("Roll ", first+i))
	}
	shorter := &table.values[rapid.IntRange(0, 1).Draw(t, "shorter row")]
	*shorter = (*shorter)[:count-rapid.IntRange(0, count-1).Draw(t, "rolls not thrown")]
	return table, fmt.Sprint(table.board, table.values[0], table.values[1])
}

// addColumn puts a value at the end of each row.
func (table *typedTable) addColumn(t *rapid.T, heading string) {
	table.columns = append(table.columns, heading)
	for i := range table.values {
		table.values[i] = append(table.values[i], drawValue(t))
	}
}

// addAges puts a value at the beginning of each row.
func (table *typedTable) addAges(t *rapid.T) {
	table.columns = slices.Insert(table.columns, 0, "Age")
	for i := range table.values {
		table.values[i] = slices.Insert(table.values[i], 0, drawValue(t))
	}
}

func (table *typedTable) addAgesOrTotals(t *rapid.T) {
	if rapid.Bool().Draw(t, "has ages") {
		table.addAges(t)
	} else {
		table.addColumn(t, "Total")
	}
}

func (table typedTable) String() string {
	lines := []string{strings.Join(slices.Concat(table.corner, table.columns), table.headingSeparator), table.board}
	if table.isHeadingBelowBoard {
		slices.Reverse(lines)
	}
	for i, values := range table.values {
		lines = append(lines, strings.NewReplacer("@", table.labels[i], "?", strings.Join(values, table.valueSeparator)).Replace(table.rowForm))
	}
	return strings.Join(lines, "\n") + "\n"
}

func isRefused(t *rapid.T, stdin, words string) {
	t.Helper()
	if got, err := gameIn(stdin); err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("%q gave %s, %v; want an error with the words %q", stdin, got, err, words)
	}
}

func TestANumberedTableIsReadInAnyFormButNeverWithAgesOrTotals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, want := drawTable(t)
		hasTwoMeanings := table.rowForm == "?" && haveTwoMeaningsIfBare(table.values[0], table.values[1])
		if got, err := gameIn(table.String()); !hasTwoMeanings && (err != nil || got != want) {
			t.Fatalf("%q gave %s, %v; want %s", table, got, err, want)
		}
		table.addAgesOrTotals(t)
		isRefused(t, table.String(), " heads columns")
	})
}

func TestUnusedColumnsMakeUpForNoAge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, _ := drawTable(t)
		// Without a cell over the labels, Age would seem to be that cell.
		table.corner = []string{rapid.SampledFrom([]string{"", "Player"}).Draw(t, "corner")}
		if table.rowForm == "?" {
			table.rowForm = "@: ?"
		}
		last := slices.Max(numbersOf(table.columns))
		for i := range rapid.IntRange(1, 3).Draw(t, "unused columns") {
			table.columns = append(table.columns, fmt.Sprint("Roll ", last+1+i))
		}
		table.addAges(t)
		isRefused(t, table.String(), " heads columns")
	})
}

func TestATableBelowWordsIsNeverReadWithAgesOrTotals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, _ := drawTable(t)
		copy(table.columns, strings.Fields("First Second Third Fourth Fifth Sixth Seventh"))
		table.addAgesOrTotals(t)
		hasThreeParts := len(table.columns) == 3 && strings.Join(table.corner, "") == ""
		if hasThreeParts && slices.Contains([]string{", ", "; "}, table.headingSeparator) {
			t.Skip("three spaced parts cannot be told from a title")
		}
		blamed := "line 1 heads columns"
		if table.isHeadingBelowBoard {
			blamed = "line 2"
		}
		isRefused(t, table.String(), blamed)
	})
}

func TestOneWordOverAllOfTheRollsIsReadButNeverAfterAges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, want := drawTable(t)
		separator := rapid.SampledFrom([]string{",", ";", "\t", ", ", "; ", "  ", "\u00a0\u00a0"}).Draw(t, "separator")
		table.headingSeparator, table.valueSeparator, table.rowForm = separator, separator, "@:"+separator+"?"
		table.corner = []string{rapid.SampledFrom([]string{"Player", "Class 3B", ""}).Draw(t, "corner")}
		table.columns, table.labels, table.isHeadingBelowBoard = []string{"Rolls"}, [2]string{"A", "B"}, false
		if got, err := gameIn(table.String()); err != nil || got != want {
			t.Fatalf("%q gave %s, %v; want %s", table, got, err, want)
		}
		table.addAges(t)
		isRefused(t, table.String(), "line 1 heads columns")
	})
}

func TestACellOfRollsIsReadAloneButNeverBesideAnotherValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, want := drawTable(t)
		withinCell := rapid.SampledFrom([]string{" ", "  ", "\u00a0", "\u3000", "\n"}).Draw(t, "space")
		separator := rapid.SampledFrom([]rune(cellSeparators)).Draw(t, "separator")
		rows := [][]string{
			{table.board},
			{"A", strings.Join(table.values[0], withinCell)},
			{"B", strings.Join(table.values[1], withinCell)},
		}
		saved := saveSheet(rows, separator, 0)
		if got, err := gameIn(saved); err != nil || got != want {
			t.Fatalf("%q gave %s, %v; want %s", saved, got, err, want)
		}
		column := rapid.IntRange(1, 2).Draw(t, "column")
		rows[1], rows[2] = slices.Insert(rows[1], column, drawValue(t)), slices.Insert(rows[2], column, drawValue(t))
		isRefused(t, saveSheet(rows, separator, 0), "'s rolls on line ")
	})
}

func TestNoTableIsPassedOverBelowAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, _ := drawTable(t)
		isRefused(t, bare+"output: A\n"+table.String(), " repeats ")
	})
}
