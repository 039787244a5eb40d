// Dicerace names the winner of a dice race, or gives its odds or its length.
// Run it with -h for its usage.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/dicerace/dicerace"
)

const usage = `usage: dicerace [-trace] BOARD ROLLS_A ROLLS_B  print the winner: A, B, or 0 for a draw
       dicerace [-trace] [FILE]                 read them from three lines, bare or
                                                labelled board:, kid-A: and kid-B:
       dicerace -odds [-rolls N] BOARD          print the odds, with N rolls each or no limit
       dicerace -length [-rolls N] BOARD        print how many rolls the game lasts, likewise

A goes first. Without FILE, or if it is -, the game is read from standard input.
-trace first tells the game roll by roll. Flags come first.
Quote the board, or the shell will act on it: dicerace '>--#<X-$' 3,6 4,5
`

const (
	exitOK       = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// rollsAdvice names the limit of Game.Odds and Game.Length, which are all that -rolls serves.
const rollsAdvice = "-rolls takes a whole number from 1 to 1000"

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin *os.File, stdout, stderr io.Writer) (status int) {
	req, err := parseFlags(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stderr, usage)
		return exitOK
	}
	if err == nil {
		err = req.check(stdin)
	}
	if err != nil {
		fmt.Fprintf(stderr, "dicerace: %v\n%s", err, usage)
		return exitBadUsage
	}

	// A failed write sticks to the buffer, so Flush reports it for all of them.
	out := bufio.NewWriter(stdout)
	if err := errors.Join(req.serve(stdin, out), out.Flush()); err != nil {
		// The library's errors name it too, and once is enough.
		fmt.Fprintln(stderr, "dicerace:", strings.Replace(err.Error(), "dicerace: ", "", 1))
		return exitBadInput
	}
	return exitOK
}

// A request is what the command line asks for.
type request struct {
	trace     bool
	odds      bool
	length    bool
	rollsEach int
	args      []string // those after the flags
}

// parseFlags words its own errors, because those of package flag repeat the
// argument, and a bot that runs the command may relay them into chat.
func parseFlags(args []string) (request, error) {
	req := request{rollsEach: dicerace.Unlimited}
	var rollsErr error
	flags := flag.NewFlagSet("dicerace", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&req.trace, "trace", false, "tell the game roll by roll")
	flags.BoolVar(&req.odds, "odds", false, "print the odds")
	flags.BoolVar(&req.length, "length", false, "print the length")
	flags.Func("rolls", "the rolls each", func(text string) error {
		req.rollsEach, rollsErr = strconv.Atoi(text) // flag.Int would read 010 as eight
		return rollsErr
	})

	err := flags.Parse(args)
	req.args = flags.Args()
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return req, err
	}
	place := len(args) - flags.NArg()
	if strings.HasPrefix(err.Error(), "bad flag syntax") {
		place++ // the one fault after which package flag leaves the argument unread
	}
	if rollsErr != nil {
		return req, fmt.Errorf("argument %d: %s", place, rollsAdvice)
	}
	return req, fmt.Errorf("argument %d: the flag is unknown, or its value is wrong or missing", place)
}

// check says why the request fits no line of the usage, if it does not.
func (req request) check(stdin *os.File) error {
	aboutBoard, count := req.odds || req.length, len(req.args)
	switch {
	case req.odds && req.length:
		return errors.New("give -odds or -length, not both")
	case aboutBoard && req.trace:
		return errors.New("-trace tells a game that is played, so it does not go with -odds or -length")
	case aboutBoard && count != 1:
		return fmt.Errorf("-odds and -length take one argument after the flags, the board, but got %d", count)
	case aboutBoard:
		return nil
	case req.rollsEach != dicerace.Unlimited:
		return errors.New("-rolls goes only with -odds or -length")
	case count == 1 && looksLikeBoard(req.args[0]):
		return errors.New("a game takes three arguments: put A's rolls and B's rolls after the board")
	case count == 2 || count > 3:
		return fmt.Errorf("a game takes three arguments after the flags, the board and two lists of rolls, or one file, but got %d", count)
	case count == 0 && isTerminal(stdin):
		return errors.New("give a game as arguments, in a file, or on standard input")
	}
	return nil
}

// serve does what a checked request asks for.
func (req request) serve(stdin io.Reader, out io.Writer) error {
	switch {
	case req.odds:
		return printOdds(out, req.args[0], req.rollsEach)
	case req.length:
		return printLength(out, req.args[0], req.rollsEach)
	}
	game, err := req.game(stdin)
	if err != nil {
		return err
	}
	return play(out, game, req.trace)
}

// game returns the game that a checked request gives or points to.
func (req request) game(stdin io.Reader) (typedGame, error) {
	switch {
	case len(req.args) == 3:
		return gameOfArguments(req.args[0], req.args[1], req.args[2]), nil
	case len(req.args) == 1 && req.args[0] != "-":
		return readGameFile(req.args[0])
	}
	return readGame(stdin)
}

// looksLikeBoard tells a board, even one with a fault, from the name of a file.
func looksLikeBoard(argument string) bool {
	_, err := dicerace.Parse(strings.TrimLeftFunc(argument, isPadding))
	return err == nil || strings.HasPrefix(argument, dicerace.Start.String())
}

// isTerminal takes every character device but the null device for a terminal.
func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}
