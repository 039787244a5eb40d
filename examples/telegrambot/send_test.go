package main

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/internal/check"
)

func tooManyRequests(seconds int64) *failure {
	return &failure{Code: http.StatusTooManyRequests, Parameters: map[string]int64{"retry_after": seconds}}
}

// failIn refuses the messages to a chat with each failure in turn, and then lets them through.
func failIn(chat int64, failures ...*failure) func(call) *failure {
	return func(c call) (next *failure) {
		if c.chat == chat && len(failures) > 0 {
			next, failures = failures[0], failures[1:]
		}
		return next
	}
}

func rateLimitOnce(chat int64) func(call) *failure { return failIn(chat, tooManyRequests(1)) }

func TestARateLimitIsWaitedOutInOrder(t *testing.T) {
	s, process := start(t)
	process.AwaitOutput("playing as")
	s.refuseWith(rateLimitOnce(group.chat))
	asked := time.Now()
	for _, text := range []string{"/new " + longBoard, "/roll", "/resign"} {
		s.say(group, fox, text)
	}
	for i, want := range []string{"A new game", "Fox rolls", "withdrawn"} {
		check.Contains(t, "reply", s.message(group.chat, i).text, want)
	}
	check.Equal(t, "it waited as long as it was asked to", s.message(group.chat, 0).at.Sub(asked) >= time.Second, true)
}

func TestARateLimitedChatHoldsUpNoOther(t *testing.T) {
	s, process := start(t)
	latest := s.ask(group, fox, "/new")
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	for range waitingUpdates + 1 {
		s.say(group, fox, "/board")
	}
	check.Equal(t, "the answer to a press in a flood", s.notice(s.press(latest, fox)), "")
	check.Contains(t, "another chat", s.ask(place{chat: -2}, owl, "/new").text, "A new game")
	check.Equal(t, "messages in the limited chat", len(s.messages(group.chat)), 1)
	check.Equal(t, "exit status", process.Stop(os.Interrupt), 0)
}

func TestAFailedSendLosesNoGame(t *testing.T) {
	s, process := start(t)
	s.refuseWith(failIn(group.chat, &failure{Code: http.StatusBadGateway}, &failure{Code: http.StatusInternalServerError}))
	check.Contains(t, "after two failures", s.ask(group, fox, "/new "+longBoard).text, "A new game")

	s.refuseWith(failIn(group.chat, &failure{Code: http.StatusForbidden}))
	s.say(group, fox, "/roll")
	process.AwaitOutput("is lost, but not its game")
	check.Contains(t, "after a refusal", s.ask(group, fox, "/recap").text, "Rolls 1 to 1 of 1:\nFox rolls")
}

func TestAKillBeforeTheSendLosesOnlyTheReply(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	s.locked(func() { s.losesOffsets = true })
	process := s.startBot(testToken, file)
	first := s.ask(group, fox, "/new "+longBoard)
	s.refuseWith(failIn(group.chat, tooManyRequests(500)))
	s.press(first, fox)
	process.AwaitOutput("trying again")
	process.Stop(os.Kill)

	s.startBot(testToken, file)
	check.Contains(t, "the same button again", s.notice(s.press(first, fox)), "out of date")
	recap := s.ask(group, fox, "/recap")
	check.Contains(t, "recap", recap.text, "Rolls 1 to 1 of 1:\nFox rolls")
	s.press(recap, owl)
	check.Contains(t, "the next roll", s.message(group.chat, 2).text, "Owl rolls")
}

func TestRepliesFollowAGroupThatHasMoved(t *testing.T) {
	t.Parallel()
	s, old := newStandIn(t), place{chat: -5}
	moved := &failure{Code: http.StatusBadRequest, Parameters: map[string]int64{"migrate_to_chat_id": group.chat}}
	s.refuseWith(failIn(old.chat, tooManyRequests(1), moved, moved))
	s.say(old, fox, "/new "+longBoard)
	s.say(old, fox, "/roll")
	s.startBot(testToken, newFile(t))
	check.Contains(t, "a roll that was waiting", s.message(group.chat, 1).text, "Fox rolls")
	s.press(s.message(group.chat, 1), owl)
	check.Contains(t, "the next roll", s.message(group.chat, 2).text, "Owl rolls")
}

func TestNamesStayText(t *testing.T) {
	s, _ := start(t)
	for i, c := range []struct {
		name   string
		asCode []string
	}{
		{"<b>x", nil},
		{"_a_ *b* %s", nil},
		{"@all", []string{"@all", "@all"}},
		{"/roll", []string{"/roll", "/roll"}},
		{"🦊 (example.com", []string{"🦊 (example.com", "🦊 (example.com"}},
	} {
		m := s.ask(place{chat: int64(-1 - i)}, models.User{ID: 1, FirstName: c.name}, "/new >-$")
		check.Equal(t, "text", m.text, "A new game: 🔴 "+c.name+" against 🔵 (free seat).\n🟣⬜🏁\nIt is "+c.name+"'s turn. Anybody else can take the free seat with /join.")
		var asCode []string
		for _, entity := range m.entities {
			check.Equal(t, "type of the entity", entity.Type, models.MessageEntityTypeCode)
			asCode = append(asCode, string(utf16.Decode(inUTF16(m.text)[entity.Offset:][:entity.Length])))
		}
		check.Equal(t, "what is marked as code", asCode, c.asCode)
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
