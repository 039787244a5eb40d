package bot

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"pgregory.net/rapid"
)

// TestAnyCommandsInAnyOrder has four users do at random all that they can in three chats,
// while the clock moves, replies wait in an outbox, the bot is reopened and its store
// fails. After each action, the replies and every stored game must be those of the model.
func TestAnyCommandsInAnyOrder(t *testing.T) {
	check.CaptureLog(t) // the outbox logs every failure that the machine causes
	rapid.Check(t, func(rt *rapid.T) {
		m := newMachine(rt, newFile(t))
		defer func() { check.NoError(rt, m.bot.Close()) }()
		actions := rapid.StateMachineActions(m)
		for i := range 4 { // games get far only if moves are the likeliest actions
			actions[fmt.Sprint("Say", i)], actions[fmt.Sprint("TakeTurn", i)] = m.Say, m.TakeTurn
		}
		for range 4 { // one Repeat is some 30 actions
			rt.Repeat(actions)
		}
	})
}

const soloChat = "private" // a private chat of the first user

var (
	machineChats = []string{"#one", "#two", soloChat}

	// machineNames gives the plain form of each name that a user may take.
	machineNames = map[string]string{
		"Ann": "Ann", "ann": "ann", "Bob": "Bob", "Cy": "Cy", "Dicebot": "Dicebot", "שרה": "שרה", "\u202eEve\n": "Eve", "\u3164": "",
	}

	machineTexts = []string{
		"!new", "!new >$", "!new >-X<#X-X-#-$", "!new 2", "!new 5 >X-X######$", "!new @bob", "!new >--", "!new 0", "!new >######$",
		"!solo", "!solo", "!solo 2", "!solo >-X<#X-X-#-$", "!solo 5 >X-X######$", "!solo >######$",
		"!join", "!join", "!roll", "!roll", "!roll", "!resign", "!resign", "!rematch", "!rematch",
		"!join us", "!roll 2d20+3", "!resign from my job", "!rematch tomorrow",
		"!board", "!odds", "!moves", "!recap", "!recap", "!help",
	}
)

// A machine is the state of TestAnyCommandsInAnyOrder. Its exported methods are the actions.
type machine struct {
	file   string
	bot    *Bot
	now    time.Time
	users  []User
	chats  map[string]*machineChat
	thrown []int // by the die, for the latest message

	history []delivery
}

type machineChat struct {
	model
	isDamaged bool
	messages  int
	buttons   []string // all that have been shown
}

// A delivery is a message, or the press of the button that is its text.
type delivery struct {
	Message
	isPress    bool
	usesOutbox bool
}

func newMachine(t *rapid.T, file string) *machine {
	m := &machine{
		file:  file,
		now:   time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
		users: []User{{"1", "Ann"}, {"2", "Bob"}, {"3", "Cy"}, {"4", "שרה"}},
		chats: map[string]*machineChat{},
	}
	for _, chat := range machineChats {
		m.chats[chat] = &machineChat{}
	}
	m.open(t)
	return m
}

func (m *machine) open(t *rapid.T) {
	var err error
	m.bot, err = Open(context.Background(), m.file, "!")
	check.NoError(t, err)
	m.bot.now = func() time.Time { return m.now }
	execute(t, m.bot, `PRAGMA synchronous = OFF`) // no power is cut here
}

func (m *machine) draw(t *rapid.T, text string) delivery {
	d := m.drawIn(t, rapid.SampledFrom(machineChats).Draw(t, "chat"), text)
	d.usesOutbox = rapid.Bool().Draw(t, "uses the outbox")
	return d
}

func (m *machine) drawIn(t *rapid.T, chat, text string) delivery {
	d := delivery{Message: Message{Chat: chat, From: m.users[0], Text: text, Solo: chat == soloChat, Sent: m.now}}
	if !d.Solo {
		d.From = rapid.SampledFrom(m.users).Draw(t, "user")
	}
	return d
}

func (m *machine) Say(t *rapid.T) {
	m.send(t, m.draw(t, rapid.SampledFrom(machineTexts).Draw(t, "text")))
}

// SayEarlier delivers a message late, as after a time in which the bot was away.
func (m *machine) SayEarlier(t *rapid.T) {
	d := m.draw(t, rapid.SampledFrom([]string{"!new", "!solo", "!roll"}).Draw(t, "text"))
	d.Sent = m.now.Add(-rapid.SampledFrom([]time.Duration{time.Second, 19 * time.Minute, 48 * time.Hour}).Draw(t, "delay"))
	m.send(t, d)
}

func (m *machine) TakeTurn(t *rapid.T) { m.send(t, m.fromWhoHasTheTurn(m.draw(t, "!roll"))) }

