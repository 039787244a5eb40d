package dicerace

import (
	"iter"
)

// maxPictured is the longest board that Trace.Lines draws.
const maxPictured = 200

// Render draws the board with A and B over the cells that they stand on. A shared
// cell shows *, but a shared start stays >. Whoever has reached the goal appears
// right after the $. Positions out of range are clamped.
func (b Board) Render(at Positions) string {
	if b.Len() == 0 {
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

// String returns the game's picture, as [Board.Render] draws it.
func (g Game) String() string { return g.board.Render(g.Positions()) }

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
