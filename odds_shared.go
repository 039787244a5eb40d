package dicerace

// winChances holds the chance of each outcome, indexed by the winner.
type winChances [3]float64

func (g *Game) mostRollsLeft() int { return max(g.RollsLeft(PlayerA), g.RollsLeft(PlayerB)) }

func sum(row []float64) (total float64) {
	for _, chance := range row {
		total += chance
	}
	return total
}

// nextTurn returns the turn of p's next roll, counted from 0 for the turn at
// hand. Missed turns count, so each player has every second turn.
func (g *Game) nextTurn(p Player) int {
	switch {
	case p == g.turn:
		return 0
	case g.racer(p).waiting:
		return 1 + roundsPerWait*turnsPerRound
	}
	return 1
}

func (b Board) newRow() []float64 { return make([]float64, b.Len()) }

// rollOnce plays one roll for a player who stands on each cell with the chance
// in from. It adds the chances of coming to rest to ready, or on X to waiting,
// and returns the chance of reaching the goal.
//
// The chance of landing on a cell is a sixth of the sum of the six cells before.
// Sliding that sum along is over twice as fast as playing six rolls from each cell.
func (b Board) rollOnce(from, ready, waiting []float64) (finished float64) {
	var back1, back2, back3, back4, back5, back6 float64 // from, so many cells before landed
	for landed := range b.goal() + dieFaces {
		chance := ((back1 + back2) + (back3 + back4) + (back5 + back6)) * (1.0 / dieFaces)
		switch rest, effect := b.landings.settle(landed); effect {
		case Goal:
			finished += chance
		case Wait:
			waiting[rest] += chance
		default:
			ready[rest] += chance
		}
		back1, back2, back3, back4, back5, back6 = 0, back1, back2, back3, back4, back5
		if landed < len(from) {
			back1 = from[landed]
		}
	}
	return finished
}
