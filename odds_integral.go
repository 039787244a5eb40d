package dicerace

import (
	"context"
	"math"
	"math/cmplx"
)

// This file solves an unlimited game without counting its turns, of which there
// may be more than a float64 can hold. docs/odds.md derives the method.

// luck is a chance, given to every roll, of reaching the goal at once. Without
// it, the chance of passing hundreds of portals would underflow to 0. It shortens
// only games of over 1e25 rolls, and does not change their odds: in such a game,
// two players who have both been sent back to the start have even chances.
const luck = 1e-40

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
		g.board.workOutAttempts(from, stayOf(1+roundsPerWait, z), stayOf(1, z), luck)
		finishA, finishB := g.finishSeries(PlayerA, from, zPerTurn), g.finishSeries(PlayerB, from, zPerTurn)
		meanSine := imag(finishB * cmplx.Conj(finishA))
		return meanSine / imag(zPerTurn) * share * (1 - share) // dθ/π is share * (1 - share) du
	}

	// Towards θ = 0 the integrand is at most share times the mean of |n|, and towards
	// π it is at most 1 - share. So what lies beyond these ends is about the tolerance.
	longestMean := min(g.board.MeanSoloRolls(), 1/luck) + float64(dieFaces*g.board.Len())
	return integrate(ctx, integrand, math.Log(tolerance/longestMean), -math.Log(tolerance))
}

// finishSeries returns the mean of zPerTurn^n, where p reaches the goal on turn n.
// It counts the winning round in full. That makes both players late by the same
// time, so it does not change who is first.
func (g *Game) finishSeries(p Player, from []attempt, zPerTurn complex128) complex128 {
	state := g.racer(p)
	first, later := from[state.position], from[0]

	// Subtracting z from 1 would lose the digits of a small θ.
	oneMinusZ := complex(0, -2*imag(zPerTurn)) * zPerTurn
	takesPortal := 1 - first.success - oneMinusZ*first.length
	finishesFromStart := later.success / (later.success + oneMinusZ*later.length)
	series := first.success + takesPortal*finishesFromStart

	if g.board.At(state.position) == Wait && !state.waiting {
		// An attempt from an X begins with a wait, which this player has behind them.
		series /= stayOf(roundsPerWait, zPerTurn*zPerTurn).delay
	}
	if p != g.turn {
		series *= zPerTurn
	}
	return series
}
