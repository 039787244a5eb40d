package main

import (
	"context"
	"fmt"
	"io"
)

// printOdds prints the odds of a new game.
func printOdds(out io.Writer, boardText string, rollsEach int) error {
	game, err := newGame(boardText, rollsEach)
	if err != nil {
		return err
	}
	odds, err := game.Odds(context.Background())
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "A    %12.8f%%\n", 100*odds.A)
	fmt.Fprintf(out, "B    %12.8f%%\n", 100*odds.B)
	fmt.Fprintf(out, "draw %12.8f%%\n", 100*odds.Draw)
	return nil
}
