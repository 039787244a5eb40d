package dicerace_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
)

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

// BenchmarkAgainstHandWritten alternates between the two on the same games, so
// that both meet the same machine. The games hold too many random rolls for the
// branch predictor to learn.
func BenchmarkAgainstHandWritten(b *testing.B) {
	dice := newDice()
	b.Run("6-rolls", func(b *testing.B) { compareSpeed(b, classic, dice, 8192, 6) })
	b.Run("262144-rolls", func(b *testing.B) { compareSpeed(b, randomBoard(dice, 1000), dice, 1, 262144) })
	b.Run("20-rolls", func(b *testing.B) { compareSpeed(b, classic, dice, 8192, 20) })
}

func compareSpeed(b *testing.B, text string, dice *rand.Rand, count, rollsEach int) {
	board := dicerace.MustParse(text)
	games := make([][2][]int, count)
	for i := range games {
		games[i] = [2][]int{randomRolls(dice, rollsEach), randomRolls(dice, rollsEach)}
	}
	var ours, theirs time.Duration
	for b.Loop() {
		var ourWins, theirWins [3]int
		start := time.Now()
		for i := range games {
			result, _ := dicerace.Simulate(board, games[i][0], games[i][1])
			ourWins[result.Winner]++
		}
		middle := time.Now()
		for i := range games {
			winner, _ := handWritten(text, games[i][0], games[i][1])
			theirWins[winner]++
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
		if ourWins != theirWins {
			b.Fatalf("draws and wins: Simulate has %v, the hand-written loop %v", ourWins, theirWins)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours)/float64(b.N*count), "Simulate-ns/game")
	b.ReportMetric(float64(theirs)/float64(b.N*count), "hand-ns/game")
	b.ReportMetric(float64(theirs)/float64(ours), "times-as-fast")
}
