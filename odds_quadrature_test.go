package dicerace

import (
	"math"
	"testing"
)

// The peak is so narrow that it would be lost if widestPart were loosened.
func TestIntegrateFindsANarrowPeakAnywhere(t *testing.T) {
	const width = 0.05
	for centre := 1.0; centre < 15; centre += 0.0625 {
		peak := func(x float64) float64 { return math.Exp(-(x - centre) * (x - centre) / (width * width)) }
		got, want := integrate(t.Context(), peak, 0, 16, gauss(peak, 0, 16)), width*math.SqrtPi
		if math.Abs(got-want) > tolerance {
			t.Errorf("area of a peak at %v: got %v, want %v", centre, got, want)
		}
	}
}
