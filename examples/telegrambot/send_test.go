package main

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// failIn refuses the messages to a chat with each failure in turn, and then lets them through.
func failIn(chat int64, failures ...*failure) func(call) *failure {
	return func(c call) (next *failure) {
		if c.chat == chat && len(failures) > 0 {
			next, failures = failures[0], failures[1:]
		}
		return next
	}
}

func TestRepliesGatherDuringARateLimit(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, tooManyRequests(3)))
	asked := time.Now()
	s.say(group, fox, "/new "+longBoard)
	process.AwaitOutput("trying again")
	s.say(group, fox, "/roll")
	s.say(group, owl, "/roll")

	got := s.message(group.chat, 0)
	check.Equal(t, got.text, regexp.MustCompile(`(?s)^A new game.*Fox rolls.*Owl rolls`).MatchString(got.text), true)
	check.Equal(t, "it waited as long as it was asked to", got.at.Sub(asked) >= 3*time.Second, true)
	check.Equal(t, "the notice for its button", s.notice(s.press(got, fox)), "")
}

func TestThreadsShareTheQueueOfTheirGame(t *testing.T) {
	plain, thread := place{chat: group.chat, message: 5}, place{chat: group.chat, thread: 99, message: 100}
	for name, c := range map[string]struct {
		first, second place
		replyTo       int
	}{"thread first": {thread, plain, 0}, "thread last": {plain, thread, 100}} {
		t.Run(name, func(t *testing.T) {
			s, process := start(t)
			s.ask(group, fox, "/new "+longBoard)
			s.refuseWith(failIn(group.chat, tooManyRequests(3)))
			s.say(c.first, fox, "/roll")
			process.AwaitOutput("trying again")
			s.say(c.second, owl, "/roll")
			s.say(place{chat: group.chat, thread: 77, message: 200}, owl, "mere talk")

			got := s.message(group.chat, 1)
			check.Equal(t, got.text, regexp.MustCompile(`(?s)^Fox rolls.*Owl rolls.*It is Fox's turn.$`).MatchString(got.text), true)
			check.Equal(t, "the command that it replies to", got.replyTo, c.replyTo)
			check.Equal(t, "the notice for its button", s.notice(s.press(got, fox)), "")
		})
	}
}

func TestATopicThatWaitsHoldsUpNoOther(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	s.say(place{chat: group.chat, topic: 7}, fox, "/new")
	process.AwaitOutput("trying again")
	got := s.ask(place{chat: group.chat, topic: 8}, owl, "/new")
	check.Equal(t, "its topic", got.topic, 8)
	check.Equal(t, "it tells of the other topic's game", strings.Contains(got.text, "Fox"), false)
}

func TestARollByButtonWaitsInItsOwnTopic(t *testing.T) {
	s, process := start(t)
	foxGame := s.ask(place{chat: group.chat, topic: 7}, fox, "/new "+longBoard)
	owlGame := s.ask(place{chat: group.chat, topic: 8}, owl, "/new "+longBoard)
	s.refuseWith(failIn(group.chat, tooManyRequests(3)))
	s.press(foxGame, fox)
	process.AwaitOutput("trying again")
	s.press(owlGame, owl)
	check.Equal(t, "the topic of Owl's roll", s.messageWith(group.chat, "Owl rolls").topic, 8)
	check.Equal(t, "the topic of Fox's roll", s.messageWith(group.chat, "Fox rolls").topic, 7)
}

func TestARateLimitedChatIsStillPlayed(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	process := s.startBot(testToken, file)
	latest := s.ask(group, fox, "/solo 200 >######$")
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	check.Equal(t, "the notice of a roll", s.notice(s.press(latest, fox)), "")
	process.AwaitOutput("trying again")
	check.Equal(t, "the notice while its reply is held back", s.notice(s.press(latest, fox)),
		"That button is out of date. It is Fox's turn, with 199 left to roll. Throw the die with /roll.")
	for range 150 {
		s.say(group, fox, "/roll")
	}
	check.Contains(t, "another chat", s.ask(place{chat: -2}, owl, "/new").text, "A new game")
	check.Equal(t, "messages in the limited chat", len(s.messages(group.chat)), 1)

	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
	check.Equal(t, "rolls", testserver.Query(t, file, `SELECT max(json_array_length(rolls)) FROM games`), "302")
	check.Contains(t, "log", process.Output(), `": 1, which undoes no move: too many requests`)
	check.Contains(t, "log", process.Output(), `": 150, which undoes no move: the bot is stopping`)
}

func TestWaitingRepliesAreSentBeforeACleanExit(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, tooManyRequests(1)))
	s.say(group, fox, "/new")
	process.AwaitOutput("trying again")
	process.SignalWithCopies(syscall.SIGTERM)
	check.Equal(t, "exit status", process.ExitStatus(), 0)
	check.Equal(t, "messages", len(s.messages(group.chat)), 1)
}

