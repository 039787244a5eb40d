package dicerace

import "slices"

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
