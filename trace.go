package dicerace

import (
	"cmp"
	"fmt"
	"iter"
)

// A Result says how a game ended.
type Result struct {
	Winner      Player    `json:"winner"`         // Nobody on a draw
	ReachedGoal bool      `json:"reachedGoal"`    // false if the rolls ran out first
	Positions   Positions `json:"positions"`      // where the players stand at the end
	Moves       int       `json:"moves"`          // the rolls played by both
	Trace       Trace     `json:"trace,omitzero"` // nil without WithTrace
}

// A Trace holds the steps of a game, in the order played.
type Trace []Step

// A Step is one roll and all that came of it.
//
// A roll onto a slide that ends in a portal makes the same Step as a roll onto the
// portal. To tell them apart, pass Landed to [Board.At], which gives [Back] for a slide.
type Step struct {
	Player    Player    `json:"player"`
	Roll      int       `json:"roll"`
	From      int       `json:"from"`      // where the player stood
	Landed    int       `json:"landed"`    // From plus Roll, capped at the goal
	To        int       `json:"to"`        // the position after slides and portals
	Effect    Cell      `json:"effect"`    // the cell that took effect last, so never Back
	Positions Positions `json:"positions"` // where both players stand afterwards

	// MissedA and MissedB say who misses a turn between this roll and the next.
	// So if A lands on X and B then rolls, it is B's step that has MissedA.
	//
	// If both miss a turn, the opponent of Player misses theirs first. Nobody misses
	// a turn once their rolls are gone, or after the last step of a game.
	MissedA bool `json:"missedA"`
	MissedB bool `json:"missedB"`
}

// String tells the step in words. They are meant for people, and may change.
// [Names.Step] tells it with the players' own names.
func (s Step) String() string { return Names{}.Step(s) }

// maxPictured is the longest board that Trace.Lines draws.
const maxPictured = 200

// Lines yields a line for each step: the picture after it, then the step in
// words. On a board of over 200 cells it leaves the picture out, so that the
// size of the output depends on the number of steps alone.
func (t Trace) Lines(board Board) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, step := range t {
			line := step.String()
			if board.Len() <= maxPictured {
				line = board.Render(step.Positions) + "  " + line
			}
			if !yield(line) {
				return
			}
		}
	}
}

// Render draws the board with A and B over the cells that they stand on. A shared
// cell shows *, but a shared start stays >. Whoever has reached the goal appears
// right after the $. Positions out of range are clamped.
func (b Board) Render(at Positions) string {
	if b.IsZero() {
		return ""
	}
	positionA, positionB := b.clamp(at.A), b.clamp(at.B)
	picture := []byte(b.cells)
	if positionA != positionB {
		picture = b.drawMark(picture, positionA, 'A')
		picture = b.drawMark(picture, positionB, 'B')
	} else if positionA != 0 {
		picture = b.drawMark(picture, positionA, '*')
	}
	return string(picture)
}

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
		// These words are true whether the player landed on the portal or slid into it.
		words += ", and a portal sends them back to the start"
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

// missed reports whether p misses a turn after the step.
func (s Step) missed(p Player) bool {
	switch p {
	case PlayerA:
		return s.MissedA
	case PlayerB:
		return s.MissedB
	}
	return false
}

// clamp returns the position on the board that is nearest to the given one.
func (b Board) clamp(position int) int { return min(max(position, 0), b.goal()) }

// drawMark puts a mark over a cell of the picture, or after it if it is the goal.
func (b Board) drawMark(picture []byte, position int, mark byte) []byte {
	if position == b.goal() {
		return append(picture, mark)
	}
	picture[position] = mark
	return picture
}
