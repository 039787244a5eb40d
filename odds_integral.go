package dicerace

import (
	"context"
	"math"
	"math/cmplx"
)

// This file solves an unlimited game without following its turns, of which there
// may be far too many. Nor can it wait for the chances by cell to settle, and then sum
// a geometric series. On >XXXXXX<<<<<-XXXXXX#####X#####X#####X$ every return to the
// start takes an even number of rounds, so those chances alternate for ever.
//
// A portal makes a player begin again, so their race is a chain of attempts. The
// chances of how long an attempt takes are kept as a power series in z, in which
// the coefficient of z^n belongs to n rounds. When one thing follows another, their
// series multiply, so any number of restarts adds up as a geometric series. That
// gives each player's finishing time in closed form, and an integral over the two
// gives the chance that one finishes first. docs/odds.md has the formulas.

// MeanSoloRolls returns how many rolls one player needs on average to reach the
// goal, to a relative 1e-9 and in time linear in the board. It is +Inf if the
// board is not [Board.Finishable], or if the number overflows a float64.
// Package encoding/json refuses to encode +Inf.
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
// given the stay on an X and the stay on any other cell. Each roll has the extra
// chance of reaching the goal, which must be so small that 1 + extra rounds to 1.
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
		// The attempt from here is a stay, followed by the mean of the attempts that the
		// six rolls lead to. If some rolls lead back here, this attempt stands on both
		// sides of that equation, and solving for it changes the factor of one sixth.
		scale := complex(1.0/dieFaces, 0)
		if repeats != 0 { // avoiding the complex division elsewhere saves a fifth of the time
			scale = 1 / (dieFaces - repeats*here.delay)
		}
		from[position] = attempt{
			success: here.delay * onward.success * scale,
			length:  (dieFaces*here.length + here.delay*onward.length) * scale,
		}
	}
}

// extraWinChance is a chance, given to every roll, of reaching the goal at once.
// Without it, the chance of passing hundreds of portals would underflow to 0. It
// shortens only games of over 1e25 rolls, and does not change their odds: in such a
// game, two players who have both been sent back to the start have even chances.
const extraWinChance = 1e-40

// leadOfA returns A's chance less B's, and stops short if ctx ends.
//
// Say that A finishes n turns before B, so that n is odd, and negative if B wins.
// The integral of sin(nθ/2) / sin(θ/2) from 0 to π is π times the sign of n, and
// the mean of that sign is the lead. The mean of the sine comes from the power
// series of the attempts, at z = e^(iθ).
func (g *Game) leadOfA(ctx context.Context) float64 {
	from := make([]attempt, g.board.Len())

	// A slow game has narrow peaks near θ = 0 and θ = π. Integrating over u, where
	// θ = π/(1+e^-u), makes them equally wide however slow it is.
	integrand := func(u float64) float64 {
		share := 1 / (1 + math.Exp(-u)) // of the way from 0 to π
		zPerTurn := cmplx.Rect(1, math.Pi*share/turnsPerRound)
		z := zPerTurn * zPerTurn
		g.board.workOutAttempts(from, stayOf(1+roundsPerWait, z), stayOf(1, z), extraWinChance)
		finishA, finishB := g.finishSeries(PlayerA, from, zPerTurn), g.finishSeries(PlayerB, from, zPerTurn)
		meanSine := imag(finishB * cmplx.Conj(finishA))
		return meanSine / imag(zPerTurn) * share * (1 - share) // dθ/π is share * (1 - share) du
	}

	// Towards θ = 0 the integrand is at most share times the mean of |n|, and towards
	// π it is at most 1 - share. So what lies beyond these ends is about the tolerance.
	longestMean := min(g.board.MeanSoloRolls(), 1/extraWinChance) + float64(dieFaces*g.board.Len())
	return integrate(ctx, integrand, math.Log(tolerance/longestMean), -math.Log(tolerance))
}

