package bot

import (
	"context"
	"slices"
	"strings"

	"github.com/dicerace/dicerace/examples/internal/check"
	"pgregory.net/rapid"
)

// This file has the action of TestAnyCommandsInAnyOrder in which replies wait and are joined.

// A limitedPlace takes no reply until a rate limit is lifted. It notes what it is to get.
type limitedPlace struct {
	name     string
	played   []expectation
	failures int
	latest   Reply // has the button and the turn after the latest message that was played

	sent   []Reply
	sentBy int // the number of the message whose SendFunc ran, from 1
}

// newLimitedPlace returns a place that is busy with an earlier reply until limitLifted is closed.
func newLimitedPlace(outbox *Outbox, name string, limitLifted <-chan struct{}) *limitedPlace {
	isBusy := make(chan struct{})
	outbox.Add(Reply{Lines: []string{"an earlier reply"}}, name, func(context.Context, func() Reply) error {
		close(isBusy)
		<-limitLifted
		return nil
	})
	<-isBusy
	return &limitedPlace{name: name}
}

func (p *limitedPlace) messages() int { return len(p.played) + p.failures }

// Burst plays several messages while their chat can be sent nothing. One more asks for
// the help, and is answered in another place.
func (m *machine) Burst(t *rapid.T) {
	chat := rapid.SampledFrom(machineChats).Draw(t, "chat")
	room := rapid.SampledFrom([]int{1 << 20, 900, 300, 1}).Draw(t, "room")
	outbox, limitLifted := m.bot.NewOutbox(room), make(chan struct{})
	own, aside := newLimitedPlace(outbox, chat, limitLifted), newLimitedPlace(outbox, "aside", limitLifted)
	func() {
		defer outbox.Close() // also if a check fails
		defer close(limitLifted)
		for range rapid.SampledFrom([]int{2, 2, 3, 3, 4, 6, 9, 32}).Draw(t, "messages") {
			m.playLimited(t, outbox, own, m.drawForBurst(t, chat))
		}
		m.playLimited(t, outbox, aside, m.drawIn(t, chat, "!help"))
	}()
	own.checkSent(t, room)
	aside.checkSent(t, room)
}

func (m *machine) drawForBurst(t *rapid.T, chat string) delivery {
	d := m.drawIn(t, chat, "!roll")
	switch buttons := m.chats[chat].buttons; rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		return m.fromWhoHasTheTurn(d)
	case 1:
		if len(buttons) > 0 {
			d.isPress, d.Text = true, buttons[len(buttons)-1]
		}
	default:
		// The rolls in a recap could not be told from those just thrown.
		d.Text = strings.Replace(rapid.SampledFrom(machineTexts).Draw(t, "text"), "!recap", "!help", 1)
	}
	return d
}

// passTo gives a message to an outbox as an adapter would.
func (m *machine) passTo(outbox *Outbox, d delivery, place string, send SendFunc) {
	if !d.isPress {
		outbox.Respond(context.Background(), d.Message, place, send)
		return
	}
	reply, _ := m.bot.Press(context.Background(), d.Message) // an error shows as an apology
	outbox.Add(reply, place, send)
}

// playLimited plays a message for a place, or has the store fail for it.
func (m *machine) playLimited(t *rapid.T, outbox *Outbox, p *limitedPlace, d delivery) {
	number := p.messages() + 1
	send := func(_ context.Context, gather func() Reply) error {
		p.sent, p.sentBy = append(p.sent, gather()), number
		return nil
	}
	m.loadDie(t)
	if rapid.IntRange(0, 7).Draw(t, "store") == 3 {
		defer m.breakStore(t)()
		d.ID = "never stored"
		m.passTo(outbox, d, p.name, send)
		p.failures++
		return
	}
	m.passTo(outbox, m.withNewID(d), p.name, send)
	t.Logf("%s %s: %s, for %s", d.Chat, d.From.ID, d.Text, p.name)
	e := m.expect(t, d)
	p.played = append(p.played, e)

	// The reply is still waiting, so an onlooker finds out which button is live.
	var err error
	p.latest, err = m.bot.Respond(context.Background(), Message{Chat: d.Chat, From: user("onlooker"), Text: "!board"})
	check.NoError(t, err)
	m.chats[d.Chat].checkButton(t, e.outcome, p.latest)
}

func (p *limitedPlace) checkSent(t *rapid.T, room int) {
	check.Equal(t, "messages sent to "+p.name, len(p.sent), 1)
	sent := p.sent[0]
	t.Logf("%s gets %q", p.name, sent.Lines)
	check.Equal(t, "the message whose SendFunc ran", p.sentBy, p.messages())
	check.Equal(t, "the button", sent.Button, p.latest.Button)
	check.Equal(t, "the turn", sent.Turn.ID, p.latest.Turn.ID)

	isWhole := sent.Lines[0] != repliesLeftOut && sent.Lines[0] != movesLeftOut
	switch size := len(textOf(sent)) + len("\n"); {
	case isWhole:
		check.Equal(t, "too much is joined", p.messages() > 30 || p.messages() > 1 && size > room, false)
		p.checkWhole(t, sent)
	case p.messages() == 1 || p.messages() <= 30 && room == 1<<20:
		t.Fatal("replies are left out, though there is room for them")
	default:
		check.Equal(t, "Refused, with a notice for the whole chat", sent.Refused, false)
	}
	p.checkChangesTold(t, sent)
}

// checkWhole is for a message from which nothing is left out.
func (p *limitedPlace) checkWhole(t *rapid.T, sent Reply) {
	var names []string
	areAllRefused := true
	for _, e := range p.played {
		names = append(names, e.names()...)
		areAllRefused = areAllRefused && e.isRefused()
	}
	slices.Sort(names)
	check.Equal(t, "Names", sent.Names, slices.Compact(names))
	check.Equal(t, "Refused", sent.Refused, areAllRefused)
	check.Equal(t, "apologies", strings.Count(textOf(sent), apology), p.failures)
}

// checkChangesTold wants every roll to be told, unless the first line says otherwise.
// In that case the latest are told, and no reply that tells of no change.
func (p *limitedPlace) checkChangesTold(t *rapid.T, sent Reply) {
	var thrown []int
	changes := 0
	for _, e := range p.played {
		thrown = append(thrown, e.thrown...)
		if e.outcome >= moved || e.wasDamaged {
			changes++
		}
	}
	told := rollsTold(sent)
	if sent.Lines[0] != movesLeftOut {
		check.Equal(t, "the rolls told", told, thrown)
		return
	}
	check.Equal(t, "a move is left out, though there was at most one", changes <= 1, false)
	check.Equal(t, "the rolls told are the latest", slices.Equal(told, thrown[max(0, len(thrown)-len(told)):]), true)
	if strings.Contains(textOf(sent), "is damaged") {
		return // that notice is a change, whichever reply it begins
	}
	for _, noChange := range []string{"Commands:", "is on cell", "The odds", "Not now", "A game is on", apology} {
		check.Equal(t, noChange+" has outlasted a move", strings.Contains(textOf(sent), noChange), false)
	}
}
