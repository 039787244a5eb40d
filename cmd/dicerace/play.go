package main

import (
	"fmt"
	"io"

	"github.com/dicerace/dicerace"
)

// play prints the winner of a game, after its steps if trace is set.
func play(out io.Writer, game typedGame, trace bool) error {
	board, rollsA, rollsB, err := game.parse()
	if err != nil {
		return err
	}
	var options []dicerace.Option
	if trace {
		options = append(options, dicerace.WithTrace())
	}
	result, err := dicerace.Simulate(board, rollsA, rollsB, options...)
	if err != nil {
		return err
	}
	if trace {
		fmt.Fprintln(out, board.Render(dicerace.Positions{}))
		for line := range result.Trace.Lines(board) {
			fmt.Fprintln(out, line)
		}
	}
	fmt.Fprintln(out, result.Winner)
	return nil
}
