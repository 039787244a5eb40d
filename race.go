package dicerace

import "math"

// race is the fast path of Simulate. Neither player affects where the other
// goes, so turn order matters only once somebody reaches the goal. Until then
// both advance in one loop, where the processor overlaps their table lookups.
// The board comes by pointer so that all arguments fit in registers.
func race(board *Board, rollsA, rollsB []int) (at Positions, moves int, err error) {
	rollsB = rollsB[:len(rollsA)] // spares the loop a bounds check
	goal := board.goal()
	for i, rollA := range rollsA {
		rollB := rollsB[i]
		if !isRoll(rollA) || !isRoll(rollB) {
			return Positions{}, 0, checkRolls(rollsA, rollsB)
		}
		at.A, _ = board.settle(at.A + rollA)
		at.B, _ = board.settle(at.B + rollB)
		if at.A == goal || at.B == goal {
			return raceInTurns(board, rollsA, rollsB)
		}
	}
	return at, 2 * len(rollsA), nil
}

// raceInTurns plays a game that ends at the goal. With missed turns counted,
// A has the even turns and B the odd ones; each runs until the other's finish.
func raceInTurns(board *Board, rollsA, rollsB []int) (at Positions, moves int, err error) {
	if err := checkRolls(rollsA, rollsB); err != nil {
		return at, 0, err
	}
	a, usedA, finishA := runAlone(board, rollsA, 0, never)
	b, usedB, finishB := runAlone(board, rollsB, 1, finishA)
	if finishB != never {
		a, usedA, _ = runAlone(board, rollsA, 0, finishB)
	}
	return Positions{a, b}, usedA + usedB, nil
}

const never = math.MaxInt

// runAlone plays the rolls that fall from turn up to deadline. It returns the
// turn on which they reach the goal, or never.
func runAlone(board *Board, rolls []int, turn, deadline int) (position, used, finish int) {
	for ; used < len(rolls) && turn < deadline; used++ {
		var effect Cell
		position, effect = board.settle(position + rolls[used])
		if effect == Goal {
			return position, used + 1, turn
		}
		if turn += 2; effect == Wait {
			turn += 2
		}
	}
	return position, used, never
}

// checkRolls reports the earliest bad roll in two lists of equal length.
func checkRolls(rollsA, rollsB []int) error {
	for i, rollA := range rollsA {
		if !isRoll(rollA) {
			return badRoll(PlayerA, i+1, rollA)
		}
		if !isRoll(rollsB[i]) {
			return badRoll(PlayerB, i+1, rollsB[i])
		}
	}
	return nil
}
