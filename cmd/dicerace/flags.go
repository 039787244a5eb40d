package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dicerace/dicerace"
)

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
