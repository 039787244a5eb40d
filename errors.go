package dicerace

import (
	"errors"
	"fmt"
)

// These errors come wrapped with detail; test for them with [errors.Is].
var (
	ErrRoll      = errors.New("dicerace: bad roll")     // a roll to be played is not 1 to 6
	ErrOutOfTurn = errors.New("dicerace: out of turn")  // it is not that player's turn
	ErrGameOver  = errors.New("dicerace: game is over") // no more rolls can be played
	ErrTooLarge  = errors.New("dicerace: too large")    // the input is past a documented limit
)

// A ParseError says where and why [Parse] or [ParseRolls] refused a text.
type ParseError struct {
	Offset int    `json:"offset"` // a byte index into the caller's text
	Msg    string `json:"msg"`    // the place as a person counts it, and the cause
}

// Error returns Msg after the package's name.
func (e *ParseError) Error() string { return "dicerace: " + e.Msg }

// tooMany reports that there are more things than the limit allows.
func tooMany(things string, limit int) error {
	return fmt.Errorf("%w: more than %d %s", ErrTooLarge, limit, things)
}
