package dicerace

import (
	"slices"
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
