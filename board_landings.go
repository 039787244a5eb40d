package dicerace

import "encoding/binary"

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

func newLanding(rest int, effect Cell) uint32 { return uint32(rest)<<effectBits | uint32(effect) }

// landingTableSize returns the bytes in the table for so many cells. The furthest
// landing is a six from the cell before the goal.
func landingTableSize(cells int) int { return (cells - 1 + dieFaces) * landingSize }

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

// settle returns where a player comes to rest after the die has led them to
// landed, and the cell that took effect last.
func (t landingTable) settle(landed int) (rest int, effect Cell) {
	// This compiles to one load. Package binary would need a []byte, and making
	// one costs a long game a quarter of its speed.
	bytes := t[landed*landingSize : landed*landingSize+landingSize]
	entry := uint32(bytes[0]) | uint32(bytes[1])<<8 | uint32(bytes[2])<<16 | uint32(bytes[3])<<24
	return int(entry >> effectBits), Cell(entry)
}
