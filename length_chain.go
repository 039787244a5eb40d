package dicerace

import "context"

// This file works out the length of an unlimited game that may last many rounds.
//
// The forecast keeps each count of rolls apart. Waits spread those counts, and so make
// its turns cost more and more. A chain holds both players' states together and moves
// one roll at a time, so every roll costs the same. But its size is the square of the
// board's, so it is usually the faster only if the board has waits and the rounds far
// outnumber the cells. On a board of hundreds of cells either method may be the faster,
// and the chain has the better worst case.

// A chain lists the states that a game can reach, and for each the states that the
// six rolls lead to.
type chain [][dieFaces]int32

// These states have fixed places in a chain.
const (
	endedState = iota
	presentState
)

// leastChainChance stands in for 0 as the chance of an ended game going on, so that no
// chance sinks to a subnormal number. On Intel's processors those make a chain up to
// ten times as slow; see BenchmarkLength's slides-before-the-goal.
const leastChainChance = 1e-100

// A chainState is a running unlimited game without what makes no difference to its
// length: the rolls used, and which player is A.
type chainState struct{ mover, other racer }

func (g *Game) chainState() chainState {
	state := chainState{mover: *g.racer(g.turn), other: *g.racer(g.turn.Opponent())}
	state.mover.used, state.other.used = 0, 0
	return state
}

// newChain plays every roll from every state that a running unlimited game can
// reach. It stops short if ctx ends.
func newChain(ctx context.Context, g *Game) chain {
	states := []chainState{presentState: g.chainState()}
	places := map[chainState]int32{g.chainState(): presentState}
	placeOf := func(game *Game) int32 {
		if game.Over() {
			return endedState
		}
		state := game.chainState()
		if _, isKnown := places[state]; !isKnown {
			places[state] = int32(len(states))
			states = append(states, state)
		}
		return places[state]
	}

	c := make(chain, presentState) // every roll leaves an ended game ended
	for len(c) < len(states) && !isDone(ctx) {
		from := states[len(c)]
		var onward [dieFaces]int32
		for i := range onward {
			game := Game{board: g.board, rollsEach: Unlimited, a: from.mover, b: from.other, turn: PlayerA}
			game.play(i + 1)
			onward[i] = placeOf(&game)
		}
		c = append(c, onward)
	}
	return c
}

// chainLength follows a running unlimited game to its end. It stops short if ctx ends.
func (g *Game) chainLength(ctx context.Context) Length {
	c := newChain(ctx, g)

	// outlasts[s] is the chance that a game in state s outlasts the rolls followed so far.
	outlasts, next := make([]float64, len(c)), make([]float64, len(c))
	outlasts[endedState] = leastChainChance
	for state := presentState; state < len(c); state++ {
		outlasts[state] = 1
	}
	var rolls distribution
	mayLeaveOut := g.leavingOut()
	for n := 0; !isDone(ctx) && outlasts[presentState] >= mayLeaveOut(float64(n)); n++ {
		for state := range c {
			to := &c[state]
			sum := (outlasts[to[0]] + outlasts[to[1]] + outlasts[to[2]]) + (outlasts[to[3]] + outlasts[to[4]] + outlasts[to[5]])
			next[state] = sum / dieFaces
		}
		rolls.add(n+1, outlasts[presentState]-next[presentState])
		outlasts, next = next, outlasts
	}
	return Length{Chances: rolls.scaledToOne(), AtGoal: 1}
}
