package dicerace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A Cell is one place on a board. Its value is the character that draws it.
type Cell byte

// The cells, and what happens to a move that ends on each.
const (
	Start  Cell = '>' // the player stays; it is the first cell, and only the first
	Safe   Cell = '-' // the player stays
	Back   Cell = '<' // the player slides to the cell before, which then takes effect
	Wait   Cell = 'X' // the player stays, and misses their next turn
	Portal Cell = '#' // the player goes to the start
	Goal   Cell = '$' // the player wins; it is the last cell, and only the last
)

// String returns the cell's character.
func (c Cell) String() string {
	if !isCell(rune(c)) {
		return fmt.Sprintf("Cell(%d)", byte(c))
	}
	return string(rune(c))
}

// A Board is a row of cells, made by [Parse]. It never changes, so goroutines
// may share it; == and map keys compare the cells. The zero Board has no cells
// and cannot be played on.
type Board struct {
	cells    string
	landings landingTable
}

// Len returns the number of cells, the start and the goal included.
func (b Board) Len() int { return len(b.cells) }

// At returns cell i, counted from 0. It panics if i is out of range.
func (b Board) At(i int) Cell { return Cell(b.cells[i]) }

// IsZero reports whether b is the zero Board. Package encoding/json asks this
// for a field that is tagged omitzero.
func (b Board) IsZero() bool { return b.cells == "" }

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
	case b.IsZero():
		return 0, 0, errZeroBoard
	case !isRoll(roll):
		return 0, 0, badRoll("the roll", roll)
	case from < 0 || from > b.goal():
		return 0, 0, fmt.Errorf("dicerace: cell %s is off the board, whose cells are 0 to %d", clipNumber(from), b.goal())
	case from == b.goal():
		return 0, 0, fmt.Errorf("dicerace: nobody rolls from cell %d: it is the goal", from)
	case !b.canRestOn(from):
		return 0, 0, fmt.Errorf("dicerace: nobody rolls from cell %d: a player cannot stay on %v", from, b.At(from))
	}
	to, effect = b.landings.settle(from + roll)
	return to, effect, nil
}

const maxCells = 1_000_000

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

// goal returns the position of the last cell.
func (b Board) goal() int { return len(b.cells) - 1 }

// canRestOn reports whether a player who lands on a cell stays there.
func (b Board) canRestOn(position int) bool {
	rest, _ := b.landings.settle(position)
	return rest == position
}

// allCells lists the cells for messages.
const allCells = ">-<X#$"

// isCell reports whether r is the character of a cell.
func isCell(r rune) bool {
	switch r {
	case rune(Start), rune(Safe), rune(Back), rune(Wait), rune(Portal), rune(Goal):
		return true
	}
	return false
}

const (
	dieFaces = 6
	maxRolls = 1_000_000 // for each player, unless the game is unlimited
)

// isRoll reports whether the die can show roll.
func isRoll(roll int) bool { return 1 <= roll && roll <= dieFaces }

// badRoll reports that a roll is not on the die. The place says which roll it is.
func badRoll(place string, roll int) error {
	return fmt.Errorf("%w: %s is %s, not 1 to 6", ErrRoll, place, clipNumber(roll))
}

// badRollOf is badRoll for p's nth roll, counted from 1.
func badRollOf(p Player, nth, roll int) error {
	return badRoll(fmt.Sprintf("%v's roll %d", p, nth), roll)
}

// A landingTable says how a move ends, for each cell that the die can lead to.
// It is the one home of the rules for slides, portals and passing the goal.
// Looking a move up makes a long game several times as fast as walking the
// cells does; see BenchmarkAgainstHandWritten.
//
// The table is a string because a slice would make Board incomparable. It has
// an entry for each cell, and five more for the rolls that pass the goal. An
// entry is a little-endian 32-bit number, so that one load fetches all of it:
//
//	bits 0 to 7    the Cell that took effect last
//	bits 8 to 31   the position where the player comes to rest, below maxCells
type landingTable string

const (
	landingSize = 4 // the bytes in an entry
	effectBits  = 8 // the bits below the position
)

// settle returns where a player comes to rest after the die has led them to
// landed, and the cell that took effect last.
func (t landingTable) settle(landed int) (rest int, effect Cell) {
	// This compiles to one load. Package binary would need a []byte, and making
	// one costs a long game a quarter of its speed.
	bytes := t[landed*landingSize : landed*landingSize+landingSize]
	entry := uint32(bytes[0]) | uint32(bytes[1])<<8 | uint32(bytes[2])<<16 | uint32(bytes[3])<<24
	return int(entry >> effectBits), Cell(entry)
}

// appendLandingTable appends the table for the cells of a valid board.
func appendLandingTable(table []byte, cells string) []byte {
	var entry uint32
	for position, cell := range []byte(cells) {
		switch Cell(cell) {
		case Back:
			// A slide ends as a move to the cell before does, so it repeats that entry.
		case Portal:
			entry = newLanding(0, Portal)
		default:
			entry = newLanding(position, Cell(cell))
		}
		table = binary.LittleEndian.AppendUint32(table, entry)
	}
	// A roll that passes the goal ends as one that lands on it does.
	for range dieFaces - 1 {
		table = binary.LittleEndian.AppendUint32(table, entry)
	}
	return table
}

func newLanding(rest int, effect Cell) uint32 { return uint32(rest)<<effectBits | uint32(effect) }

// landingTableSize returns the bytes in the table for so many cells. The furthest
// landing is a six from the cell before the goal.
func landingTableSize(cells int) int { return (cells - 1 + dieFaces) * landingSize }
