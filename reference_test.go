package dicerace_test

import (
	"errors"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
)

// reference plays by the rules as written, one turn and one cell at a time.
// It borrows the package's types to report in, and none of its code.
func reference(board string, rollsA, rollsB []int) dicerace.Result {
	rolls := [2][]int{rollsA, rollsB}
	var position [2]int
	var waiting [2]bool
	var result dicerace.Result
	for p := 0; len(rolls[0])+len(rolls[1]) > 0 && !result.ReachedGoal; p = 1 - p {
		if len(rolls[p]) == 0 {
			continue
		}
		if waiting[p] {
			waiting[p] = false
			last := &result.Trace[len(result.Trace)-1]
			last.MissedA, last.MissedB = last.MissedA || p == 0, last.MissedB || p == 1
			continue
		}
		step := referenceMove(board, position[p], rolls[p][0])
		rolls[p], position[p], waiting[p] = rolls[p][1:], step.To, step.Effect == 'X'
		step.Player = []dicerace.Player{dicerace.PlayerA, dicerace.PlayerB}[p]
		step.Positions = dicerace.Positions{A: position[0], B: position[1]}
		result.Trace = append(result.Trace, step)
		result.Positions = step.Positions
		result.Moves++
		if step.Effect == '$' {
			result.Winner, result.ReachedGoal = step.Player, true
		}
	}
	switch {
	case result.ReachedGoal:
	case position[0] > position[1]:
		result.Winner = dicerace.PlayerA
	case position[1] > position[0]:
		result.Winner = dicerace.PlayerB
	}
	return result
}

func referenceMove(board string, from, roll int) dicerace.Step {
	at := from
	for range roll {
		if board[at] != '$' {
			at++
		}
	}
	step := dicerace.Step{Roll: roll, From: from, Landed: at}
	for board[at] == '<' {
		at--
	}
	step.To, step.Effect = at, dicerace.Cell(board[at])
	if board[at] == '#' {
		step.To = 0
	}
	return step
}

// referenceFinishable searches every position that some rolls lead to.
func referenceFinishable(board string) bool {
	found := []int{0}
	for i := 0; i < len(found); i++ {
		for roll := 1; roll <= 6; roll++ {
			if to := referenceMove(board, found[i], roll).To; !slices.Contains(found, to) {
				found = append(found, to)
			}
		}
	}
	return slices.Contains(found, strings.Index(board, "$"))
}

// referenceOdds solves an unlimited game as one chain over the states of both
// players, with moves from Game.Play. It takes the states out one by one and
// never subtracts, so it stays accurate however long the game.
func referenceOdds(start dicerace.Game) dicerace.Odds {
	// States 0 to 2 are the outcomes, numbered by the winner; 3 is the start.
	const first = 3
	games := append(make([]dicerace.Game, first), start)
	numbers := map[state]int{stateOf(start): first}
	links := make([]map[int]float64, first) // links[from][to] is the chance of that move
	for from := first; from < len(games); from++ {
		links = append(links, map[int]float64{})
		for _, next := range afterEachRoll(games[from]) {
			to, known := numbers[stateOf(next)]
			if result, over := next.Result(); over {
				to = int(result.Winner)
			} else if !known {
				to, numbers[stateOf(next)] = len(games), len(games)
				games = append(games, next)
			}
			links[from][to] += 1.0 / 6
		}
	}
	chances := make([][]float64, len(games))
	for from := range chances {
		chances[from] = make([]float64, len(games))
		for to, chance := range links[from] {
			chances[from][to] = chance
		}
	}
	for last := len(games) - 1; last > first; last-- {
		takeOutLast(chances[:last+1])
	}
	a, b := chances[first][dicerace.PlayerA], chances[first][dicerace.PlayerB]
	return dicerace.Odds{A: a / (a + b), B: b / (a + b)}
}

// takeOutLast sends whatever led to the last state on to where that leads.
func takeOutLast(chances [][]float64) {
	last := len(chances) - 1
	exits, leaving := chances[last][:last], 0.0
	for _, chance := range exits {
		leaving += chance
	}
	for _, row := range chances[:last] {
		if share := row[last] / leaving; share > 0 {
			for to, chance := range exits {
				row[to] += share * chance
			}
		}
	}
}

// A state is an unlimited game without its counts of rolls, which decide nothing.
type state struct {
	at              dicerace.Positions
	turn            dicerace.Player
	opponentWaiting bool
}

func stateOf(game dicerace.Game) state {
	return state{game.Positions(), game.Turn(), game.Waiting(game.Turn().Opponent())}
}

