package dicerace_test

import (
	"errors"
	"fmt"

	"github.com/dicerace/dicerace"
)

// isUsersMistake reports whether the user can mend an error by sending something else.
func isUsersMistake(err error) bool {
	for _, mistake := range []error{
		dicerace.ErrRoll, dicerace.ErrRollCount, dicerace.ErrUnfinishable, dicerace.ErrOutOfTurn,
		dicerace.ErrGameOver, dicerace.ErrBadSave, dicerace.ErrTooLarge,
	} {
		if errors.Is(err, mistake) {
			return true
		}
	}
	var fault *dicerace.ParseError
	return errors.As(err, &fault)
}

// A web service answers a user's mistake with status 400 and the cause, and its own
// mistake with status 500. If only the service writes saves, ErrBadSave is its own too.
func Example_errors() {
	_, badBoard := dicerace.Parse(">--")
	_, noRolls := dicerace.NewGame(dicerace.MustParse(">--$"), 0)
	_, noEnd := dicerace.NewGame(dicerace.MustParse(">######$"), dicerace.Unlimited)
	badSave := new(dicerace.Game).UnmarshalText([]byte("v1 6 A"))
	_, neverParsed := dicerace.NewGame(dicerace.Board{}, 6)

	for _, err := range []error{badBoard, noRolls, noEnd, badSave, neverParsed} {
		if isUsersMistake(err) {
			fmt.Println(400, err)
		} else {
			fmt.Println(500, "internal error")
		}
	}
	// Output:
	// 400 dicerace: character 4: the board must end with $
	// 400 dicerace: bad number of rolls: a game needs at least 1 each, not 0
	// 400 dicerace: an unlimited game would never end: six < or # in a row put the goal out of reach
	// 400 dicerace: bad saved game: the line is cut off: it has 3 of its 6 fields
	// 500 internal error
}
