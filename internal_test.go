package dicerace

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// These tests use whole numbers for chances, so that every sum is exact.

func distributionOf(first int, chances ...float64) *distribution {
	var d distribution
	copy(d.span(first, first+len(chances)), chances)
	for _, chance := range chances {
		d.total += chance
	}
	return &d
}

func sameDistribution(t *testing.T, what string, got, want *distribution) {
	t.Helper()
	if got.first != want.first || got.total != want.total || !slices.Equal(got.chances, want.chances) {
		t.Errorf("%s: got %+v, want %+v", what, *got, *want)
	}
}

func TestDistributionWidensBothWays(t *testing.T) {
	d := distributionOf(5, 1)
	d.add(7, 2)
	d.add(3, 4)
	d.add(99, 0)
	sameDistribution(t, "after adding", d, distributionOf(3, 4, 0, 1, 0, 2))
}

func TestDistributionOfASum(t *testing.T) {
	var d distribution
	d.addSums(distributionOf(1, 0, 0), distributionOf(90, 1))
	d.addSums(distributionOf(90, 1), distributionOf(1, 0, 0))
	d.addSums(distributionOf(1, 1, 2), distributionOf(10, 3, 4))
	sameDistribution(t, "sums", &d, distributionOf(11, 3, 10, 8))
}

func TestTrimDropsLessThanItsLimit(t *testing.T) {
	d := distributionOf(1, 1, 1, 2, 9, 1, 2, 1)
	d.trim(8)
	sameDistribution(t, "trimmed by under 4 at each end", d, distributionOf(3, 2, 9, 1))
	d.trim(26)
	sameDistribution(t, "trimmed away", d, distributionOf(3))
}

func TestDistributionReusesItsMemory(t *testing.T) {
	d := distributionOf(0, 1, 2, 3)
	room, memory := cap(d.chances), &d.chances[0]
	d.reset()
	if reused := d.span(10, 10+room); &reused[0] != memory || slices.Max(reused) != 0 {
		t.Errorf("after a reset got %v at %p, want zeros at %p", reused, &reused[0], memory)
	}
}

func TestGaussAreaIsExactUpToDegree31(t *testing.T) {
	for degree := 0.0; degree <= 31; degree++ {
		got := gaussArea(t.Context(), func(x float64) float64 { return math.Pow(x, degree) }, 1, 4)
		if want := (math.Pow(4, degree+1) - 1) / (degree + 1); math.Abs(got/want-1) > 1e-14 {
			t.Errorf("area under x^%v from 1 to 4: got %v, want %v", degree, got, want)
		}
	}
}

// The peak is so narrow that it would be lost if widestPart were doubled.
func TestIntegrateFindsANarrowPeakAnywhere(t *testing.T) {
	const width = 0.025
	for centre := 1.0; centre < 15; centre += 1.0 / 64 {
		peak := func(x float64) float64 { return math.Exp(-(x - centre) * (x - centre) / (width * width)) }
		got, want := integrate(t.Context(), peak, 0, 16), width*math.SqrtPi
		if math.Abs(got-want) > tolerance {
			t.Errorf("area of a peak at %v: got %v, want %v", centre, got, want)
		}
	}
}

// The integral is called directly, so that this does not depend on when Odds turns to it.
func TestIntegrateStopsWithinAPairOfSamples(t *testing.T) {
	for cancelAt := 1; cancelAt < 200; cancelAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		samples := 0
		integrate(ctx, func(x float64) float64 {
			if samples++; samples == cancelAt {
				cancel()
			}
			return math.Sin(100 * x)
		}, 0, 100)
		cancel()
		if samples < cancelAt || samples > cancelAt+1 {
			t.Errorf("cancelled at sample %d, it took %d samples", cancelAt, samples)
		}
	}
}

