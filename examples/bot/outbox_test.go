package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

// These tests run in synctest's bubble, so their clock is exact and costs no time.

// These begin a message from which something is left out.
const (
	repliesLeftOut = "Some replies are left out here, but no move is."
	movesLeftOut   = "Some moves are left out here; !recap retells the latest game."
)

// A slowService takes a reply only after a delay, as one with a rate limit does.
type slowService struct {
	outbox *Outbox
	delay  time.Duration
	log    *strings.Builder

	mu   sync.Mutex
	sent map[string][]Reply // by chat
}

func newSlowService(t *testing.T, b *Bot, room int, delay time.Duration) *slowService {
	return &slowService{outbox: b.NewOutbox(room), delay: delay, log: check.CaptureLog(t), sent: map[string][]Reply{}}
}

func (s *slowService) hear(chat, who string, texts ...string) {
	for _, text := range texts {
		s.outbox.Respond(context.Background(), Message{Chat: chat, From: user(who), Text: text}, chat, s.sendTo(chat))
		synctest.Wait()
	}
}

func (s *slowService) sendTo(chat string) SendFunc {
	return func(ctx context.Context, gather func() Reply) error {
		select {
		case <-time.After(s.delay):
		case <-ctx.Done():
			return errors.New("no time was left")
		}
		reply := gather()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sent[chat] = append(s.sent[chat], reply)
		return nil
	}
}

func (s *slowService) replies(chat string) []Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent[chat]
}

func TestRepliesThatWaitGoOutAsOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1, 2)
		s := newSlowService(t, b, 4096, time.Second)
		s.hear(chat, "fox", "!roll", "hello", "!new", "!odds", "!roll")
		s.hear(chat, "owl", "!roll")
		check.Equal(t, "rolls stored before any reply", query(t, b, `SELECT rolls FROM games`), "[1,2]")
		s.outbox.Close()

		check.Equal(t, "messages", len(s.replies(chat)), 1)
		got, rest := s.replies(chat)[0], textOf(s.replies(chat)[0])
		for _, want := range []string{"There is no game", "A new game", "fox 53.2%", "fox rolls 1", "owl rolls 2"} {
			check.Contains(t, "the rest of the message", rest, want)
			_, rest, _ = strings.Cut(rest, want)
		}
		latest := say(t, b, "fox", "!board")
		latest.Lines = got.Lines
		check.Equal(t, "the button, the turn and the names", got, latest)
		check.Equal(t, "log", s.log.String(), "")
	})
}

func TestRepliesAreJoinedAsTheyAreIfTheyJustFit(t *testing.T) {
	const size = len("one\ntwo\n")
	for room, want := range map[int]Reply{
		size:     {Lines: []string{"one", "two"}, Refused: true},
		size - 1: {Lines: []string{repliesLeftOut, "two"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newSlowService(t, newTestBot(t), room, time.Second)
			for _, reply := range []Reply{{Lines: []string{"one"}, Refused: true}, {Lines: []string{"two"}, Refused: true}, {}} {
				s.outbox.Add(reply, chat, s.sendTo(chat))
			}
			s.outbox.Close()
			check.Equal(t, "sent", s.replies(chat), []Reply{want})
		})
	}
}

func TestThirtyRepliesCanWaitWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outbox, limitLifted := newTestBot(t).NewOutbox(1<<20), make(chan struct{})
		place := newLimitedPlace(outbox, chat, limitLifted)
		var sent Reply
		for range 30 {
			outbox.Add(Reply{Lines: []string{"a roll"}}, place.name, func(_ context.Context, gather func() Reply) error {
				sent = gather()
				return nil
			})
		}
		close(limitLifted)
		outbox.Close()
		check.Equal(t, "sent", sent.Lines, slices.Repeat([]string{"a roll"}, 30))
	})
}

