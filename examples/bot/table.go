package bot

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// A game has gone silent once nobody has moved in it for a time, and anybody can then
// replace it. Only a game that two people are really playing is worth a long wait.
const (
	shortWait = 2 * time.Minute
	longWait  = 15 * time.Minute

	// rollsForLongWait is how many times each of the two must have rolled.
	rollsForLongWait = 2
)

var bothPlayers = [...]dicerace.Player{dicerace.PlayerA, dicerace.PlayerB}

// A table is all that the bot remembers of one chat: its latest game.
type table struct {
	game     dicerace.Game
	gameID   string          // random, so that no button of another game fits this one
	a, b     User            // zero for a free seat, and for the bot's
	botSeat  dicerace.Player // Nobody unless the game is solo
	steps    dicerace.Trace  // a Game keeps no past moves; the store has only their rolls
	resigned dicerace.Player // Nobody unless the game ended that way
	changed  time.Time       // by the latest move: a start, a seat taken, a roll or a resignation
}

// start replaces all that the table holds with a new game.
func (t *table) start(game dicerace.Game, a, b User) {
	*t = table{game: game, gameID: rand.Text(), a: a, b: b}
}

// play plays a roll for whoever has the turn.
func (t *table) play(roll int) (dicerace.Step, error) {
	step, err := t.game.Play(t.game.Turn(), roll)
	if err == nil {
		t.steps = append(t.steps, step)
	}
	return step, err
}

// restoreSteps works the steps out from their rolls, and reports whether they lead to
// the table's game.
func (t *table) restoreSteps(rolls []int) bool {
	game, err := dicerace.NewGame(t.game.Board(), t.game.RollsEach())
	if err == nil {
		t.steps, err = game.PlayAll(rolls)
	}
	return err == nil && game == t.game
}

// rolls returns what the die has shown, in order.
func (t *table) rolls() (rolls []int) {
	for _, step := range t.steps {
		rolls = append(rolls, step.Roll)
	}
	return rolls
}

// timesRolled returns how many of the rolls were p's.
func (t *table) timesRolled(p dicerace.Player) (count int) {
	for _, step := range t.steps {
		if step.Player == p {
			count++
		}
	}
	return count
}

func (t *table) isRunning() bool { return !t.game.Over() && t.resigned == dicerace.Nobody }

// silentFrom returns the time at which a running game goes silent, unless somebody moves.
func (t *table) silentFrom() time.Time {
	fewestRolls := min(t.timesRolled(dicerace.PlayerA), t.timesRolled(dicerace.PlayerB))
	if t.botSeat == dicerace.Nobody && fewestRolls >= rollsForLongWait {
		return t.changed.Add(longWait)
	}
	return t.changed.Add(shortWait)
}

func (t *table) isSilent(at time.Time) bool { return t.isRunning() && !at.Before(t.silentFrom()) }

// isWithdrawn reports whether a player has left without losing, because the opponent
// had yet to roll and so may not have been there at all.
func (t *table) isWithdrawn() bool {
	return t.resigned != dicerace.Nobody && t.timesRolled(t.resigned.Opponent()) == 0
}

// wasPlayedOut reports whether the game has ended with a winner or in a draw.
func (t *table) wasPlayedOut() bool { return !t.isRunning() && !t.isWithdrawn() }

// lacksOpponent reports whether a user is in a running game whose other seat is free.
func (t *table) lacksOpponent(user User) bool {
	return t.isRunning() && t.freeSeat() != dicerace.Nobody && t.playerOf(user) != dicerace.Nobody
}

// seatBot gives the free seat to the bot.
func (t *table) seatBot() { t.botSeat = t.freeSeat() }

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
func (t *table) awaitedRoll() string { return fmt.Sprintf("%s/%d", t.gameID, len(t.steps)+1) }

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
