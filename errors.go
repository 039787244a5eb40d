package dicerace

import (
	"errors"
	"fmt"
	"strconv"
)

// These errors come wrapped with detail; test for them with [errors.Is].
var (
	// ErrRoll means that a roll to be played is not 1 to 6.
	ErrRoll = errors.New("dicerace: bad roll")

	// ErrRollCount means that the lists given to [Simulate] are empty or unequal,
	// or that [NewGame] was given fewer than 1 roll each.
	ErrRollCount = errors.New("dicerace: bad number of rolls")

	// ErrUnfinishable means that [NewGame] was asked for an unlimited game on a
	// board that is not [Board.Finishable].
	ErrUnfinishable = errors.New("dicerace: an unlimited game would never end")

	// ErrOutOfTurn means that it is not that player's turn.
	ErrOutOfTurn = errors.New("dicerace: out of turn")

	// ErrGameOver means that no more rolls can be played.
	ErrGameOver = errors.New("dicerace: game is over")

	// ErrBadSave means that a method which loads a [Game] refused what it was given.
	// The error may also match another of these errors, or hold a [ParseError].
	ErrBadSave = errors.New("dicerace: bad saved game")

	// ErrTooLarge means that the input is past a documented limit.
	ErrTooLarge = errors.New("dicerace: too large")
)

// A ParseError says where and why [Parse] or [ParseRolls] refused a text. The
// methods that load a [Board] or a [Game] return one for a fault in the board.
//
// Msg is English. For another language, build a message from Code and Offset.
type ParseError struct {
	Offset int       `json:"offset"`         // a byte index into the caller's text
	Msg    string    `json:"msg"`            // the place as a person counts it, and the cause
	Code   ErrorCode `json:"code,omitempty"` // the cause, for programs; the package always sets it
}

// Error returns Msg after the package's name.
func (e *ParseError) Error() string { return "dicerace: " + e.Msg }

// An ErrorCode names the cause of a [ParseError]. The values never change, but
// more may be added, so give a switch over them a default.
type ErrorCode string

// These are the causes for which a text is refused.
const (
	CodeEmpty       ErrorCode = "empty"        // there are no cells, or no rolls
	CodeCharacter   ErrorCode = "character"    // a character or byte has no meaning here
	CodeAltered     ErrorCode = "altered"      // autocorrect or HTML escaping changed the text
	CodeNoStart     ErrorCode = "no-start"     // the first cell is not >
	CodeSecondStart ErrorCode = "second-start" // a later cell is >
	CodeNoGoal      ErrorCode = "no-goal"      // the board does not end with $
	CodeAfterGoal   ErrorCode = "after-goal"   // something follows $
	CodeBadRoll     ErrorCode = "bad-roll"     // a number is not 1 to 6
	CodeMissingRoll ErrorCode = "missing-roll" // a separator stands where a roll should
	CodeBadList     ErrorCode = "bad-list"     // separators are mixed, or brackets do not make one list
	CodeTooLarge    ErrorCode = "too-large"    // the text is past a limit
)

// tooMany reports that there are more things than the limit allows.
func tooMany(things string, limit int) error {
	return fmt.Errorf("%w: more than %d %s", ErrTooLarge, limit, things)
}

// maxQuoted is the longest run of input that an error repeats.
const maxQuoted = 12

// clip returns as much of some ASCII input as an error may repeat, and a mark to
// put after it if that is not all.
func clip(input string) (shown, cutMark string) {
	if len(input) > maxQuoted {
		return input[:maxQuoted], "..."
	}
	return input, ""
}

// clipNumber returns a caller's number as an error may repeat it.
func clipNumber(n int) string {
	shown, cutMark := clip(strconv.Itoa(n))
	return shown + cutMark
}
