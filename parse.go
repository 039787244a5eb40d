package dicerace

import "strings"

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
// two or three hyphens, and copies none of a text that it refuses. Every error
// holds a [*ParseError]; past 1,000,000 cells it also matches [ErrTooLarge].
func Parse(text string) (Board, error) { return parseBoard(wholeText(text)) }

// MustParse is like [Parse] but panics on an error. It suits boards in source code.
func MustParse(text string) Board {
	board, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return board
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
		return e.unexpectedAt(offset, CodeAltered,
			"autocorrect puts it in place of "+keys+"; retype them, or paste inside backticks")
	}
	return e.meaninglessAt(offset, "a cell is one of the ASCII characters "+allCells)
}
