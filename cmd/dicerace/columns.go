package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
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
	a, b := layoutOf(rowA), layoutOf(rowB)
	heading, found := findHeading(file, a, b)
	if !found || a.isNumberedBy(heading) && b.isNumberedBy(heading) {
		return nil
	}
	return fmt.Errorf("line %d heads columns, but does not number the rolls below it in order: "+
		"first delete any column that is no roll, such as a total (keep the labels and the board), and put the rolls in the order played; "+
		"then number their columns or delete that line, which may be a title", heading.line)
}

// A layout says how many rolls a row has and, if two or more have a cell each, where they stand.
type layout struct {
	count      int
	hasColumns bool // false for "A: 2,6", whose first roll shares a cell with the label
	separator  rune
	start, end int  // the rolls are cells[start:end]
	isSpaced   bool // a space follows each separator
}

func layoutOf(row part) layout {
	text := row.withoutMargin()
	for _, separator := range cellSeparators {
		count := 1 + strings.Count(text, string(separator))
		if count < 2 {
			continue
		}
		cells := cellsOf(row.row, separator)
		start := len(cells) - count
		if start < 0 || slices.ContainsFunc(cells[start:], isMoreThanDigits) {
			break
		}
		isSpaced := hasSpaceAfterEach(string(separator), row.row)
		return layout{count: count, hasColumns: true, separator: separator, start: start, end: len(cells), isSpaced: isSpaced}
	}
	rolls, _ := row.rolls() // a fault leaves no rolls
	return layout{count: len(rolls)}
}

func isMoreThanDigits(cell string) bool {
	return strings.TrimFunc(strings.TrimFunc(cell, isBlank), unicode.IsDigit) != ""
}

// findHeading returns the line that says what the rolls are. In the title, the nearest line of their own
// table outranks a nearer one that only has numbers, since that may be "Game 1, table 2".
func findHeading(file sections, a, b layout) (heading part, found bool) {
	if file.headingBelowBoard != nil {
		return *file.headingBelowBoard, true
	}
	for _, line := range slices.Backward(file.title) {
		if a.hasColumns && b.hasColumns && (a.sharesTableWith(line) || b.sharesTableWith(line)) {
			return line, true
		}
	}
	for _, line := range slices.Backward(file.title) {
		cells := filledCellsOf(line.row)
		isWideEnough := a.count == b.count && len(cells) >= a.count // unequal rows have a fault of their own

		// "Roll 0,Roll 1,Total" is numbered too, although it has no 2.
		if isWideEnough && (hasOneAndTwo(cells) || hasNumbersFor(2, cells)) {
			return line, true
		}
	}
	return part{}, false
}

// sharesTableWith reports whether a line, split at the rolls' own separator, reaches the last roll or has numbered
// cells. A line with spaces may be a sentence, so it must do both, unless the rows are typed just like it, as
// "A, 1, 1, 2" is below "Player, First, Second, Total". With only three cells it may be "Monday, May 3, 2026".
func (l layout) sharesTableWith(line part) bool {
	cells := cellsOf(line.row, l.separator)
	reachesLastRoll, isNumbered := len(cells) >= l.end, hasOneAndTwo(cells)
	isTypedLikeRows := l.isSpaced && len(cells) == l.end && len(cells) > 3
	if hasSpaceAfterEach(string(l.separator), line.row) && !isTypedLikeRows {
		return reachesLastRoll && isNumbered
	}
	return reachesLastRoll || isNumbered
}

// isNumberedBy reports whether a heading has a number for each roll, in that roll's own column if they share columns.
func (l layout) isNumberedBy(heading part) bool {
	filled := filledCellsOf(heading.row)
	if !l.hasColumns {
		return hasNumbersFor(l.count, filled)
	}
	switch cells := cellsOf(heading.row, l.separator); {
	case len(cells) >= l.end:
		return countUp(cells[l.start:l.end])
	case hasOneAndTwo(cells): // too few cells for the row, which is right only if none stands over the label
		cells = slices.DeleteFunc(cells, isEmptyCell)
		return len(cells) == l.count && countUp(cells)
	}
	// The heading has another separator. Cells past the row's end would make up for a column such as "Age".
	return hasNumbersFor(l.count, filled[:min(len(filled), 1+l.count)])
}

// hasSpaceAfterEach reports whether a space follows each of the separators in a text, as in a sentence.
func hasSpaceAfterEach(separators, text string) bool {
	previous := ' '
	for _, r := range text {
		if strings.ContainsRune(separators, previous) && (r == '\t' || !unicode.IsSpace(r)) {
			return false
		}
		previous = r
	}
	return true
}

// checkBareRolls refuses rolls without labels that have a second meaning below a heading. Two rolls
// each may be a column for each player, and a first 1 and 2 may number the rows.
func checkBareRolls(title []part, rowA, rowB part) error {
	if !rowA.isBare || !rowB.isBare {
		return nil
	}
	a, _ := rowA.rolls() // a fault leaves no rolls
	b, _ := rowB.rolls()
	hasTwoMeanings := len(a) == len(b) && (len(a) == 2 || len(a) > 2 && a[0] == 1 && b[0] == 2)
	if !hasTwoMeanings {
		return nil
	}
	for _, line := range slices.Backward(title) {
		if line.suggestsColumns() {
			return fmt.Errorf("line %d heads columns, so the bare rolls below it can be read in two ways: "+
				"each player needs a row with the label A or B", line.line)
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

// hasNumbersThatAreNoRolls reports whether a line has cells numbered 1 and 2, and cannot be part of a game.
// It must have words after its first cell, or count up after that cell, as ",1,2,3" and "Player,1,2,3" do.
func (p part) hasNumbersThatAreNoRolls() bool {
	if len(p.row) > mostTitleBytes || p.holdsBoard() || p.isLabelledRow() {
		return false
	}
	cells := filledCellsOf(p.row)
	switch {
	case !hasOneAndTwo(cells):
		return false
	case slices.ContainsFunc(cells[1:], hasLetter):
		return true
	case hasLetter(cells[0]):
		return hasOneAndTwo(cells[1:]) && countUp(cells[1:])
	}
	return strings.ContainsAny(p.margin(), cellSeparators) && countUp(cells)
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

// hasOneAndTwo reports whether one of the cells has the number 1, and another the number 2.
func hasOneAndTwo(cells []string) bool {
	numbers := numbersOf(cells)
	return slices.Contains(numbers, 1) && slices.Contains(numbers, 2)
}

// countUp reports whether every cell has a number, and each is one more than the last.
func countUp(cells []string) bool {
	numbers := numbersOf(cells)
	return len(numbers) > 0 && countFrom(numbers[0], numbers) == len(cells)
}

// hasNumbersFor reports whether the cells number so many rolls in order, from 0 or from 1.
func hasNumbersFor(rolls int, cells []string) bool {
	numbers := numbersOf(cells)
	return max(countFrom(0, numbers), countFrom(1, numbers)) >= rolls
}

// countFrom returns how many of the numbers count up by one from first, whatever other numbers stand between them.
func countFrom(first int, numbers []int) (count int) {
	for _, number := range numbers {
		if number == first+count {
			count++
		}
	}
	return count
}

var firstNumber = regexp.MustCompile(`\p{Nd}+`)

// numbersOf returns the first number in each cell that has one. It may be written in the digits of any script.
func numbersOf(cells []string) (numbers []int) {
	for _, cell := range cells {
		if number, err := strconv.Atoi(strings.Map(asciiDigit, firstNumber.FindString(cell))); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// asciiDigit counts the digits before r, since Unicode keeps each set of them together, from 0 to 9.
func asciiDigit(r rune) rune {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}
