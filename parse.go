package dicerace

import (
	"fmt"
	"strings"
)

// Parse reads a board such as ">--#<X-$", in time linear in the text.
//
// It takes text as people type and paste it:
//
//   - x for X;
//   - white space and invisible characters anywhere, such as the direction
//     marks that phones put around copied text;
//   - what an input method or a word processor types for one key, such as
//     full-width forms, 《 for < or the minus sign for -;
//   - a code fence or a pair of quotes around the board.
//
// It refuses what could mean two things, such as a dash that a phone made of
// two or three hyphens. A refusal allocates only its error, however long the text;
// the methods that load from bytes also allocate one copy of them.
// Every error holds a [*ParseError]; past 1,000,000 cells it also matches [ErrTooLarge].
func Parse(text string) (Board, error) { return parseBoard(wholeText(text)) }

// MustParse is like [Parse] but panics on an error. It suits boards in source code.
func MustParse(text string) Board {
	board, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return board
}

// ParseRolls reads one player's rolls, such as "3,6,1" or "[3 6 1]", in time
// linear in the text.
//
// Commas, semicolons or white space separate the rolls: one kind throughout,
// since "1,2;3,4" may be two lists. Two tabs between rolls on one line are an
// empty spreadsheet cell, and are refused as "1,,3" is. One pair of brackets and
// a trailing comma are allowed. Invisible characters, those of input methods,
// code fences and quotes are read as [Parse] reads them.
//
// A refusal allocates only its error, however long the text. Every error holds a
// [*ParseError]; past 1,000,000 rolls it also matches [ErrTooLarge].
func ParseRolls(text string) ([]int, error) {
	list := rollList{excerpt: wholeText(text).unwrapped()}
	if err := list.readAll(); err != nil {
		return nil, err
	}
	// In a list that has passed, every digit is a roll.
	rolls := make([]int, 0, list.count)
	for _, r := range list.content() {
		if digit := meaningOf(r); isASCIIDigit(digit) {
			rolls = append(rolls, int(digit-'0'))
		}
	}
	return rolls, nil
}

// parseBoard checks all of the text before it collects the cells, so that a
// refusal allocates nothing but the error.
func parseBoard(typed excerpt) (Board, error) {
	if text := typed.content(); isCleanBoard(text) {
		return newBoard(text), nil
	}
	typed = typed.unwrapped()
	count, err := typed.countCells()
	if err != nil {
		return Board{}, err
	}
	var cells strings.Builder
	cells.Grow(count)
	for _, r := range typed.content() {
		if meaning := cellMeaningOf(r); meaning != invisible {
			cells.WriteByte(byte(meaning))
		}
	}
	return newBoard(cells.String()), nil
}

// isCleanBoard reports whether text is a board just as Board.String writes it.
// Most are, and looking each byte up in a table makes Parse several times as fast
// on them; see BenchmarkParseAgainstBareLoop.
func isCleanBoard(text string) bool {
	last := len(text) - 1
	if last < 1 || last >= maxCells || Cell(text[0]) != Start || Cell(text[last]) != Goal {
		return false
	}
	isInnerCell := [256]bool{Safe: true, Back: true, Wait: true, Portal: true}
	for i := 1; i < last; i++ {
		if !isInnerCell[text[i]] {
			return false
		}
	}
	return true
}

// countCells returns the number of cells in e, or the first fault that keeps it
// from being a board.
func (e excerpt) countCells() (int, error) {
	count := 0
	var previous Cell
	for i, r := range e.content() {
		offset, meaning := e.start+i, cellMeaningOf(r)
		if meaning == invisible {
			continue
		}
		if err := e.checkCell(offset, meaning, previous); err != nil {
			return 0, err
		}
		if count == maxCells {
			return 0, e.tooManyAt(offset, "cells", maxCells)
		}
		previous = Cell(meaning)
		count++
	}
	switch {
	case count == 0:
		return 0, e.errorAt(e.start, CodeEmpty, "the board is empty")
	case previous != Goal:
		return 0, e.errorAt(e.end, CodeNoGoal, "the board must end with $")
	}
	return count, nil
}

