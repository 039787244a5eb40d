package dicerace

import (
	"context"
	"math"
	"math/cmplx"
)

// tolerance is the error that each approximation may leave. docs/odds.md
// derives the method in this file.
const tolerance = 1e-11

// unlimitedChances follows both players turn by turn, which settles most games.
// One that is likely to go on for longer is left to an integral.
func (g *Game) unlimitedChances(ctx context.Context) winChances {
	// By then a game with a certain winner is over, even if each cell takes a roll and a wait.
	const turnsFollowed = maxOddsCells * (1 + roundsPerWait) * turnsPerRound
	var chance winChances
	runners := [3]runner{PlayerA: g.newRunner(PlayerA), PlayerB: g.newRunner(PlayerB)}
	p := g.turn
	for range turnsFollowed {
		chance[p] += runners[p].takeTurn(g.board) * runners[p.Opponent()].running
		if runners[PlayerA].running*runners[PlayerB].running < tolerance {
			return chance
		}
		p = p.Opponent()
	}
	lead := g.leadOfA(ctx)
	return winChances{PlayerA: max(1+lead, 0) / 2, PlayerB: max(1-lead, 0) / 2}
}

// A runner holds a player's chance of being on each cell, and of being on any.
type runner struct {
	ready, waiting, spare []float64
	running               float64
}

func (g *Game) newRunner(p Player) runner {
	r := runner{g.board.newRow(), g.board.newRow(), g.board.newRow(), 1}
	if at := g.racer(p); at.waiting {
		r.waiting[at.position] = 1
	} else {
		r.ready[at.position] = 1
	}
	return r
}

func (r *runner) takeTurn(board Board) (finished float64) {
	finished = board.rollOnce(r.ready, r.waiting, r.spare)
	clear(r.ready)
	r.ready, r.waiting, r.spare = r.waiting, r.spare, r.ready
	r.running -= finished // safe here: only the absolute error counts
	return finished
}

// leadOfA returns A's chance less B's. If A finishes n turns before B, n is odd,
// and the integral of sin(nθ/2) / sin(θ/2) from 0 to π is π with the sign of n.
// The mean of that sine comes from the attempts, however long the game.
func (g *Game) leadOfA(ctx context.Context) float64 {
	from := make([]attempt, g.board.Len())
	longest := g.board.MeanSoloRolls() + dieFaces*maxOddsCells // bounds the mean from any cell
	// With θ = π/(1+e^-u), the peaks that slow games have at 0 and π are wide in u.
	integrand := func(u float64) float64 {
		share := 1 / (1 + math.Exp(-u))
		zPerTurn := cmplx.Rect(1, math.Pi*share/2)
		z := zPerTurn * zPerTurn
		g.board.workOutAttempts(from, stayOf(1+roundsPerWait, z), stayOf(1, z))
		meanSine := imag(g.finishSeries(PlayerB, from, zPerTurn) * cmplx.Conj(g.finishSeries(PlayerA, from, zPerTurn)))
		return meanSine / imag(zPerTurn) * share * (1 - share)
	}
	low, high := math.Log(tolerance/longest), -math.Log(tolerance)
	return integrate(ctx, integrand, low, high, gauss(integrand, low, high))
}

// finishSeries returns the mean of zPerTurn^n, where p reaches the goal on turn n.
// It counts the winning round in full. That makes both players late by the same
// time, so it does not change who is first.
func (g *Game) finishSeries(p Player, from []attempt, zPerTurn complex128) complex128 {
	position := g.racer(p).position
	oneMinusZ := complex(0, -2*imag(zPerTurn)) * zPerTurn // subtracting would lose its digits
	fromStart := from[0].success / (from[0].success + oneMinusZ*from[0].length)
	restart := 1 - from[position].success - oneMinusZ*from[position].length
	mean := from[position].success + restart*fromStart
	if g.board.At(position) == Wait {
		mean /= zPerTurn * zPerTurn // the attempt began with a wait; nextTurn knows if it is still due
	}
	for range g.nextTurn(p) {
		mean *= zPerTurn
	}
	return mean
}
