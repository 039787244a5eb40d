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
	return state{game.Positions(), game.Turn(), strings.Contains(saved(game), "w")}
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
