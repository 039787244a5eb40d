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
	columnsA, hasColumnsA := columnsOfRolls(rowA)
	columnsB, hasColumnsB := columnsOfRolls(rowB)
	if !hasColumnsA || !hasColumnsB {
		return checkListBelow(file.headingBelowBoard, rowA)
	}
	for _, columns := range []rollColumns{columnsA, columnsB} {
		if heading, found := columns.headingIn(file); found && !columns.areNumberedBy(heading) {
			return notNumberedBy(heading)
		}
	}
	return nil
}

func notNumberedBy(heading part) error {
	return fmt.Errorf("line %d heads columns, but does not number the rolls below it in order: "+
		"first delete any column that is no roll, such as a total (keep the labels and the board), and put the rolls in the order played; "+
		"then number their columns or delete that line, which may be a title", heading.line)
}

// checkListBelow refuses a list with more rolls than the heading below the board has numbers. Such
// a heading cannot be a mere title, so "A: 1,1,2" below "Roll 1,Roll 2,Total" ends in a total.
func checkListBelow(heading *part, row part) error {
	if heading == nil {
		return nil
	}
	rolls, _ := row.rolls() // a fault leaves no rolls
	highest := 0
	for _, cell := range filledCellsOf(heading.row) {
		if number, isNumbered := numberOf(cell); isNumbered && number == highest+1 {
			highest = number
		}
	}
	if len(rolls) > highest {
		return notNumberedBy(*heading)
	}
	return nil
}

// rollColumns says where the rolls stand in a row that gives each of them a cell.
type rollColumns struct {
	separator  rune
	start, end int  // the rolls are cells[start:end]
	isSpaced   bool // a space follows each separator
}

// columnsOfRolls finds the columns of a player's rolls. There are none unless the row has two or more
// rolls with a cell each, so "A: 2,6" has none: its first roll shares a cell with the label.
func columnsOfRolls(row part) (columns rollColumns, found bool) {
	rolls := row.withoutMargin()
	for _, separator := range cellSeparators {
		count := 1 + strings.Count(rolls, string(separator))
		if count < 2 {
			continue
		}
		cells := cellsOf(row.row, separator)
		start := len(cells) - count
		if start < 0 || slices.ContainsFunc(cells[start:], isMoreThanDigits) {
			break
		}
		isSpaced := hasSpaceAfterEach(string(separator), row.row)
		return rollColumns{separator: separator, start: start, end: len(cells), isSpaced: isSpaced}, true
	}
	return rollColumns{}, false
}

func isMoreThanDigits(cell string) bool {
	return strings.TrimFunc(strings.TrimFunc(cell, isBlank), unicode.IsDigit) != ""
}

// headingIn returns the heading below the board, or else the nearest line of title that reaches
// the last roll or has numbered cells. A line that may be a sentence must do both.
func (c rollColumns) headingIn(file sections) (heading part, found bool) {
	if file.headingBelowBoard != nil {
		return *file.headingBelowBoard, true
	}
	for _, line := range slices.Backward(file.title) {
		cells := cellsOf(line.row, c.separator)
		reachesLastRoll, isNumbered := len(cells) >= c.end, hasOneAndTwo(cells)
		mayBeSentence := hasSpaceAfterEach(string(c.separator), line.row) && !c.areTypedLike(cells)
		if reachesLastRoll && isNumbered || !mayBeSentence && (reachesLastRoll || isNumbered) {
			return line, true
		}
	}
	return part{}, false
}

// areTypedLike reports whether a line with spaces is the first row of a table that has them throughout, as
// "Player, First, Second, Total" is above "A, 1, 1, 2". With only three cells it may be "Monday, May 3, 2026".
func (c rollColumns) areTypedLike(cells []string) bool {
	return c.isSpaced && len(cells) == c.end && len(cells) > 3
}

