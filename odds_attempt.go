package dicerace

import "math"

// An attempt is one player's run from a cell until the goal or a portal. Within
// it nobody ends a move behind where they stood, so one pass from the goal to
// the start works out the attempts from every cell.
//
// Both fields are power series in z, evaluated at one z. In success, the
// coefficient of z^n is the chance of reaching the goal in exactly n rounds. In
// length, it is the chance that the attempt lasts longer than n rounds. At z = 1
// they are thus the chance of reaching the goal and the mean length.
type attempt struct{ success, length complex128 }

// A stay is the time from arriving on a cell to the end of the next roll, as
// power series like those of an attempt.
type stay struct {
	delay  complex128 // z^n, for a stay of n rounds
	length complex128 // 1 + z + ... + z^(n-1)
}

func stayOf(rounds int, z complex128) stay {
	s := stay{delay: 1}
	for range rounds {
		s.length += s.delay
		s.delay *= z
	}
	return s
}

// workOutAttempts fills in the attempt from each cell of a finishable board,
// given the stay on an X and the stay on any other cell. Each roll has the
// extra chance of reaching the goal, which must be too small to show beside 1.
func (b Board) workOutAttempts(from []attempt, onWait, elsewhere stay, extra complex128) {
	from[b.goal()] = attempt{success: 1}
	for position := b.goal() - 1; position >= 0; position-- {
		if !b.canRestOn(position) {
			continue
		}
		here := elsewhere
		if b.At(position) == Wait {
			here = onWait
		}
		onward := attempt{success: dieFaces * extra} // the sum over the rolls that gain ground
		var repeats complex128                       // how many rolls slide back to position
		for roll := 1; roll <= dieFaces; roll++ {
			rest, effect := b.landings.settle(position + roll)
			if rest > position {
				onward.success += from[rest].success
				onward.length += from[rest].length
			} else if effect != Portal {
				repeats++
			}
		}
		// The attempt is a stay and then the mean over the six rolls. A repeat puts
		// it on both sides of that equation, and solving for it gives this factor.
		scale := complex(1.0/dieFaces, 0)
		if repeats != 0 { // a complex division takes a fifth of the time of a cell
			scale = 1 / (dieFaces - repeats*here.delay)
		}
		from[position] = attempt{
			success: here.delay * onward.success * scale,
			length:  (dieFaces*here.length + here.delay*onward.length) * scale,
		}
	}
}

// MeanSoloRolls returns how many rolls one player needs on average to reach the
// goal, to a relative 1e-9 and in time linear in the board. It is +Inf if the
// board is not [Board.Finishable], or if the number overflows a float64.
func (b Board) MeanSoloRolls() float64 {
	if !b.Finishable() {
		return math.Inf(1)
	}
	// A wait uses no roll, so every stay counts as one.
	oneRoll := stayOf(1, 1)
	from := make([]attempt, b.Len())
	b.workOutAttempts(from, oneRoll, oneRoll, 0)
	// The mean number of attempts is the reciprocal of the chance that one succeeds.
	return real(from[0].length) / real(from[0].success)
}
