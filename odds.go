package dicerace

import (
	"context"
	"errors"
)

const (
	maxOddsCells = 500
	maxOddsRolls = 1000
)

// Odds holds the probability of each outcome. The three sum to 1.
type Odds struct {
	A    float64 `json:"a"`
	B    float64 `json:"b"`
	Draw float64 `json:"draw"`
}

// Odds computes how the game is likely to end with fair dice. No figure is off
// by more than 1e-9. An impossible outcome gets exactly 0, as a very unlikely
// one may; that of a finished game gets exactly 1.
//
// An ordinary game takes microseconds, the hardest a few seconds; if ctx ends
// first, its error comes back within milliseconds. A running game on over 500
// cells is [ErrTooLarge], and so is a limited one in which a player has over
// 1,000 rolls left.
func (g Game) Odds(ctx context.Context) (Odds, error) {
	var chance chances
	switch result, over := g.Result(); {
	case over:
		chance[result.Winner] = 1
	case g.Over():
		return Odds{}, errors.New("dicerace: the zero Game has no odds: start one with NewGame")
	case g.board.Len() > maxOddsCells:
		return Odds{}, tooMany("cells for odds", maxOddsCells)
	case g.rollsEach == Unlimited:
		chance = g.unlimitedChances(ctx)
	case g.mostRollsLeft() > maxOddsRolls:
		return Odds{}, tooMany("rolls left for odds", maxOddsRolls)
	default:
		chance = g.limitedChances(ctx)
	}
	if err := ctx.Err(); err != nil {
		return Odds{}, err // the work may have stopped short
	}
	// Scaling keeps each figure within [0, 1] whatever the rounding, and makes a certain one 1.
	total := sum(chance[:])
	return Odds{A: chance[PlayerA] / total, B: chance[PlayerB] / total, Draw: chance[Nobody] / total}, nil
}

// chances are indexed by the winner.
type chances [3]float64

func (g *Game) mostRollsLeft() int { return max(g.RollsLeft(PlayerA), g.RollsLeft(PlayerB)) }

func sum(row []float64) (total float64) {
	for _, chance := range row {
		total += chance
	}
	return total
}

// nextTurn returns the turn of p's next roll, counted from 0 for the turn at
// hand. Missed turns count, so each player has every second turn.
func (g *Game) nextTurn(p Player) int {
	switch {
	case p == g.turn:
		return 0
	case g.racer(p).waiting:
		return 3
	}
	return 1
}

func (b Board) newRow() []float64 { return make([]float64, b.Len()) }

// spread plays one roll for a player who stands on each cell with the chance
// in from. It adds the chances of coming to rest to ready, or on X to waiting,
// and returns the chance of reaching the goal.
func (b Board) spread(from, ready, waiting []float64) (finished float64) {
	var back1, back2, back3, back4, back5, back6 float64 // from, so many cells before landed
	for landed := range b.goal() + dieFaces {
		chance := ((back1 + back2) + (back3 + back4) + (back5 + back6)) * (1.0 / dieFaces)
		switch rest, effect := b.settle(landed); effect {
		case Goal:
			finished += chance
		case Wait:
			waiting[rest] += chance
		default:
			ready[rest] += chance
		}
		back1, back2, back3, back4, back5, back6 = 0, back1, back2, back3, back4, back5
		if landed < len(from) {
			back1 = from[landed]
		}
	}
	return finished
}