// areNumberedBy reports whether each roll stands under its own number.
func (c rollColumns) areNumberedBy(heading part) bool {
	cells := cellsOf(heading.row, c.separator)
	return len(cells) >= c.end && countUp(cells[c.start:c.end])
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
		if line.headsColumns() {
			return fmt.Errorf("line %d heads columns, so the bare rolls below it can be read in two ways: "+
				"each player needs a row with the label A or B", line.line)
		}
	}
	return nil
}

// bothPlayers matches a line whose only words name the two players, such as "B | A" or "kid-A  kid-B".
var bothPlayers = regexp.MustCompile(`(?i)^(\PL|ー|kid|player)*(a(\PL|ー|kid|player)+b|b(\PL|ー|kid|player)+a)\PL*$`)

// headsColumns reports whether a line of title is a row of cells, and not a sentence. Any separator
// counts, because bare rolls have two meanings however they are written.
func (p part) headsColumns() bool {
	row := strings.TrimFunc(p.row, isPaddingOrQuote)
	return !hasSpaceAfterEach(cellSeparators, row) || p.label.isPlayer() ||
		hasOneAndTwo(filledCellsOf(row)) || bothPlayers.MatchString(width.Fold.String(row))
}

// isNumberedHeading reports whether a line below the board has cells numbered 1 and 2, and cannot be
// part of a game. Unless it has words after its first cell, it may be somebody's rolls, as "Fox: 1,2" is.
func (p part) isNumberedHeading() bool {
	if len(p.row) > mostTitleBytes || p.holdsBoard() || p.isLabelledRow() {
		return false
	}
	cells := filledCellsOf(p.row)
	return hasOneAndTwo(cells) && slices.ContainsFunc(cells[1:], hasLetter) || p.hasOnlyColumnNumbers()
}

// hasOnlyColumnNumbers reports whether a line counts up after a first cell that is empty or has
// words. So ",1,2,3" and "Player,1,2,3" are headings, although they look like rolls.
func (p part) hasOnlyColumnNumbers() bool {
	cells, hasCellInFront := filledCellsOf(p.row), strings.ContainsAny(p.margin(), cellSeparators)
	if len(cells) > 0 && hasLetter(cells[0]) {
		cells, hasCellInFront = cells[1:], true
	}
	return hasCellInFront && hasOneAndTwo(cells) && countUp(cells)
}

// blamePlayersColumns returns err, unless its cause is that a line gives each player a column. Such
// a sheet fails in many ways, and the error for each of them would be about something else.
func blamePlayersColumns(lines []part, err error) error {
	if err == nil || slices.ContainsFunc(lines, part.isLabelledRow) {
		return err
	}
	for i := range len(lines) - 1 {
		if !lines[i].headsPlayersColumns(lines[i+1]) {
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

// headsPlayersColumns reports whether one cell of a line names A and another B, with a digit below each.
func (p part) headsPlayersColumns(next part) bool {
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
	hasOne, hasTwo := false, false
	for _, cell := range cells {
		if number, isNumbered := numberOf(cell); isNumbered {
			hasOne, hasTwo = hasOne || number == 1, hasTwo || number == 2
		}
	}
	return hasOne && hasTwo
}

// countUp reports whether every cell has a number, and each is one more than the last.
func countUp(cells []string) bool {
	previous := 0
	for i, cell := range cells {
		number, isNumbered := numberOf(cell)
		if !isNumbered || i > 0 && number != previous+1 {
			return false
		}
		previous = number
	}
	return true
}

var firstNumber = regexp.MustCompile(`\p{Nd}+`)

// numberOf returns the first number in a cell, which may be written in the digits of any script.
func numberOf(cell string) (number int, isNumbered bool) {
	number, err := strconv.Atoi(strings.Map(asciiDigit, firstNumber.FindString(cell)))
	return number, err == nil
}

// asciiDigit counts the digits before r, since Unicode keeps each set of them together, from 0 to 9.
func asciiDigit(r rune) rune {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}
