package dicerace

import "fmt"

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

// String returns the cell's character.
func (c Cell) String() string {
	if !isCell(rune(c)) {
		return fmt.Sprintf("Cell(%d)", byte(c))
	}
	return string(rune(c))
}
