package dicerace

// Parse reads a board such as ">--#<X-$", in time linear in the text.
//
// It takes text as people type it: x for X, full-width forms, white space and
// zero-width characters anywhere, a code fence or a pair of quotes around it.
// It refuses what could mean two things, such as a dash that a phone made of
// two or three hyphens. Every error holds a [*ParseError]; past 1,000,000
// cells it also matches [ErrTooLarge].
func Parse(text string) (Board, error) {
	text, start := unwrap(text)
	cells := make([]byte, 0, min(len(text), maxCells))
	for i, r := range text[start:] {
		if r = plain(r); r == ' ' || r == invisible {
			continue
		} else if r == 'x' {
			r = rune(Wait)
		}
		if advice := misfit(cells, r); advice != "" {
			return Board{}, errorAt(text, start+i, unexpected(text[start+i:], advice))
		}
		if len(cells) == maxCells {
			return Board{}, tooManyAt(text, start+i, "cells", maxCells)
		}
		cells = append(cells, byte(r))
	}
	switch {
	case len(cells) == 0:
		return Board{}, errorAt(text, start, "the board is empty")
	case Cell(cells[len(cells)-1]) != Goal:
		return Board{}, errorAt(text, len(text), "the board must end with $")
	}
	return newBoard(string(cells)), nil
}

// misfit says why r cannot follow cells, or returns "" if it can.
func misfit(cells []byte, r rune) string {
	switch {
	case len(cells) > 0 && Cell(cells[len(cells)-1]) == Goal:
		return "the goal $ must be last"
	case r == '—' || r == '–':
		return "autocorrect makes it of two or three -; retype them, or paste inside backticks"
	case r == '«':
		return "autocorrect makes it of <<; retype them, or paste inside backticks"
	case !isCell(r):
		return "a cell is one of the ASCII characters " + allCells
	case len(cells) == 0 && Cell(r) != Start:
		return "the board must begin with >"
	case len(cells) > 0 && Cell(r) == Start:
		return "a second start; is the first > a chat quote?"
	}
	return ""
}

// MustParse is like [Parse] but panics on an error. It suits boards in source code.
func MustParse(text string) Board {
	board, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return board
}
