package dicerace

import (
	"errors"
	"fmt"
	"math"
)

// Unlimited is the rolls each of a game that ends only at the goal.
const Unlimited = math.MaxInt

// maxCounted is where a player's count of rolls stops in an unlimited game,
// so that the sum of two fits an int on every machine.
const maxCounted = 999_999_999

// A Game is a race played one roll at a time. It is a small comparable value
// that keeps no past moves; copy it to take a snapshot. Goroutines that share one
// need a lock if any changes it. The zero Game counts as over, without a result.
type Game struct {
	board     Board
	rollsEach int
	a, b      racer
	turn      Player
}

type racer struct {
	position, used int
	waiting        bool // has a turn to miss; false for one who will not roll again
}

// NewGame starts a game in which each player has from 1 to 1,000,000 rolls, or
// [Unlimited] rolls on a board that is [Board.Finishable].
func NewGame(board Board, rollsEach int) (Game, error) {
	switch {
	case board.Len() == 0:
		return Game{}, errZeroBoard
	case rollsEach < 1:
		return Game{}, fmt.Errorf("dicerace: %d rolls each: a game needs at least 1", rollsEach)
	case rollsEach > maxRolls && rollsEach != Unlimited:
		return Game{}, tooMany("rolls each", maxRolls)
	case rollsEach == Unlimited && !board.Finishable():
		return Game{}, errors.New("dicerace: an unlimited game would never end: six < or # in a row put the goal out of reach")
	}
	return Game{board: board, rollsEach: rollsEach, turn: PlayerA}, nil
}

// Play plays p's roll, and allocates nothing if it succeeds. It fails with
// [ErrGameOver], [ErrOutOfTurn] or [ErrRoll], checked in that order, and then
// leaves the game unchanged.
//
// ErrOutOfTurn is no guard against a message delivered twice, because missed
// turns often let one player roll twice in a row. Remember message IDs for that.
func (g *Game) Play(p Player, roll int) (Step, error) {
	switch {
	case g.Over():
		return Step{}, fmt.Errorf("%w: %v cannot roll", ErrGameOver, p)
	case p != g.turn:
		return Step{}, fmt.Errorf("%w: it is %v's turn, not %v's", ErrOutOfTurn, g.turn, p)
	case !isRoll(roll):
		return Step{}, badRoll(p, g.racer(p).used+1, roll)
	}
	return g.play(roll), nil
}

func badRoll(p Player, nth, roll int) error {
	return fmt.Errorf("%w: %v's roll %d is %d, not 1 to 6", ErrRoll, p, nth, roll)
}

// play moves the player whose turn it is, and passes the turn on.
func (g *Game) play(roll int) (step Step) {
	mover := g.racer(g.turn)
	step.Player, step.Roll, step.From = g.turn, roll, mover.position
	step.Landed = min(step.From+roll, g.board.goal())
	step.To, step.Effect = g.board.settle(step.Landed)

	mover.position, mover.used = step.To, min(mover.used+1, maxCounted)
	mover.waiting = step.Effect == Wait && g.hasRolls(mover)
	step.Positions = g.Positions()
	if g.ended() {
		g.turn, g.a.waiting, g.b.waiting = Nobody, false, false
		return step
	}

	waitedA, waitedB := g.a.waiting, g.b.waiting
	g.turn = g.turn.Opponent()
	for next := g.racer(g.turn); next.waiting || !g.hasRolls(next); next = g.racer(g.turn) {
		next.waiting = false
		g.turn = g.turn.Opponent()
	}
	step.MissedA, step.MissedB = waitedA != g.a.waiting, waitedB != g.b.waiting
	return step
}

func (g *Game) racer(p Player) *racer {
	if p == PlayerA {
		return &g.a
	}
	return &g.b
}

func (g *Game) hasRolls(r *racer) bool { return r.used < g.rollsEach }

func (g *Game) ended() bool {
	return max(g.a.position, g.b.position) == g.board.goal() || !g.hasRolls(&g.a) && !g.hasRolls(&g.b)
}

// judge decides a game that has ended. A player on the goal is further along
// than the other, so one comparison serves both kinds of win.
func judge(board Board, at Positions) (winner Player, reachedGoal bool) {
	var lead int // an int, not a Player, compiles to a conditional move
	if at.A > at.B {
		lead = int(PlayerA)
	}
	if at.B > at.A {
		lead = int(PlayerB)
	}
	return Player(lead), max(at.A, at.B) == board.goal()
}

// Result returns how the game ended, without a trace, or false if it has not.
func (g Game) Result() (Result, bool) {
	if !g.Over() || g.board.Len() == 0 {
		return Result{}, false
	}
	winner, reachedGoal := judge(g.board, g.Positions())
	return Result{Winner: winner, ReachedGoal: reachedGoal, Positions: g.Positions(), Moves: g.Moves()}, true
}

// Turn returns who rolls next, missed turns already passed, or Nobody once the game is over.
func (g Game) Turn() Player { return g.turn }

// Over reports whether no more rolls can be played.
func (g Game) Over() bool { return g.turn == Nobody }

// Board returns the board that the game is played on.
func (g Game) Board() Board { return g.board }

// Positions returns where the players stand.
func (g Game) Positions() Positions { return Positions{g.a.position, g.b.position} }

// Moves returns the rolls played by both. It counts up to 999,999,999 for each
// player; an unlimited game plays on past that, uncounted.
func (g Game) Moves() int { return g.a.used + g.b.used }

// RollsEach returns the number given to [NewGame].
func (g Game) RollsEach() int { return g.rollsEach }

// RollsLeft returns the rolls that p has not played: [Unlimited] in an
// unlimited game, and 0 for Nobody.
func (g Game) RollsLeft(p Player) int {
	switch {
	case p.Opponent() == Nobody:
		return 0
	case g.rollsEach == Unlimited:
		return Unlimited
	}
	return g.rollsEach - g.racer(p).used
}

// Equal reports whether the games are in the same state, as == does.
func (g Game) Equal(other Game) bool { return g == other }

// String returns the game's picture, as [Board.Render] draws it.
func (g Game) String() string { return g.board.Render(g.Positions()) }
