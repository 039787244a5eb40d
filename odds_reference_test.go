package dicerace_test

import (
	"strings"

	"github.com/dicerace/dicerace"
)

// referenceOdds solves an unlimited game as one chain over the states of both
// players, with moves from Game.Play. It takes the states out one by one and
// never subtracts, so it stays accurate however long the game.
func referenceOdds(start dicerace.Game) dicerace.Odds {
	// States 0 to 2 are the outcomes, numbered by the winner; 3 is the start.
	const first = 3
	games := []dicerace.Game{first: start}
	numbers := map[state]int{stateOf(start): first}
	links := []map[int]float64{first - 1: nil}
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

// A state is all that matters of an unlimited game: not the rolls used.
type state struct {
	at              dicerace.Positions
	turn            dicerace.Player
	opponentWaiting bool
}

func stateOf(game dicerace.Game) state {
	return state{game.Positions(), game.Turn(), strings.Contains(saved(game), "w")}
}

func afterEachRoll(game dicerace.Game) (games [6]dicerace.Game) {
	for i := range games {
		games[i] = game
		must(games[i].Play(game.Turn(), i+1))
	}
	return games
}
