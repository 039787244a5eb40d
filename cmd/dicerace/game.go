package main

import (
	"fmt"

	"github.com/dicerace/dicerace"
)

// A label says what a piece of the input is, in the words that errors use.
type label string

const (
	noLabel     label = ""
	boardLabel  label = "the board"
	rollsALabel label = "A's rolls"
	rollsBLabel label = "B's rolls"
	outputLabel label = "the output"
)

// A part is a piece of the input: an argument, or a line without its label.
type part struct {
	label label
	text  string
	line  int // counted from 1; 0 for an argument, or a part that is missing
}

// name says which part this is and where it stands.
func (p part) name() string {
	if p.line == 0 {
		return string(p.label)
	}
	return fmt.Sprintf("%s on line %d", p.label, p.line)
}

// A typedGame is a game whose parts have yet to be parsed.
type typedGame struct{ board, rollsA, rollsB part }

func gameOfArguments(board, rollsA, rollsB string) typedGame {
	return typedGame{
		board:  part{label: boardLabel, text: board},
		rollsA: part{label: rollsALabel, text: rollsA},
		rollsB: part{label: rollsBLabel, text: rollsB},
	}
}

func (g typedGame) parse() (board dicerace.Board, rollsA, rollsB []int, err error) {
	if board, err = dicerace.Parse(g.board.text); err != nil {
		return dicerace.Board{}, nil, nil, fmt.Errorf("%s: %w", g.board.name(), err)
	}
	if rollsA, err = dicerace.ParseRolls(g.rollsA.text); err != nil {
		return dicerace.Board{}, nil, nil, fmt.Errorf("%s: %w", g.rollsA.name(), err)
	}
	if rollsB, err = dicerace.ParseRolls(g.rollsB.text); err != nil {
		return dicerace.Board{}, nil, nil, fmt.Errorf("%s: %w", g.rollsB.name(), err)
	}
	return board, rollsA, rollsB, nil
}

// newGame starts a game on a typed board, with errors in terms of the flags.
func newGame(boardText string, rollsEach int) (dicerace.Game, error) {
	board, err := dicerace.Parse(boardText)
	if err != nil {
		return dicerace.Game{}, fmt.Errorf("%s: %w", boardLabel, err)
	}
	game, err := dicerace.NewGame(board, rollsEach)
	switch {
	case err == nil:
		return game, nil
	case rollsEach == dicerace.Unlimited:
		return dicerace.Game{}, fmt.Errorf("%w; limit the game with -rolls N", err)
	}
	return dicerace.Game{}, fmt.Errorf("-rolls: %w", err)
}
