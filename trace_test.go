package dicerace_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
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

func TestNarration(t *testing.T) {
	m := match{">X<#<-<$", []int{1, 3, 6, 1, 2}, []int{2, 1, 2, 5, 1}}
	var got []string
	for _, step := range m.play(dicerace.WithTrace()).Trace {
		got = append(got, step.String())
	}
	equal(t, "words", got, []string{
		"A rolls 1 and moves from 0 to 1, a waiting cell.",
		"B rolls 2 and moves from 0 to 2, then slides back to 1, a waiting cell. A misses a turn. B misses a turn.",
		"A rolls 3 and moves from 1 to 4, and a portal sends them back to the start.",
		"B rolls 1 and moves from 1 to 2, then slides back to 1, a waiting cell.",
		"A rolls 6 and moves from 0 to 6, then slides back to 5. B misses a turn.",
		"A rolls 1 and moves from 5 to 6, then slides back to 5.",
		"B rolls 2 and moves from 1 to 3, and a portal sends them back to the start.",
		"A rolls 2 and moves from 5 to 7, the goal. A wins!",
	})
}

func TestASlideAndAStepIntoAPortalAreToldAlike(t *testing.T) {
	trace := match{">#<<<<$", []int{5}, []int{1}}.play(dicerace.WithTrace()).Trace
	equal(t, "lines", slices.Collect(trace.Lines(dicerace.MustParse(">#<<<<$"))), []string{
		">#<<<<$  A rolls 5 and moves from 0 to 5, and a portal sends them back to the start.",
		">#<<<<$  B rolls 1 and moves from 0 to 1, and a portal sends them back to the start.",
	})
}

func TestTheOpponentMissesATurnFirst(t *testing.T) {
	step := dicerace.Step{Player: dicerace.PlayerA, Roll: 1, Landed: 1, To: 1, Effect: dicerace.Wait, MissedA: true, MissedB: true}
	equal(t, "words", step.String(), "A rolls 1 and moves from 0 to 1, a waiting cell. B misses a turn. A misses a turn.")
}

func TestZeroStepInWords(t *testing.T) {
	equal(t, "words", dicerace.Step{}.String(), "0 rolls 0 and moves from 0 to 0.")
}

func TestNamesOf(t *testing.T) {
	for names, want := range map[dicerace.Names][]string{
		{}:                   {"0", "A", "B", "Player(3)"},
		{A: "Red"}:           {"0", "Red", "B", "Player(3)"},
		{A: "%d", B: "<b>B"}: {"0", "%d", "<b>B", "Player(3)"},
	} {
		for p, name := range want {
			equal(t, fmt.Sprintf("%+v.Of(%d)", names, p), names.Of(dicerace.Player(p)), name)
		}
	}
	equal(t, "JSON", string(must(json.Marshal(dicerace.Names{A: "Red", B: "Blue"}))), `{"a":"Red","b":"Blue"}`)
}

func TestNamesChangeOnlyTheLetters(t *testing.T) {
	name := rapid.OneOf(rapid.StringN(1, 8, -1), rapid.SampledFrom([]string{"A", "B", "%s", "100%"}))
	rapid.Check(t, func(t *rapid.T) {
		names := dicerace.Names{A: name.Draw(t, "A"), B: name.Draw(t, "B")}
		rename := strings.NewReplacer("A", names.A, "B", names.B)
		result := drawMatch(t).play(dicerace.WithTrace())
		for _, step := range result.Trace {
			equal(t, "step without names", dicerace.Names{}.Step(step), step.String())
			equal(t, "step", names.Step(step), rename.Replace(step.String()))
		}
		equal(t, "result", names.Result(result), rename.Replace(dicerace.Names{}.Result(result)))
	})
}

func TestEveryEndingInWords(t *testing.T) {
	for want, rolls := range map[string][]int{
		"Red wins by reaching the goal.":  {4},
		"Blue wins by reaching the goal.": {1, 4},
		"The rolls have run out, and Red wins by being further along, on cell 3 against 1.":  {3, 1},
		"The rolls have run out, and Blue wins by being further along, on cell 2 against 1.": {1, 2},
		"The rolls have run out with Red and Blue both on cell 2, so it is a draw.":          {2, 2},
	} {
		result, _ := gameAfter(">---$", 1, rolls...).Result()
		equal(t, fmt.Sprint("after ", rolls), dicerace.Names{A: "Red", B: "Blue"}.Result(result), want)
	}
}
