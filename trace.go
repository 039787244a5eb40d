package dicerace

import (
	"fmt"
	"iter"
)

// maxPictured is the longest board that Trace.Lines draws.
const maxPictured = 200

// A Step is one roll and all that came of it.
type Step struct {
	Player    Player    `json:"player"`
	Roll      int       `json:"roll"`
	From      int       `json:"from"`      // where the player stood
	Landed    int       `json:"landed"`    // From plus Roll, capped at the goal
	To        int       `json:"to"`        // the position after slides and portals
	Effect    Cell      `json:"effect"`    // the cell that took effect last, so never Back
	Positions Positions `json:"positions"` // both players afterwards

	// Whose turn is skipped before the next roll; if both, the opponent's first.
	// False for a player with no rolls left, and in a game's last step.
	MissedA bool `json:"missedA"`
	MissedB bool `json:"missedB"`
}

// String tells the step in words, for people: the wording may change.
func (s Step) String() string {
	words := fmt.Sprintf("%v rolls %d and moves from %d to %d", s.Player, s.Roll, s.From, s.Landed)
	switch {
	case s.Effect == Goal:
		return fmt.Sprintf("%s, the goal. %v wins!", words, s.Player)
	case s.Effect == Portal:
		words += ", which leads through a portal back to the start"
	case s.To != s.Landed:
		words += fmt.Sprintf(", then slides back to %d", s.To)
	}
	if s.Effect == Wait {
		words += ", a waiting cell"
	}
	for _, p := range []Player{s.Player.Opponent(), s.Player} {
		if p == PlayerA && s.MissedA || p == PlayerB && s.MissedB {
			words += fmt.Sprintf(". %v misses a turn", p)
		}
	}
	return words + "."
}

// A Trace holds the steps of a game, in the order played.
type Trace []Step

// Lines yields a line for each step: the picture after it, then the step in
// words. On a board of over 200 cells it leaves the picture out, so that the
// output grows with the steps alone.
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
	if b.Len() == 0 {
		return ""
	}
	picture, after := []byte(b.cells), ""
	draw := func(position int, mark string) {
		if position == b.goal() {
			after = mark
		} else {
			copy(picture[position:], mark)
		}
	}
	at = Positions{min(max(at.A, 0), b.goal()), min(max(at.B, 0), b.goal())}
	if at.A != at.B {
		draw(at.A, "A")
		draw(at.B, "B")
	} else if at.A != 0 {
		draw(at.A, "*")
	}
	return string(picture) + after
}
