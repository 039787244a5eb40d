package dicerace

import "fmt"

const (
	// maxForecastRolls is the most rolls that a player may have left for Odds and
	// Length, whose work grows with its square.
	maxForecastRolls = 1000

	// negligibleInTurn is a chance that can be lost in every turn without showing.
	negligibleInTurn = 1e-17
)

// A forecast follows both players of a game in turn order. They never affect
// each other's moves, so the chance of something about both is a product of their
// own chances. With missed turns counted they strictly alternate, which also
// covers the turns of a player who has run out of rolls.
type forecast struct {
	a, b  *runner
	turn  Player // who takes the next turn
	turns int    // how many have been taken

	// Players who are level, as in a new game, have the same chances after each
	// round. Working them out once halves the time; see BenchmarkAgainstPlayouts.
	level bool
}

// newForecast starts a forecast of a game that is not over. A limited game needs
// its rolls counted; an unlimited one is much faster without.
func newForecast(g *Game, countRolls bool) *forecast {
	return &forecast{
		a:     newRunner(g, PlayerA, countRolls),
		b:     newRunner(g, PlayerB, countRolls),
		turn:  g.turn,
		level: g.a == g.b,
	}
}

// takeTurn plays the next turn. The game ends in it if the mover has finished
// and the other has not. To save work, the forecast may lose track of up to twice
// the negligible chance.
func (f *forecast) takeTurn(negligible float64) (p Player, mover, other *runner) {
	p, mover, other = f.turn, f.a, f.b
	if p == PlayerB {
		mover, other = f.b, f.a
	}
	if endsRound := f.turns%turnsPerRound == 1; f.level && endsRound {
		mover.copyFrom(&other.standing)
	} else {
		// What the mover goes on to do matters only if the other is unfinished.
		mover.takeTurn(negligible / other.unfinished.total)
	}
	f.turn = p.Opponent()
	f.turns++
	return p, mover, other
}

// stillOpen returns the chance that the game has not ended: nobody has finished,
// and somebody has a roll left.
func (f *forecast) stillOpen() float64 {
	return f.a.playsOn*f.b.unfinished.total + f.a.spent.total*f.b.playsOn
}

// checkForecast reports why a game cannot be forecast. The subject is what the
// caller asked for. A finished game needs no work, so no limit applies to it.
func (g *Game) checkForecast(subject string, mostCells int) error {
	switch {
	case g.isZero():
		return fmt.Errorf("dicerace: the zero Game has no %s: start one with NewGame", subject)
	case g.Over():
		return nil
	case g.board.Len() > mostCells:
		return tooMany("cells for "+subject, mostCells)
	case g.rollsEach != Unlimited && max(g.RollsLeft(PlayerA), g.RollsLeft(PlayerB)) > maxForecastRolls:
		return tooMany("rolls left for "+subject, maxForecastRolls)
	}
	return nil
}
