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

func TestNarration(t *testing.T) {
	m := match{">X<#<-<$", []int{1, 3, 6, 1, 2}, []int{2, 1, 2, 5, 1}}
	var got []string
	for _, step := range m.play(dicerace.WithTrace()).Trace {
		got = append(got, step.String())
	}
	equal(t, "words", got, []string{
		"A rolls 1 and moves from 0 to 1, a waiting cell.",
		"B rolls 2 and moves from 0 to 2, then slides back to 1, a waiting cell. A misses a turn. B misses a turn.",
		"A rolls 3 and moves from 1 to 4, which leads through a portal back to the start.",
		"B rolls 1 and moves from 1 to 2, then slides back to 1, a waiting cell.",
		"A rolls 6 and moves from 0 to 6, then slides back to 5. B misses a turn.",
		"A rolls 1 and moves from 5 to 6, then slides back to 5.",
		"B rolls 2 and moves from 1 to 3, which leads through a portal back to the start.",
		"A rolls 2 and moves from 5 to 7, the goal. A wins!",
	})
}

func TestTheOpponentMissesATurnFirst(t *testing.T) {
	step := dicerace.Step{Player: dicerace.PlayerA, Roll: 1, Landed: 1, To: 1, Effect: dicerace.Wait, MissedA: true, MissedB: true}
	equal(t, "words", step.String(), "A rolls 1 and moves from 0 to 1, a waiting cell. B misses a turn. A misses a turn.")
}

func TestZeroStepInWords(t *testing.T) {
	equal(t, "words", dicerace.Step{}.String(), "0 rolls 0 and moves from 0 to 0.")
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