// cellMeaningOf is meaningOf within a board, where x stands for X and white
// space counts for nothing.
func cellMeaningOf(r rune) rune {
	switch meaning := meaningOf(r); meaning {
	case 'x':
		return rune(Wait)
	case ' ':
		return invisible
	default:
		return meaning
	}
}

// checkCell reports why the character at offset, which means r, cannot follow
// the previous cell. That is the zero Cell at the beginning of a board.
func (e excerpt) checkCell(offset int, r rune, previous Cell) error {
	switch {
	case previous == Goal:
		return e.unexpectedAt(offset, CodeAfterGoal, "the goal $ must be last")
	case !isCell(r):
		return e.notACellAt(offset, r)
	case previous == 0 && Cell(r) != Start:
		return e.unexpectedAt(offset, CodeNoStart, "the board must begin with >")
	case previous != 0 && Cell(r) == Start:
		return e.unexpectedAt(offset, CodeSecondStart, "a second start; is the first > a chat quote?")
	}
	return nil
}

func (e excerpt) notACellAt(offset int, r rune) error {
	if keys, ok := autocorrectedFrom(r); ok {
		advice := "retype them, or paste inside backticks"
		if isInsideCode := strings.ContainsAny(e.text[:e.start], "`~"); isInsideCode {
			advice = "retype them with autocorrect off"
		}
		return e.unexpectedAt(offset, CodeAltered, "autocorrect puts it in place of "+keys+"; "+advice)
	}
	return e.meaninglessAt(offset, "a cell is one of the ASCII characters "+allCells)
}

// A separator is what stands between two rolls.
type separator string

const (
	noSeparator separator = ""
	whiteSpace  separator = "white space"
	comma       separator = "a comma"
	semicolon   separator = "a semicolon"
)

// A bracketState says how much of a list's one pair of brackets has been read.
type bracketState int

const (
	noBracket bracketState = iota
	bracketOpen
	bracketClosed
)

const (
	openingBrackets = "[({"
	closingBrackets = "])}" // in the same order
	askIfTwoLists   = "; are there two lists?"
)

// A gap is what has been read since the last roll.
type gap struct {
	separator       separator
	tabs            int
	secondTabOffset int
	breaksLine      bool
}

// hasEmptyCell reports whether the gap is a spreadsheet's way to leave a cell
// out. Tabs beside a line break, a comma or a semicolon only align the text.
func (g gap) hasEmptyCell() bool { return g.tabs >= 2 && g.separator == whiteSpace && !g.breaksLine }

// A rollList checks and counts a list of rolls, one character at a time.
type rollList struct {
	excerpt
	count          int
	lastRollOffset int
	separator      separator // between the rolls so far
	gap            gap
	brackets       bracketState
	closingBracket rune // the one that matches the open bracket
}

// readAll reads the whole list, and reports its first fault.
func (l *rollList) readAll() error {
	for i, r := range l.content() {
		if err := l.read(l.start+i, r); err != nil {
			return err
		}
	}
	switch {
	case l.brackets == bracketOpen:
		return l.errorAt(l.start, CodeBadList, "the bracket is not closed")
	case l.count == 0:
		return l.errorAt(l.start, CodeEmpty, "there are no rolls")
	}
	return nil
}

// read takes in the character r, which stands at offset.
func (l *rollList) read(offset int, r rune) error {
	meaning := meaningOf(r)
	switch {
	case meaning == invisible:
		return nil
	case meaning == ' ':
		l.readSpace(offset, r)
		return nil
	case meaning == ',':
		return l.readPunctuation(offset, comma)
	case meaning == ';':
		return l.readPunctuation(offset, semicolon)
	case l.brackets == bracketClosed:
		return l.unexpectedAt(offset, CodeBadList, "the list has ended"+askIfTwoLists)
	case isPartOfNumber(meaning):
		return l.readRoll(offset, meaning)
	case strings.ContainsRune(openingBrackets, meaning):
		return l.openBracket(offset, meaning)
	case strings.ContainsRune(closingBrackets, meaning):
		return l.closeBracket(offset, meaning)
	}
	return l.meaninglessAt(offset, "a roll is an ASCII digit from 1 to 6")
}

