package dicerace

// Parse reads a board such as ">--#<X-$", in time linear in the text.
//
// It takes text as people type it: x for X, full-width forms, white space and
// zero-width characters anywhere, a code fence or a pair of quotes around it.
// It refuses what could mean two things, such as a dash that a phone made of
// two or three hyphens. Every error holds a [*ParseError]; past 1,000,000
// cells it also matches [ErrTooLarge].
func Parse(text string) (Board, error) {
	typed := wholeText(text).unwrapped()
	cells := make([]byte, 0, min(len(text), maxCells))
	var previous Cell
	for i, r := range typed.content() {
		offset, meaning := typed.start+i, cellMeaningOf(r)
		if meaning == invisible {
			continue
		}
		if err := typed.checkCell(offset, meaning, previous); err != nil {
			return Board{}, err
		}
		if len(cells) == maxCells {
			return Board{}, typed.tooManyAt(offset, "cells", maxCells)
		}
		previous = Cell(meaning)
		cells = append(cells, byte(meaning))
	}
	switch {
	case len(cells) == 0:
		return Board{}, typed.errorAt(typed.start, "the board is empty")
	case previous != Goal:
		return Board{}, typed.errorAt(typed.end, "the board must end with $")
	}
	return newBoard(string(cells)), nil
}

// MustParse is like [Parse] but panics on an error. It suits boards in source code.
func MustParse(text string) Board {
	board, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return board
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
	const retype = "; retype them, or paste inside backticks"
	switch {
	case previous == Goal:
		return e.unexpectedAt(offset, "the goal $ must be last")
	case r == '—' || r == '–':
		return e.unexpectedAt(offset, "autocorrect puts it in place of two or three -"+retype)
	case r == '«':
		return e.unexpectedAt(offset, "autocorrect puts it in place of <<"+retype)
	case !isCell(r):
		return e.unexpectedAt(offset, "a cell is one of the ASCII characters "+allCells)
	case previous == 0 && Cell(r) != Start:
		return e.unexpectedAt(offset, "the board must begin with >")
	case previous != 0 && Cell(r) == Start:
		return e.unexpectedAt(offset, "a second start; is the first > a chat quote?")
	}
	return nil
}
