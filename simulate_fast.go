package dicerace

import "math"

// This file is the fast path of Simulate, which finds how a game ends without
// building its steps. It is several times as fast as playing through Game, and
// the tests hold the two to the same results. The board is passed by pointer so
// that all arguments fit in registers.

// playSideBySide returns the final positions and the number of moves.
//
// Neither player affects where the other goes, so turn order matters only once
// somebody reaches the goal. Until then both advance in one loop, in which the
// processor overlaps their table look-ups.
func playSideBySide(board *Board, rollsA, rollsB []int) (at Positions, moves int, err error) {
	rollsB = rollsB[:len(rollsA)] // spares the loop a bounds check
	landings, goal := board.landings, board.goal()
	for i, rollA := range rollsA {
		rollB := rollsB[i]
		if !isRoll(rollA) || !isRoll(rollB) {
			return Positions{}, 0, checkRolls(rollsA, rollsB)
		}
		at.A, _ = landings.settle(at.A + rollA)
		at.B, _ = landings.settle(at.B + rollB)
		if at.A == goal || at.B == goal {
			return playInTurns(board, rollsA, rollsB)
		}
	}
	return at, len(rollsA) + len(rollsB), nil
}

// never is the turn on which a player finishes who does not reach the goal.
const never = math.MaxInt

// playInTurns plays a game that ends at the goal. A has the even turns and B
// the odd ones, and each runs until the other finishes.
func playInTurns(board *Board, rollsA, rollsB []int) (at Positions, moves int, err error) {
	if err := checkRolls(rollsA, rollsB); err != nil {
		return Positions{}, 0, err
	}
	positionA, usedA, finishA := playAlone(board, rollsA, 0, never)
	positionB, usedB, finishB := playAlone(board, rollsB, 1, finishA)
	if finishB != never {
		positionA, usedA, _ = playAlone(board, rollsA, 0, finishB)
	}
	return Positions{A: positionA, B: positionB}, usedA + usedB, nil
}

// playAlone plays the rolls that fall from turn up to deadline. The finish is
// the turn on which they reach the goal, or never.
func playAlone(board *Board, rolls []int, turn, deadline int) (position, used, finish int) {
	for used < len(rolls) && turn < deadline {
		var effect Cell
		position, effect = board.landings.settle(position + rolls[used])
		used++
		if effect == Goal {
			return position, used, turn
		}
		turn += turnsPerRound
		if effect == Wait {
			turn += roundsPerWait * turnsPerRound
		}
	}
	return position, used, never
}

// checkRolls reports the earliest bad roll in two lists of equal length.
func checkRolls(rollsA, rollsB []int) error {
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
