package dicerace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// A Cell is one place on a board. Its value is the character that draws it.
type Cell byte

// The cells, and what happens to a move that ends on each.
const (
	Start  Cell = '>' // stays; the first cell, and only the first
	Safe   Cell = '-' // stays
	Back   Cell = '<' // slides back one cell, which takes effect in turn
	Wait   Cell = 'X' // stays, at the cost of a turn
	Portal Cell = '#' // goes to the start
	Goal   Cell = '$' // wins; the last cell, and only the last
)

const (
	allCells = ">-<X#$"
	maxCells = 1_000_000
	dieFaces = 6
)

func isCell(r rune) bool { return strings.ContainsRune(allCells, r) }

// String returns the cell's character.
func (c Cell) String() string {
	if !isCell(rune(c)) {
		return fmt.Sprintf("Cell(%d)", byte(c))
	}
	return string(rune(c))
}

// MarshalText returns the cell's character, or empty text for the zero Cell.
// It fails for an undefined value.
func (c Cell) MarshalText() ([]byte, error) {
	switch {
	case c == 0:
		return []byte{}, nil
	case !isCell(rune(c)):
		return nil, fmt.Errorf("dicerace: %v is not a cell", c)
	}
	return []byte{byte(c)}, nil
}

// UnmarshalText reads what [Cell.MarshalText] writes. On an error c is unchanged.
func (c *Cell) UnmarshalText(text []byte) error {
	switch {
	case len(text) == 0:
		*c = 0
	case len(text) == 1 && isCell(rune(text[0])):
		*c = Cell(text[0])
	default:
		return fmt.Errorf("dicerace: %.12q is not a cell: want one of %s", text, allCells)
	}
	return nil
}

// A Board is a row of cells, made by [Parse]. It never changes, so goroutines
// may share it; == and map keys compare the cells. The zero Board has no cells
// and cannot be played on.
type Board struct {
	cells string
	// For every cell that a die can lead to, also past the goal, two uint32s:
	// the resting place and the effect. A slice would make Board incomparable.
	landings string
}

var errZeroBoard = errors.New("dicerace: the zero Board has no cells: make one with Parse")

// newBoard works out once where every move ends, so no other code has to.
func newBoard(cells string) Board {
	goal := len(cells) - 1
	landings := make([]byte, 0, 8*(goal+dieFaces))
	var rest, effect uint64
	for landed := range goal + dieFaces {
		landed = min(landed, goal)
		switch cell := Cell(cells[landed]); cell {
		case Back: // ends as a move to the cell before does
		case Portal:
			rest, effect = 0, uint64(Portal)
		default:
			rest, effect = uint64(landed), uint64(cell)
		}
		landings = binary.LittleEndian.AppendUint64(landings, effect<<32|rest)
	}
	return Board{cells, string(landings)}
}

// settle returns where a player whom the die leads to landed comes to rest,
// and the cell that settled the move.
func (b Board) settle(landed int) (rest int, effect Cell) {
	e := b.landings[8*landed : 8*landed+8]
	return int(uint32(e[0]) | uint32(e[1])<<8 | uint32(e[2])<<16 | uint32(e[3])<<24), Cell(e[4])
}

func (b Board) canRestOn(position int) bool {
	rest, _ := b.settle(position)
	return rest == position
}

func (b Board) goal() int { return len(b.cells) - 1 }

// Len returns the number of cells, the start and the goal included.
func (b Board) Len() int { return len(b.cells) }

// At returns cell i, counted from 0. It panics if i is out of range.
func (b Board) At(i int) Cell { return Cell(b.cells[i]) }

// Equal reports whether the boards have the same cells, as == does.
func (b Board) Equal(other Board) bool { return b.cells == other.cells }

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

// String returns the cells, in the form that [Parse] reads.
func (b Board) String() string { return b.cells }

// MarshalText returns the text of [Board.String], which is empty for the zero Board.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.cells), nil }

// UnmarshalText reads text as [Parse] does, but empty text gives the zero Board.
// On an error b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	board, err := Parse(string(text))
	if err != nil && len(text) > 0 {
		return err
	}
	*b = board
	return nil
}
