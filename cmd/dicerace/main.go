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
       dicerace [-trace] < FILE                 read them from three lines, bare or
                                                labelled board:, kid-A: and kid-B:
       dicerace -odds [-rolls N] BOARD          print the odds, with N rolls each or no limit
       dicerace -length [-rolls N] BOARD        print how many rolls the game lasts, likewise

-trace first tells the game roll by roll. Flags come first.
Quote the board, or the shell will act on it: dicerace '>--#<X-$' 3,6 4,5
`

const (
	exitOK       = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// errUsage says that the flags and arguments fit no line of the usage.
var errUsage = errors.New("bad usage")

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin *os.File, stdout, stderr io.Writer) (status int) {
	req, err := parseFlags(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stderr, usage)
		return exitOK
	}
	if err != nil {
		fmt.Fprintf(stderr, "dicerace: %v\n%s", err, usage)
		return exitBadUsage
	}

	// A failed write sticks to the buffer, so Flush reports it for all of them.
	out := bufio.NewWriter(stdout)
	err = errors.Join(req.serve(stdin, out), out.Flush())
	switch {
	case errors.Is(err, errUsage):
		fmt.Fprint(stderr, usage)
		return exitBadUsage
	case err != nil:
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
		req.rollsEach, rollsErr = parseCount(text)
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
		return req, fmt.Errorf("argument %d: -rolls takes a whole number from 1 to 1000000", place)
	}
	return req, fmt.Errorf("argument %d: the flag is unknown, or its value is wrong or missing", place)
}

// parseCount reads a number in which leading zeros are decimal. Go's other
// spellings, such as 1_000 and 0x10, work as they do for any Go command.
func parseCount(text string) (int, error) {
	if count, err := strconv.Atoi(strings.ReplaceAll(text, "_", "")); err == nil {
		return count, nil
	}
	count, err := strconv.ParseInt(text, 0, strconv.IntSize)
	return int(count), err
}

// serve does what the request asks for, or returns errUsage.
func (req request) serve(stdin *os.File, out io.Writer) error {
	aboutBoard := !req.trace && len(req.args) == 1
	playing := !req.odds && !req.length && req.rollsEach == dicerace.Unlimited
	switch {
	case aboutBoard && req.odds && !req.length:
		return printOdds(out, req.args[0], req.rollsEach)
	case aboutBoard && req.length && !req.odds:
		return printLength(out, req.args[0], req.rollsEach)
	case playing && len(req.args) == 3:
		return play(out, gameOfArguments(req.args[0], req.args[1], req.args[2]), req.trace)
	case playing && len(req.args) == 0 && !isTerminal(stdin):
		game, err := readGame(stdin)
		if err != nil {
			return err
		}
		return play(out, game, req.trace)
	}
	return errUsage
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