func TestWhatWaitsIsBounded(t *testing.T) {
	for _, c := range []struct {
		room, told int
		logged     string
	}{{1, 1, ": 99,"}, {1000, 7, ": 93,"}, {1 << 20, 30, ": 70,"}} {
		synctest.Test(t, func(t *testing.T) {
			b := newTestBot(t, slices.Repeat([]int{1}, 100)...)
			converse(t, b, []exchange{{"fox", "!new 200 >#$", "A new game"}, {"owl", "!join", "joins"}})
			s := newSlowService(t, b, c.room, time.Second)
			for range 50 {
				s.hear(chat, "fox", "!roll")
				s.hear(chat, "owl", "!roll")
			}
			s.outbox.Close()
			text := textOf(s.replies(chat)[0])
			check.Equal(t, "rolls told", strings.Count(text, " rolls 1"), c.told)
			check.Contains(t, "the first line", s.replies(chat)[0].Lines[0], movesLeftOut)
			check.Contains(t, "the latest roll", text, "It is fox's turn, with 150 left")
			check.Contains(t, "log", s.log.String(), c.logged)
		})
	}
}

// The move is left out while it waits behind a delivery that has begun.
func TestALateGatherKnowsThatAMoveIsLeftOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowService(t, newTestBot(t), 1<<20, time.Second)
		s.hear(chat, "fox", "!help")
		for range 31 {
			s.outbox.Add(Reply{Lines: []string{"a roll"}}, chat, s.sendTo(chat))
		}
		s.outbox.Close()
		check.Equal(t, "the first line", s.replies(chat)[0].Lines[0], movesLeftOut)
	})
}

func TestAMoveOutlastsOtherReplies(t *testing.T) {
	for name, c := range map[string]struct {
		room  int
		after []string
	}{
		"help":                {900, []string{"!help"}},
		"refusals, by size":   {900, slices.Repeat([]string{"!roll"}, 20)},
		"refusals, by count":  {1 << 20, slices.Repeat([]string{"!roll"}, 40)},
		"reports, by count":   {1 << 20, slices.Repeat([]string{"!board"}, 30)},
		"room for just one":   {1, []string{"!board", "!roll"}},
		"help between others": {900, []string{"!board", "!help", "!board"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := newTestBot(t, 1)
				say(t, b, "fox", "!new >$")
				s := newSlowService(t, b, c.room, time.Second)
				s.hear(chat, "fox", "!roll")
				s.hear(chat, "fox", c.after...)
				s.outbox.Close()
				got := s.replies(chat)[0]
				check.Equal(t, "the first lines", got.Lines[:2], []string{repliesLeftOut, "fox rolls 1 and moves from 0 to 1, the goal. fox wins!"})
			})
		})
	}
}

func TestTheNoticeOfDamageCountsAsAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t)
		say(t, b, "fox", "!new")
		execute(t, b, `UPDATE games SET rolls = 'torn'`)
		s := newSlowService(t, b, 1, time.Second)
		s.hear(chat, "fox", "!board", "!help")
		s.outbox.Close()
		check.Contains(t, "sent", textOf(s.replies(chat)[0]), "is damaged")
	})
}

func TestAnAddedReplyCountsAsAChangeUnlessItIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowService(t, newTestBot(t), 1, time.Second)
		s.outbox.Add(Reply{Lines: []string{"a roll"}}, chat, s.sendTo(chat))
		s.outbox.Add(Reply{Lines: []string{"not now"}, Refused: true}, chat, s.sendTo(chat))
		s.outbox.Close()
		check.Equal(t, "sent", s.replies(chat), []Reply{{Lines: []string{repliesLeftOut, "a roll"}}})
	})
}

func TestAnApologyLeavesTheButtonLive(t *testing.T) {
	for _, room := range []int{1, 4096} {
		synctest.Test(t, func(t *testing.T) {
			b := newTestBot(t)
			live := say(t, b, "fox", "!new")
			s := newSlowService(t, b, room, time.Second)
			b.odds = func(dicerace.Game, context.Context) (dicerace.Odds, error) {
				return dicerace.Odds{}, errors.New("the odds have failed")
			}
			s.hear(chat, "fox", "!board", "!odds")
			execute(t, b, `DROP TABLE games`)
			s.hear(chat, "fox", "!roll")
			s.outbox.Close()
			got := s.replies(chat)[0]
			check.Contains(t, "sent", textOf(got), "Something went wrong")
			check.Equal(t, "the button", got.Button, live.Button)
			check.Equal(t, "the turn", got.Turn, live.Turn)
			check.Contains(t, "log", s.log.String(), "no such table")
		})
	}
}

