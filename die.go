package dicerace

import "fmt"

const (
	dieFaces = 6
	maxRolls = 1_000_000 // for each player, unless the game is unlimited
)

// isRoll reports whether the die can show roll.
func isRoll(roll int) bool { return 1 <= roll && roll <= dieFaces }

// badRoll reports that a roll is not on the die. The place says which roll it is.
func badRoll(place string, roll int) error {
	return fmt.Errorf("%w: %s is %d, not 1 to 6", ErrRoll, place, roll)
}

// badRollOf is badRoll for p's nth roll, counted from 1.
func badRollOf(p Player, nth, roll int) error {
	return badRoll(fmt.Sprintf("%v's roll %d", p, nth), roll)
}
