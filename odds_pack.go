package dicerace

const (
	// negligibleCells is the chance that may be dropped from an end of a pack. The
	// largest game does so some twenty million times, and stays far within 1e-9.
	negligibleCells = 1e-20

	// A pack of up to shortPack cells is not trimmed, which makes Length a quarter
	// faster on an ordinary board.
	shortPack = 64
)

// A pack holds a player's chance of standing on each cell of one stretch of the
// board, split by what the player will do with their next turn.
type pack struct {
	ready   distribution // by cell: will roll
	waiting distribution // by cell: will miss the turn
}

// beginTurn takes out and returns the part of the pack that rolls in this turn.
// The part that misses the turn becomes ready for the next. The pack keeps the
// memory of spare in exchange.
func (p *pack) beginTurn(spare distribution) (rolling distribution) {
	spare.reset()
	rolling = p.ready
	p.ready = p.waiting
	p.waiting = spare
	return rolling
}

// addRoll plays one roll from each cell of from, which must not be empty, and adds
// the chances of coming to rest to the pack. It returns the chances of reaching
// the goal and of taking a portal.
func (p *pack) addRoll(board *Board, from *distribution) (finished, restarted float64) {
	// Only a portal takes a player behind the cell that they rolled from.
	first, end := from.first, min(from.end()+dieFaces, board.goal())
	ready, waiting := p.ready.span(first, end), p.waiting.span(first, end)
	readyTotal, waitingTotal := p.ready.total, p.waiting.total

	// The chance of landing on a cell is a sixth of the sum of the six cells before
	// it. Sliding those six along is over twice as fast as playing six rolls from
	// each cell.
	landings, chances := board.landings, from.chances
	var back1, back2, back3, back4, back5, back6 float64
	for i := range len(chances) + dieFaces {
		chance := ((back1 + back2) + (back3 + back4) + (back5 + back6)) * (1.0 / dieFaces)
		switch rest, effect := landings.settle(first + i); effect {
		case Goal:
			finished += chance
		case Portal:
			restarted += chance
		case Wait:
			waiting[rest-first] += chance
			waitingTotal += chance
		default:
			ready[rest-first] += chance
			readyTotal += chance
		}
		back1, back2, back3, back4, back5, back6 = 0, back1, back2, back3, back4, back5
		if i < len(chances) {
			back1 = chances[i]
		}
	}
	p.ready.total, p.waiting.total = readyTotal, waitingTotal
	return finished, restarted
}

// trim drops the cells at the ends of the pack on which the player is all but
// certain not to stand.
func (p *pack) trim() {
	if len(p.ready.chances) > shortPack {
		p.ready.trim(negligibleCells)
	}
	if len(p.waiting.chances) > shortPack {
		p.waiting.trim(negligibleCells)
	}
}

func (p *pack) total() float64 { return p.ready.total + p.waiting.total }

func (p *pack) reset() {
	p.ready.reset()
	p.waiting.reset()
}
