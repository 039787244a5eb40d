package dicerace

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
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
	d.trim(4)
	sameDistribution(t, "trimmed by under 4", d, distributionOf(3, 2, 9, 1))
	d.trim(13)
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

// forecastAfter loads a game and follows it for so many turns, counting rolls.
func forecastAfter(t *testing.T, line string, turns int, negligible float64) *forecast {
	t.Helper()
	game, err := load([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	f := newForecast(&game, true)
	for range turns {
		f.takeTurn(negligible)
	}
	return f
}

func TestLevelPlayersAreWorkedOutOnce(t *testing.T) {
	f := forecastAfter(t, "v1 9 A 0/0 0/0 >--X--#--X--$", 8, negligibleInTurn)
	sameDistribution(t, "B's chances", &f.b.unfinished, &f.a.unfinished)
	if f.b.fewestRolls != 0 {
		t.Errorf("B's own cohorts have reached %d rolls, want them untouched", f.b.fewestRolls)
	}
}

// After 70 turns each player is unfinished with a chance near 1e-6. That is far
// from negligible by itself, but the chance that both are is below 1e-12.
func TestAGameThatIsAllButOverIsDropped(t *testing.T) {
	const line = "v1 unlimited A 0/1 0/0 >####$"
	if open := forecastAfter(t, line, 70, 1e-17).stillOpen(); open < 4e-13 || open > 5e-13 {
		t.Errorf("followed closely, the game is open with %v; want (2/3)^70", open)
	}
	if open := forecastAfter(t, line, 70, 1e-12).stillOpen(); open != 0 {
		t.Errorf("followed loosely, the game is open with %v; want 0", open)
	}
}

func TestOnlyAPlayerFarAheadHasTwoPacks(t *testing.T) {
	line := fmt.Sprintf("v1 999 A %d/99 %d/99 >%s$", farAhead, farAhead+1, strings.Repeat("-", 2*farAhead))
	if f := forecastAfter(t, line, 0, negligibleInTurn); f.a.packs != 1 || f.b.packs != 2 {
		t.Errorf("A has %d packs and B has %d, want 1 and 2", f.a.packs, f.b.packs)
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

func TestOnlyLongPacksAreTrimmed(t *testing.T) {
	for cells, want := range map[int]int{shortPack: shortPack, shortPack + 1: 1} {
		var p pack
		for _, part := range []*distribution{&p.ready, &p.waiting} {
			part.span(0, cells)
			part.add(7, 0.5)
		}
		p.trim()
		if ready, waiting := len(p.ready.chances), len(p.waiting.chances); ready != want || waiting != want {
			t.Errorf("of %d cells, %d ready and %d waiting are left; want %d", cells, ready, waiting, want)
		}
	}
}

// Both ways of playing give the same results, so only this shows which is taken.
func TestWhichGamesArePlayedSideBySide(t *testing.T) {
	for _, c := range []struct {
		rollsEach, goal int
		want            bool
	}{
		{6, 18, true},
		{6, 17, false},
		{63, 20, false},
		{64, 20, true},
	} {
		if got := suitsSideBySide(c.rollsEach, c.goal); got != c.want {
			t.Errorf("suitsSideBySide(%d, %d) = %v, want %v", c.rollsEach, c.goal, got, c.want)
		}
	}
}

func TestSideBySideGivesUpOnlyWhenItMust(t *testing.T) {
	board := MustParse(">-X#--$")
	for _, c := range []struct {
		a, b []int
		want Positions
		ok   bool
	}{
		{[]int{2, 3}, []int{3, 1}, Positions{A: 5, B: 1}, true},
		{[]int{2, 4}, []int{1, 1}, Positions{}, false},
		{[]int{1, 1}, []int{2, 4}, Positions{}, false},
		{[]int{1, 1}, []int{1, 0}, Positions{}, false},
	} {
		if got, ok := playSideBySide(board.landings, board.goal(), c.a, c.b); got != c.want || ok != c.ok {
			t.Errorf("%v against %v: got %+v, %v; want %+v, %v", c.a, c.b, got, ok, c.want, c.ok)
		}
	}
}

// A table that is too long would play the same, and only waste memory.
func TestLandingTableHasJustTheEntriesThatRollsReach(t *testing.T) {
	board := MustParse(">-<$")
	const want = 9 * landingSize // a six from cell 2 lands on cell 8
	if got, planned := len(board.landings), landingTableSize(board.Len()); got != want || planned != want {
		t.Errorf("the table has %d bytes, and %d were planned; want %d", got, planned, want)
	}
}
