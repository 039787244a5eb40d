package dicerace

import (
	"fmt"
	"slices"
)

const (
	// maxForecastRolls is the most rolls that a player may have left for Odds and
	// Length, whose work grows with its square.
	maxForecastRolls = 1000

	// negligibleInTurn is a chance that can be lost in every turn without showing.
	negligibleInTurn = 1e-17
)

// A forecast follows both players of a game in turn order. They never affect
// each other's moves, so the chance of something about both is a product of their
// own chances. With missed turns counted they strictly alternate, which also
// covers the turns of a player who has run out of rolls.
type forecast struct {
	a, b  *runner
	turn  Player // who takes the next turn
	turns int    // how many have been taken

	// Players who are level, as in a new game, have the same chances after each
	// round. Working them out once halves the time; see BenchmarkAgainstPlayouts.
	level bool
}

// newForecast starts a forecast of a game that is not over. A limited game needs
// its rolls counted; an unlimited one is much faster without.
func newForecast(g *Game, countRolls bool) *forecast {
	return &forecast{
		a:     newRunner(g, PlayerA, countRolls),
		b:     newRunner(g, PlayerB, countRolls),
		turn:  g.turn,
		level: g.a == g.b,
	}
}

// takeTurn plays the next turn. The game ends in it if the mover has finished
// and the other has not. To save work, the forecast may lose track of up to twice
// the negligible chance.
func (f *forecast) takeTurn(negligible float64) (p Player, mover, other *runner) {
	p, mover, other = f.turn, f.a, f.b
	if p == PlayerB {
		mover, other = f.b, f.a
	}
	if endsRound := f.turns%turnsPerRound == 1; f.level && endsRound {
		mover.copyFrom(&other.standing)
	} else {
		// What the mover goes on to do matters only if the other is unfinished.
		mover.takeTurn(negligible / other.unfinished.total)
	}
	f.turn = p.Opponent()
	f.turns++
	return p, mover, other
}

// stillOpen returns the chance that the game has not ended: nobody has finished,
// and somebody has a roll left.
func (f *forecast) stillOpen() float64 {
	return f.a.playsOn*f.b.unfinished.total + f.a.spent.total*f.b.playsOn
}

// checkForecast reports why a game cannot be forecast. The subject is what the
// caller asked for. A finished game needs no work, so no limit applies to it.
func (g *Game) checkForecast(subject string, mostCells int) error {
	switch {
	case g.isZero():
		return fmt.Errorf("dicerace: the zero Game has no %s: start one with NewGame", subject)
	case g.Over():
		return nil
	case g.board.Len() > mostCells:
		return tooMany("cells for "+subject, mostCells)
	case g.rollsEach != Unlimited && max(g.RollsLeft(PlayerA), g.RollsLeft(PlayerB)) > maxForecastRolls:
		return tooMany("rolls left for "+subject, maxForecastRolls)
	}
	return nil
}

// A runner follows one player's chances turn by turn, as if they played alone.
//
// Missed turns make the number of rolls that the player has used uncertain too.
// So the chances are kept in a cohort for each number, and a roll moves them into
// the next cohort. Where the number does not matter, one cohort holds them all.
type runner struct {
	board        *Board
	rollsLeft    int // at the outset; all counts of rolls start from 0 there
	countPerRoll int // 1 if rolls are counted, and otherwise 0

	cohorts     []cohort // cohorts[i] has used fewestRolls+i rolls
	fewestRolls int
	packs       int // how many packs of each cohort are in use

	standing

	// Reusing memory keeps what a large game allocates near what it holds at once.
	spares  [2]distribution // one for each pack, since they differ in size
	retired []cohort
}

// A standing sums up a runner after its latest turn.
type standing struct {
	finished   distribution // by rolls used: reached the goal in that turn
	unfinished distribution // by rolls used: has not reached the goal
	spent      distribution // by cell: has run out of rolls there
	playsOn    float64      // the chance of being unfinished with a roll left
}

func (s *standing) copyFrom(other *standing) {
	s.finished.copyFrom(&other.finished)
	s.unfinished.copyFrom(&other.unfinished)
	s.spent.copyFrom(&other.spent)
	s.playsOn = other.playsOn
}

// A cohort has two packs, so that no work is spent on the empty cells between a
// player who is far ahead and the start, to which a portal may return them.
type cohort [2]pack

