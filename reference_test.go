package dicerace_test

import (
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

func untraced(result dicerace.Result) dicerace.Result {
	result.Trace = nil
	return result
}
