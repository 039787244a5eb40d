package dicerace_test

import (
	"bytes"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

const (
	classic = ">---#<---X---<X<--#-$"

	// A gate lets one roll in six through, and sends the others to the start.
	gate = "#####-"
)

// Helpers take a rapid.TB because both *testing.T and *rapid.T are one.

// equal compares boards and games with ==, and not with the Equal methods under test.
func equal[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(dicerace.Board{}, dicerace.Game{})); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// atMost wants a number that does not exceed a limit.
func atMost[T int | uint64 | float64](t rapid.TB, what string, got, limit T) {
	t.Helper()
	if got > limit {
		t.Fatalf("%s: got %v, want at most %v", what, got, limit)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// refused wants an error that matches kind, unless kind is nil, and has the words.
func refused(t rapid.TB, err, kind error, words string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v; want one of kind %v that says %q", err, kind, words)
	}
	if strings.Count(err.Error(), "dicerace: ") > 1 {
		t.Fatalf("error %q names the package twice", err)
	}
}

// panicOf returns the error that f panics with, or nil.
func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func parseErrorIn(t *testing.T, err error) *dicerace.ParseError {
	t.Helper()
	var fault *dicerace.ParseError
	if !errors.As(err, &fault) {
		t.Fatalf("got error %v; want a *ParseError", err)
	}
	return fault
}

// bytesAllocated returns how much memory a call of f allocates.
func bytesAllocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func readCases[T any](t testing.TB, name string) []T {
	t.Helper()
	var cases []T
	for line := range bytes.Lines(must(os.ReadFile(filepath.Join("testdata", name)))) {
		var c T
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s holds no cases", name)
	}
	return cases
}

// recordedGame returns the game of a recorded case, in which null stands for Unlimited.
func recordedGame(board string, rollsEach *int, played []int) dicerace.Game {
	if rollsEach == nil {
		return gameAfter(board, dicerace.Unlimited, played...)
	}
	return gameAfter(board, *rollsEach, played...)
}

func survivesJSON[T any](t rapid.TB, value T) {
	t.Helper()
	var got T
	equal(t, "Unmarshal", json.Unmarshal(must(json.Marshal(value)), &got), nil)
	equal(t, "after JSON", got, value)
}

// textual is a pointer to a T that can be written as text and read back.
type textual[T any] interface {
	*T
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// hasText checks both directions, reading into a receiver that holds other.
func hasText[T any, P textual[T]](t rapid.TB, value, other T, text string) {
	t.Helper()
	equal(t, "MarshalText", string(must(P(&value).MarshalText())), text)
	equal(t, "UnmarshalText of "+text, P(&other).UnmarshalText([]byte(text)), nil)
	equal(t, "value", other, value)
	survivesJSON(t, value)
}

// refusesText wants an error with the words, and a receiver that still holds value.
func refusesText[T any, P textual[T]](t rapid.TB, value T, text, words string) {
	t.Helper()
	receiver := value
	refused(t, P(&receiver).UnmarshalText([]byte(text)), nil, words)
	equal(t, "receiver", receiver, value)
}

// A refusal is a text with | where the fault is, and what the message must end with.
type refusal struct{ why, text, ending string }

func checkRefusals[T any](t *testing.T, parse func(string) (T, error), code dicerace.ErrorCode, cases []refusal) {
	for _, c := range cases {
		t.Run(c.why, func(t *testing.T) {
			_, err := parse(strings.Replace(c.text, "|", "", 1))
			fault := parseErrorIn(t, err)
			equal(t, "offset", fault.Offset, strings.Index(c.text, "|"))
			equal(t, "Code", fault.Code, code)
			equal(t, "Error", err.Error(), "dicerace: "+fault.Msg)
			if !strings.HasSuffix(fault.Msg, c.ending) {
				t.Errorf("got the message %q, want it to end with %q", fault.Msg, c.ending)
			}
		})
	}
}

// A countdown is a context that cancels itself once Err has been called so many
// times. It stops work at an exact point without a clock.
type countdown struct {
	context.Context
	cancel    context.CancelFunc
	callsLeft int    // negative once cancelled
	stack     string // of the call that cancelled it
}

func cancelAfter(t *testing.T, calls int) *countdown {
	ctx, cancel := context.WithCancel(t.Context())
	return &countdown{Context: ctx, cancel: cancel, callsLeft: calls}
}

func (c *countdown) Err() error {
	c.callsLeft--
	if c.callsLeft == -1 {
		c.stack = string(debug.Stack())
		c.cancel()
	}
	return c.Context.Err()
}

// stopsWhenCancelled cancels compute at points spread over all its work, the first
// and the last included. It wants nothing but the context's error, and that soon.
// The work must look at the context at least so many times.
func stopsWhenCancelled[T any](t *testing.T, compute func(context.Context) (T, error), leastLooks int) {
	t.Helper()
	uncancelled := cancelAfter(t, math.MaxInt)
	must(compute(uncancelled))
	looks := math.MaxInt - uncancelled.callsLeft
	if looks < leastLooks {
		t.Fatalf("the work looked at its context %d times, want at least %d", looks, leastLooks)
	}
	const points = 20
	for point := range points + 1 {
		ctx := cancelAfter(t, (looks-1)*point/points)
		got, err := compute(ctx)
		refused(t, err, context.Canceled, "")
		equal(t, "result", got, *new(T))
		atMost(t, "calls of Err after the cancel", -ctx.callsLeft, 19)
	}
}

// gameAfter starts a game and plays the rolls in turn order.
func gameAfter(board string, rollsEach int, rolls ...int) dicerace.Game {
	game := must(dicerace.NewGame(dicerace.MustParse(board), rollsEach))
	for _, roll := range rolls {
		must(game.Play(game.Turn(), roll))
	}
	return game
}

func saved(game dicerace.Game) string { return string(must(game.MarshalText())) }

func loaded(line string) dicerace.Game {
	var game dicerace.Game
	err := game.UnmarshalText([]byte(line))
	return must(game, err)
}

func afterEachRoll(game dicerace.Game) (games [6]dicerace.Game) {
	for i := range games {
		games[i] = game
		must(games[i].Play(game.Turn(), i+1))
	}
	return games
}

// playBestRoll plays the roll that gains most, and checks the game that results.
func playBestRoll(t rapid.TB, game dicerace.Game) dicerace.Game {
	best, furthest, p := game, -1, game.Turn()
	for _, next := range afterEachRoll(game) {
		if at := next.Positions(); at.A+at.B > furthest { // only p has moved
			best, furthest = next, at.A+at.B
		}
	}
	if game.RollsEach() != dicerace.Unlimited {
		equal(t, "rolls left", best.RollsLeft(p), game.RollsLeft(p)-1)
	}
	equal(t, "loaded again", loaded(saved(best)), best)
	return best
}

func untraced(result dicerace.Result) dicerace.Result {
	result.Trace = nil
	return result
}

func oddsOf(game dicerace.Game) dicerace.Odds { return must(game.Odds(context.Background())) }

func lengthOf(game dicerace.Game) dicerace.Length { return must(game.Length(context.Background())) }

// A match is all that Simulate is given.
type match struct {
	Board string
	A, B  []int
}

func (m match) play(opts ...dicerace.Option) dicerace.Result {
	return must(dicerace.Simulate(dicerace.MustParse(m.Board), m.A, m.B, opts...))
}

func (m match) reference() dicerace.Result { return reference(m.Board, m.A, m.B) }

// boardOf returns a board's text with count copies of middle between its ends.
func boardOf(middle string, count int) string { return ">" + strings.Repeat(middle, count) + "$" }

// boardOfLength returns a board of so many cells, with waits and slides but no portal.
func boardOfLength(length int) string {
	return boardOf(strings.Repeat("--X-<--", length)[:length-2], 1)
}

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

// drawUnequalGame draws a running game in which one player has a few rolls left
// and the other up to a thousand. Either is often close to the goal, behind a wall
// that the other cannot pass, so that the game is nearly always short.
func drawUnequalGame(t *rapid.T) dicerace.Game {
	wall := rapid.SampledFrom([]string{"", "######", gate + gate}).Draw(t, "wall")
	board := ">" + wall + boards(20).Draw(t, "board")[1:]
	var restingCells []int
	for cell, kind := range board {
		if strings.ContainsRune(">-X", kind) {
			restingCells = append(restingCells, cell)
		}
	}
	const rollsEach = 2000
	state := func(mostLeft int) string {
		cell := rapid.SampledFrom(restingCells).Draw(t, "cell")
		left := rapid.IntRange(mostLeft/10, mostLeft).Draw(t, "rolls left")
		return fmt.Sprintf("%d/%d", cell, rollsEach-left)
	}
	states := rapid.Permutation([]string{state(16), state(1000)}).Draw(t, "states")
	return loaded(fmt.Sprintf("v1 %d A %s %s %s", rollsEach, states[0], states[1], board))
}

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
