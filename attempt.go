package dicerace

import "math"

// An attempt is one player's run from a cell until the goal or a portal. Within
// it nobody ends a move behind where they stood, so one pass from the goal to
// the start works out the attempts from every cell.
//
// Both fields are power series in z, where z^n marks n rounds. At z = 1 they
// are the chance of reaching the goal and the mean length.
type attempt struct{ success, length complex128 }

// A stay is the time spent on a cell, in the same terms: for n rounds,
// delay is z^n and length is 1 + z + ... + z^(n-1).
type stay struct{ delay, length complex128 }

// workOutAttempts fills in the attempt from each cell of a finishable board.
func (b Board) workOutAttempts(from []attempt, onWait, elsewhere stay) {
	from[b.goal()] = attempt{success: 1}
	for position := b.goal() - 1; position >= 0; position-- {
		if !b.canRestOn(position) {
			continue
		}
		here := elsewhere
		if b.At(position) == Wait {
			here = onWait
		}
		var onward attempt
		var repeats complex128 // rolls that slide back to position
		for roll := 1; roll <= dieFaces; roll++ {
			if rest, effect := b.settle(position + roll); rest > position {
				onward = attempt{onward.success + from[rest].success, onward.length + from[rest].length}
			} else if effect != Portal {
				repeats++
			}
		}
		scale := 1 / (dieFaces - repeats*here.delay)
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
	from, oneRoll := make([]attempt, b.Len()), stay{delay: 1, length: 1}
	b.workOutAttempts(from, oneRoll, oneRoll)
	return real(from[0].length) / real(from[0].success)
}
