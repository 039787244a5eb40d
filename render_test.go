package dicerace_test

import (
	"math"
	"slices"
	"testing"

	"github.com/dicerace/dicerace"
)

func TestRender(t *testing.T) {
	for _, c := range []struct {
		why  string
		a, b int
		want string
	}{
		{"both on the start", 0, 0, ">-X$"},
		{"apart", 2, 0, "B-A$"},
		{"together", 1, 1, ">*X$"},
		{"A at the goal", 3, 1, ">BX$A"},
		{"B at the goal", 0, 3, "A-X$B"},
		{"both clamped to the goal", 4, math.MaxInt, ">-X$*"},
		{"both clamped to the start", math.MinInt, -1, ">-X$"},
	} {
		equal(t, c.why, dicerace.MustParse(">-X$").Render(dicerace.Positions{A: c.a, B: c.b}), c.want)
	}
}

func TestLinesDrawBoardsOfUpTo200Cells(t *testing.T) {
	trace := match{boardOf("-", 198), []int{1}, []int{2}}.play(dicerace.WithTrace()).Trace
	equal(t, "201 cells", slices.Collect(trace.Lines(dicerace.MustParse(boardOf("-", 199)))),
		[]string{trace[0].String(), trace[1].String()})

	board := dicerace.MustParse(boardOf("-", 198))
	var first string
	for first = range trace.Lines(board) {
		break
	}
	equal(t, "200 cells", first, board.Render(trace[0].Positions)+"  "+trace[0].String())
}
