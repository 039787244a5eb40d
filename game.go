package dicerace

import (
	"fmt"
	"math"
)

// Unlimited stands for the number of rolls in a game that ends only at the goal.
const Unlimited = math.MaxInt

// A Game is a race played one roll at a time. It is a small comparable value
// that keeps no past moves; copy it to take a snapshot. Goroutines that share one
// need a lock if any changes it. The zero Game counts as over, without a result.
//
// A Game has the methods that the common encoders and stores look for, such as
// encoding/json, database/sql, go-redis and version 2 of MongoDB's driver. It has
// no exported fields, so an encoder that ignores all these methods may store nothing
// and report no error. Give such an encoder the save line from [Game.MarshalText].
//
// Keep a Game in a named field. A struct that embeds one takes over its methods, so
// encoders write the game alone and drop the other fields, as they do with time.Time.
// A type declared as "type MyGame dicerace.Game" has none of the methods, so
// encoding/json writes {} for it and reports no error.
type Game struct {
	board     Board
	rollsEach int
	a, b      racer
	turn      Player
}

// A racer is the state of one player.
type racer struct {
	position int
	used     int  // the rolls played
	waiting  bool // has a turn to miss; false for a player who will not roll again
}

// NewGame starts a game in which each player has from 1 to 1,000,000 rolls, or
// [Unlimited] rolls. Fewer is [ErrRollCount], and more is [ErrTooLarge]. An
// unlimited game on a board that is not [Board.Finishable] is [ErrUnfinishable].
func NewGame(board Board, rollsEach int) (Game, error) {
	switch {
	case board.IsZero():
		return Game{}, errZeroBoard
	case rollsEach < 1:
		return Game{}, fmt.Errorf("%w: a game needs at least 1 each, not %s", ErrRollCount, clipNumber(rollsEach))
	case rollsEach > maxRolls && rollsEach != Unlimited:
		return Game{}, tooMany("rolls each", maxRolls)
	case rollsEach == Unlimited && !board.Finishable():
		return Game{}, fmt.Errorf("%w: six < or # in a row put the goal out of reach", ErrUnfinishable)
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
		return Step{}, badRollOf(p, g.racer(p).used+1, roll)
	}
	return g.play(roll), nil
}

// PlayAll plays rolls in the order thrown, each for whoever has the turn, and
// returns their steps. With [NewGame], it replays a game from a log of its rolls.
//
// It plays all of them or none. A bad roll is [ErrRoll] and one after the end is
// [ErrGameOver]; the error names its place in the list, and the game is unchanged.
// An empty list is no error, and one of over 2,000,000 rolls is [ErrTooLarge].
func (g *Game) PlayAll(rolls []int) (Trace, error) {
	const most = 2 * maxRolls // the longest limited game
	if len(rolls) > most {
		return nil, tooMany("rolls to play", most)
	}
	if len(rolls) == 0 {
		return nil, nil
	}
	game := *g
	trace := make(Trace, len(rolls))
	for i, roll := range rolls {
		switch {
		case game.Over():
			return nil, fmt.Errorf("%w: roll %d of %d comes after the end", ErrGameOver, i+1, len(rolls))
		case !isRoll(roll):
			return nil, badRoll(fmt.Sprintf("roll %d of %d", i+1, len(rolls)), roll)
		}
		trace[i] = game.play(roll)
	}
	*g = game
	return trace, nil
}

// Result returns how the game ended, without a trace, or false if it has not.
func (g Game) Result() (Result, bool) {
	if !g.Over() || g.IsZero() {
		return Result{}, false
	}
	result := Result{Positions: g.Positions(), Moves: g.Moves()}
	result.Winner, result.ReachedGoal = judge(result.Positions, g.board.goal())
	return result, true
}

// Turn returns who rolls next, or Nobody once the game is over. It never names
// a player who has to miss the turn.
func (g Game) Turn() Player { return g.turn }

// Waiting reports whether p has moved to a [Wait] cell and has yet to miss the turn
// that it costs. The picture and the positions do not show this, because p stays on
// the cell after missing the turn.
//
// If p moves to such a cell while the opponent is waiting too, Waiting is false for
// both at once. The opponent misses a turn within that step, and so does p, unless p
// has no rolls left.
//
// Waiting is false for the player who rolls next, for one who has no rolls left, for
// any p but A and B, and once the game is over.
func (g Game) Waiting(p Player) bool { return (p == PlayerA || p == PlayerB) && g.racer(p).waiting }

