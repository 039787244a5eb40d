package dicerace

import (
	"errors"
	"fmt"
	"slices"
)

const maxCells = 1_000_000

// A Board is a row of cells, made by [Parse]. It never changes, so goroutines
// may share it; == and map keys compare the cells. The zero Board has no cells
// and cannot be played on.
type Board struct {
	cells    string
	landings landingTable
}

var errZeroBoard = errors.New("dicerace: the zero Board has no cells: make one with Parse")

// newBoard returns a board with a copy of the cells, which the caller has checked.
//
// Allocating is much of the cost of parsing a short board. So the cells and their
// table share one string, which is put together on the stack if it fits there.
func newBoard(cells string) Board {
	var onStack [256]byte
	buffer := slices.Grow(onStack[:0], len(cells)+landingTableSize(len(cells)))
	buffer = append(buffer, cells...)
	both := string(appendLandingTable(buffer, cells))
	return Board{cells: both[:len(cells)], landings: landingTable(both[len(cells):])}
}

// Len returns the number of cells, the start and the goal included.
func (b Board) Len() int { return len(b.cells) }

// At returns cell i, counted from 0. It panics if i is out of range.
func (b Board) At(i int) Cell { return Cell(b.cells[i]) }

// Equal reports whether the boards have the same cells, as == does.
func (b Board) Equal(other Board) bool { return b.cells == other.cells }

// String returns the cells, in the form that [Parse] reads.
func (b Board) String() string { return b.cells }

// Finishable reports whether some rolls reach the goal. They do unless six
// cells in a row are all [Back] or [Portal].
func (b Board) Finishable() bool {
	furthest := 0
	for position := range b.Len() {
		if position-furthest <= dieFaces && b.canRestOn(position) {
			furthest = position
		}
	}
	return furthest == b.goal()
}

// Move says where a roll from a cell ends, for either player and without a [Game].
// Its results are the To and Effect of the [Step] that the roll would make.
//
// It fails with [ErrRoll] for a roll that is not 1 to 6. It also fails for a cell
// that no player can roll from: one off the board, a [Back], a [Portal] or the [Goal].
func (b Board) Move(from, roll int) (to int, effect Cell, err error) {
	switch {
	case b.Len() == 0:
		return 0, 0, errZeroBoard
	case !isRoll(roll):
		return 0, 0, badRoll("the roll", roll)
	case from < 0 || from > b.goal():
		return 0, 0, fmt.Errorf("dicerace: cell %d is off the board, whose cells are 0 to %d", from, b.goal())
	case from == b.goal():
		return 0, 0, fmt.Errorf("dicerace: nobody rolls from cell %d: it is the goal", from)
	case !b.canRestOn(from):
		return 0, 0, fmt.Errorf("dicerace: nobody rolls from cell %d: a player cannot stay on %v", from, b.At(from))
	}
	to, effect = b.landings.settle(from + roll)
	return to, effect, nil
}

// goal returns the position of the last cell.
func (b Board) goal() int { return len(b.cells) - 1 }

// canRestOn reports whether a player who lands on a cell stays there.
func (b Board) canRestOn(position int) bool {
	rest, _ := b.landings.settle(position)
	return rest == position
}