const (
	mainPack  = 0 // takes in all who pass through a portal
	aheadPack = 1 // holds a player who began beyond farAhead, until they take one

	farAhead = 500 // nearer the start, the two packs would soon cover the same cells
)

// newRunner returns a runner for p in a game that is not over.
func newRunner(g *Game, p Player, countRolls bool) *runner {
	r := &runner{board: &g.board, rollsLeft: g.RollsLeft(p), cohorts: make([]cohort, 1), packs: 1}
	if countRolls {
		r.countPerRoll = 1
	}
	state := g.racer(p)
	home := &r.cohorts[0][mainPack]
	if state.position > farAhead {
		home = &r.cohorts[0][aheadPack]
		r.packs++
	}
	if state.waiting {
		home.waiting.add(state.position, 1)
	} else {
		home.ready.add(state.position, 1)
	}
	r.takeStock(negligibleCells)
	return r
}

// takeTurn plays the runner's next turn, in which it rolls or waits. It then drops
// the cohorts at either end that add up to less than the negligible chance.
func (r *runner) takeTurn(negligible float64) {
	r.finished.reset()
	count := len(r.cohorts)
	if count == 0 {
		return
	}
	if r.countPerRoll == 1 {
		r.cohorts = append(r.cohorts, r.emptyCohort())
	}
	finished := r.finished.span(r.fewestRolls, r.fewestRolls+len(r.cohorts))
	// Going backwards, each cohort has rolled before the one behind rolls into it.
	for i := count - 1; i >= 0; i-- {
		next := i + r.countPerRoll
		finished[next] = r.roll(&r.cohorts[i], &r.cohorts[next])
		r.finished.total += finished[next]
	}
	r.takeStock(negligible)
}

// roll plays the turn of one cohort, and returns its chance of reaching the goal.
// What rolls goes into next, which may be the same cohort.
func (r *runner) roll(current, next *cohort) float64 {
	finished, restarted := 0.0, 0.0
	for i := range r.packs {
		rolling := current[i].beginTurn(r.spares[i])
		if rolling.total > 0 {
			atGoal, atPortal := next[i].addRoll(r.board, &rolling)
			finished += atGoal
			restarted += atPortal
		}
		r.spares[i] = rolling
	}
	if restarted >= negligibleCells {
		next[mainPack].ready.add(0, restarted)
	}
	return finished
}

// takeStock sets aside the cohort that has run out of rolls, drops what has
// become negligible, and sums up the rest.
func (r *runner) takeStock(negligible float64) {
	if last := len(r.cohorts) - 1; r.fewestRolls+last == r.rollsLeft {
		r.spend(&r.cohorts[last])
	}
	r.unfinished.reset()
	totals := r.unfinished.span(r.fewestRolls, r.fewestRolls+len(r.cohorts))
	for i := range r.cohorts {
		for j := range r.packs {
			r.cohorts[i][j].trim()
			totals[i] += r.cohorts[i][j].total()
		}
		r.unfinished.total += totals[i]
	}
	r.unfinished.trim(negligible)
	r.keepCohorts(r.unfinished.first, r.unfinished.end())
	r.playsOn = r.unfinished.total
	r.unfinished.add(r.rollsLeft, r.spent.total)
}

// spend empties a cohort that has no rolls left into spent.
func (r *runner) spend(c *cohort) {
	for i := range c {
		r.spent.addAll(&c[i].ready)
		r.spent.addAll(&c[i].waiting)
		c[i].reset()
	}
}

// keepCohorts keeps the cohorts whose count of rolls is from first up to end, and
// retires the others for their memory to be reused.
func (r *runner) keepCohorts(first, end int) {
	from, to := first-r.fewestRolls, end-r.fewestRolls
	if to-from == len(r.cohorts) {
		return
	}
	r.retired = append(r.retired, r.cohorts[:from]...)
	r.retired = append(r.retired, r.cohorts[to:]...)
	r.cohorts = slices.Delete(r.cohorts[:to], 0, from)
	r.fewestRolls = first
}

func (r *runner) emptyCohort() cohort {
	if len(r.retired) == 0 {
		return cohort{}
	}
	last := len(r.retired) - 1
	reused := r.retired[last]
	r.retired = r.retired[:last]
	for i := range reused {
		reused[i].reset()
	}
	return reused
}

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
