package main

import (
	"cmp"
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
	line  int // counted from 1; 0 for an argument

	labelFillsCell bool // the label had no colon, so it may be the first word of a title
}

// name says which part this is and where it stands.
func (p part) name() string {
	if p.line == 0 {
		return string(p.label)
	}
	return fmt.Sprintf("%s on line %d", p.label, p.line)
}

// fault returns why the text is not what its label says, or nil if it is.
func (p part) fault() error {
	var err error
	if p.label == boardLabel {
		_, err = dicerace.Parse(p.text)
	} else {
		_, err = dicerace.ParseRolls(p.text)
	}
	return p.blame(err)
}

// blame puts the part's name before an error, if there is one.
func (p part) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p.name(), err)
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

// parse reports the first part that has a fault.
func (g typedGame) parse() (board dicerace.Board, rollsA, rollsB []int, err error) {
	board, boardErr := dicerace.Parse(g.board.text)
	rollsA, errA := dicerace.ParseRolls(g.rollsA.text)
	rollsB, errB := dicerace.ParseRolls(g.rollsB.text)
	return board, rollsA, rollsB, cmp.Or(g.board.blame(boardErr), g.rollsA.blame(errA), g.rollsB.blame(errB))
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
