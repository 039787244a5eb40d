package dicerace

import (
	"context"
	"math"
)

// widestPart is the widest part of a range that integrate accepts. The samples of
// a wider one could all miss a narrow peak, and so agree by accident.
const widestPart = 1

// integrate refines an estimate of f's area. It halves the range until each part
// is narrow enough to show f's peaks and has the same area as its halves.
// It stops short if ctx ends.
func integrate(ctx context.Context, f func(float64) float64, low, high, estimate float64) float64 {
	if ctx.Err() != nil {
		return 0
	}
	middle := (low + high) / 2
	left, right := gauss(f, low, middle), gauss(f, middle, high)
	if high-low > widestPart || math.Abs(left+right-estimate) > tolerance/100 {
		return integrate(ctx, f, low, middle, left) + integrate(ctx, f, middle, high, right)
	}
	return left + right
}

// gauss estimates an area by the three-point Gauss-Legendre rule.
func gauss(f func(float64) float64, low, high float64) float64 {
	middle, reach := (low+high)/2, (high-low)*math.Sqrt(0.15)
	return (5*f(middle-reach) + 8*f(middle) + 5*f(middle+reach)) * (high - low) / 18
}
