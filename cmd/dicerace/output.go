package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/dicerace/dicerace"
)

// play prints the winner of a game. If trace is set, it first prints the steps, even those of
// a record that is then refused, since they show where the slip is.
func play(out io.Writer, game typedGame, trace bool) error {
	board, rollsA, rollsB, err := game.parse()
	if err != nil {
		return err
	}
	result, err := record{rollsA, rollsB}.play(board, trace)
	if trace {
		fmt.Fprintln(out, board.Render(dicerace.Positions{}))
		for line := range result.Trace.Lines(board) {
			fmt.Fprintln(out, line)
		}
	}
	if err != nil {
		return err
	}
	if trace && !result.ReachedGoal {
		fmt.Fprintln(out, dicerace.Names{}.Result(result)) // only at the goal does the last step tell the end
	}
	fmt.Fprintln(out, result.Winner)
	return nil
}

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

// printLength prints how many rolls a new game lasts, as figures and as a chart.
func printLength(out io.Writer, boardText string, rollsEach int) error {
	game, err := newGame(boardText, rollsEach)
	if err != nil {
		return err
	}
	length, err := game.Length(context.Background())
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "mean          %.9f rolls by both players\n", length.Mean())
	fmt.Fprintf(out, "median        %d\n", length.Quantile(0.5))
	fmt.Fprintf(out, "0.9 quantile  %d\n", length.Quantile(0.9))
	fmt.Fprintf(out, "goal reached  %.9f (%.2f%% of games)\n\n", length.AtGoal, 100*length.AtGoal)
	printChart(out, barsOf(length))
	return nil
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
	case errors.Is(err, dicerace.ErrUnfinishable):
		return dicerace.Game{}, fmt.Errorf("%w; limit the game with -rolls N", err)
	}
	return dicerace.Game{}, errors.New(rollsAdvice)
}

// With these, the figures and the chart fit a screen of 80 by 24 characters.
const (
	mostBars   = 16
	longestBar = 50
)

// A bar is the chance that a game lasts a number of rolls within some range.
type bar struct {
	label  string
	chance float64
}

// barsOf divides the likely lengths into equal ranges. The first and the last bar
// also take in the unlikely ones beyond them, so the bars add up to every game.
func barsOf(length dicerace.Length) []bar {
	low, high := length.Quantile(0.001), length.Quantile(0.99)
	width := (high-low)/mostBars + 1
	shortest, longest := length.Quantile(1e-8), length.Quantile(1)

	var bars []bar
	for from := low; from <= high; from += width {
		first, last := from, from+width-1
		if from == low {
			first = shortest
		}
		if last >= high {
			last = longest
		}
		bars = append(bars, barOf(length, first, last))
	}
	return bars
}

func barOf(length dicerace.Length, first, last int) bar {
	b := bar{label: fmt.Sprintf("%d-%d", first, last)}
	if first == last {
		b.label = fmt.Sprint(first)
	}
	for _, chance := range length.Chances[first : last+1] {
		b.chance += chance
	}
	return b
}

func printChart(out io.Writer, bars []bar) {
	likeliest := 0.0
	for _, b := range bars {
		likeliest = max(likeliest, b.chance)
	}
	fmt.Fprintf(out, "%9s %6s\n", "rolls", "games")
	for _, b := range bars {
		marks := strings.Repeat("#", int(math.Round(longestBar*b.chance/likeliest)))
		line := fmt.Sprintf("%9s %5.1f%% %s", b.label, 100*b.chance, marks)
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}
