package dicerace

import (
	"context"
	"fmt"
	"runtime"
	"slices"
)

// This file follows the chances of a game turn by turn, for Odds and Length.
//
// The players never affect each other's moves. So each is followed as if playing
// alone, and the chance of something about both is the product of their own chances.
// If missed turns are counted, the players strictly alternate. The game then ends
// in a turn if the mover reaches the goal in it and the other has not done so yet.
//
// Every chance is a sum of products, so an impossible outcome is exactly 0.
//
// A player's state is the number of rolls used, the cell, and whether the next turn
// is to be missed. Most states are very unlikely at any one time, and leaving them
// out saves most of the work. The caller says how much chance each turn may drop.

const (
	// maxForecastRolls is the most rolls that a player may have left for Odds and
	// Length, whose work grows with its square.
	maxForecastRolls = 1000

	// negligibleChance is so small that every turn can drop it without changing the odds.
	negligibleChance = 1e-17
)

// checkForecast reports why a game cannot be forecast. The subject is what the
// caller asked for. A finished game needs no work, so no limit applies to it.
func (g *Game) checkForecast(subject string, mostCells int) error {
	switch {
	case g.IsZero():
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

// isDone reports whether ctx has ended. WebAssembly never interrupts a goroutine, so
// there the timer of a deadline runs only if the work gives way to it.
func isDone(ctx context.Context) bool {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err() != nil
}

// A forecast follows both players of a game in turn order.
type forecast struct {
	a, b  *soloForecast
	turn  Player // who takes the next turn
	turns int    // how many have been taken

	// Players who begin in the same state, as in a new game, have the same chances
	// after each round. Working them out once halves the time; see BenchmarkOdds.
	sameState bool
}

// newForecast starts a forecast of a game that is not over. A limited game needs
// its rolls counted; an unlimited one is much faster without.
func newForecast(g *Game, countRolls bool) *forecast {
	return &forecast{
		a:         newSoloForecast(g, PlayerA, countRolls),
		b:         newSoloForecast(g, PlayerB, countRolls),
		turn:      g.turn,
		sameState: g.a == g.b,
	}
}

// takeTurn plays the next turn, and returns whose it was. The games that it stops
// following have a total chance of less than mayDrop.
func (f *forecast) takeTurn(mayDrop float64) (p Player, mover, other *soloForecast) {
	p, mover, other = f.turn, f.a, f.b
	if p == PlayerB {
		mover, other = f.b, f.a
	}
	if endsRound := f.turns%turnsPerRound == 1; f.sameState && endsRound {
		mover.copyFrom(&other.soloTotals)
	} else {
		// A state of the mover is part of an open game only if the other is unfinished.
		mover.takeTurn(mayDrop / other.unfinished())
	}
	f.turn = p.Opponent()
	f.turns++
	return p, mover, other
}

// stillOpen returns the chance that the game has not ended: nobody has finished,
// and somebody has a roll left.
func (f *forecast) stillOpen() float64 {
	return f.a.playing.total*f.b.unfinished() + f.a.spent.total*f.b.playing.total
}

// soloTotals sums up one player's chances after their latest turn.
type soloTotals struct {
	finished distribution // by rolls used: reached the goal in that very turn
	playing  distribution // by rolls used: is short of the goal, with a roll left
	spent    distribution // by cell: has run out of rolls there
}

// unfinished returns the chance that the player has not reached the goal.
func (t *soloTotals) unfinished() float64 { return t.playing.total + t.spent.total }

func (t *soloTotals) copyFrom(other *soloTotals) {
	t.finished.copyFrom(&other.finished)
	t.playing.copyFrom(&other.playing)
	t.spent.copyFrom(&other.spent)
}

// A soloForecast follows one player turn by turn, as if they played alone.
//
// Missed turns make it uncertain how many rolls the player has used. So the chances
// of the positions are kept apart for each count of rolls, and a roll moves them
// on to the next count. If rolls are not counted, the only count is 0.
type soloForecast struct {
	soloTotals

	board        *Board
	rollsLeft    int // when the forecast began, which is when the counts start from 0
	countPerRoll int // 1 if rolls are counted, and otherwise 0
	rangesInUse  int // in each positionChances

	byCount    []positionChances // byCount[i] is for firstCount+i rolls used
	firstCount int

	// Reusing memory keeps what a large game allocates near what it holds at once.
	spareBuffers [2]distribution // one for each range, since they differ in size
	spareCounts  []positionChances
}

// positionChances holds the chance of each position together with one count of rolls.
// It has two ranges of cells, so that no work is spent on the empty cells between a
// player who is far ahead and the start, to which a portal may return them.
type positionChances [2]cellRange

const (
	mainRange  = 0 // takes in every move through a portal
	aheadRange = 1 // holds a player who began beyond farAhead, until they take a portal

	farAhead = 500 // nearer the start, the two ranges would soon cover the same cells
)

// newSoloForecast starts to follow p in a game that is not over.
func newSoloForecast(g *Game, p Player, countRolls bool) *soloForecast {
	s := &soloForecast{board: &g.board, rollsLeft: g.RollsLeft(p), rangesInUse: 1, byCount: make([]positionChances, 1)}
	if countRolls {
		s.countPerRoll = 1
	}
	state := g.racer(p)
	cells := &s.byCount[0][mainRange]
	if state.position > farAhead {
		cells = &s.byCount[0][aheadRange]
		s.rangesInUse++
	}
	if state.waiting {
		cells.waiting.add(state.position, 1)
	} else {
		cells.ready.add(state.position, 1)
	}
	s.setSpentAside()
	s.sumPlaying()
	return s
}

// takeTurn plays the player's next turn, in which they roll or wait. The states
// that it drops have a total chance of less than mayDrop.
func (s *soloForecast) takeTurn(mayDrop float64) {
	if len(s.byCount) == 0 {
		s.finished.reset()
		return
	}
	// One half of mayDrop is for unlikely cells, and the other for unlikely counts.
	s.playEveryCount(mayDrop / 2)
	s.setSpentAside()
	s.sumPlaying()
	s.dropUnlikelyCounts(mayDrop / 2)
}

// playEveryCount moves all the chances on by a turn, and records those that reach
// the goal. It drops a total chance of less than mayDrop.
func (s *soloForecast) playEveryCount(mayDrop float64) {
	counts := len(s.byCount)
	mayDropEach := mayDrop / float64(counts)
	if s.countPerRoll == 1 {
		s.byCount = append(s.byCount, s.emptyCount())
	}
	finished := s.finished.resetTo(s.firstCount, len(s.byCount))
	// Going backwards, each count has rolled before the one below it rolls into it.
	for i := counts - 1; i >= 0; i-- {
		next := i + s.countPerRoll
		finished[next] = s.playCount(&s.byCount[i], &s.byCount[next], mayDropEach)
		s.finished.total += finished[next]
	}
}

// playCount plays the turn for one count of rolls, and returns its chance of reaching
// the goal. What rolls goes into next, which is current itself if rolls are not
// counted. It drops a total chance of less than mayDrop.
func (s *soloForecast) playCount(current, next *positionChances, mayDrop float64) float64 {
	mayDropEach := mayDrop / 3 // for each of the two ranges, and for the portals
	finished, restarted := 0.0, 0.0
	for i := range s.rangesInUse {
		rolling := &s.spareBuffers[i]
		current[i].beginTurn(rolling)
		if rolling.total > 0 {
			atGoal, atPortal := next[i].addRoll(s.board, rolling)
			next[i].trim(mayDropEach)
			finished += atGoal
			restarted += atPortal
		}
	}
	if restarted >= mayDropEach {
		next[mainRange].ready.add(0, restarted)
	}
	return finished
}

// setSpentAside moves the highest count into spent if it leaves the player no roll.
func (s *soloForecast) setSpentAside() {
	last := len(s.byCount) - 1
	if s.firstCount+last < s.rollsLeft {
		return
	}
	for i := range s.rangesInUse {
		cells := &s.byCount[last][i]
		s.spent.addAll(&cells.ready)
		s.spent.addAll(&cells.waiting)
	}
	s.keepCounts(0, last)
}

// sumPlaying adds up the chances of the positions for each count of rolls.
func (s *soloForecast) sumPlaying() {
	playing := s.playing.resetTo(s.firstCount, len(s.byCount))
	for i := range playing {
		playing[i] = s.byCount[i][mainRange].total() + s.byCount[i][aheadRange].total()
		s.playing.total += playing[i]
	}
}

// dropUnlikelyCounts drops the lowest and the highest counts of rolls, as long as
// their total chance is less than mayDrop.
func (s *soloForecast) dropUnlikelyCounts(mayDrop float64) {
	s.playing.trim(mayDrop)
	if len(s.playing.chances) < len(s.byCount) {
		s.keepCounts(s.playing.first-s.firstCount, s.playing.end()-s.firstCount)
	}
}

// keepCounts keeps byCount[from:to], and saves the memory of the rest for reuse.
func (s *soloForecast) keepCounts(from, to int) {
	s.spareCounts = append(s.spareCounts, s.byCount[:from]...)
	s.spareCounts = append(s.spareCounts, s.byCount[to:]...)
	s.byCount = slices.Delete(s.byCount[:to], 0, from)
	s.firstCount += from
}

// emptyCount returns positionChances that are all zero, in spare memory if there is any.
func (s *soloForecast) emptyCount() positionChances {
	if len(s.spareCounts) == 0 {
		return positionChances{}
	}
	last := len(s.spareCounts) - 1
	reused := s.spareCounts[last]
	s.spareCounts = s.spareCounts[:last]
	for i := range reused {
		reused[i].ready.reset()
		reused[i].waiting.reset()
	}
	return reused
}

// A cellRange holds a player's chance of standing on each cell of one stretch of
// the board, split by what the player will do with their next turn.
type cellRange struct {
	ready   distribution // by cell: will roll
	waiting distribution // by cell: will miss the turn
}

func (c *cellRange) total() float64 { return c.ready.total + c.waiting.total }

// beginTurn moves the chances that roll in this turn into rolling, whose memory it
// takes in exchange. The chances that miss this turn become ready for the next.
func (c *cellRange) beginTurn(rolling *distribution) {
	*rolling, c.ready, c.waiting = c.ready, c.waiting, *rolling
	c.waiting.reset()
}

// addRoll plays one roll from each cell of from, which must not be empty, and adds
// the chances of coming to rest to c. It returns the chances of reaching the goal
// and of taking a portal.
func (c *cellRange) addRoll(board *Board, from *distribution) (finished, restarted float64) {
	// Only a portal takes a player behind the cell that they rolled from.
	first, end := from.first, min(from.end()+dieFaces, board.goal())
	ready, waiting := c.ready.span(first, end), c.waiting.span(first, end)
	readyTotal, waitingTotal := c.ready.total, c.waiting.total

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
	c.ready.total, c.waiting.total = readyTotal, waitingTotal
	return finished, restarted
}

// A range of up to shortRange cells is not trimmed, which makes Length a quarter
// faster on an ordinary board.
const shortRange = 64

// trim drops cells from the ends of the range, as long as their total chance is
// less than mayDrop.
func (c *cellRange) trim(mayDrop float64) {
	if len(c.ready.chances) > shortRange {
		c.ready.trim(mayDrop / 2)
		c.waiting.trim(mayDrop / 2)
	}
}
