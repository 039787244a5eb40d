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
func (g *Game) limitedChances(ctx context.Context) (chance winChances) {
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

// ranks returns p's chance of each rank, and stops short if ctx ends. The slice
// has an entry for reaching the goal on each turn, from turn 0 on, and then one
// for running out of rolls on each cell, from the goal back to the start.
func (g *Game) ranks(ctx context.Context, p Player) []float64 {
	turns := g.mostRollsLeft() * (1 + roundsPerWait) * turnsPerRound // if every roll ends on X
	ranks := make([]float64, turns+g.board.Len())

	// rows[i] holds the chance of being on each cell with the next roll i rounds after turn.
	rows, turn := [][]float64{g.board.newRow()}, g.nextTurn(p)
	rows[0][g.racer(p).position] = 1
	spare := g.board.newRow()
	for left := g.RollsLeft(p); left > 0 && ctx.Err() == nil; left-- {
		rows = append(rows, g.board.newRow())
		for i, row := range slices.Backward(rows[:len(rows)-1]) {
			ranks[turn+i*turnsPerRound] += g.board.rollOnce(row, spare, rows[i+roundsPerWait])
			rows[i], spare = spare, row
			clear(spare)
		}
		turn += turnsPerRound
		for len(rows) > 0 && sum(rows[0]) < negligible {
			rows, turn = rows[1:], turn+turnsPerRound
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
