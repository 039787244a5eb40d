package dicerace_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

// A match is all that Simulate is given.
type match struct {
	Board string
	A, B  []int
}

func (m match) play(opts ...dicerace.Option) dicerace.Result {
	return must(dicerace.Simulate(dicerace.MustParse(m.Board), m.A, m.B, opts...))
}

func (m match) reference() dicerace.Result { return reference(m.Board, m.A, m.B) }

// boards draws from several mixes of cells: an even mix seldom gives double
// waits, or the walls that make draws.
func boards(maxInner int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		mix := rapid.SampledFrom([]string{"-<X#", "XXX<-", "<<##X-", "X-----<#"}).Draw(t, "mix")
		length := rapid.IntRange(0, maxInner).Draw(t, "length")
		return boardOf(rapid.StringOfN(rapid.RuneFrom([]rune(mix)), length, length, -1).Draw(t, "cells"), 1)
	})
}

func rollLists(count int) *rapid.Generator[[]int] {
	return rapid.SliceOfN(rapid.IntRange(1, 6), count, count)
}

func drawMatch(t *rapid.T) match {
	rolls := rollLists(rapid.IntRange(1, 16).Draw(t, "rolls each"))
	return match{boards(40).Draw(t, "board"), rolls.Draw(t, "A"), rolls.Draw(t, "B")}
}

func TestGeneratorReachesEveryKindOfGame(t *testing.T) {
	const samples = 2000
	kinds := map[string]func(match, dicerace.Result) bool{
		"A at the goal": func(_ match, r dicerace.Result) bool { return r.ReachedGoal && r.Winner == dicerace.PlayerA },
		"B at the goal": func(_ match, r dicerace.Result) bool { return r.ReachedGoal && r.Winner == dicerace.PlayerB },
		"A ahead":       func(_ match, r dicerace.Result) bool { return !r.ReachedGoal && r.Winner == dicerace.PlayerA },
		"B ahead":       func(_ match, r dicerace.Result) bool { return !r.ReachedGoal && r.Winner == dicerace.PlayerB },
		"draw":          func(_ match, r dicerace.Result) bool { return r.Winner == dicerace.Nobody },
		"unused rolls":  func(m match, r dicerace.Result) bool { return r.Moves < 2*len(m.A) },
		"double wait": func(_ match, r dicerace.Result) bool {
			return slices.ContainsFunc(r.Trace, func(s dicerace.Step) bool { return s.MissedA && s.MissedB })
		},
		"leftover rolls played out": func(_ match, r dicerace.Result) bool {
			return !r.ReachedGoal && r.Trace[r.Moves-1].Player == r.Trace[r.Moves-2].Player
		},
	}
	counts := map[string]int{}
	for seed := range samples {
		m := rapid.Custom(drawMatch).Example(seed)
		result := m.reference()
		for kind, is := range kinds {
			if is(m, result) {
				counts[kind]++
			}
		}
	}
	t.Log(counts)
	for kind := range kinds {
		if counts[kind] < samples/25 {
			t.Errorf("%s: only %d of %d games", kind, counts[kind], samples)
		}
	}
}

// boardOf returns a board's text with count copies of middle between its ends.
func boardOf(middle string, count int) string { return ">" + strings.Repeat(middle, count) + "$" }

func newDice() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomRolls(dice *rand.Rand, count int) []int {
	rolls := make([]int, count)
	for i := range rolls {
		rolls[i] = 1 + dice.IntN(6)
	}
	return rolls
}

func randomBoard(dice *rand.Rand, length int) string {
	cells := []byte(boardOf("-", length-2))
	for i := 1; i < length-1; i++ {
		cells[i] = "------<<X#"[dice.IntN(10)]
	}
	return string(cells)
}

// everyList returns all the lists of the given length that the items make.
func everyList[T any](items []T, length int) [][]T {
	if length == 0 {
		return [][]T{nil}
	}
	var lists [][]T
	for _, list := range everyList(items, length-1) {
		for _, item := range items {
			lists = append(lists, append(slices.Clip(list), item))
		}
	}
	return lists
}

func everyRollList(length int) [][]int { return everyList([]int{1, 2, 3, 4, 5, 6}, length) }

// drawGame draws a game at any stage, limited or not.
func drawGame(t *rapid.T) dicerace.Game {
	board, rollsEach := boards(30).Draw(t, "board"), rapid.IntRange(1, 12).Draw(t, "rolls each")
	if referenceFinishable(board) && rapid.Bool().Draw(t, "unlimited") {
		rollsEach = dicerace.Unlimited
	}
	game := gameAfter(board, rollsEach)
	for _, roll := range rapid.SliceOf(rapid.IntRange(1, 6)).Draw(t, "played") {
		if !game.Over() {
			must(game.Play(game.Turn(), roll))
		}
	}
	return game
}

// fullWidthShift is the distance from an ASCII character to its full-width form.
const fullWidthShift = '！' - '!'

func joinRolls(rolls []int, separator string) string {
	digits := make([]string, len(rolls))
	for i, roll := range rolls {
		digits[i] = strconv.Itoa(roll)
	}
	return strings.Join(digits, separator)
}

// A hugeRefusal parses a large text that has a fault.
type hugeRefusal struct {
	name  string
	code  dicerace.ErrorCode
	parse func() error
}

// hugeRefusals returns texts of about size bytes, which must be over two million.
func hugeRefusals(size int) []hugeRefusal {
	board := func(text string) func() error {
		return func() error { _, err := dicerace.Parse(text); return err }
	}
	rolls := func(text string) func() error {
		return func() error { _, err := dicerace.ParseRolls(text); return err }
	}
	filler := func(piece string) string { return strings.Repeat(piece, size/len(piece)) }
	return []hugeRefusal{
		{"bad-roll-then-invalid-bytes", dicerace.CodeBadRoll, rolls("7" + filler("\xff"))},
		{"endless-number", dicerace.CodeBadRoll, rolls(filler("1"))},
		{"too-many-rolls", dicerace.CodeTooLarge, rolls(filler("1,"))},
		{"fence-with-invalid-first-line", dicerace.CodeCharacter, board("```" + filler("\xff") + "\n>$```")},
		{"fence-with-long-first-line", dicerace.CodeCharacter, board("```" + filler("A") + "!\n>$```")},
		{"too-many-cells", dicerace.CodeTooLarge, board(">" + filler("-") + "$")},
	}
}

// boardOfLength returns a board of so many cells, with waits and slides but no portal.
func boardOfLength(length int) string {
	return boardOf(strings.Repeat("--X-<--", length)[:length-2], 1)
}

// everyResult yields the result of each pair of lists of rolls, and its chance.
func everyResult(text string, rollsEach int) iter.Seq2[dicerace.Result, float64] {
	board, lists := dicerace.MustParse(text), everyRollList(rollsEach)
	chance := 1 / float64(len(lists)*len(lists))
	return func(yield func(dicerace.Result, float64) bool) {
		for _, a := range lists {
			for _, b := range lists {
				if !yield(must(dicerace.Simulate(board, a, b)), chance) {
					return
				}
			}
		}
	}
}
