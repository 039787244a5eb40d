package dicerace

import "fmt"

// checkPlayable refuses a loaded state that Play could not carry on from.
// It does not prove that real rolls lead to the state.
func (g *Game) checkPlayable() error {
	if _, err := NewGame(g.board, g.rollsEach); err != nil {
		return fmt.Errorf("%w (in a saved game)", err)
	}
	if err := g.checkRacer(PlayerA); err != nil {
		return err
	}
	if err := g.checkRacer(PlayerB); err != nil {
		return err
	}
	goal := g.board.goal()
	if g.a.position == goal && g.b.position == goal {
		return badSave("both players are on the goal")
	}
	if g.Over() != g.hasEnded() {
		return badSave(fmt.Sprintf(
			"the turn is %v, but must be 0 exactly when the goal is reached or the rolls are spent", g.turn))
	}
	return nil
}

// checkRacer refuses a state of p that contradicts the board or the turn.
func (g *Game) checkRacer(p Player) error {
	r := g.racer(p)
	reach := dieFaces * int64(r.used) // may not fit 32 bits
	switch {
	case r.used > g.rollsEach:
		return badSave(fmt.Sprintf("%v has used %d rolls of %d", p, r.used, g.rollsEach))
	case r.position > g.board.goal() || !g.board.canRestOn(r.position):
		return badSave(fmt.Sprintf("%v cannot stand on cell %d", p, r.position))
	case int64(r.position) > reach:
		return badSave(fmt.Sprintf("%v cannot reach cell %d by roll %d", p, r.position, r.used))
	case r.waiting && !g.mayWait(p):
		return badSave(fmt.Sprintf("%v can wait only on X, with a roll left, while the other has the turn", p))
	case g.turn == p && !g.hasRolls(r):
		return badSave(fmt.Sprintf("%v has the turn but no roll", p))
	}
	return nil
}

// mayWait reports whether p can have a turn to miss.
func (g *Game) mayWait(p Player) bool {
	r := g.racer(p)
	return g.board.At(r.position) == Wait && g.hasRolls(r) && g.turn == p.Opponent()
}
