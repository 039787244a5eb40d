package bot

import (
	"slices"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// This file says what the bot should do, in the simplest terms and without its code.
// machine_test.go holds the bot to it.

// theBot stands in a model's seat for the bot. No user has its ID.
var theBot = User{ID: "the bot"}

// A model is one chat's game. The zero model is a chat without one.
type model struct {
	start    dicerace.Game
	seats    [2]User // A's and B's; zero if free
	rolls    []int
	resigner string // an ID
	lastMove time.Time
}

// setups are the arguments of new and solo that make a game.
var setups = map[string]struct {
	board     string
	rollsEach int
}{
	"":              {">---#<---X---<X<--#-$", dicerace.Unlimited},
	">$":            {">$", dicerace.Unlimited},
	">-X<#X-X-#-$":  {">-X<#X-X-#-$", dicerace.Unlimited},
	"2":             {">---#<---X---<X<--#-$", 2},
	"5 >X-X######$": {">X-X######$", 5},
}

func (m *model) replay() (dicerace.Game, dicerace.Trace) {
	game := m.start
	trace, err := game.PlayAll(m.rolls)
	if err != nil {
		panic(err)
	}
	return game, trace
}

func (m *model) isRunning() bool {
	game, _ := m.replay()
	return !game.Over() && m.resigner == ""
}

func (m *model) hasTurnToMiss() bool {
	game, _ := m.replay()
	return m.isRunning() && (game.Waiting(dicerace.PlayerA) || game.Waiting(dicerace.PlayerB))
}

// seatOf returns the index of the seat with an ID, or -1. A free seat has the ID "".
func (m *model) seatOf(id string) int {
	return slices.IndexFunc(m.seats[:], func(u User) bool { return u.ID == id })
}

// toRoll returns who has the turn in a running game.
func (m *model) toRoll() User {
	game, _ := m.replay()
	return m.seats[game.Turn()-dicerace.PlayerA]
}

// opponentHasRolled takes the ID of a player.
func (m *model) opponentHasRolled(id string) bool {
	_, trace := m.replay()
	own := dicerace.PlayerA + dicerace.Player(m.seatOf(id))
	return slices.ContainsFunc(trace, func(s dicerace.Step) bool { return s.Player != own })
}

func (m *model) wasPlayedOut() bool {
	return !m.isRunning() && (m.resigner == "" || m.opponentHasRolled(m.resigner))
}

// untilSilent returns how much longer, from a given time, a running game keeps its chat.
func (m *model) untilSilent(from time.Time) time.Duration {
	_, trace := m.replay()
	rolls := map[dicerace.Player]int{}
	for _, step := range trace {
		rolls[step.Player]++
	}
	if m.seatOf(theBot.ID) < 0 && rolls[dicerace.PlayerA] >= 2 && rolls[dicerace.PlayerB] >= 2 {
		return 15*time.Minute - from.Sub(m.lastMove)
	}
	return 2*time.Minute - from.Sub(m.lastMove)
}

func (m *model) isSilent(at time.Time) bool { return m.isRunning() && m.untilSilent(at) <= 0 }

func (m *model) isOpenTo(user User) bool {
	return m.isRunning() && m.seatOf("") >= 0 && m.seatOf(user.ID) < 0
}

// An outcome is what a command should come to.
type outcome int

const (
	refused outcome = iota
	reported
	moved
	rolled // moved, and the sender's die was thrown
	started
)

// obey carries out a command, all but its rolls.
func (m *model) obey(message Message) outcome {
	name, argument, _ := strings.Cut(strings.TrimPrefix(message.Text, "!"), " ")
	from, seat := message.From, m.seatOf(message.From.ID)
	switch {
	case name == "solo" && argument == "" && m.isRunning() && seat >= 0 && m.seatOf("") >= 0:
		m.seats[1-seat] = theBot
		return moved
	case name == "solo", name == "new" && message.Solo:
		return m.startGame(from, theBot, argument, message.Sent)
	case name == "new":
		return m.startGame(from, User{}, argument, message.Sent)
	case name == "help", (name == "board" || name == "recap") && !m.start.IsZero(), (name == "odds" || name == "moves") && m.isRunning():
		return reported
	case argument != "":
		return refused
	case name == "join" && m.isOpenTo(from):
		m.seats[m.seatOf("")] = from
		return moved
	case name == "roll" && m.isRunning():
		return m.roll(from)
	case name == "resign" && m.isRunning() && seat >= 0:
		m.resigner = from.ID
		return moved
	case name == "rematch" && !m.isRunning() && seat >= 0:
		m.replace(m.start, m.seats, m.wasPlayedOut())
		return started
	}
	return refused
}

func (m *model) startGame(from, opponent User, argument string, sent time.Time) outcome {
	setup, isValid := setups[argument]
	if !isValid || m.isRunning() && !m.isSilent(sent) {
		return refused
	}
	game, err := dicerace.NewGame(dicerace.MustParse(setup.board), setup.rollsEach)
	if err != nil {
		panic(err)
	}
	m.replace(game, [2]User{from, opponent}, m.seatOf(from.ID) == 0 && m.wasPlayedOut())
	return started
}

func (m *model) replace(game dicerace.Game, seats [2]User, swapSeats bool) {
	if swapSeats {
		slices.Reverse(seats[:])
	}
	*m = model{start: game, seats: seats}
}

func (m *model) roll(from User) outcome {
	result := refused
	if m.isOpenTo(from) {
		m.seats[m.seatOf("")], result = from, moved
	}
	if m.toRoll().ID == from.ID {
		return rolled
	}
	return result
}

func (m *model) moveUser(from, to User) {
	seat := m.seatOf(from.ID)
	if seat < 0 || m.seats[1-seat].ID == to.ID {
		return
	}
	m.seats[seat] = to
	if m.resigner == from.ID {
		m.resigner = to.ID
	}
}
