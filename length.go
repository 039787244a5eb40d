package dicerace

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// Length says how long a game will still last. It counts the rolls of both
// players, as [Game.Moves] does, so a missed turn adds nothing.
type Length struct {
	// Chances[n] is the chance that the game ends after exactly n more rolls. For a
	// finished game the list is {1}. It stops where later chances are too small to matter.
	Chances []float64 `json:"chances"`

	// AtGoal is the chance that somebody reaches the goal before the rolls run out.
	AtGoal float64 `json:"atGoal"`
}

// Length computes how long the game is likely to last with fair dice. No chance
// is off by more than 1e-9, and the mean by no more than a relative 1e-9.
//
// An ordinary game takes a millisecond or so, and the hardest take seconds; if
// ctx ends first, its error comes back within milliseconds. A running game is
// [ErrTooLarge] if it has over 500 cells, if it is limited and a player has over
// 1,000 rolls left, or if it is unlimited and has a chance above 1e-12 of
// outlasting the board's limit on rounds. A round is a turn of each player, missed
// or not. The limit is 200,000,000 divided by the square of the cells, but at least
// 2,000 and at most 10,000. So a board of up to 141 cells gets 10,000 rounds.
func (g Game) Length(ctx context.Context) (Length, error) {
	if err := g.checkForecast("length", maxLengthCells); err != nil {
		return Length{}, err
	}
	var length Length
	switch result, over := g.Result(); {
	case over && result.ReachedGoal:
		length = Length{Chances: []float64{1}, AtGoal: 1}
	case over:
		length = Length{Chances: []float64{1}}
	case g.rollsEach != Unlimited || !g.mayOutlast(ctx, g.board.maxForecastRounds()):
		length = g.forecastLength(ctx)
	case !g.mayOutlast(ctx, g.board.maxLengthRounds()):
		length = g.chainLength(ctx)
	default:
		return Length{}, fmt.Errorf("%w: the game may last more than %d rounds, which is too many for length; "+
			"a game with limited rolls can be worked out", ErrTooLarge, g.board.maxLengthRounds())
	}
	if err := ctx.Err(); err != nil {
		return Length{}, err // the work may have stopped short
	}
	return length, nil
}

// Mean returns the mean number of rolls, which is 0 for the zero Length.
func (l Length) Mean() float64 {
	mean := 0.0
	for n, chance := range l.Chances {
		mean += float64(n) * chance
	}
	return mean
}

// Quantile returns the least number of rolls by which the game has ended with a
// chance of at least p - 1e-9, so Quantile(0.5) is the median. The margin allows
// for the error of the chances. Quantile(0) is 0, though no running game is that short.
// A p outside [0, 1] is clamped, and NaN counts as 0. For the zero Length it returns 0.
func (l Length) Quantile(p float64) int {
	const margin = 1e-9
	if math.IsNaN(p) || len(l.Chances) == 0 {
		return 0
	}
	wanted, ended := min(p, 1)-margin, 0.0
	for n, chance := range l.Chances {
		ended += chance
		if ended >= wanted {
			return n
		}
	}
	return len(l.Chances) - 1 // the chances of a Length made by hand may fall short
}

const (
	maxLengthCells = 500

	// mostForecastRounds is how long an unlimited game may last on any board. A
	// longer one can be too slow to forecast, and is left to a chain.
	mostForecastRounds = 2000

	// forecastRoundsPerCell leaves shorter games to a chain too if their board is small and
	// has a waiting cell. That makes some about ten times as fast; see BenchmarkLengthMethods.
	forecastRoundsPerCell = 25

	// meanErrorUnit sets how much Length may leave out. Everything that it leaves out
	// moves the mean by less than five of these, relative to the mean; see docs/odds.md.
	meanErrorUnit = 1e-10
)

// maxForecastRounds returns how long an unlimited game on the board may last before it is
// left to a chain. Without waits the counts of rolls never spread, so the forecast stays cheap.
func (b Board) maxForecastRounds() int {
	if !strings.ContainsRune(b.cells, rune(Wait)) {
		return mostForecastRounds
	}
	return min(forecastRoundsPerCell*b.Len(), mostForecastRounds)
}

// maxLengthRounds returns how long an unlimited game on the board may last. The work
// of a chain is about the rounds times the square of the cells.
func (b Board) maxLengthRounds() int {
	const mostRounds, mostWork = 10_000, 200_000_000
	return min(max(mostWork/(b.Len()*b.Len()), mostForecastRounds), mostRounds)
}

// mayOutlast reports whether an unlimited game has a chance above 1e-12 of outlasting
// so many rounds. It counts no rolls, and so takes milliseconds. It reports false if
// ctx ends.
func (g *Game) mayOutlast(ctx context.Context, rounds int) bool {
	const leastChance = 1e-12
	f := newForecast(g, false)
	for f.stillOpen() > leastChance && !isDone(ctx) {
		if f.turns == rounds*turnsPerRound {
			return true
		}
		f.takeTurn(negligibleChance)
	}
	return false
}

// leavingOut returns a function that says how much chance Length may leave out among
// games that have used up to so many rolls.
//
// Games that are left out move the mean by their chance times their length at most,
// and meanRollsBound covers the rolls that they have still to come.
func (g *Game) leavingOut() func(rollsUsed float64) float64 {
	rollsToCome := g.meanRollsBound()
	return func(rollsUsed float64) float64 { return meanErrorUnit / (rollsUsed + rollsToCome) }
}

// forecastLength follows a running game to its end. It stops short if ctx ends.
func (g *Game) forecastLength(ctx context.Context) Length {
	var rolls distribution // used by both players
	f := newForecast(g, true)
	mayLeaveOut := g.leavingOut() // a turn uses one roll at most

	for f.stillOpen() >= mayLeaveOut(float64(f.turns)) && !isDone(ctx) {
		// The shares 1/t² have a finite sum, however many turns there are.
		turn := float64(f.turns + 1)
		_, mover, other := f.takeTurn(mayLeaveOut(turn) / (turn * turn))
		rolls.addSums(&mover.finished, &other.playing)
		if other.spent.total > 0 { // never in an unlimited game
			var allRolls distribution
			allRolls.add(other.rollsLeft, other.spent.total)
			rolls.addSums(&mover.finished, &allRolls)
		}
	}
	atGoal, outOfRolls := rolls.total, f.a.spent.total*f.b.spent.total
	if g.rollsEach != Unlimited {
		rolls.add(f.a.rollsLeft+f.b.rollsLeft, outOfRolls)
	}
	rolls.trimEnd(mayLeaveOut(float64(f.turns)))
	return Length{Chances: rolls.scaledToOne(), AtGoal: atGoal / (atGoal + outOfRolls)}
}

// meanRollsBound returns a number that the mean of the rolls still to come cannot
// exceed, now or in any later state of the game.
func (g *Game) meanRollsBound() float64 {
	if g.rollsEach != Unlimited {
		return float64(g.RollsLeft(PlayerA) + g.RollsLeft(PlayerB))
	}
	// The game is over by the time that the player in front finishes. From every cell
	// at least one roll in six gains ground, until they finish or take a portal.
	soloRolls := float64(dieFaces * g.board.Len())
	if ahead := g.board.cells[max(g.a.position, g.b.position):]; strings.ContainsRune(ahead, rune(Portal)) {
		soloRolls += g.board.MeanSoloRolls()
	}
	// Each of their rolls takes a round, or two with a wait, and a turn is one roll at most.
	return soloRolls * (1 + roundsPerWait) * turnsPerRound
}
