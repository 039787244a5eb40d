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
func (g *Game) unlimitedChances(ctx context.Context) chances {
	const turnsFollowed = 4 * maxOddsCells // by then a game with a certain winner is over
	var chance chances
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
	return chances{PlayerA: max(1+lead, 0) / 2, PlayerB: max(1-lead, 0) / 2}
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
	finished = board.spread(r.ready, r.waiting, r.spare)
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
		turn := cmplx.Rect(1, math.Pi*share/2)
		z := turn * turn
		g.board.workOutAttempts(from, stay{z * z, 1 + z}, stay{z, 1})
		meanSine := imag(g.finish(PlayerB, from, turn) * cmplx.Conj(g.finish(PlayerA, from, turn)))
		return meanSine / imag(turn) * share * (1 - share)
	}
	low, high := math.Log(tolerance/longest), -math.Log(tolerance)
	return integrate(ctx, integrand, low, high, gauss(integrand, low, high))
}

// finish returns the mean of turn^n, where p reaches the goal on turn n. It
// counts the winning round in full, as it may: the shift is the same for both.
func (g *Game) finish(p Player, from []attempt, turn complex128) complex128 {
	position := g.racer(p).position
	oneLessZ := complex(0, -2*imag(turn)) * turn // subtracting would lose its digits
	fromStart := from[0].success / (from[0].success + oneLessZ*from[0].length)
	restart := 1 - from[position].success - oneLessZ*from[position].length
	mean := from[position].success + restart*fromStart
	if g.board.At(position) == Wait {
		mean /= turn * turn // the attempt began with a wait; nextTurn knows if it is still due
	}
	for range g.nextTurn(p) {
		mean *= turn
	}
	return mean
}

// integrate refines an estimate of f's area. It halves the range until each part
// is narrow enough to show f's peaks and has the same area as its halves.
// It stops short if ctx ends.
func integrate(ctx context.Context, f func(float64) float64, low, high, estimate float64) float64 {
	if ctx.Err() != nil {
		return 0
	}
	middle := (low + high) / 2
	left, right := gauss(f, low, middle), gauss(f, middle, high)
	if high-low > 1 || math.Abs(left+right-estimate) > tolerance/100 {
		return integrate(ctx, f, low, middle, left) + integrate(ctx, f, middle, high, right)
	}
	return left + right
}

// gauss estimates an area by the three-point Gauss-Legendre rule.
func gauss(f func(float64) float64, low, high float64) float64 {
	middle, reach := (low+high)/2, (high-low)*math.Sqrt(0.15)
	return (5*f(middle-reach) + 8*f(middle) + 5*f(middle+reach)) * (high - low) / 18
}
