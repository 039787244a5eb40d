package dicerace

import (
	"fmt"
	"slices"
)

// An Option changes what [Simulate] reports. The zero Option does nothing.
type Option struct{ trace bool }

// WithTrace makes [Simulate] record every step in the result's Trace.
func WithTrace() Option { return Option{trace: true} }

// Simulate plays a whole game from each player's rolls, in time linear in the
// rolls. Without a trace it allocates nothing. It neither changes nor keeps
// the slices.
//
// Both players need the same number of rolls, at least one; more than
// 1,000,000 is [ErrTooLarge]. A roll that is not 1 to 6 is [ErrRoll], even one
// after the winning roll.
func Simulate(board Board, rollsA, rollsB []int, opts ...Option) (result Result, err error) {
	switch {
	case board.Len() == 0:
		return Result{}, errZeroBoard
	case max(len(rollsA), len(rollsB)) > maxRolls:
		return Result{}, tooMany("rolls each", maxRolls)
	case len(rollsA) != len(rollsB) || len(rollsA) == 0:
		return Result{}, fmt.Errorf(
			"dicerace: both players need the same number of rolls, at least 1: A has %d and B has %d",
			len(rollsA), len(rollsB))
	}
	at, moves, err := playToEnd(board.landings, board.goal(), rollsA, rollsB)
	if err != nil {
		return Result{}, err
	}
	// The result is filled in place, because copying one shows in the time of a short game.
	result.Positions = at
	result.Moves = moves
	result.Winner, result.ReachedGoal = judge(at, board.goal())
	if slices.Contains(opts, WithTrace()) {
		result.Trace = traceGame(board, rollsA, rollsB, moves)
	}
	return result, nil
}

// traceGame plays a game of so many moves with the code behind Game.Play, and
// returns its steps.
func traceGame(board Board, rollsA, rollsB []int, moves int) Trace {
	game := Game{board: board, rollsEach: len(rollsA), turn: PlayerA}
	trace := make(Trace, moves)
	for i := range trace {
		if game.turn == PlayerA {
			trace[i] = game.play(rollsA[game.a.used])
		} else {
			trace[i] = game.play(rollsB[game.b.used])
		}
	}
	return trace
}