// readSpace takes in white space, which separates rolls only where no comma or
// semicolon does.
func (l *rollList) readSpace(offset int, r rune) {
	if l.gap.separator == noSeparator {
		l.gap.separator = whiteSpace
	}
	if isLineBreak(r) {
		l.gap.breaksLine = true
	}
	if r == '\t' {
		l.gap.tabs++
		if l.gap.tabs == 2 {
			l.gap.secondTabOffset = offset
		}
	}
}

func (l *rollList) readPunctuation(offset int, mark separator) error {
	if l.count == 0 || l.gap.separator == comma || l.gap.separator == semicolon {
		return l.errorAt(offset, CodeMissingRoll, fmt.Sprintf("roll %d is missing", l.count+1))
	}
	l.gap.separator = mark
	return nil
}

func (l *rollList) openBracket(offset int, bracket rune) error {
	if l.brackets == bracketOpen || l.count > 0 {
		return l.errorAt(offset, CodeBadList, "a bracket opens inside the list"+askIfTwoLists)
	}
	l.brackets = bracketOpen
	l.closingBracket = rune(closingBrackets[strings.IndexRune(openingBrackets, bracket)])
	return nil
}

func (l *rollList) closeBracket(offset int, bracket rune) error {
	if bracket != l.closingBracket {
		return l.errorAt(offset, CodeBadList, fmt.Sprintf("unmatched bracket %c", bracket))
	}
	l.brackets = bracketClosed
	return nil
}

// isPartOfNumber accepts more than a roll may hold, so that -3 and 3.0 are
// refused as numbers and not for one of their characters.
func isPartOfNumber(r rune) bool { return isASCIIDigit(r) || r == '-' || r == '.' }

// readRoll takes in a character that is part of a number.
func (l *rollList) readRoll(offset int, r rune) error {
	switch {
	case l.count > 0 && l.gap.separator == noSeparator:
		// What looked like a roll was only the beginning of a longer number.
		return l.badNumberAt(l.lastRollOffset, l.count)
	case l.count > 0 && l.gap.hasEmptyCell():
		return l.errorAt(l.gap.secondTabOffset, CodeMissingRoll,
			fmt.Sprintf("roll %d is missing: two tabs make an empty spreadsheet cell", l.count+1))
	case !isRoll(int(r - '0')):
		return l.badNumberAt(offset, l.count+1)
	case l.count > 1 && l.gap.separator != l.separator:
		return l.errorAt(offset, CodeBadList,
			fmt.Sprintf("mixed separators, %s and %s", l.separator, l.gap.separator)+askIfTwoLists)
	case l.count == maxRolls:
		return l.tooManyAt(offset, "rolls", maxRolls)
	}
	l.count++
	l.lastRollOffset = offset
	l.separator = l.gap.separator
	l.gap = gap{}
	return nil
}

// badNumberAt reports that the number at offset, the nth of the list, is no roll.
func (l *rollList) badNumberAt(offset, nth int) error {
	number := leadingNumber(l.text[offset:l.end])
	shown, cutMark := clip(number)
	cause := fmt.Sprintf("roll %d is %q%s, not a whole number from 1 to 6", nth, shown, cutMark)
	// In a list that has separators the number may be a total, which this advice would turn into rolls.
	if strings.Trim(number, "123456") == "" && !strings.ContainsFunc(l.content(), isSeparator) {
		cause += "; separate the rolls with commas"
	}
	return l.errorAt(offset, CodeBadRoll, cause)
}

func isSeparator(r rune) bool {
	meaning := meaningOf(r)
	return meaning == ' ' || meaning == ',' || meaning == ';'
}

// leadingNumber returns the number that text begins with, in ASCII. It stops once
// the number is too long for a message to repeat.
func leadingNumber(text string) string {
	var number []rune
	for _, r := range text {
		meaning := meaningOf(r)
		if meaning == invisible {
			continue
		}
		if !isPartOfNumber(meaning) || len(number) > maxQuoted {
			break
		}
		number = append(number, meaning)
	}
	return string(number)
}
