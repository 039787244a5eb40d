package dicerace

import (
	"context"
	"slices"
)

// negligible is a chance that can be dropped a million times without showing.
const negligible = 1e-20

// limitedChances ranks the ways in which one player's race can end, the best
// first: at the goal on each turn, then out of rolls on each cell. The players'
// ranks are independent, and the better one wins.
func (g *Game) limitedChances(ctx context.Context) (chance chances) {
	ranksA, ranksB := g.ranks(ctx, PlayerA), g.ranks(ctx, PlayerB)
	var worseA, worseB float64
	for rank, a := range slices.Backward(ranksA) {
		b := ranksB[rank]
		chance[PlayerA] += a * worseB
		chance[PlayerB] += b * worseA
		chance[Nobody] += a * b
		worseA, worseB = worseA+a, worseB+b
	}
	return chance
}

// ranks returns p's chance of each rank. It stops short if ctx ends.
func (g *Game) ranks(ctx context.Context, p Player) []float64 {
	turns := 4 * g.mostRollsLeft() // a roll and a wait take two each
	ranks := make([]float64, turns+g.board.Len())

	// rows[i] holds the chance of being on each cell with the next roll on turn+2*i.
	rows, turn := [][]float64{g.board.newRow()}, g.nextTurn(p)
	rows[0][g.racer(p).position] = 1
	spare := g.board.newRow()
	for left := g.RollsLeft(p); left > 0 && ctx.Err() == nil; left-- {
		rows = append(rows, g.board.newRow())
		for i, row := range slices.Backward(rows[:len(rows)-1]) {
			ranks[turn+2*i] += g.board.spread(row, spare, rows[i+1])
			rows[i], spare = spare, row
			clear(spare)
		}
		turn += 2
		for len(rows) > 0 && sum(rows[0]) < negligible {
			rows, turn = rows[1:], turn+2
		}
		for len(rows) > 0 && sum(rows[len(rows)-1]) < negligible {
			rows = rows[:len(rows)-1]
		}
	}
	for _, row := range rows {
		for position, chance := range row {
			ranks[len(ranks)-1-position] += chance
		}
	}
	return ranks
}
