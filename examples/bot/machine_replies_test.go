package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
	"pgregory.net/rapid"
)

// This file has what TestAnyCommandsInAnyOrder wants of each reply.

// An expectation is what the model makes of one message.
type expectation struct {
	delivery
	now           time.Time
	before, after model
	outcome       outcome
	thrown        []int
	wasDamaged    bool
}

func (e expectation) isRefused() bool { return e.outcome == refused && !e.wasDamaged }

// checkSeatsAreKept wants nobody to lose a seat in a running game that has not gone silent.
func (e expectation) checkSeatsAreKept(t *rapid.T, stored row) {
	if !e.before.isRunning() || e.before.isSilent(e.Sent) {
		return
	}
	for i, seat := range e.before.seats {
		if seat.ID != "" {
			check.Equal(t, "who has a seat that was taken", stored.Seats[i].ID, seat.ID)
		}
	}
}

func (e expectation) checkReply(t *rapid.T, reply Reply) {
	text := textOf(reply)
	check.Equal(t, "Refused", reply.Refused, e.isRefused())
	check.Equal(t, "Names", slices.Sorted(slices.Values(reply.Names)), e.names())
	check.Equal(t, "the notice of damage", strings.Contains(text, "is damaged"), e.wasDamaged)
	check.Equal(t, "the notice of a replaced game", strings.Contains(text, "replaces it"), e.before.isRunning() && e.outcome == started)
	check.Equal(t, "the notice of a silent game", strings.Contains(text, "anybody can replace it with !new"), e.after.isSilent(e.now))
	if e.outcome >= moved && !e.after.isRunning() {
		check.Equal(t, "the end is told", endTold.MatchString(text), true)
	}
	if e.Text == "!board" {
		check.Equal(t, "a turn to miss is told", strings.Contains(text, "miss"), e.after.hasTurnToMiss())
	}
	e.checkRollsTold(t, reply)
	e.checkWaitTold(t, text)
	e.checkAdviceToLeave(t, text)
}

var (
	endTold       = regexp.MustCompile(` wins|a draw|has withdrawn`)
	rollTold      = regexp.MustCompile(` rolls (\d) and moves`)
	waitTold      = regexp.MustCompile(`(\S+) min`)
	commandTold   = regexp.MustCompile(`![a-z]+`)
	onlyWhoseTurn = regexp.MustCompile(`^Not now, [^.]+\. It is [^.]+\.$`)
)

// names returns the plain names of the sender and the players, sorted.
func (e expectation) names() (names []string) {
	for _, user := range []User{e.From, e.after.seats[0], e.after.seats[1]} {
		if name := machineNames[user.Name]; name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func rollsTold(reply Reply) (rolls []int) {
	for _, match := range rollTold.FindAllStringSubmatch(textOf(reply), -1) {
		rolls = append(rolls, int(match[1][0]-'0'))
	}
	return rolls
}

func (e expectation) checkRollsTold(t *rapid.T, reply Reply) {
	want := e.thrown
	if count := len(e.after.rolls); e.Text == "!recap" && count > 0 {
		want = e.after.rolls[max(0, count-6):]
		check.Equal(t, "the heading", reply.Lines[0], fmt.Sprintf("Rolls %d to %d of %[2]d:", count-len(want)+1, count))
	}
	check.Equal(t, "the rolls told", rollsTold(reply), want)
}

// checkWaitTold wants any time in a reply to be the wait that is left, rounded up.
func (e expectation) checkWaitTold(t *rapid.T, text string) {
	for _, match := range waitTold.FindAllStringSubmatch(text, -1) {
		left := e.after.untilSilent(e.now)
		check.Equal(t, "a wait is told that is over", left <= 0, false)
		check.Equal(t, "the minutes to wait", match[1], strconv.Itoa(int((left+time.Minute-1)/time.Minute)))
	}
}

// isKeptFromAnotherGame reports whether the message asks for a game while one holds the chat.
func (e expectation) isKeptFromAnotherGame() bool {
	command, _, _ := strings.Cut(e.Text, " ")
	asksForAGame := command == "!new" || command == "!solo"
	return e.outcome == refused && e.after.isRunning() && (e.Text == "!rematch" || asksForAGame && !e.after.isSilent(e.Sent))
}

// checkAdviceForAnotherGame wants a player to be told to resign. It wants an onlooker to be
// told the wait, and a player too if another person has the turn. Once the game has gone
// silent, it wants only new to be advised.
func (e expectation) checkAdviceForAnotherGame(t *rapid.T, text string) {
	if e.after.isSilent(e.now) {
		check.Equal(t, "the commands advised", commandTold.FindAllString(text, -1), []string{"!new"})
		return
	}
	hasSeat, isSeatFree := e.after.seatOf(e.From.ID) >= 0, e.after.seatOf("") >= 0
	check.Equal(t, "resigning is advised", strings.Contains(text, "!resign"), hasSeat)
	check.Equal(t, "the bot is offered the free seat", strings.Contains(text, "!solo"), hasSeat && isSeatFree)
	check.Equal(t, "a wait is told", waitTold.MatchString(text), !hasSeat || !isSeatFree && e.after.toRoll().ID != e.From.ID)
}

// checkAdviceToLeave wants no advice to leave while both seats are taken and the game has
// not gone silent, unless the sender asks for another game.
func (e expectation) checkAdviceToLeave(t *rapid.T, text string) {
	if e.isKeptFromAnotherGame() {
		e.checkAdviceForAnotherGame(t, text)
		return
	}
	if !e.after.isRunning() || e.after.seatOf("") >= 0 || e.after.isSilent(e.now) || e.Text == "!help" {
		return
	}
	check.Equal(t, "leaving is advised", strings.Contains(text, "!resign") || strings.Contains(text, "!solo"), false)
	if e.Text == "!roll" && e.outcome == refused && e.after.seatOf(e.From.ID) >= 0 {
		check.Equal(t, "an impatient player is told only whose turn it is", onlyWhoseTurn.MatchString(text), true)
	}
}

// checkButton wants a reply to have the live button, and adds that to the chat's buttons.
func (c *machineChat) checkButton(t *rapid.T, want outcome, reply Reply) {
	awaitsPlayer := c.isRunning() && c.toRoll() != User{}
	check.Equal(t, "there is a button", reply.Button != "", awaitsPlayer)
	if !awaitsPlayer {
		check.Equal(t, "Turn", reply.Turn, User{})
		return
	}
	check.Equal(t, "Turn", reply.Turn, c.toRoll())
	isNew := !slices.Contains(c.buttons, reply.Button)
	if isNew {
		c.buttons = append(c.buttons, reply.Button)
	}
	check.Equal(t, "the button is the latest", reply.Button, c.buttons[len(c.buttons)-1])
	check.Equal(t, "a button is kept after a roll or a start", want >= rolled && !isNew, false)
}

// advisedCommands returns the commands in a reply, but not those that depend on an "If".
func advisedCommands(reply Reply) (commands []string) {
	for sentence := range strings.SplitSeq(textOf(reply), ". ") {
		if !strings.HasPrefix(sentence, "If ") {
			commands = append(commands, commandTold.FindAllString(sentence, -1)...)
		}
	}
	return commands
}
