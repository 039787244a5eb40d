package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// This file refuses a sheet whose columns may hold something other than each player's rolls in order.

// checkColumns holds the players' rows to the lines above them. It leaves a fault in the rolls to be reported later.
func checkColumns(file sections, rowA, rowB part) error {
	if len(file.title) == 0 && file.headingBelowBoard == nil {
		return nil
	}
	if err := checkBareRolls(file.title, rowA, rowB); err != nil {
		return err
	}
	a, b := layoutsOf(rowA, rowB)
	// A heading must fit the shorter row as if the rolls that were never thrown were there too.
	a, b = a.widenedTo(b.count), b.widenedTo(a.count)
	if a.count == 1 && rowB.hasNoRolls() {
		b = a // an empty row has no layout to widen, but A's one value may still be an age
	}
	heading, found := findHeading(file, a, b)
	if !found || a.isNumberedBy(heading) && b.isNumberedBy(heading) {
		return nil
	}
	return fmt.Errorf("line %d heads columns, but does not number the rolls below it in order: "+
		"first delete any column that is no roll, such as a total (keep the labels and the board), and put the rolls in the order played; "+
		"then number their columns or delete that line, which may be a title", heading.line)
}

// checkCellsOfRolls refuses valid rolls that mix tabs and spaces, as a pasted row does if it has a cell of rolls beside
// another cell. This is no fault of the part, because such a row must still count as rolls in a title and in an explanation.
func checkCellsOfRolls(row part) error {
	if gaps := spacingOf(row.text); !gaps.hasTabs || !gaps.hasSpaces {
		return nil
	}
	return fmt.Errorf("%s: tabs separate some of the numbers and spaces others, so one may be no roll: "+
		"delete any column such as a total or an age, and separate all of the rolls in one way", row.name())
}

// checkFirstColumns refuses unequal rows that begin in different columns. An empty first cell may be a roll that was
// dropped, and between tabs or in a margin nothing else shows it.
func checkFirstColumns(rowA, rowB part) error {
	a, b := layoutsOf(rowA, rowB)
	if !a.hasColumns || !b.hasColumns || a.start == b.start {
		return nil
	}
	return fmt.Errorf("%s and %s begin in different columns, and A has %d and B has %d, so a roll may be missing: "+
		"put both first rolls in the same column, and leave no empty cell for a missed turn", rowA.name(), rowB.name(), a.count, b.count)
}

// A layout says how many rolls a row has and, if they have a cell each, where they stand.
type layout struct {
	count      int
	hasMargin  bool   // the row begins with an empty cell
	list       string // the rolls, if they have no columns
	hasColumns bool   // false for "A: 2,6", whose first roll shares a cell with the label
	separator  rune
	start, end int  // the rolls are cells[start:end]
	isSpaced   bool // a space follows each separator
}

// layoutsOf returns the layouts of both rows. A single roll shows no separator, so it has a column only at the other row's.
func layoutsOf(rowA, rowB part) (a, b layout) {
	a, b = layoutOf(rowA), layoutOf(rowB)
	switch {
	case a.count == 1 && b.hasColumns:
		a = layoutAt(b.separator, rowA)
	case b.count == 1 && a.hasColumns:
		b = layoutAt(a.separator, rowB)
	}
	return a, b
}

func layoutOf(row part) layout {
	text := row.withoutMargin()
	for _, separator := range cellSeparators {
		if strings.ContainsRune(text, separator) {
			return layoutAt(separator, row)
		}
	}
	return layoutOfList(row)
}

// layoutAt returns the columns of a row if a separator gives each roll a cell. Any other row is a list.
func layoutAt(separator rune, row part) layout {
	count := 1 + strings.Count(row.withoutMargin(), string(separator))
	cells := cellsOf(row.row, separator)
	start := len(cells) - count
	if start < 0 || slices.ContainsFunc(cells[start:], isMoreThanDigits) {
		return layoutOfList(row)
	}
	return layout{
		count:      count,
		hasMargin:  beginsWithEmptyCell(row.row),
		hasColumns: true,
		separator:  separator,
		start:      start,
		end:        len(cells),
		isSpaced:   hasSpaceAfterEach(string(separator), row.row),
	}
}

