package dicerace

import (
	"fmt"
	"slices"
)

// Simulate plays a whole game from each player's rolls, in time linear in the
// rolls. Without a trace it allocates nothing. It neither changes nor keeps
// the slices.
//
// Lists that are empty or unequal are [ErrRollCount], and one of more than
// 1,000,000 rolls is [ErrTooLarge]. A roll that is not 1 to 6 is [ErrRoll], even
// one after the winning roll.
//
// The record of a game that stopped at the goal often has unequal lists. Fill up
// the shorter one with any valid rolls, since those after the winning roll are not
// played, or give all rolls in the order thrown to [Game.PlayAll].
func Simulate(board Board, rollsA, rollsB []int, opts ...Option) (result Result, err error) {
	switch {
	case board.IsZero():
		return Result{}, errZeroBoard
	case max(len(rollsA), len(rollsB)) > maxRolls:
		return Result{}, tooMany("rolls each", maxRolls)
	case len(rollsA) != len(rollsB) || len(rollsA) == 0:
		return Result{}, fmt.Errorf("%w: both players need equally many, at least 1: A has %d and B has %d",
			ErrRollCount, len(rollsA), len(rollsB))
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

// An Option changes what [Simulate] reports. The zero Option does nothing.
type Option struct{ trace bool }

// WithTrace makes [Simulate] record every step in the result's Trace.
func WithTrace() Option { return Option{trace: true} }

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

// playToEnd is the fast path of Simulate. It finds the final positions and the
// number of moves without building any steps. BenchmarkAgainstHandWritten shows
// the gain, and the tests hold it to the same results as Game.
func playToEnd(landings landingTable, goal int, rollsA, rollsB []int) (at Positions, moves int, err error) {
	if suitsSideBySide(len(rollsA), goal) {
		if at, ok := playSideBySide(landings, goal, rollsA, rollsB); ok {
			return at, len(rollsA) + len(rollsB), nil
		}
	}
	if err := checkRolls(rollsA, rollsB); err != nil {
		return Positions{}, 0, err
	}
	at, moves = playInRounds(landings, goal, rollsA, rollsB)
	return at, moves, nil
}

// suitsSideBySide guesses whether playSideBySide is worth a try. It is if the goal
// is likely to be out of reach, or if the lists are so long that a try which ends
// early costs little beside checking them. A wrong guess costs only time.
func suitsSideBySide(rollsEach, goal int) bool {
	const cellsPerRoll, longList = 3, 64
	return rollsEach*cellsPerRoll <= goal || rollsEach >= longList
}

// playSideBySide plays a game in which every roll is valid and nobody reaches the
// goal, and gives up on any other. In such a game turn order changes nothing, so
// the loop does little but look up moves, and the processor overlaps the two.
func playSideBySide(landings landingTable, goal int, rollsA, rollsB []int) (at Positions, ok bool) {
	rollsB = rollsB[:len(rollsA)] // spares the loop a bounds check
	for i, rollA := range rollsA {
		rollB := rollsB[i]
		if !isRoll(rollA) || !isRoll(rollB) {
			return Positions{}, false
		}
		at.A, _ = landings.settle(at.A + rollA)
		at.B, _ = landings.settle(at.B + rollB)
		if at.A == goal || at.B == goal {
			return Positions{}, false
		}
	}
	return at, true
}

// playInRounds plays any game whose rolls are valid, a turn of each player at a time.
func playInRounds(landings landingTable, goal int, rollsA, rollsB []int) (at Positions, moves int) {
	rollsB = rollsB[:len(rollsA)] // one length for both frees a register, which shows in short games
	var usedA, usedB int
	var waitingA, waitingB bool
	for usedA < len(rollsA) && usedB < len(rollsB) {
		var effect Cell
		if waitingA {
			waitingA = false
		} else {
			at.A, effect = landings.settle(at.A + rollsA[usedA])
			usedA++
			waitingA = effect == Wait
		}
		if at.A == goal {
			return at, usedA + usedB
		}
		if waitingB {
			waitingB = false
		} else {
			at.B, effect = landings.settle(at.B + rollsB[usedB])
			usedB++
			waitingB = effect == Wait
		}
		if at.B == goal {
			return at, usedA + usedB
		}
	}
	// One player at most has rolls left, and takes all remaining turns.
	for ; usedA < len(rollsA) && at.A != goal; usedA++ {
		at.A, _ = landings.settle(at.A + rollsA[usedA])
	}
	for ; usedB < len(rollsB) && at.B != goal; usedB++ {
		at.B, _ = landings.settle(at.B + rollsB[usedB])
	}
	return at, usedA + usedB
}

// checkRolls reports the earliest bad roll in two lists of equal length.
func checkRolls(rollsA, rollsB []int) error {
	rollsB = rollsB[:len(rollsA)] // spares the loop a bounds check
	for i, rollA := range rollsA {
		if !isRoll(rollA) {
			return badRollOf(PlayerA, i+1, rollA)
		}
		if !isRoll(rollsB[i]) {
			return badRollOf(PlayerB, i+1, rollsB[i])
		}
	}
	return nil
}
