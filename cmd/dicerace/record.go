package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dicerace/dicerace"
)

// This file serves the record of a game that was really played. People stop rolling when
// somebody wins, so its lists are often unequal.

// simulateRecord is Simulate for lists that are equal, or are the whole record of a won game.
func simulateRecord(board dicerace.Board, rollsA, rollsB []int, options ...dicerace.Option) (dicerace.Result, error) {
	if len(rollsA) == len(rollsB) {
		return dicerace.Simulate(board, rollsA, rollsB, options...)
	}
	// A record does not say how many rolls each player had. Most games end with rolls to spare, and only
	// then does the trace tell of a turn that is missed after the last roll of the longer list.
	longer := max(len(rollsA), len(rollsB))
	for _, rollsEach := range []int{longer + 1, longer} {
		if isRecordOfWonGame(board, rollsEach, rollsA, rollsB) {
			return dicerace.Simulate(board, filledUp(rollsA, rollsEach), filledUp(rollsB, rollsEach), options...)
		}
	}
	_, err := dicerace.Simulate(board, rollsA, rollsB) // its error has the two counts
	return dicerace.Result{}, fmt.Errorf("%w; the lists may differ only if they end with the winning roll", err)
}

// isRecordOfWonGame reports whether unequal lists, played in turn, end the game with their last roll.
// That roll has then reached the goal, because any other game uses equally many rolls of each player.
func isRecordOfWonGame(board dicerace.Board, rollsEach int, rollsA, rollsB []int) bool {
	game, err := dicerace.NewGame(board, rollsEach)
	if err != nil {
		return false
	}
	for !game.Over() {
		unused := &rollsA
		if game.Turn() == dicerace.PlayerB {
			unused = &rollsB
		}
		if len(*unused) == 0 {
			return false
		}
		if _, err := game.Play(game.Turn(), (*unused)[0]); err != nil {
			return false
		}
		*unused = (*unused)[1:]
	}
	return len(rollsA) == 0 && len(rollsB) == 0
}

// filledUp lengthens a won game's list. Any roll will do, since none after the winning one is played.
func filledUp(rolls []int, length int) []int {
	return slices.Concat(rolls, slices.Repeat([]int{1}, length-len(rolls)))
}

// hasNoRolls reports whether a list was given, but is empty. B's is, if A wins with the first roll.
func (p part) hasNoRolls() bool {
	var fault *dicerace.ParseError
	return p.label.isPlayer() && errors.As(p.fault(), &fault) && fault.Code == dicerace.CodeEmpty
}

// isEmptyRowOfB reports whether one of a sheet's three rows only names B. Its empty cells have been
// trimmed as padding, so no separator is left to show that the name is a label.
func (p part) isEmptyRowOfB(rows []part) bool {
	isSheetRowOfA := func(row part) bool { return row.label == rollsALabel && row.labelFillsCell }
	player, _ := playerNamedIn(p.row)
	return player == rollsBLabel && len(rows) == len(gameLabels) && slices.ContainsFunc(rows, isSheetRowOfA)
}