func layoutOfList(row part) layout {
	rolls, _ := row.rolls() // a fault leaves no rolls
	return layout{count: len(rolls), hasMargin: beginsWithEmptyCell(row.row), list: row.text}
}

// widenedTo returns the layout with at least so many rolls, unless a fault has left it none.
func (l layout) widenedTo(count int) layout {
	if l.count > 0 && l.count < count {
		l.count, l.end = count, l.start+count
	}
	return l
}

func isMoreThanDigits(cell string) bool {
	return strings.TrimFunc(strings.TrimFunc(cell, isBlank), unicode.IsDigit) != ""
}

// checkBareRolls refuses rolls without labels that have a second meaning below a heading. Rows that are two rolls
// wide may be a column for each player, and in wider ones a first 1 and 2 may number the rows.
func checkBareRolls(title []part, rowA, rowB part) error {
	if !rowA.isBare || !rowB.isBare {
		return nil
	}
	a, _ := rowA.rolls() // a fault leaves no rolls
	b, _ := rowB.rolls()
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	longer := max(len(a), len(b))
	hasTwoMeanings := longer == 2 || longer > 2 && a[0] == 1 && b[0] == 2
	if !hasTwoMeanings {
		return nil
	}
	isWhiteSpaced := spacingOf(rowA.text) != spacing{} || spacingOf(rowB.text) != spacing{}
	for _, line := range slices.Backward(title) {
		if line.suggestsColumns() || isWhiteSpaced && len(line.alignedWords()) > 1 {
			return fmt.Errorf("line %d heads columns, so the bare rolls below it can be read in two ways: "+
				"each player needs a row with the label A or B, such as A: 2,6", line.line)
		}
	}
	return nil
}

// bothPlayers matches a line whose only words name the two players, such as "B | A" or "kid-A  kid-B".
var bothPlayers = regexp.MustCompile(`(?i)^(\PL|ー|kid|player)*(a(\PL|ー|kid|player)+b|b(\PL|ー|kid|player)+a)\PL*$`)

// suggestsColumns reports whether a line of title is a row of cells, and not a sentence. Any separator
// counts, because bare rolls have two meanings however they are written.
func (p part) suggestsColumns() bool {
	row := strings.TrimFunc(p.row, isPaddingOrQuote)
	return !hasSpaceAfterEach(cellSeparators, row) || p.label.isPlayer() ||
		hasOneAndTwo(filledCellsOf(row)) || bothPlayers.MatchString(width.Fold.String(row))
}

// blamePlayersColumns returns err, unless its cause is that a line gives each player a column. Such
// a sheet fails in many ways, and the error for each of them would be about something else.
func blamePlayersColumns(lines []part, err error) error {
	if err == nil || slices.ContainsFunc(lines, part.isLabelledRow) {
		return err
	}
	for i := range len(lines) - 1 {
		if !lines[i].givesEachPlayerAColumn(lines[i+1]) {
			continue
		}
		if slices.ContainsFunc(slices.Concat(lines[:i], lines[i+2:]), part.hasFaultAfterLabel) {
			return err
		}
		return fmt.Errorf("line %d gives each player a column, but each needs a row labelled A: or B:, "+
			"so replace the columns with those two rows, and leave the board alone on its line", lines[i].line)
	}
	return err
}

// givesEachPlayerAColumn reports whether one cell of a line names A and another B, with a digit below each.
func (p part) givesEachPlayerAColumn(next part) bool {
	if max(len(p.row), len(next.row)) > mostTitleBytes {
		return false // no such table is this wide, and splitting it would take seconds
	}
	for _, separator := range cellSeparators {
		names, below := cellsOf(p.row, separator), cellsOf(next.row, separator)
		hasColumn := map[label]bool{}
		for i := range min(len(names), len(below)) {
			if hasDigit(below[i]) {
				player, _ := playerNamedIn(names[i])
				hasColumn[player] = true
			}
		}
		if hasColumn[rollsALabel] && hasColumn[rollsBLabel] {
			return true
		}
	}
	return false
}
