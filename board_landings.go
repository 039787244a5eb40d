package dicerace

import (
	"encoding/binary"
	"strings"
)

// A landingTable says how a move ends, for each cell that the die can lead to.
// It is the one home of the rules for slides, portals and passing the goal.
// Looking a move up makes a long game several times as fast as walking the
// cells does; see BenchmarkAgainstHandWritten.
//
// The table is a string because a slice would make Board incomparable. It has
// an entry for each cell, and five more for the rolls that pass the goal. An
// entry takes eight bytes, so that an index needs no multiplication:
//
//	bytes 0 to 3   the position where the player comes to rest, little-endian
//	byte  4        the Cell that took effect last
//	bytes 5 to 7   unused
type landingTable string

const (
	landingSize  = 8 // the bytes in an entry
	effectOffset = 4 // where an entry holds its Cell
)

// newLandingTable returns the table for the cells of a valid board.
func newLandingTable(cells string) landingTable {
	goal := len(cells) - 1
	entries := goal + dieFaces // the furthest landing is a six from just before the goal

	var table strings.Builder
	table.Grow(entries * landingSize)
	var entry [landingSize]byte
	for landed := range entries {
		position := min(landed, goal)
		cell := Cell(cells[position])
		if cell == Portal {
			position = 0
		}
		// A slide ends as a move to the cell before does, so it repeats that entry.
		if cell != Back {
			binary.LittleEndian.PutUint32(entry[:], uint32(position))
			entry[effectOffset] = byte(cell)
		}
		table.Write(entry[:])
	}
	return landingTable(table.String())
}

// settle returns where a player comes to rest after the die has led them to
// landed, and the cell that took effect last.
func (t landingTable) settle(landed int) (rest int, effect Cell) {
	entry := t[landed*landingSize : landed*landingSize+landingSize]
	// This compiles to one load. Package binary would need a []byte, and making
	// one costs a long game a quarter of its speed.
	position := uint32(entry[0]) | uint32(entry[1])<<8 | uint32(entry[2])<<16 | uint32(entry[3])<<24
	return int(position), Cell(entry[effectOffset])
}
