package bot

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

// These tests run in synctest's bubble, so their clock is exact and costs no time.

// A slowService takes a reply only after a delay, as one with a rate limit does.
type slowService struct {
	outbox *Outbox
	delay  time.Duration
	log    strings.Builder

	mu   sync.Mutex
	sent map[string][]Reply // by chat
}

func newSlowService(t *testing.T, b *Bot, room int, delay time.Duration) *slowService {
	s := &slowService{outbox: b.NewOutbox(room), delay: delay, sent: map[string][]Reply{}}
	log.SetOutput(&s.log)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return s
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

func TestRepliesThatJustFitAreJoinedAsTheyAre(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowService(t, newTestBot(t), len("one\ntwo\n"), time.Second)
		for _, reply := range []Reply{{Lines: []string{"one"}, Refused: true}, {Lines: []string{"two"}, Refused: true}, {}} {
			s.outbox.Add(reply, chat, s.sendTo(chat))
		}
		s.outbox.Close()
		check.Equal(t, "sent", s.replies(chat), []Reply{{Lines: []string{"one", "two"}, Refused: true}})
	})
}

func TestWhatWaitsIsBounded(t *testing.T) {
	for _, c := range []struct {
		room, told int
		logged     string
	}{{1, 1, ": 99,"}, {1000, 6, ": 94,"}, {1 << 20, 1 + mostWaiting, ": 69,"}} {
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
			check.Contains(t, "the first line", s.replies(chat)[0].Lines[0], "!recap")
			check.Contains(t, "the latest roll", text, "It is fox's turn, with 150 left")
			check.Contains(t, "log", s.log.String(), c.logged)
		})
	}
}

func TestClosingCountsTheRepliesThatAreDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := newSlowService(t, newTestBot(t), 4096, time.Hour), time.Now()
		s.hear(chat, "fox", "!new", "!board", "!board")
		s.outbox.Close()
		s.hear("#late", "fox", "!new")
		check.Equal(t, "time taken", time.Since(start), 3*time.Second)
		for _, want := range []string{
			`"#games": 1, though their commands were played: no time was left`, `"#games": 2,`, `"#late": 1,`,
		} {
			check.Contains(t, "log", s.log.String(), want)
		}
	})
}

func TestHardOddsHoldUpNoOtherChat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1)
		b.odds = func(_ dicerace.Game, ctx context.Context) (dicerace.Odds, error) {
			<-ctx.Done()
			return dicerace.Odds{}, ctx.Err()
		}
		b.oddsSlots = make(chan struct{}, 1)
		s, start := newSlowService(t, b, 4096, 0), time.Now()
		s.hear("#hard", "owl", "!new", "!odds")
		s.hear("#harder", "owl", "!new", "!odds")
		s.hear(chat, "fox", "!new", "!roll")
		check.Contains(t, "the other chat", textOf(s.replies(chat)[1]), "fox rolls 1")
		check.Equal(t, "time taken", time.Since(start), 0)

		time.Sleep(oddsDeadline + time.Millisecond)
		synctest.Wait()
		check.Equal(t, "replies while only one has had its turn at the odds", []int{len(s.replies("#hard")), len(s.replies("#harder"))}, []int{2, 1})
		s.outbox.Close()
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
