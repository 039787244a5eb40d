package dicerace

import (
	"math"
	"testing"
)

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