func (m *machine) fromWhoHasTheTurn(d delivery) delivery {
	if c := m.chats[d.Chat]; c.isRunning() && c.toRoll().ID != "" {
		d.From = m.userWithID(c.toRoll().ID)
	}
	return d
}

// Press presses a recent button, which is often the latest, or one of another chat.
func (m *machine) Press(t *rapid.T) {
	d := m.draw(t, "")
	buttons := m.chats[rapid.SampledFrom([]string{d.Chat, d.Chat, d.Chat, machineChats[0]}).Draw(t, "shown in")].buttons
	if len(buttons) == 0 {
		t.Skip("no button has been shown")
	}
	d.isPress, d.Text = true, buttons[max(0, len(buttons)-rapid.SampledFrom([]int{1, 1, 1, 2, 3, 6}).Draw(t, "age"))]
	m.send(t, d)
}

// Resign shows that a running game can always be ended by either of its players.
func (m *machine) Resign(t *rapid.T) {
	d := m.draw(t, "!resign")
	c := m.chats[d.Chat]
	if !c.isRunning() || c.seatOf(d.From.ID) < 0 {
		t.Skip("the user is not playing")
	}
	check.Equal(t, "a button after resigning", m.send(t, d).Button, "")
}

// Repeat delivers an earlier message again, however long ago it was first sent.
func (m *machine) Repeat(t *rapid.T) {
	if len(m.history) == 0 {
		t.Skip("nothing has been sent")
	}
	reply, err := m.deliver(t, rapid.SampledFrom(m.history).Draw(t, "message"))
	check.NoError(t, err)
	check.Equal(t, "the reply to a repeat", reply, Reply{})
}

func (m *machine) Rename(t *rapid.T) {
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(machineNames))).Draw(t, "name")
	m.users[rapid.IntRange(0, len(m.users)-1).Draw(t, "user")].Name = name
}

// MoveUser gives one user's seat, if they have any, to another user or to the same one.
func (m *machine) MoveUser(t *rapid.T) {
	d, to := m.draw(t, ""), rapid.SampledFrom(m.users).Draw(t, "to")
	check.NoError(t, m.bot.MoveUser(context.Background(), d.Chat, d.From, to))
	m.chats[d.Chat].moveUser(d.From, to)
}

func (m *machine) Wait(t *rapid.T) {
	pauses := []time.Duration{
		time.Second, 2*time.Minute - time.Second, 2 * time.Minute, 8 * time.Minute,
		15*time.Minute - time.Second, 15 * time.Minute, 49 * time.Hour,
	}
	m.now = m.now.Add(rapid.SampledFrom(pauses).Draw(t, "pause"))
}

// Mishap reopens the bot, damages a row, or has the store fail for one message.
func (m *machine) Mishap(t *rapid.T) {
	switch d := m.draw(t, rapid.SampledFrom(machineTexts).Draw(t, "text")); rapid.IntRange(0, 2).Draw(t, "mishap") {
	case 0:
		check.NoError(t, m.bot.Close())
		m.open(t)
	case 1:
		if c := m.chats[d.Chat]; !c.start.IsZero() {
			execute(t, m.bot, `UPDATE games SET rolls = 'torn' WHERE chat = '`+d.Chat+`'`)
			c.model, c.isDamaged = model{}, true
		}
	case 2:
		defer m.breakStore(t)()
		d.ID = "never stored"
		reply, err := m.deliver(t, d)
		if !d.usesOutbox { // which only logs the error
			check.Contains(t, "error", fmt.Sprint(err), "disk full")
		}
		check.Equal(t, "reply", reply, Reply{Lines: []string{apology}, Refused: true})
	}
}

// breakStore makes every message that has an ID fail.
func (m *machine) breakStore(t *rapid.T) (mend func()) {
	execute(t, m.bot, `CREATE TRIGGER fail BEFORE INSERT ON messages BEGIN SELECT raise(FAIL, 'disk full'); END`)
	return func() { execute(t, m.bot, `DROP TRIGGER fail`) }
}

// Check runs after every action. Since it looks at all chats, it also shows that a
// refusal or a repeat changes no game, and that no chat changes another.
func (m *machine) Check(t *rapid.T) {
	for _, chat := range machineChats {
		if c := m.chats[chat]; !c.isDamaged {
			check.Equal(t, "the stored game of "+chat, m.stored(t, chat), rowOf(&c.model))
		}
	}
}

// A row is what the store holds of a game.
type row struct {
	Game     dicerace.Game
	Seats    [2]User
	Rolls    []int
	Resigner string
}

func rowOf(m *model) row {
	game, _ := m.replay()
	return row{game, m.seats, m.rolls, m.resigner}
}

