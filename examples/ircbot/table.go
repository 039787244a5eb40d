package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// A table is all that the bot remembers of one channel: its latest game.
type table struct {
	game     dicerace.Game
	names    dicerace.Names  // an empty name is a free seat
	rolls    []int           // as thrown, for the recap; a Game keeps no past moves
	resigned dicerace.Player // Nobody unless the game ended that way
	changed  time.Time
}

func (t *table) isEmpty() bool { return t.game == dicerace.Game{} }

func (t *table) isRunning() bool { return !t.game.Over() && t.resigned == dicerace.Nobody }

// seat returns the name of whoever plays p, who is A or B.
func (t *table) seat(p dicerace.Player) *string {
	if p == dicerace.PlayerA {
		return &t.names.A
	}
	return &t.names.B
}

// playerOf returns the seat that a user has, or Nobody.
func (t *table) playerOf(user string) dicerace.Player {
	for _, p := range []dicerace.Player{dicerace.PlayerA, dicerace.PlayerB} {
		if strings.EqualFold(*t.seat(p), user) {
			return p
		}
	}
	return dicerace.Nobody
}

// playerCalled is like playerOf, but also takes a player's letter.
func (t *table) playerCalled(name string) dicerace.Player {
	if p := t.playerOf(name); p != dicerace.Nobody {
		return p
	}
	letters := table{names: dicerace.Names{A: "A", B: "B"}}
	return letters.playerOf(name)
}

// sit is like playerOf, but first gives a newcomer the free seat, if there is one.
func (t *table) sit(user string) dicerace.Player {
	if p := t.playerOf(user); p != dicerace.Nobody {
		return p
	}
	free := t.playerOf("")
	if free != dicerace.Nobody {
		*t.seat(free) = user
	}
	return free
}

// status says who rolls next, or how the game ended.
func (t *table) status() string {
	if t.resigned != dicerace.Nobody {
		return fmt.Sprintf("%s has resigned, and %s wins.", t.names.Of(t.resigned), t.names.Of(t.resigned.Opponent()))
	}
	if result, over := t.game.Result(); over {
		return t.names.Result(result)
	}
	turn := t.game.Turn()
	if *t.seat(turn) == "" {
		return "The other seat is free: take it with !roll."
	}
	if left := t.game.RollsLeft(turn); left != dicerace.Unlimited {
		return fmt.Sprintf("It is %s's turn, with %d left to roll.", t.names.Of(turn), left)
	}
	return fmt.Sprintf("It is %s's turn.", t.names.Of(turn))
}

// replay returns the steps that led to the game's position.
func (t *table) replay() (dicerace.Trace, error) {
	game, err := dicerace.NewGame(t.game.Board(), t.game.RollsEach())
	if err != nil {
		return nil, err
	}
	return game.PlayAll(t.rolls)
}
