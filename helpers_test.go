package dicerace_test

import (
	"bytes"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

const (
	classic = ">---#<---X---<X<--#-$"

	// A gate lets one roll in six through, and sends the others to the start.
	gate = "#####-"
)

// Helpers take a rapid.TB because both *testing.T and *rapid.T are one.

func equal[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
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

// atMost wants a number that does not exceed a limit.
func atMost[T int | uint64 | float64](t rapid.TB, what string, got, limit T) {
	t.Helper()
	if got > limit {
		t.Fatalf("%s: got %v, want at most %v", what, got, limit)
	}
}

// bytesAllocated returns how much memory a call of f allocates.
func bytesAllocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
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

func untraced(result dicerace.Result) dicerace.Result {
	result.Trace = nil
	return result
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

func oddsOf(game dicerace.Game) dicerace.Odds { return must(game.Odds(context.Background())) }

// A countdown is a context that cancels itself once Err has been called so many
// times. It stops work at an exact point without a clock.
type countdown struct {
	context.Context
	cancel    context.CancelFunc
	callsLeft int // negative once cancelled
}

func cancelAfter(t *testing.T, calls int) *countdown {
	ctx, cancel := context.WithCancel(t.Context())
	return &countdown{Context: ctx, cancel: cancel, callsLeft: calls}
}

func (c *countdown) Err() error {
	c.callsLeft--
	if c.callsLeft < 0 {
		c.cancel()
	}
	return c.Context.Err()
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

func lengthOf(game dicerace.Game) dicerace.Length { return must(game.Length(context.Background())) }

// stopsWhenCancelled cancels compute at the given call of Err, and wants it to
// return nothing but the context's error soon after.
func stopsWhenCancelled[T any](t *testing.T, compute func(context.Context) (T, error), calls int) {
	t.Helper()
	ctx := cancelAfter(t, calls)
	got, err := compute(ctx)
	refused(t, err, context.Canceled, "")
	equal(t, "result", got, *new(T))
	atMost(t, "calls of Err after the cancel", -ctx.callsLeft, 19)
}

// recordedGame returns the game of a recorded case, in which null stands for Unlimited.
func recordedGame(board string, rollsEach *int, played []int) dicerace.Game {
	if rollsEach == nil {
		return gameAfter(board, dicerace.Unlimited, played...)
	}
	return gameAfter(board, *rollsEach, played...)
}