// handWritten is the loop that an engineer would write in place of importing
// the package: it checks the rolls, walks the string and allocates nothing.
func handWritten(board string, rollsA, rollsB []int) (dicerace.Player, error) {
	rolls := [2][]int{rollsA, rollsB}
	for _, list := range rolls {
		for _, roll := range list {
			if roll < 1 || roll > 6 {
				return dicerace.Nobody, errors.New("bad roll")
			}
		}
	}
	var position, used [2]int
	var waiting [2]bool
	for p := 0; used[0] < len(rollsA) || used[1] < len(rollsB); p ^= 1 {
		if waiting[p] || used[p] == len(rolls[p]) {
			waiting[p] = false
			continue
		}
		at := position[p] + rolls[p][used[p]]
		used[p]++
		if at >= len(board)-1 {
			return dicerace.Player(p + 1), nil
		}
		for board[at] == '<' {
			at--
		}
		switch board[at] {
		case '#':
			at = 0
		case 'X':
			waiting[p] = true
		}
		position[p] = at
	}
	switch {
	case position[0] > position[1]:
		return dicerace.PlayerA, nil
	case position[1] > position[0]:
		return dicerace.PlayerB, nil
	}
	return dicerace.Nobody, nil
}

// bareParse is the least that a parser of clean text could do: it checks each
// byte and fills a table of where a move to each cell ends.
func bareParse(text string) ([]int32, error) {
	last := len(text) - 1
	if last < 1 || text[0] != '>' || text[last] != '$' {
		return nil, errors.New("bad ends")
	}
	rests := make([]int32, len(text))
	for i := 1; i < last; i++ {
		switch text[i] {
		case '-', 'X':
			rests[i] = int32(i)
		case '<':
			rests[i] = rests[i-1]
		case '#':
			rests[i] = 0
		default:
			return nil, errors.New("bad cell")
		}
	}
	rests[last] = int32(last)
	return rests, nil
}

// referenceOddsByTurns sums the chance of a win in each turn of an unlimited game,
// until next to nothing is left. It suits boards too long for referenceOdds.
func referenceOddsByTurns(game dicerace.Game) dicerace.Odds {
	board := game.Board().String()
	moves := make([][6]dicerace.Step, len(board)-1)
	for from := range moves {
		for roll := range 6 {
			moves[from][roll] = referenceMove(board, from, roll+1)
		}
	}
	at := game.Positions()
	walkers := map[dicerace.Player]*walker{}
	for p, position := range map[dicerace.Player]int{dicerace.PlayerA: at.A, dicerace.PlayerB: at.B} {
		w := &walker{ready: make([]float64, len(moves)), waiting: make([]float64, len(moves)), unfinished: 1}
		if p != game.Turn() && stateOf(game).opponentWaiting {
			w.waiting[position] = 1
		} else {
			w.ready[position] = 1
		}
		walkers[p] = w
	}
	var wins [3]float64
	a, b := walkers[dicerace.PlayerA], walkers[dicerace.PlayerB]
	for p := game.Turn(); a.unfinished*b.unfinished > 1e-12; p = p.Opponent() {
		wins[p] += walkers[p].takeTurn(moves) * walkers[p.Opponent()].unfinished
	}
	return dicerace.Odds{A: wins[dicerace.PlayerA], B: wins[dicerace.PlayerB]}
}

// A walker holds one player's chance of being on each cell.
type walker struct {
	ready, waiting []float64
	unfinished     float64
}

// takeTurn plays every roll from every cell, and returns the chance of reaching the goal.
func (w *walker) takeTurn(moves [][6]dicerace.Step) (finished float64) {
	rolling := w.ready
	w.ready, w.waiting = w.waiting, make([]float64, len(moves))
	for from, chance := range rolling {
		if chance < 1e-30 {
			continue
		}
		for roll := range moves[from] {
			switch move := &moves[from][roll]; move.Effect {
			case '$':
				finished += chance / 6
			case 'X':
				w.waiting[move.To] += chance / 6
			default:
				w.ready[move.To] += chance / 6
			}
		}
	}
	w.unfinished -= finished
	return finished
}

// referenceMeanLength returns the mean number of rolls left in a running limited
// game. A roll is played if its player is still going and the other has not finished,
// so the mean is the sum of those products over the turns.
func referenceMeanLength(game dicerace.Game) float64 {
	board, at := game.Board().String(), game.Positions()
	states := map[dicerace.Player]map[soloState]float64{}
	unfinished := map[dicerace.Player]float64{}
	for p, cell := range map[dicerace.Player]int{dicerace.PlayerA: at.A, dicerace.PlayerB: at.B} {
		waiting := p != game.Turn() && stateOf(game).opponentWaiting
		states[p], unfinished[p] = map[soloState]float64{{cell, game.RollsLeft(p), waiting}: 1}, 1
	}
	mean := 0.0
	for p := game.Turn(); len(states[p])+len(states[p.Opponent()]) > 0; p = p.Opponent() {
		next := map[soloState]float64{}
		for s, chance := range states[p] {
			switch {
			case s.rollsLeft == 0 || chance < 1e-22:
			case s.waiting:
				next[soloState{s.cell, s.rollsLeft, false}] += chance
			default:
				mean += chance * unfinished[p.Opponent()]
				for roll := 1; roll <= 6; roll++ {
					if move := referenceMove(board, s.cell, roll); move.Effect == '$' {
						unfinished[p] -= chance / 6
					} else {
						next[soloState{move.To, s.rollsLeft - 1, move.Effect == 'X'}] += chance / 6
					}
				}
			}
		}
		states[p] = next
	}
	return mean
}

type soloState struct {
	cell, rollsLeft int
	waiting         bool
}
