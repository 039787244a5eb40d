package bot

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// abandonedAfter is how long a silent game keeps its chat from a new one.
const abandonedAfter = 15 * time.Minute

var bothPlayers = [...]dicerace.Player{dicerace.PlayerA, dicerace.PlayerB}

// A table is all that the bot remembers of one chat: its latest game.
type table struct {
	game     dicerace.Game
	gameID   string          // random, so that no button of another game fits this one
	a, b     User            // zero for a free seat, and for the bot's
	botSeat  dicerace.Player // Nobody unless the game is solo
	rolls    []int           // as thrown, for the recap; a Game keeps no past moves
	resigned dicerace.Player // Nobody unless the game ended that way
	changed  time.Time       // by the latest move: a start, a seat taken, a roll or a resignation
}

// start replaces all that the table holds with a new game.
func (t *table) start(game dicerace.Game, a, b User) {
	*t = table{game: game, gameID: rand.Text(), a: a, b: b}
}

// play plays a roll for whoever has the turn.
func (t *table) play(roll int) (dicerace.Step, error) {
	t.rolls = append(t.rolls, roll)
	return t.game.Play(t.game.Turn(), roll)
}

// replay plays the table's rolls on a new game.
func (t *table) replay() (dicerace.Game, dicerace.Trace, error) {
	game, err := dicerace.NewGame(t.game.Board(), t.game.RollsEach())
	if err != nil {
		return dicerace.Game{}, nil, err
	}
	trace, err := game.PlayAll(t.rolls)
	return game, trace, err
}

func (t *table) isRunning() bool { return !t.game.Over() && t.resigned == dicerace.Nobody }

// untilAbandoned returns how much longer, from a given time, the game must stay silent
// before anybody can replace it.
func (t *table) untilAbandoned(from time.Time) time.Duration {
	return t.changed.Add(abandonedAfter).Sub(from)
}

// hasRolled reports whether p has rolled. The first two rolls are always A's and B's.
func (t *table) hasRolled(p dicerace.Player) bool {
	return p == dicerace.PlayerA && len(t.rolls) >= 1 || p == dicerace.PlayerB && len(t.rolls) >= 2
}

// mayWithdraw reports whether p can leave without losing, because the opponent has
// yet to roll and so may not be there at all.
func (t *table) mayWithdraw(p dicerace.Player) bool {
	return p != dicerace.Nobody && !t.hasRolled(p.Opponent())
}

func (t *table) isWithdrawn() bool { return t.mayWithdraw(t.resigned) }

// wasPlayedOut reports whether the game has ended with a winner or in a draw.
func (t *table) wasPlayedOut() bool { return !t.isRunning() && !t.isWithdrawn() }

// maySeatBot reports whether p can give the opponent's seat to the bot.
func (t *table) maySeatBot(p dicerace.Player) bool {
	return t.isRunning() && t.mayWithdraw(p) && t.botSeat == dicerace.Nobody
}

func (t *table) seatBot(p dicerace.Player) { t.botSeat, *t.seat(p) = p, User{} }

// seatUser gives the free seat to a user who may join.
func (t *table) seatUser(user User) { *t.seat(t.freeSeat()) = user }

func (t *table) mayJoin(user User) bool {
	return t.isRunning() && t.freeSeat() != dicerace.Nobody && t.playerOf(user) == dicerace.Nobody
}

func (t *table) endedAtGoal() bool {
	result, _ := t.game.Result()
	return result.ReachedGoal
}

// awaitedRoll names the next roll of this game.
func (t *table) awaitedRoll() string { return fmt.Sprintf("%s/%d", t.gameID, len(t.rolls)+1) }

// hasButton reports whether a button names a roll of this game.
func (t *table) hasButton(button string) bool { return strings.HasPrefix(button, t.gameID+"/") }

// seat returns the user who plays p, who is A or B.
func (t *table) seat(p dicerace.Player) *User {
	if p == dicerace.PlayerA {
		return &t.a
	}
	return &t.b
}

// freeSeat returns the seat that nobody has taken, or Nobody.
func (t *table) freeSeat() dicerace.Player {
	for _, p := range bothPlayers {
		if *t.seat(p) == (User{}) && p != t.botSeat {
			return p
		}
	}
	return dicerace.Nobody
}

// playerOf returns the seat that a user has, or Nobody.
func (t *table) playerOf(user User) dicerace.Player {
	found := dicerace.Nobody
	for _, p := range bothPlayers {
		switch seat := t.seat(p); {
		case seat.ID == user.ID:
			return p
		case seat.ID == "" && seat.Name != "" && strings.EqualFold(seat.Name, user.Name):
			found = p // a seat from schema 1 has only a name, until its user next speaks
		}
	}
	return found
}

// moveUser gives the seat of from to another ID or name, unless that has the other
// seat. It reports whether anything has changed.
func (t *table) moveUser(from, to User) bool {
	p := t.playerOf(from)
	if p == dicerace.Nobody || *t.seat(p) == to || t.playerOf(to) == p.Opponent() {
		return false
	}
	*t.seat(p) = to
	return true
}
