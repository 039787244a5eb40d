package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file tells a heading from a title and from a row of rolls, and reads the numbers that it gives the rolls.

// findHeading returns the line that says what the rolls are. In the title, the nearest line of their own
// table outranks a nearer one that only looks like a heading, since that may be "Game 1, table 2".
func findHeading(file sections, a, b layout) (heading part, found bool) {
	if file.headingBelowBoard != nil {
		return *file.headingBelowBoard, true
	}
	for _, line := range slices.Backward(file.title) {
		if a.hasColumns && b.hasColumns && !line.isUnderline() && (a.sharesTableWith(line) || b.sharesTableWith(line)) {
			return line, true
		}
	}
	for _, line := range slices.Backward(file.title) {
		isHeading := line.hasNumberedCellsOver(a.count) || line.hasWordsOver(a.count) || a.isAlignedWith(line) || b.isAlignedWith(line)
		if isHeading && a.count == b.count { // the counts differ only if a row has a fault of its own
			return line, true
		}
	}
	return part{}, false
}

// hasNumberedCellsOver reports whether a line has at least a cell for each of a row's values, and numbers two cells.
func (p part) hasNumberedCellsOver(values int) bool {
	cells := filledCellsOf(p.row)
	// "Roll 0,Roll 1,Total" is numbered too, although it has no 2.
	return len(cells) >= values && (hasOneAndTwo(cells) || hasNumbersFor(2, cells))
}

// hasWordsOver reports whether a line has a cell of words for each of a row's values, and perhaps one for its
// label. Many titles have two or three parts, so it takes three values, and "Dice race, final, Sunday" stays a title.
func (p part) hasWordsOver(values int) bool {
	row := strings.TrimFunc(p.row, isPaddingOrQuote)
	cells := filledCellsOf(row)
	hasCellForEach := len(cells) == values || len(cells) == 1+values
	isSentence := len(cells) == 3 && hasSpaceAfterEach(typedSeparators, withTabsForAlignment(row))
	return values >= 3 && hasCellForEach && !isSentence && areWords(cells)
}

// areWords reports whether some cell has a letter, and none but the first has a digit, as a date would.
func areWords(cells []string) bool {
	return slices.ContainsFunc(cells, hasLetter) && !slices.ContainsFunc(cells[1:], hasDigit)
}

// isUnderline reports whether a line has only the marks that people draw below a heading.
func (p part) isUnderline() bool { return strings.Trim(p.row, "-=_*~ "+cellSeparators) == "" }

// alignedWords returns the cells that tabs or runs of spaces make of a line, or none if it has no letter.
func (p part) alignedWords() []string {
	if !hasLetter(p.row) {
		return nil
	}
	return slices.DeleteFunc(strings.Split(withTabsForAlignment(p.row), "\t"), isEmptyCell)
}

// isAlignedWith reports whether spaces align both the rolls and a line that stands over two or more of them.
func (l layout) isAlignedWith(line part) bool {
	if l.hasColumns {
		return false
	}
	cellsOverRolls := len(line.alignedWords())
	if !l.hasEmptyCellOverLabel(line) {
		cellsOverRolls-- // the first one stands over the label
	}
	return cellsOverRolls >= 2 && areAligned(l.list)
}

func (l layout) hasEmptyCellOverLabel(line part) bool {
	return beginsWithEmptyCell(line.row) && !l.hasMargin
}

// sharesTableWith reports whether a line, split at the rolls' own separator, reaches the second
// value or the last, or has numbered cells. A line with spaces may be a sentence, so it must show more.
func (l layout) sharesTableWith(line part) bool {
	cells := cellsOf(line.row, l.separator)
	reachesSecond, reachesLast, isNumbered := l.hasSecondValueBelow(cells), len(cells) >= l.end, hasOneAndTwo(cells)
	if !hasSpaceAfterEach(string(l.separator), line.row) {
		return reachesSecond || reachesLast || isNumbered
	}
	// Above rows that are typed with spaces too, "Player, Age, Rolls" and "Player, Age, Roll 1, Total"
	// are headings. "Monday, May 3, 2026" is none, because it has digits and only three cells.
	hasWordsAfterLabel := l.start > 0 && reachesSecond && areWords(cells)
	hasCellForEach := len(cells) == l.end && len(cells) > 3
	return reachesLast && isNumbered || l.isSpaced && (hasWordsAfterLabel || hasCellForEach)
}

// hasSecondValueBelow reports whether a line's cells reach the column of the row's second value.
// It takes three cells even above bare rolls, so that "Teacher,Smith" stays a title.
func (l layout) hasSecondValueBelow(cells []string) bool { return len(cells) >= max(l.start+2, 3) }

// isNumberedBy reports whether a heading has a number for each roll, in that roll's own column if they share columns.
func (l layout) isNumberedBy(heading part) bool {
	if l.hasColumns {
		switch cells := cellsOf(heading.row, l.separator); {
		case len(cells) >= l.end:
			return countUp(cells[l.start:l.end])
		case hasOneAndTwo(cells): // too few cells for the row, which is right only if none stands over the label
			cells = slices.DeleteFunc(cells, isEmptyCell)
			return len(cells) == l.count && countUp(cells)
		case l.hasSecondValueBelow(cells): // its own cells stand over the rolls, so numbers inside one of them do not count
			return false
		}
	}
	// The row is a list, or the heading has another separator. Cells past the row's end would make up for a column such as "Age".
	filled, end := filledCellsOf(heading.row), 1+l.count
	if l.hasEmptyCellOverLabel(heading) {
		end = l.count
	}
	return hasNumbersFor(l.count, filled[:min(len(filled), end)])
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

// hasNumbersThatAreNoRolls reports whether a line has cells numbered 1 and 2, and cannot be part of a game.
// It must have words after its first cell, or count up after that cell, as ",1,2,3" and "Player,1,2,3" do.
func (p part) hasNumbersThatAreNoRolls() bool {
	if len(p.row) > mostTitleBytes || p.holdsBoard() || p.isLabelledRow() {
		return false
	}
	cells := separatedCellsOf(p.row) // "Fox:  1  2" may be a list of rolls, so spaces make no heading here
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