// finishSeries returns the power series of the time at which p reaches the goal:
// the mean of zPerTurn^n, if that takes n turns from now. It counts the winning round
// in full, which makes both players late by the same time and so changes no outcome.
func (g *Game) finishSeries(p Player, from []attempt, zPerTurn complex128) complex128 {
	state := g.racer(p)
	current, fromStart := from[state.position], from[0]

	// This equals 1 - z. Subtracting would lose the digits of a z that is close to 1.
	oneMinusZ := complex(0, -2*imag(zPerTurn)) * zPerTurn

	// The series of an attempt's end, whatever its outcome, is 1 - (1 - z) * length.
	// Taking its successes away leaves the attempts that end in a portal.
	takesPortal := 1 - oneMinusZ*current.length - current.success

	// From the start, any number of attempts end in a portal, and then one succeeds.
	// That geometric series sums to success / (1 - portal). The divisor is written
	// as a sum, because a tiny chance of success would be lost in a subtraction.
	finishesFromStart := fromStart.success / (fromStart.success + oneMinusZ*fromStart.length)

	// The current attempt succeeds, or else the player has to finish from the start.
	series := current.success + takesPortal*finishesFromStart

	if g.board.At(state.position) == Wait && !state.waiting {
		// An attempt from an X begins with a wait, and this player has already waited.
		series /= stayOf(roundsPerWait, zPerTurn*zPerTurn).delay
	}
	if p != g.turn {
		series *= zPerTurn // the other player's turn comes first
	}
	return series
}

const (
	// tolerance is the error that each step of working out unlimited odds may leave.
	tolerance = 1e-11

	// widestPart is the widest part of a range that integrate looks at. The samples
	// of a wider one could all miss a narrow peak, and so agree by accident.
	//
	// The narrowest peaks come from a long plain stretch before a few portals. Every
	// attempt then takes about m rounds, which puts peaks at the multiples of 2π/m.
	// The dice vary m by about half its square root, so only the first few hundred
	// peaks matter. Their sides fall slowly enough for refine to notice them.
	widestPart = 4
)

// integrate returns the area under f from low to high. It stops short if ctx ends.
func integrate(ctx context.Context, f func(float64) float64, low, high float64) float64 {
	area := 0.0
	for start := low; start < high && !isDone(ctx); start += widestPart {
		end := min(start+widestPart, high)
		area += refine(ctx, f, start, end, gaussArea(ctx, f, start, end))
	}
	return area
}

// refine improves an estimate of an area by halving its range, until each part
// has the same area as its two halves. That test estimates the error and does not
// bound it, so it is a hundred times stricter than the tolerance.
func refine(ctx context.Context, f func(float64) float64, low, high, estimate float64) float64 {
	if isDone(ctx) {
		return estimate
	}
	middle := (low + high) / 2
	left, right := gaussArea(ctx, f, low, middle), gaussArea(ctx, f, middle, high)
	if math.Abs(left+right-estimate) > tolerance/100 {
		return refine(ctx, f, low, middle, left) + refine(ctx, f, middle, high, right)
	}
	return left + right
}

// gaussArea estimates an area by the Gauss-Legendre rule of 16 points, which is
// exact for polynomials up to degree 31. The points lie in pairs around the middle.
// It stops short if ctx ends.
func gaussArea(ctx context.Context, f func(float64) float64, low, high float64) float64 {
	pairs := [...]struct{ distance, weight float64 }{
		{0.09501250983763744019, 0.18945061045506849629},
		{0.28160355077925891323, 0.18260341504492358887},
		{0.45801677765722738634, 0.16915651939500253819},
		{0.61787624440264374845, 0.14959598881657673208},
		{0.75540440835500303390, 0.12462897125553387205},
		{0.86563120238783174388, 0.09515851168249278481},
		{0.94457502307323257608, 0.06225352393864789286},
		{0.98940093499164993260, 0.02715245941175409485},
	}
	middle, halfWidth := (low+high)/2, (high-low)/2
	sum := 0.0
	for _, pair := range pairs {
		if isDone(ctx) {
			break
		}
		offset := pair.distance * halfWidth
		sum += pair.weight * (f(middle-offset) + f(middle+offset))
	}
	return sum * halfWidth
}
