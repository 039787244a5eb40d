package dicerace

import (
	"cmp"
	"fmt"
)

// Names tells a game in English with the players' own names. An empty name
// stands for the player's letter, so the zero Names says A and B.
//
// Names are inserted as they are. Escape them first if the words will be read as
// markup. The wording is meant for people, and may change.
type Names struct {
	A string `json:"a"`
	B string `json:"b"`
}

// Of returns p's name. For anyone but A and B it returns [Player.String].
func (n Names) Of(p Player) string {
	switch p {
	case PlayerA:
		return cmp.Or(n.A, p.String())
	case PlayerB:
		return cmp.Or(n.B, p.String())
	}
	return p.String()
}

// Step tells a step as [Step.String] does, but with the names.
func (n Names) Step(s Step) string {
	mover := n.Of(s.Player)
	words := fmt.Sprintf("%s rolls %d and moves from %d to %d", mover, s.Roll, s.From, s.Landed)
	switch {
	case s.Effect == Goal:
		return fmt.Sprintf("%s, the goal. %s wins!", words, mover)
	case s.Effect == Portal:
		words += ", which leads through a portal back to the start"
	case s.To != s.Landed:
		words += fmt.Sprintf(", then slides back to %d", s.To)
	}
	if s.Effect == Wait {
		words += ", a waiting cell"
	}
	words += "."
	for _, p := range []Player{s.Player.Opponent(), s.Player} {
		if s.missed(p) {
			words += fmt.Sprintf(" %s misses a turn.", n.Of(p))
		}
	}
	return words
}

// Result says in one sentence how a game ended: at the goal, with one player
// further along when the rolls ran out, or in a draw. The last step of a game
// names a winner only at the goal, so end a recap with this.
func (n Names) Result(r Result) string {
	ahead, behind := max(r.Positions.A, r.Positions.B), min(r.Positions.A, r.Positions.B)
	switch {
	case r.Winner == Nobody:
		return fmt.Sprintf("The rolls have run out with %s and %s both on cell %d, so it is a draw.",
			n.Of(PlayerA), n.Of(PlayerB), ahead)
	case r.ReachedGoal:
		return fmt.Sprintf("%s wins by reaching the goal.", n.Of(r.Winner))
	}
	return fmt.Sprintf("The rolls have run out, and %s wins by being further along, on cell %d against %d.",
		n.Of(r.Winner), ahead, behind)
}

// String tells the step in words. They are meant for people, and may change.
// [Names.Step] tells it with the players' own names.
func (s Step) String() string { return Names{}.Step(s) }
