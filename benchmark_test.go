package dicerace_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
)

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		must(dicerace.Parse(classic))
	}
}

func BenchmarkParseRolls(b *testing.B) {
	for b.Loop() {
		must(dicerace.ParseRolls("3,6,6,5,2,1"))
	}
}

func BenchmarkTrace(b *testing.B) {
	board, rolls := dicerace.MustParse(classic), randomRolls(newDice(), 12*8192)
	for i := 0; b.Loop(); i = (i + 12) % len(rolls) {
		must(dicerace.Simulate(board, rolls[i:i+6], rolls[i+6:i+12], dicerace.WithTrace()))
	}
}

func BenchmarkPlay(b *testing.B) {
	start, rolls := gameAfter(classic, dicerace.Unlimited), randomRolls(newDice(), 1<<18)
	game := start
	for i := 0; b.Loop(); i = (i + 1) % len(rolls) {
		if _, err := game.Play(game.Turn(), rolls[i]); err != nil {
			b.Fatal(err)
		}
		if game.Over() {
			game = start
		}
	}
}

func BenchmarkSave(b *testing.B) {
	game := gameAfter(classic, 6, 3, 4, 6)
	for b.Loop() {
		must(game.MarshalText())
	}
}

func BenchmarkLoad(b *testing.B) {
	line := saved(gameAfter(classic, 6, 3, 4, 6))
	for b.Loop() {
		loaded(line)
	}
}

// BenchmarkTenfold gives each job a size of 100,000 and then of 1,000,000.
func BenchmarkTenfold(b *testing.B) {
	parsing := func(text string) func() { return func() { must(dicerace.Parse(text)) } }
	playing := func(text string, rollsEach int, option dicerace.Option) func() {
		dice := newDice()
		board, rollsA, rollsB := dicerace.MustParse(text), randomRolls(dice, rollsEach), randomRolls(dice, rollsEach)
		return func() { must(dicerace.Simulate(board, rollsA, rollsB, option)) }
	}
	for _, job := range []struct {
		name    string
		prepare func(size int) func()
	}{
		{"Parse", func(size int) func() { return parsing(randomBoard(newDice(), size)) }},
		{"Parse-slides", func(size int) func() { return parsing(boardOf("<", size-2)) }},
		{"Parse-typed", func(size int) func() { return parsing("```\n" + boardOf("ｘ\u200b\r\n", size-2) + "```") }},
		{"ParseRolls", func(size int) func() {
			text := fmt.Sprint(randomRolls(newDice(), size))
			return func() { must(dicerace.ParseRolls(text)) }
		}},
		{"Simulate", func(size int) func() { return playing(randomBoard(newDice(), 1000), size, dicerace.Option{}) }},
		{"Simulate-slides", func(size int) func() { return playing(boardOf("<", size-2), size, dicerace.Option{}) }},
		{"trace", func(size int) func() { return playing(randomBoard(newDice(), 1000), size, dicerace.WithTrace()) }},
		{"load", func(size int) func() {
			line := saved(gameAfter(boardOf("-", size-2), dicerace.Unlimited))
			return func() { loaded(line) }
		}},
		{"MeanSoloRolls", func(size int) func() {
			board := dicerace.MustParse(boardOf("-", size-2))
			return func() { board.MeanSoloRolls() }
		}},
	} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(job.name, "/", size), func(b *testing.B) {
				run := job.prepare(size)
				for b.Loop() {
					run()
				}
			})
		}
	}
}

// BenchmarkAgainstHandWritten alternates between the two on the same games, so
// that both meet the same machine. The games hold too many random rolls for the
// branch predictor to learn.
func BenchmarkAgainstHandWritten(b *testing.B) {
	dice := newDice()
	b.Run("6-rolls", func(b *testing.B) { compareSpeed(b, classic, dice, 8192, 6) })
	b.Run("262144-rolls", func(b *testing.B) { compareSpeed(b, randomBoard(dice, 1000), dice, 1, 262144) })
	b.Run("20-rolls", func(b *testing.B) { compareSpeed(b, classic, dice, 8192, 20) })
}

func compareSpeed(b *testing.B, text string, dice *rand.Rand, count, rollsEach int) {
	board := dicerace.MustParse(text)
	games := make([][2][]int, count)
	for i := range games {
		games[i] = [2][]int{randomRolls(dice, rollsEach), randomRolls(dice, rollsEach)}
	}
	var ours, theirs time.Duration
	for b.Loop() {
		var ourWins, theirWins [3]int
		start := time.Now()
		for i := range games {
			result, _ := dicerace.Simulate(board, games[i][0], games[i][1])
			ourWins[result.Winner]++
		}
		middle := time.Now()
		for i := range games {
			winner, _ := handWritten(text, games[i][0], games[i][1])
			theirWins[winner]++
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
		if ourWins != theirWins {
			b.Fatalf("draws and wins: Simulate has %v, the hand-written loop %v", ourWins, theirWins)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours)/float64(b.N*count), "Simulate-ns/game")
	b.ReportMetric(float64(theirs)/float64(b.N*count), "hand-ns/game")
	b.ReportMetric(float64(theirs)/float64(ours), "times-as-fast")
}

// BenchmarkRefuse parses 100 MB that have a fault. Run it with -benchmem.
func BenchmarkRefuse(b *testing.B) {
	for _, c := range hugeRefusals(100_000_000) {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				refused(b, c.parse(), nil, "character")
			}
		})
	}
}

// BenchmarkParseAgainstBareLoop alternates between the two on the same clean boards.
func BenchmarkParseAgainstBareLoop(b *testing.B) {
	b.Run("classic", func(b *testing.B) { compareParsers(b, slices.Repeat([]string{classic}, 1000)) })
	for _, length := range []int{21, 1000, 1_000_000} {
		dice := newDice()
		boards := make([]string, 1_000_000/length)
		for i := range boards {
			boards[i] = randomBoard(dice, length)
		}
		b.Run(fmt.Sprint("random-", length), func(b *testing.B) { compareParsers(b, boards) })
	}
}

func compareParsers(b *testing.B, boards []string) {
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		for _, text := range boards {
			must(dicerace.Parse(text))
		}
		middle := time.Now()
		for _, text := range boards {
			must(bareParse(text))
		}
		ours += middle.Sub(start)
		theirs += time.Since(middle)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours)/float64(b.N*len(boards)), "Parse-ns/board")
	b.ReportMetric(float64(ours)/float64(theirs), "times-as-long")
}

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
	stretch := func(pairs int) string { return strings.Repeat("-X", pairs) }
	slowestChain := ">" + stretch(18) + "-#" + stretch(8) + "-#" + stretch(39) + "#X" + stretch(58) + "-#" + stretch(27) + "$"
	timeForecasts(b, dicerace.Game.Length, []namedGame{
		{"usual-unlimited", gameAfter(classic, dicerace.Unlimited)},
		{"usual-unlimited-mid-game", gameAfter(classic, dicerace.Unlimited, 3, 4, 6)},
		{"usual-6-rolls", gameAfter(classic, 6)},
		{"30-cells-1999-rounds", gameAfter("><XX##XXXX<-XXXXXX####-XX##XX$", dicerace.Unlimited)},
		{"long-30-cells", gameAfter(">#<XXX<<-#X-<-X#<#X#<-<X-X-<-$", dicerace.Unlimited)},
		{"slides-before-the-goal", gameAfter(boardOf(strings.Repeat(gate, 3)+"##"+strings.Repeat("-", 113)+"<<<<<", 1), dicerace.Unlimited)},
		{"slowest-chain", gameAfter(slowestChain, dicerace.Unlimited, 1)},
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
