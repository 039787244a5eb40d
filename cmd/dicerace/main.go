// Dicerace names the winner of a dice race, or gives the odds of one.
// Run it with -h for its usage.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dicerace/dicerace"
)

const usage = `usage: dicerace [-trace] BOARD ROLLS_A ROLLS_B  print the winner: A, B, or 0 for a draw
       dicerace [-trace] < FILE                 read them from three lines, bare or
                                                labelled board:, kid-A: and kid-B:
       dicerace -odds [-rolls N] BOARD          print the odds, with N rolls each or no limit

-trace first tells the game roll by roll. Flags come first.
Quote the board, or the shell will act on it: dicerace '>--#<X-$' 3,6 4,5
`

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin *os.File, stdout, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("dicerace", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() { fmt.Fprint(stderr, usage) }
	trace, odds, rolls := flags.Bool("trace", false, ""), flags.Bool("odds", false, ""), flags.Int("rolls", dicerace.Unlimited, "")
	err := flags.Parse(args)
	args = flags.Args()
	out, playing := bufio.NewWriter(stdout), !*odds && *rolls == dicerace.Unlimited
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case *odds && !*trace && len(args) == 1:
		err = printOdds(out, args[0], *rolls)
	case playing && len(args) == 3:
		err = play(out, game{{text: args[0]}, {text: args[1]}, {text: args[2]}}, *trace)
	case playing && len(args) == 0 && !isTerminal(stdin):
		var g game
		if g, err = readGame(stdin); err == nil {
			err = play(out, g, *trace)
		}
	default:
		flags.Usage()
		return 2
	}
	if err = errors.Join(err, out.Flush()); err != nil {
		fmt.Fprintln(stderr, "dicerace:", strings.Replace(err.Error(), "dicerace: ", "", 1))
		return 1
	}
	return 0
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

func play(out io.Writer, g game, trace bool) error {
	board, boardErr := dicerace.Parse(g[0].text)
	rollsA, errA := dicerace.ParseRolls(g[1].text)
	rollsB, errB := dicerace.ParseRolls(g[2].text)
	for i, err := range []error{boardErr, errA, errB} {
		if err != nil {
			return fmt.Errorf("%s: %w", g.name(i), err)
		}
	}
	var option dicerace.Option
	if trace {
		option = dicerace.WithTrace()
	}
	result, err := dicerace.Simulate(board, rollsA, rollsB, option)
	if err != nil {
		return err
	}
	if trace {
		fmt.Fprintln(out, board.Render(dicerace.Positions{}))
	}
	for line := range result.Trace.Lines(board) {
		fmt.Fprintln(out, line)
	}
	fmt.Fprintln(out, result.Winner)
	return nil
}

func printOdds(out io.Writer, text string, rollsEach int) error {
	board, err := dicerace.Parse(text)
	if err != nil {
		return fmt.Errorf("the board: %w", err)
	}
	start, err := dicerace.NewGame(board, rollsEach)
	if err != nil && rollsEach == dicerace.Unlimited {
		return fmt.Errorf("%w; limit the game with -rolls N", err)
	} else if err != nil {
		return fmt.Errorf("-rolls: %w", err)
	}
	odds, err := start.Odds(context.Background())
	if err == nil {
		fmt.Fprintf(out, "A    %12.8f%%\nB    %12.8f%%\ndraw %12.8f%%\n", 100*odds.A, 100*odds.B, 100*odds.Draw)
	}
	return err
}
