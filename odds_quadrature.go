package dicerace

import (
	"context"
	"math"
)

const (
	// tolerance is the error that each approximation of an unlimited game may leave.
	tolerance = 1e-11

	// widestPart is the widest part of a range that integrate looks at. The samples
	// of a wider one could all miss a narrow peak, and so agree by accident.
	widestPart = 4
)

// integrate returns the area under f from low to high. It stops short if ctx ends.
func integrate(ctx context.Context, f func(float64) float64, low, high float64) float64 {
	area := 0.0
	for start := low; start < high && ctx.Err() == nil; start += widestPart {
		end := min(start+widestPart, high)
		area += refine(ctx, f, start, end, gaussArea(ctx, f, start, end))
	}
	return area
}

// refine improves an estimate of an area by halving its range, until each part
// has the same area as its two halves. That test estimates the error and does not
// bound it, so it is a hundred times stricter than the tolerance.
func refine(ctx context.Context, f func(float64) float64, low, high, estimate float64) float64 {
	if ctx.Err() != nil {
		return estimate
	}
	middle := (low + high) / 2
	left, right := gaussArea(ctx, f, low, middle), gaussArea(ctx, f, middle, high)
	if math.Abs(left+right-estimate) > tolerance/100 {
		return refine(ctx, f, low, middle, left) + refine(ctx, f, middle, high, right)
	}
	return left + right
}

// gaussArea estimates an area by the Gauss-Legendre rule of 16 points, which is
// exact for polynomials up to degree 31. The points lie in pairs around the middle.
// It stops short if ctx ends.
func gaussArea(ctx context.Context, f func(float64) float64, low, high float64) float64 {
	pairs := [...]struct{ distance, weight float64 }{
		{0.09501250983763744019, 0.18945061045506849629},
		{0.28160355077925891323, 0.18260341504492358887},
		{0.45801677765722738634, 0.16915651939500253819},
		{0.61787624440264374845, 0.14959598881657673208},
		{0.75540440835500303390, 0.12462897125553387205},
		{0.86563120238783174388, 0.09515851168249278481},
		{0.94457502307323257608, 0.06225352393864789286},
		{0.98940093499164993260, 0.02715245941175409485},
	}
	middle, halfWidth := (low+high)/2, (high-low)/2
	sum := 0.0
	for _, pair := range pairs {
		if ctx.Err() != nil {
			break
		}
		offset := pair.distance * halfWidth
		sum += pair.weight * (f(middle-offset) + f(middle+offset))
	}
	return sum * halfWidth
}
