package bot

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"pgregory.net/rapid"
)

// TestAnyCommandsInAnyOrder has four users do at random all that they can in two chats,
// while the clock moves, the bot is reopened and its store fails. After each action,
// the reply and both chats' stored games must be those of the model.
func TestAnyCommandsInAnyOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := newMachine(rt, newFile(t))
		defer func() { check.NoError(rt, m.bot.Close()) }()
		actions := rapid.StateMachineActions(m)
		for i := range 4 { // games get far only if moves are the likeliest actions
			actions[fmt.Sprint("Say", i)], actions[fmt.Sprint("TakeTurn", i)] = m.Say, m.TakeTurn
		}
		for range 3 { // one Repeat is some 30 actions
			rt.Repeat(actions)
		}
	})
}

var (
	machineChats = []string{"#one", "#two"}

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
	isDamaged  bool
	messages   int
	buttons    []string // all that have been shown
	gameButton int      // how many of them belong to earlier games
}

// A delivery is a message, or the press of the button that is its text.
type delivery struct {
	Message
	isPress bool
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
	return delivery{Message: Message{
		Chat: rapid.SampledFrom(machineChats).Draw(t, "chat"),
		From: rapid.SampledFrom(m.users).Draw(t, "user"),
		Text: text,
		Sent: m.now,
	}}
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

func (m *machine) TakeTurn(t *rapid.T) {
	d := m.draw(t, "!roll")
	if c := m.chats[d.Chat]; c.isRunning() && c.toRoll().ID != "" {
		d.From = m.userWithID(c.toRoll().ID)
	}
	m.send(t, d)
}

// Press presses a recent button, which is often the latest, or one of the other chat.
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

func (m *machine) Wait(t *rapid.T) {
	pauses := []time.Duration{8 * time.Minute, 15*time.Minute - time.Second, time.Second, 15 * time.Minute, 49 * time.Hour}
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
		execute(t, m.bot, `CREATE TRIGGER fail BEFORE INSERT ON messages BEGIN SELECT raise(FAIL, 'disk full'); END`)
		d.ID = "never stored"
		reply, err := m.deliver(t, d)
		check.Contains(t, "error", fmt.Sprint(err), "disk full")
		check.Equal(t, "reply", reply, Reply{Lines: []string{"Something went wrong, and nothing has changed."}, Refused: true})
		execute(t, m.bot, `DROP TRIGGER fail`)
	}
}

// Check runs after every action. Since it looks at both chats, it also shows that a
// refusal or a repeat changes no game, and that neither chat changes the other.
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

// deliver passes a message to the bot, whose die shows what rapid draws.
func (m *machine) deliver(t *rapid.T, d delivery) (Reply, error) {
	dice := rapid.SliceOfN(rapid.IntRange(1, 6), 4, 4).Draw(t, "dice")
	m.thrown = nil
	m.bot.throwDie = func() int {
		m.thrown = append(m.thrown, dice[len(m.thrown)%len(dice)])
		return m.thrown[len(m.thrown)-1]
	}
	if d.isPress {
		return m.bot.Press(context.Background(), d.Message)
	}
	return m.bot.Respond(context.Background(), d.Message)
}

// send delivers a new message, holds the reply to the model, and may follow its advice.
func (m *machine) send(t *rapid.T, d delivery) Reply {
	c := m.chats[d.Chat]
	c.messages++
	d.ID = strconv.Itoa(c.messages) // so both chats use the same IDs
	m.history = append(m.history, d)
	reply, err := m.deliver(t, d)
	check.NoError(t, err)
	t.Logf("%s %s: %s -> %q", d.Chat, d.From.ID, d.Text, reply.Lines)

	before := c.model
	want := c.expect(d)
	if want >= moved {
		c.lastMove = m.now
	}
	c.playRolls(t, d.From, want, m.thrown)
	check.Equal(t, "the notice of damage", strings.Contains(textOf(reply), "is damaged"), c.isDamaged)
	check.Equal(t, "Refused", reply.Refused, want == refused && !c.isDamaged)
	c.isDamaged = false

	// Anybody but a player can end a game only once it is silent, and the chat is told.
	isReplaced := before.isRunning() && want == started
	check.Equal(t, "a game replaced while it was live", isReplaced && !before.isSilent(d.Sent), false)
	check.Equal(t, "the notice of a replaced game", strings.Contains(textOf(reply), "replaces it"), isReplaced)
	check.Equal(t, "a wait that is over", strings.Contains(textOf(reply), " 0 min"), false)
	c.checkRollsTold(t, d, reply, m.thrown)
	c.checkButtonAndNames(t, d.From, want, reply)

	if advised := advisedCommands(reply); want == refused && len(advised) > 0 && rapid.Bool().Draw(t, "follows the advice") {
		text := rapid.SampledFrom(advised).Draw(t, "advice")
		next := m.send(t, delivery{Message: Message{Chat: d.Chat, From: d.From, Text: text, Sent: m.now}})
		check.Equal(t, "the advice was refused", next.Refused, false)
	}
	return reply
}

// expect applies a message to the model.
func (c *machineChat) expect(d delivery) outcome {
	if seat := c.seatOf(d.From.ID); seat >= 0 {
		c.seats[seat] = d.From
	}
	if !d.isPress {
		return c.obey(d.From, d.Text, d.Sent)
	}
	age := slices.Index(c.buttons[c.gameButton:], d.Text)
	if isLatest := c.gameButton+age == len(c.buttons)-1; age >= 0 && c.isRunning() && (isLatest || c.isOpenTo(d.From)) {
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

var rollTold = regexp.MustCompile(` rolls (\d) and moves`)

func (c *machineChat) checkRollsTold(t *rapid.T, d delivery, reply Reply, thrown []int) {
	var told []int
	for _, match := range rollTold.FindAllStringSubmatch(textOf(reply), -1) {
		told = append(told, int(match[1][0]-'0'))
	}
	want := thrown
	if count := len(c.rolls); d.Text == "!recap" && count > 0 {
		want = c.rolls[max(0, count-6):]
		check.Equal(t, "the heading", reply.Lines[0], fmt.Sprintf("Rolls %d to %d of %[2]d:", count-len(want)+1, count))
	}
	check.Equal(t, "the rolls told", told, want)
}

func (c *machineChat) checkButtonAndNames(t *rapid.T, from User, want outcome, reply Reply) {
	if want == started {
		c.gameButton = len(c.buttons)
	}
	check.Equal(t, "there is a button", reply.Button != "", c.isRunning())
	if c.isRunning() {
		check.Equal(t, "Turn", reply.Turn, c.toRoll())
		isNew := !slices.Contains(c.buttons, reply.Button)
		if isNew {
			c.buttons = append(c.buttons, reply.Button)
		}
		check.Equal(t, "the button is the latest", reply.Button, c.buttons[len(c.buttons)-1])
		check.Equal(t, "a button is kept after a roll or a start", want >= rolled && !isNew, false)
	}
	var names []string
	for _, user := range []User{from, c.seats[0], c.seats[1]} {
		if name := machineNames[user.Name]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	check.Equal(t, "Names", reply.Names, names)
}

// advisedCommands returns the commands in a reply, but not those that depend on an "If".
func advisedCommands(reply Reply) (commands []string) {
	for sentence := range strings.SplitSeq(textOf(reply), ". ") {
		if !strings.HasPrefix(sentence, "If ") {
			commands = append(commands, regexp.MustCompile(`![a-z]+`).FindAllString(sentence, -1)...)
		}
	}
	return commands
}
