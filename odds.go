package dicerace

import "context"

const maxOddsCells = 10_000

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
// An ordinary game takes microseconds, and the hardest take seconds; if ctx ends
// first, its error comes back within milliseconds. A running game on over 10,000
// cells is [ErrTooLarge], and so is a limited one in which a player has over
// 1,000 rolls left.
func (g Game) Odds(ctx context.Context) (Odds, error) {
	if err := g.checkForecast("odds", maxOddsCells); err != nil {
		return Odds{}, err
	}
	var wins winChances
	switch result, over := g.Result(); {
	case over:
		wins[result.Winner] = 1
	case g.rollsEach == Unlimited:
		wins = g.unlimitedWins(ctx)
	default:
		wins = g.limitedWins(ctx)
	}
	if err := ctx.Err(); err != nil {
		return Odds{}, err // the work may have stopped short
	}
	// Scaling keeps each figure within [0, 1] whatever the rounding, and makes a certain one 1.
	total := wins[Nobody] + wins[PlayerA] + wins[PlayerB]
	return Odds{A: wins[PlayerA] / total, B: wins[PlayerB] / total, Draw: wins[Nobody] / total}, nil
}

// winChances holds the chance of each outcome, indexed by the winner.
type winChances [3]float64

// addTurn plays the next turn of a forecast, and adds the chance of a win in it.
func (w *winChances) addTurn(f *forecast) {
	p, mover, other := f.takeTurn(negligibleChance)
	w[p] += mover.finished.total * other.unfinished()
}

// limitedWins follows a limited game to its end. It stops short if ctx ends.
func (g *Game) limitedWins(ctx context.Context) (wins winChances) {
	f := newForecast(g, true)
	for f.stillOpen() >= negligibleChance && !isDone(ctx) {
		wins.addTurn(f)
	}
	// If both have run out of rolls, whoever stands further along wins.
	spentA, spentB := &f.a.spent, &f.b.spent
	var behindA, behindB float64 // the chances of having run out before this cell
	for cell := range max(spentA.end(), spentB.end()) {
		a, b := spentA.at(cell), spentB.at(cell)
		wins[PlayerA] += a * behindB
		wins[PlayerB] += b * behindA
		wins[Nobody] += a * b
		behindA += a
		behindB += b
	}
	return wins
}

// unlimitedWins follows an unlimited game turn by turn, which settles most. One
// that is likely to go on for longer is left to an integral. It stops short if
// ctx ends.
func (g *Game) unlimitedWins(ctx context.Context) (wins winChances) {
	// A player who is certain to win gains a cell with every roll, and so finishes
	// within two rounds for each cell. Following that many gives such a game an exact
	// result, which the integral would not.
	const leastRounds = 1000 // so that the ordinary games of a small board need no integral
	rounds := max(leastRounds, g.board.Len()*(1+roundsPerWait))

	f := newForecast(g, false)
	for f.stillOpen() >= tolerance && !isDone(ctx) {
		if f.turns == rounds*turnsPerRound {
			lead := g.leadOfA(ctx)
			return winChances{PlayerA: max(1+lead, 0) / 2, PlayerB: max(1-lead, 0) / 2}
		}
		wins.addTurn(f)
	}
	return wins
}