// Over reports whether no more rolls can be played.
func (g Game) Over() bool { return g.turn == Nobody }

// Board returns the board that the game is played on.
func (g Game) Board() Board { return g.board }

// Positions returns where the players stand.
func (g Game) Positions() Positions { return Positions{A: g.a.position, B: g.b.position} }

// Moves returns the rolls played by both. It counts up to 999,999,999 for each
// player; an unlimited game plays on past that, uncounted.
func (g Game) Moves() int { return g.a.used + g.b.used }

// RollsEach returns the number given to [NewGame].
func (g Game) RollsEach() int { return g.rollsEach }

// RollsLeft returns the rolls that p has not played: [Unlimited] in an
// unlimited game, and 0 for Nobody.
func (g Game) RollsLeft(p Player) int {
	switch {
	case p != PlayerA && p != PlayerB:
		return 0
	case g.rollsEach == Unlimited:
		return Unlimited
	}
	return g.rollsEach - g.racer(p).used
}

// IsZero reports whether g is the zero Game. Package encoding/json asks this
// for a field that is tagged omitzero.
func (g Game) IsZero() bool { return g.board.IsZero() }

// Equal reports whether the games are in the same state, as == does.
func (g Game) Equal(other Game) bool { return g == other }

// String returns the game's picture, as [Board.Render] draws it. A picture cannot
// be loaded; save a game with [Game.MarshalText].
func (g Game) String() string { return g.board.Render(g.Positions()) }

// maxCounted is where a player's count of rolls stops in an unlimited game,
// so that the sum of two counts fits an int on every machine.
const maxCounted = 999_999_999

// If missed turns are counted too, the players strictly alternate, and a round
// is one turn of each. The odds keep time in these units.
const (
	turnsPerRound = 2
	roundsPerWait = 1 // what ending a move on X costs
)

// play plays a valid roll for the player whose turn it is.
func (g *Game) play(roll int) (step Step) {
	mover := g.racer(g.turn)
	step.Player = g.turn
	step.Roll = roll
	step.From = mover.position
	step.Landed = min(step.From+roll, g.board.goal())
	step.To, step.Effect = g.board.landings.settle(step.Landed)

	mover.position = step.To
	mover.used = min(mover.used+1, maxCounted)
	mover.waiting = step.Effect == Wait && g.hasRolls(mover)
	step.Positions = Positions{A: g.a.position, B: g.b.position}

	if g.hasEnded() {
		g.turn = Nobody
		g.a.waiting, g.b.waiting = false, false
	} else {
		step.MissedA, step.MissedB = g.passTurn()
	}
	return step
}

// passTurn gives the turn to whoever rolls next in a game that has not ended.
// It reports who misses a turn on the way.
func (g *Game) passTurn() (missedA, missedB bool) {
	for {
		g.turn = g.turn.Opponent()
		next := g.racer(g.turn)
		if next.waiting {
			next.waiting = false
			missedA = missedA || g.turn == PlayerA
			missedB = missedB || g.turn == PlayerB
		} else if g.hasRolls(next) {
			return missedA, missedB
		}
	}
}

// racer returns the state of p, who is A or B.
func (g *Game) racer(p Player) *racer {
	if p == PlayerA {
		return &g.a
	}
	return &g.b
}

func (g *Game) hasRolls(r *racer) bool { return r.used < g.rollsEach }

// hasEnded reports whether somebody is on the goal or all rolls are spent.
func (g *Game) hasEnded() bool {
	goal := g.board.goal()
	if g.a.position == goal || g.b.position == goal {
		return true
	}
	return !g.hasRolls(&g.a) && !g.hasRolls(&g.b)
}

// judge decides a game that has ended. A player on the goal is further along
// than the other, so one comparison serves both kinds of win.
func judge(at Positions, goal int) (winner Player, reachedGoal bool) {
	switch {
	case at.A > at.B:
		return PlayerA, at.A == goal
	case at.B > at.A:
		return PlayerB, at.B == goal
	}
	return Nobody, false
}
