package dicerace

import "testing"

// A table that is too long would play the same, and only waste memory.
func TestLandingTableHasJustTheEntriesThatRollsReach(t *testing.T) {
	board := MustParse(">-<$")
	const want = 9 * landingSize // a six from cell 2 lands on cell 8
	if got, planned := len(board.landings), landingTableSize(board.Len()); got != want || planned != want {
		t.Errorf("the table has %d bytes, and %d were planned; want %d", got, planned, want)
	}
}
