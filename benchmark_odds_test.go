package dicerace_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
)

// A namedGame is one line of a benchmark.
type namedGame struct {
	name string
	game dicerace.Game
}

// The games called slowest are those that a hill-climbing search of boards ended on.
func BenchmarkOdds(b *testing.B) {
	slowestLimited := ">" + strings.Repeat("####--", 5) + "#X" + strings.Repeat("X", 30) + strings.Repeat("-", 30) +
		strings.Repeat(strings.Repeat("-X", 200)+"#", 17) + "####--$"
	timeForecasts(b, dicerace.Game.Odds, []namedGame{
		{"usual-unlimited", gameAfter(classic, dicerace.Unlimited, 3, 4, 6)},
		{"usual-6-rolls", gameAfter(classic, 6)},
		{"usual-1000-rolls", gameAfter(classic, 1000)},
		{"20-gates", gameAfter(boardOf(gate, 20), dicerace.Unlimited, 6)},
		{"10000-cells-6-rolls", gameAfter(boardOfLength(10_000), 6)},
		{"10000-cells-unlimited", gameAfter(boardOfLength(10_000), dicerace.Unlimited)},
		{"3000-cells-1000-rolls", gameAfter(boardOfLength(3000), 1000)},
		{"3000-cells-1000-rolls-mid-game", gameAfter(boardOfLength(3000), 1000, 1)},
		{"1428-gates", gameAfter(boardOf("#####--", 1428), dicerace.Unlimited)},
		{"slowest-unlimited", loaded("v1 unlimited A 5428/2000 1391/2000 >" + strings.Repeat("X", 9916) + strings.Repeat("#X", 12) + "$")},
		{"slowest-limited", loaded("v1 3000 A 5243/2000 5242/2000 " + slowestLimited)},
	})
}

func BenchmarkLength(b *testing.B) {
	slowestLimited := ">" + strings.Repeat("-", 15) + strings.Repeat("####--", 3) + strings.Repeat("XX<", 153) + "####--$"
	slowestUnlimited := ">" + strings.Repeat("X", 155) + "#" + strings.Repeat("-<<<<<", 57) + "$"
	timeForecasts(b, dicerace.Game.Length, []namedGame{
		{"usual-unlimited", gameAfter(classic, dicerace.Unlimited)},
		{"usual-6-rolls", gameAfter(classic, 6)},
		{"slowest-unlimited", loaded("v1 unlimited A 114/99 86/99 " + slowestUnlimited)},
		{"slowest-limited", loaded("v1 3000 A 433/2000 431/2000 " + slowestLimited)},
	})
	b.Run("too-long", func(b *testing.B) {
		game := gameAfter(boardOf(strings.Repeat("X", 400)+strings.Repeat(gate, 16), 1), dicerace.Unlimited, 6)
		for b.Loop() {
			_, err := game.Length(b.Context())
			refused(b, err, dicerace.ErrTooLarge, "rounds")
		}
	})
}

// timeForecasts also reports, for the slowest games, how late a cancel could be noticed.
func timeForecasts[T any](b *testing.B, compute func(dicerace.Game, context.Context) (T, error), games []namedGame) {
	for _, c := range games {
		b.Run(c.name, func(b *testing.B) {
			ctx := b.Context()
			watch := &stopwatch{Context: ctx, lastCall: time.Now()}
			if strings.HasPrefix(c.name, "slowest") {
				ctx = watch
			}
			for b.Loop() {
				must(compute(c.game, ctx))
			}
			if watch.longestGap > 0 {
				b.ReportMetric(watch.longestGap.Seconds()*1000, "worst-ms-late")
			}
		})
	}
}

// A stopwatch is a context that records the longest time between two calls of Err.
type stopwatch struct {
	context.Context
	lastCall   time.Time
	longestGap time.Duration
}

func (s *stopwatch) Err() error {
	s.longestGap = max(s.longestGap, time.Since(s.lastCall))
	s.lastCall = time.Now()
	return s.Context.Err()
}

// BenchmarkAgainstPlayouts compares computing with playing a million random games.
func BenchmarkAgainstPlayouts(b *testing.B) {
	newGame, midGame := gameAfter(classic, dicerace.Unlimited), gameAfter(classic, dicerace.Unlimited, 3, 4, 6)
	b.Run("Odds-mid-game", func(b *testing.B) { comparePlayouts(b, midGame, oddsOf) })
	b.Run("Length-new-game", func(b *testing.B) { comparePlayouts(b, newGame, lengthOf) })
	b.Run("Length-mid-game", func(b *testing.B) { comparePlayouts(b, midGame, lengthOf) })
}

func comparePlayouts[T any](b *testing.B, start dicerace.Game, compute func(dicerace.Game) T) {
	const batches, batchSize = 1000, 1000 // short batches, so that both sides meet the same machine
	dice := newDice()
	var sampling, computing time.Duration
	for b.Loop() {
		for range batches {
			began := time.Now()
			for range batchSize {
				playOut(start, dice)
			}
			middle := time.Now()
			compute(start)
			sampling += middle.Sub(began)
			computing += time.Since(middle)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sampling)/float64(computing)*batches, "times-as-fast")
}

func playOut(game dicerace.Game, dice *rand.Rand) {
	for !game.Over() {
		if _, err := game.Play(game.Turn(), 1+dice.IntN(6)); err != nil {
			panic(err)
		}
	}
}