// The roll is told without the outbox, as it is when another process plays it.
func TestALaterReplyTakesAwayAButtonThatIsOutOfDate(t *testing.T) {
	for _, text := range []string{"!roll", "!recap me"} {
		synctest.Test(t, func(t *testing.T) {
			b := newTestBot(t, 1)
			s := newSlowService(t, b, 4096, time.Second)
			s.hear(chat, "fox", "!new")
			say(t, b, "fox", "!roll")
			s.hear(chat, "fox", text)
			s.outbox.Close()
			check.Equal(t, "the button after the refusal of "+text, s.replies(chat)[0].Button, "")
		})
	}
}

// A send that is tried again gathers again, and must lose and repeat nothing.
func TestEachGatherHoldsAllThatWentBefore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outbox := newTestBot(t).NewOutbox(4096)
		var tries []string
		send := func(_ context.Context, gather func() Reply) error {
			for range 2 {
				tries = append(tries, textOf(gather()))
				time.Sleep(time.Second)
			}
			return nil
		}
		for _, line := range []string{"one", "two"} {
			outbox.Add(Reply{Lines: []string{line}}, chat, send)
			synctest.Wait()
		}
		outbox.Close()
		check.Equal(t, "tries", tries, []string{"one", "one two"})
	})
}

// gatherTwice returns a send that lets replies collect and then gathers them twice, as one
// that is tried again does.
func gatherTwice(first, second *Reply) SendFunc {
	return func(_ context.Context, gather func() Reply) error {
		time.Sleep(time.Second)
		*first, *second = gather(), gather()
		return nil
	}
}

// Only the help knows of the new user, and the first gather leaves it out.
func TestASecondGatherKeepsTheLatestTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t)
		outbox := b.NewOutbox(900)
		var first, second Reply
		send := gatherTwice(&first, &second)
		outbox.Respond(t.Context(), Message{Chat: chat, From: user("fox"), Text: "!new"}, chat, send)
		check.NoError(t, b.MoveUser(t.Context(), chat, user("fox"), user("vixen")))
		outbox.Respond(t.Context(), Message{Chat: chat, From: user("vixen"), Text: "!help"}, chat, send)
		outbox.Close()
		check.Equal(t, "the first line", first.Lines[0], repliesLeftOut)
		check.Equal(t, "the turn", first.Turn, user("vixen"))
		check.Equal(t, "the second gather", second, first)
	})
}

// A send that is tried again gathers again, when nothing more needs to be left out.
func TestASecondGatherStillTellsOfAMoveLeftOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1)
		outbox := b.NewOutbox(1)
		var first, second Reply
		send := gatherTwice(&first, &second)
		outbox.Respond(t.Context(), Message{Chat: chat, From: user("fox"), Text: "!new"}, chat, send)
		outbox.Respond(t.Context(), Message{Chat: chat, From: user("fox"), Text: "!roll"}, chat, send)
		outbox.Close()
		check.Equal(t, "the first line", first.Lines[0], movesLeftOut)
		check.Equal(t, "the second gather", second, first)
	})
}

func TestWaitingOddsShareOneDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1)
		b.odds = endlessOdds
		say(t, b, "fox", "!new")
		s, start := newSlowService(t, b, 4096, time.Minute), time.Now()
		s.hear(chat, "owl", slices.Repeat([]string{"!odds"}, 20)...)
		s.hear(chat, "fox", "!roll")
		time.Sleep(time.Minute)
		s.outbox.Close()
		check.Equal(t, "time taken", time.Since(start), time.Minute+2*time.Second)
		check.Equal(t, "odds refused", strings.Count(textOf(s.replies(chat)[0]), "take too long"), 20)
		check.Contains(t, "sent", textOf(s.replies(chat)[0]), "fox rolls 1")
	})
}

func TestClosingCutsOddsShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t)
		b.odds = endlessOdds
		s, start := newSlowService(t, b, 4096, 2*time.Second), time.Now()
		s.hear(chat, "fox", "!new", "!odds")
		s.outbox.Close()
		check.Equal(t, "time taken", time.Since(start), 3*time.Second)
	})
}

func TestClosingCountsTheRepliesThatAreDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := newSlowService(t, newTestBot(t), 4096, time.Hour), time.Now()
		s.hear(chat, "fox", "!new")
		s.hear(chat, "fox", slices.Repeat([]string{"!board"}, 40)...)
		s.outbox.Close()
		s.hear("#late", "fox", "!new")
		check.Equal(t, "time taken", time.Since(start), 3*time.Second)
		for _, want := range []string{
			`"#games": 1, which undoes no move: no time was left`, `"#games": 40,`, `"#late": 1,`,
		} {
			check.Contains(t, "log", s.log.String(), want)
		}
	})
}

func TestHardOddsHoldUpNoOtherChat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1)
		var working atomic.Int32
		b.odds = func(game dicerace.Game, ctx context.Context) (dicerace.Odds, error) {
			working.Add(1)
			return endlessOdds(game, ctx)
		}
		b.oddsSlots = make(chan struct{}, 1)
		s, start := newSlowService(t, b, 4096, 0), time.Now()
		s.hear("#hard", "owl", "!new", "!odds")
		s.hear("#harder", "owl", "!new", "!odds")
		s.hear(chat, "fox", "!new", "!roll")
		check.Contains(t, "the other chat", textOf(s.replies(chat)[1]), "fox rolls 1")
		check.Equal(t, "time taken", time.Since(start), 0)
		check.Equal(t, "odds being worked out", working.Load(), 1)

		s.outbox.Close()
		check.Equal(t, "time taken by both chats' odds", time.Since(start), 2*time.Second)
		check.Contains(t, "the chat that waited for its turn", textOf(s.replies("#harder")[1]), "take too long")
	})
}

// BenchmarkRollBesideHardOdds plays rolls while no chat, or each of four, keeps asking
// for hard odds. It shows what the limit on odds at once is worth.
func BenchmarkRollBesideHardOdds(b *testing.B) {
	b.Run("alone", func(b *testing.B) { timeRolls(b, 0, 0) })
	b.Run("four-chats", func(b *testing.B) { timeRolls(b, 4, 0) })
	b.Run("four-chats-without-the-limit", func(b *testing.B) { timeRolls(b, 4, 4) })
}

// timeRolls keeps the bot's own number of slots if it is given 0.
func timeRolls(b *testing.B, askers, slots int) {
	games, err := Open(b.Context(), newFile(b), "!")
	check.NoError(b, err)
	defer games.Close()
	if slots > 0 {
		games.oddsSlots = make(chan struct{}, slots)
	}
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	for i := range askers {
		ask := func(text string) {
			_, _ = games.Respond(ctx, Message{Chat: fmt.Sprint(i), From: user("owl"), Text: text})
		} // fails only once stopped
		ask("!solo 200 >" + strings.Repeat(strings.Repeat("-X", 100)+"#", 10) + "$")
		ask("!roll")
		asking.Go(func() {
			for ctx.Err() == nil {
				ask("!odds")
			}
		})
	}
	for id := 0; b.Loop(); id++ {
		m := Message{Chat: chat, ID: fmt.Sprint(id), From: user("fox"), Text: "!roll"}
		if id%200 == 0 {
			m.Text = "!solo 199 >######$"
		}
		reply, err := games.Respond(ctx, m)
		check.Equal(b, fmt.Sprint("refused with ", err, reply.Lines), reply.Refused, false)
	}
}