func (m *machine) stored(t *rapid.T, chat string) (r row) {
	var rolls []byte
	var botSeat, resigned int
	err := m.bot.store.db.QueryRow(`SELECT game, id_a, name_a, id_b, name_b, bot_seat, rolls, resigned FROM games WHERE chat = ?`, chat).
		Scan(&r.Game, &r.Seats[0].ID, &r.Seats[0].Name, &r.Seats[1].ID, &r.Seats[1].Name, &botSeat, &rolls, &resigned)
	if errors.Is(err, sql.ErrNoRows) {
		return row{}
	}
	check.NoError(t, errors.Join(err, json.Unmarshal(rolls, &r.Rolls)))
	if botSeat != 0 {
		check.Equal(t, "the user in the bot's seat", r.Seats[botSeat-1], User{})
		r.Seats[botSeat-1] = theBot
	}
	if resigned != 0 {
		r.Resigner = r.Seats[resigned-1].ID
	}
	return r
}

func (m *machine) userWithID(id string) User {
	return m.users[slices.IndexFunc(m.users, func(u User) bool { return u.ID == id })]
}

// loadDie has the bot's die show what rapid draws.
func (m *machine) loadDie(t *rapid.T) {
	dice := rapid.SliceOfN(rapid.IntRange(1, 6), 4, 4).Draw(t, "dice")
	m.thrown = nil
	m.bot.throwDie = func() int {
		m.thrown = append(m.thrown, dice[len(m.thrown)%len(dice)])
		return m.thrown[len(m.thrown)-1]
	}
}

// deliver passes a message to the bot, and waits for the reply.
func (m *machine) deliver(t *rapid.T, d delivery) (reply Reply, err error) {
	m.loadDie(t)
	switch {
	case d.usesOutbox:
		outbox := m.bot.NewOutbox(1)
		m.passTo(outbox, d, d.Chat, func(_ context.Context, gather func() Reply) error {
			reply = gather()
			return nil
		})
		outbox.Close()
		return reply, nil
	case d.isPress:
		return m.bot.Press(context.Background(), d.Message)
	}
	return m.bot.Respond(context.Background(), d.Message)
}

// withNewID numbers each chat's messages from 1, so that all chats use the same IDs.
func (m *machine) withNewID(d delivery) delivery {
	m.chats[d.Chat].messages++
	d.ID = strconv.Itoa(m.chats[d.Chat].messages)
	m.history = append(m.history, d)
	return d
}

// send delivers a new message, holds the reply to the model, and may follow its advice.
func (m *machine) send(t *rapid.T, d delivery) Reply {
	reply, err := m.deliver(t, m.withNewID(d))
	check.NoError(t, err)
	t.Logf("%s %s: %s -> %q", d.Chat, d.From.ID, d.Text, reply.Lines)

	e := m.expect(t, d)
	e.checkReply(t, reply)
	m.chats[d.Chat].checkButton(t, e.outcome, reply)

	if advised := advisedCommands(reply); e.outcome == refused && len(advised) > 0 && rapid.Bool().Draw(t, "follows the advice") {
		d.isPress, d.Text, d.Sent = false, rapid.SampledFrom(advised).Draw(t, "advice"), m.now
		check.Equal(t, "the advice was refused", m.send(t, d).Refused, false)
	}
	return reply
}

// expect applies a message that the bot has just played to the model.
func (m *machine) expect(t *rapid.T, d delivery) expectation {
	c := m.chats[d.Chat]
	e := expectation{delivery: d, now: m.now, before: c.model, wasDamaged: c.isDamaged, thrown: m.thrown}
	if e.outcome = c.apply(d); e.outcome >= moved {
		c.lastMove = m.now
	}
	c.playRolls(t, d.From, e.outcome, m.thrown)
	c.isDamaged, e.after = false, c.model
	e.checkSeatsAreKept(t, m.stored(t, d.Chat))
	return e
}

// apply carries out a message in the model, all but its rolls.
func (c *machineChat) apply(d delivery) outcome {
	if seat := c.seatOf(d.From.ID); seat >= 0 {
		c.seats[seat] = d.From
	}
	if !d.isPress {
		return c.obey(d.Message)
	}
	if c.isRunning() && !c.isOpenTo(d.From) && d.Text == c.buttons[len(c.buttons)-1] {
		return c.roll(d.From)
	}
	return refused
}

// playRolls wants the die to have been thrown for the sender if that was due, then
// for each turn of the bot, and for nobody else.
func (c *machineChat) playRolls(t *rapid.T, from User, want outcome, thrown []int) {
	check.Equal(t, "a roll that was due is missing", want == rolled && len(thrown) == 0, false)
	for i, roll := range thrown {
		thrower := theBot
		if want == rolled && i == 0 {
			thrower = from
		}
		check.Equal(t, "whose turn it was", c.toRoll(), thrower)
		c.rolls = append(slices.Clip(c.rolls), roll)
	}
	check.Equal(t, "the bot's turn is left unplayed", c.isRunning() && c.toRoll() == theBot, false)
}
