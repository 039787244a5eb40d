package dicerace

import "fmt"

const (
	dieFaces = 6
	maxRolls = 1_000_000 // for each player, unless the game is unlimited
)

// isRoll reports whether the die can show roll.
func isRoll(roll int) bool { return 1 <= roll && roll <= dieFaces }

// badRoll reports that p's nth roll, counted from 1, is not on the die.
func badRoll(p Player, nth, roll int) error {
	return fmt.Errorf("%w: %v's roll %d is %d, not 1 to 6", ErrRoll, p, nth, roll)
}