func TestALaterSignalDoesNotWaitForReplies(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	s.say(group, fox, "/new")
	process.AwaitOutput("trying again")
	check.Equal(t, "exit status", process.StopByRepeating(syscall.SIGTERM), testserver.EndedBySignal)
}

func TestAPressIsAnsweredInOneTryThatHoldsNothingUp(t *testing.T) {
	s, process := start(t)
	latest, tries := s.ask(group, fox, "/new "+longBoard), 0
	s.refuseWith(func(c call) *failure {
		if c.method != "answerCallbackQuery" {
			return nil
		}
		tries++
		return tooManyRequests(1)
	})
	s.press(latest, fox)
	check.Contains(t, "the roll", s.message(group.chat, 1).text, "Fox rolls")
	process.AwaitOutput("a press was not answered")
	process.Stop(syscall.SIGTERM)
	s.locked(func() { check.Equal(t, "tries", tries, 1) })
}

func TestAFailedSendLosesNoGame(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, &failure{Code: http.StatusBadGateway}, &failure{Code: http.StatusInternalServerError}))
	check.Contains(t, "after two failures", s.ask(group, fox, "/new "+longBoard).text, "A new game")

	for code, cause := range map[int]string{http.StatusForbidden: "forbidden", http.StatusBadRequest: "bad request"} {
		s.refuseWith(failIn(group.chat, &failure{Code: code}))
		s.say(group, fox, "/roll")
		process.AwaitOutput("which undoes no move: " + cause)
	}
	check.Contains(t, "after a refusal", s.ask(group, fox, "/recap").text, "Rolls 1 to 1 of 1:\nFox rolls")
}

func TestAKillBeforeTheSendLosesOnlyTheReply(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	s.locked(func() { s.losesOffsets = true })
	process := s.startBot(testToken, file)
	s.ask(group, fox, "/new "+longBoard)
	first := s.ask(group, owl, "/join")
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	s.press(first, fox)
	process.AwaitOutput("trying again")
	process.Stop(os.Kill)

	s.startBot(testToken, file)
	check.Contains(t, "the same button again", s.notice(s.press(first, fox)), "out of date")
	recap := s.ask(group, fox, "/recap")
	check.Contains(t, "recap", recap.text, "Rolls 1 to 1 of 1:\nFox rolls")
	s.press(recap, owl)
	check.Contains(t, "the next roll", s.message(group.chat, 3).text, "Owl rolls")
}

// The bot learns of this move only from the refusal of its reply.
func TestRepliesFollowAGroupThatHasMoved(t *testing.T) {
	s, _ := start(t)
	old := place{chat: -5}
	s.locked(func() { s.movedTo[old.chat] = group.chat })
	s.say(old, fox, "/new "+longBoard)
	s.message(group.chat, 0)
	s.say(old, fox, "/roll") // typed before the move, and still on its way
	s.messageWith(group.chat, "Fox rolls")
	s.press(s.ask(group, owl, "/join"), owl)
	check.Contains(t, "the next roll", s.message(group.chat, 3).text, "Owl rolls")
}

func TestNamesStayText(t *testing.T) {
	s, _ := start(t)
	chat := place{}
	for name, shown := range map[string]string{
		"<b>x": "<b>x", "_a_ *b* %s": "_a_ *b* %s", "@all": "＠all", "🔴@someone": "＠someone", "/roll": "／roll", "/": "／",
		".": "\u2024", "🦊 (example.com": "🦊 (example\u2024com", "#tag $USD": "＃tag ＄USD",
	} {
		chat.chat--
		m := s.ask(chat, models.User{ID: 1, FirstName: name}, "/new >-$")
		check.Contains(t, "text", m.text, shown+"'s turn. Anybody else can take the free seat with /join.")
		check.Equal(t, "what is live in "+m.text, m.links, []string{"/join"})
		check.Contains(t, "the name as typed", s.ask(chat, owl, "/moves "+name).text, "From cell 0")
	}
}

func TestLongTextsAreCutToFit(t *testing.T) {
	s, _ := start(t)
	long := models.User{ID: 1, FirstName: strings.Repeat("🦊", 1500)}
	m := s.ask(group, long, "/new")
	for _, text := range []string{m.text, s.notice(s.pressOn(inJSON(messageIn(group, fox, "")), "old", owl))} {
		check.Equal(t, "the end is a whole character and a mark", strings.HasSuffix(text, "🦊…"), true)
	}
	check.Equal(t, "a text at the limit", clip("a🦊", 3), "a🦊")
	check.Equal(t, "a cut within a character", clip("a🦊b", 3), "a…")
}
