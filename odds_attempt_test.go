package dicerace_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/dicerace/dicerace"
)

func hasMeanRolls(t *testing.T, board string, want float64) {
	t.Helper()
	if got := dicerace.MustParse(board).MeanSoloRolls(); !cmp.Equal(got, want, cmpopts.EquateApprox(1e-10, 0)) {
		t.Errorf("%.40s (%d cells): got %v, want %v", board, len(board), got, want)
	}
}

func TestRecordedMeanSoloRolls(t *testing.T) {
	for _, c := range readCases[oddsCase](t, "odds.jsonl") {
		want := math.Inf(1)
		if c.MeanRolls != nil {
			want = *c.MeanRolls
		}
		hasMeanRolls(t, c.Board, want)
	}
}

func TestMeanSoloRollsOnAPlainBoard(t *testing.T) {
	for _, distance := range []int{100, 999, 999_999} {
		hasMeanRolls(t, boardOf("-", distance-1), 2*float64(distance)/7+10.0/21)
	}
}

// Passing n gates takes n sixes in a row, which is 6 + 36 + ... + 6^n rolls on
// average. One more roll then reaches the goal.
func TestMeanSoloRollsToTheEdgeOfFloat64(t *testing.T) {
	for _, gates := range []int{1, 20, 396, 397, 166_666} {
		hasMeanRolls(t, boardOf(gate, gates), 1.2*(math.Pow(6, float64(gates))-1)+1)
	}
	equal(t, "the zero Board", dicerace.Board{}.MeanSoloRolls(), math.Inf(1))
}
