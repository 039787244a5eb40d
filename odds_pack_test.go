package dicerace

import "testing"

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
