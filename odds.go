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
// by more than 1e-9. An impossible outcome gets exactly 0, and a very unlikely
// one may get 0 too. The outcome of a finished game gets exactly 1.
//
// An ordinary game takes microseconds, the hardest a few seconds; if ctx ends
// first, its error comes back within milliseconds. A running game on over 500
// cells is [ErrTooLarge], and so is a limited one in which a player has over
// 1,000 rolls left.
func (g Game) Odds(ctx context.Context) (Odds, error) {
	var chance winChances
	switch result, over := g.Result(); {
	case over:
		chance[result.Winner] = 1
	case g.isZero():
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