func mustLoad(t testing.TB, line string) *Game {
	t.Helper()
	game, err := load([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	return &game
}

// The promised errors rest on this. The limits here are large enough to measure.
func TestATurnDropsLessThanItMay(t *testing.T) {
	board := ">" + strings.Repeat("-", 600) + strings.Repeat(strings.Repeat("-X", 40)+"#", 3) + "$"
	for _, line := range []string{"v1 999 A 0/1 0/0 " + board, "v1 300 B 601/200 30/220 " + board} {
		for _, mayDrop := range []float64{1e-3, 1e-6, 1e-9} {
			f, largest := newForecast(mustLoad(t, line), true), 0.0
			for f.turns < 400 && f.stillOpen() > mayDrop {
				before := f.a.unfinished() * f.b.unfinished()
				_, mover, other := f.takeTurn(mayDrop)
				largest = max(largest, before-(mover.finished.total+mover.unfinished())*other.unfinished())
			}
			if largest >= mayDrop || largest < mayDrop/10 {
				t.Errorf("%.24s: a turn dropped up to %v; want somewhat less than %v", line, largest, mayDrop)
			}
		}
	}
}

func TestMeanRollsBoundHoldsInLaterStates(t *testing.T) {
	slides, gates := ">"+strings.Repeat("<<<<<X", 5)+"<<<<<$", ">#####-#####-$"
	const manyGates = ">#####-#####-#####-####--$" // its mean is far above 24 rolls a cell
	meanOf := func(g *Game) float64 {
		if g.rollsEach == Unlimited {
			return g.chainLength(t.Context()).Mean()
		}
		return g.forecastLength(t.Context()).Mean()
	}
	for _, c := range []struct{ now, later string }{
		{"v1 unlimited A 0/0 0/0 " + slides, "v1 unlimited A 0/9 0/9 " + slides},
		{"v1 unlimited A 6/9 6/9 " + gates, "v1 unlimited A 0/10 0/10 " + gates},
		{"v1 unlimited A 12/9 12/9 " + manyGates, "v1 unlimited A 0/10 0/10 " + manyGates},
		{"v1 99 A 0/1 0/90 >######$", "v1 99 B 0/2 0/90 >######$"},
	} {
		bound, mean := mustLoad(t, c.now).meanRollsBound(), meanOf(mustLoad(t, c.later))
		if mean > bound {
			t.Errorf("%s has the bound %v, but leads to a mean of %v", c.now, bound, mean)
		}
	}
}

// The chances of outlasting 2,000 rounds come from a plain sum over every cell.
func TestTheChanceOfOutlastingALimit(t *testing.T) {
	for board, want := range map[string]bool{
		"><XX##XXXX<-XXXXXX####-XX##XX$":     false, // 0.984e-12
		">##<#-X#<-#--<XX##-##X#X<-<--X<#-$": true,  // 1.021e-12
	} {
		if got := mustLoad(t, "v1 unlimited A 0/0 0/0 "+board).mayOutlast(t.Context(), 2000); got != want {
			t.Errorf("%s may outlast 2,000 rounds: got %v, want %v", board, got, want)
		}
	}
}

// The two methods share nothing but the table of landings and the rule for stopping.
func TestTheChainAgreesWithTheForecast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := MustParse(">" + rapid.StringOfN(rapid.RuneFrom([]rune("--XX<#")), 0, 20, -1).Draw(t, "cells") + "$")
		game, err := NewGame(board, Unlimited)
		if err != nil || board.MeanSoloRolls() > 30 {
			t.Skip("too long to forecast quickly")
		}
		for _, roll := range rapid.SliceOfN(rapid.IntRange(1, dieFaces), 0, 5).Draw(t, "played") {
			next := game
			if next.play(roll); !next.Over() {
				game = next
			}
		}
		got, want := game.chainLength(t.Context()), game.forecastLength(t.Context())
		if math.Abs(got.Mean()/want.Mean()-1) > 5e-10 || got.AtGoal != want.AtGoal {
			t.Fatalf("%s: the chain has the mean %v, and the forecast %v", game.saveLine(), got.Mean(), want.Mean())
		}
		for n := range min(len(got.Chances), len(want.Chances)) {
			if got.Chances[n] < 0 || math.Abs(got.Chances[n]-want.Chances[n]) > 1e-10 {
				t.Fatalf("%s: the chance of %d rolls is %v, want %v", game.saveLine(), n, got.Chances[n], want.Chances[n])
			}
		}
	})
}

// methodCases has a board on each side of Length's choice between its methods.
var methodCases = []struct {
	name, board string
	usesChain   bool
}{
	{"many-rounds-a-cell", "><XX##XXXX<-XXXXXX####-XX##XX$", true},
	{"many-rounds-a-cell-without-waits", ">--#------###-----------------------------#----#-----#-#---------#$", false},
	{"few-rounds-a-cell", ">" + strings.Repeat("-X-<", 15) + "#" + strings.Repeat("-X-<", 15) + "$", false},
}

// The methods round differently, so the exact chances show which of them has run.
func TestLengthChoosesItsMethod(t *testing.T) {
	for _, c := range methodCases {
		game := mustLoad(t, "v1 unlimited A 0/0 0/0 "+c.board)
		got, err := game.Length(t.Context())
		usedChain := slices.Equal(got.Chances, game.chainLength(t.Context()).Chances)
		if err != nil || usedChain != c.usesChain {
			t.Errorf("%s: got the error %v and the chain's result: %v; want nil and %v", c.name, err, usedChain, c.usesChain)
		}
	}
}

// BenchmarkLengthMethods shows why Length chooses by the waits, and by the rounds against the cells.
func BenchmarkLengthMethods(b *testing.B) {
	for _, c := range methodCases {
		game := mustLoad(b, "v1 unlimited A 0/0 0/0 "+c.board)
		b.Run(c.name+"/forecast", func(b *testing.B) {
			for b.Loop() {
				game.forecastLength(b.Context())
			}
		})
		b.Run(c.name+"/chain", func(b *testing.B) {
			for b.Loop() {
				game.chainLength(b.Context())
			}
		})
	}
}
