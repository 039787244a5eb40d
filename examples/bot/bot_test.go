package bot

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
)

func TestOtherTalkGetsNoReply(t *testing.T) {
	b := newTestBot(t)
	for _, text := range []string{"", "roll", "!", "!weather", "!rolling", "say !roll", "/roll"} {
		check.Equal(t, fmt.Sprintf("reply to %q", text), say(t, b, "fox", text), Reply{})
		check.Equal(t, fmt.Sprintf("IsCommand(%q)", text), b.IsCommand(text), false)
	}
	check.Equal(t, "IsCommand", b.IsCommand(" !Roll now"), true)
}

func TestEverySentenceUsesTheAdaptersPrefix(t *testing.T) {
	b := newTestBot(t, 1)
	b.say.prefix = "/"
	for _, e := range []exchange{
		{"fox", "/help", "/new"}, {"fox", "/roll", "/new"}, {"fox", "/new >######$", "/new"}, {"fox", "/new", "A new"},
		{"fox", "/roll", "/solo"}, {"fox", "/new", "/resign"}, {"hen", "/resign", "/new"}, {"fox", "/resign", "withdrawn"},
		{"fox", "/roll", "/rematch"}, {"hen", "/rematch", "/new"},
	} {
		text := textOf(say(t, b, e.user, e.text))
		check.Contains(t, e.text, text, e.want)
		check.Equal(t, "a ! in "+text, strings.Contains(text, "!"), false)
	}
}

func TestTheDieShowsEveryFace(t *testing.T) {
	b, err := Open(t.Context(), newFile(t), "!")
	check.NoError(t, err)
	defer b.Close()
	shown := map[int]bool{}
	for range 1000 { // a face is missed with a chance of 1e-78
		shown[b.throwDie()] = true
	}
	check.Equal(t, "faces", slices.Sorted(maps.Keys(shown)), []int{1, 2, 3, 4, 5, 6})
}

func TestAUserNeedsAnID(t *testing.T) {
	_, err := newTestBot(t).Respond(t.Context(), Message{Chat: chat, From: User{Name: "fox"}, Text: "!new"})
	check.Contains(t, "error", fmt.Sprint(err), "has no ID")
}

func TestOldMessagesAreForgottenAFewAtATime(t *testing.T) {
	b := newTestBot(t)
	execute(t, b, `WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 250)
		INSERT INTO messages SELECT '#games', id, datetime('now', '-49 hours') FROM ids`)
	for _, c := range []struct{ id, left string }{{"250", "150"}, {"249", "50"}, {"new", "3"}} {
		help := Message{Chat: chat, ID: c.id, From: user("fox"), Text: "!help"}
		check.Contains(t, "an ID that was last used long ago", textOf(respond(t, b, help)), "Commands:")
		check.Equal(t, "IDs left", query(t, b, `SELECT count(*) FROM messages`), c.left)
	}
	check.Equal(t, "a repeat", respond(t, b, Message{Chat: chat, ID: "250", From: user("fox"), Text: "!help"}), Reply{})
}

func TestAMessageIsTooOldOnlyAfter48Hours(t *testing.T) {
	b, now := newTestBot(t), time.Now()
	b.now = func() time.Time { return now }
	for age, isAnswered := range map[time.Duration]bool{48 * time.Hour: true, 48*time.Hour + time.Second: false} {
		reply := respond(t, b, Message{Chat: chat, From: user("fox"), Text: "!help", Sent: now.Add(-age)})
		check.Equal(t, fmt.Sprint("answered after ", age), len(reply.Lines) > 0, isAnswered)
	}
}

func TestSilenceIsJudgedByWhenAMessageWasSent(t *testing.T) {
	b, start := newTestBot(t), time.Now()
	say(t, b, "fox", "!new")
	b.now = func() time.Time { return start.Add(20 * time.Minute) }
	sentAfter := func(delay time.Duration, who string) string {
		return textOf(respond(t, b, Message{Chat: chat, From: user(who), Text: "!new", Sent: start.Add(delay)}))
	}
	check.Contains(t, "sent while the game was live", sentAfter(time.Minute, "hen"),
		"A game is on. It is fox's turn. The game here has gone silent")
	check.Contains(t, "sent later", sentAfter(3*time.Minute, "hen"), "The last game had gone silent, so this one replaces it.")
	check.Contains(t, "sent by a clock that is ahead", sentAfter(time.Hour, "owl"), "A game is on.")
}

func TestAPressTakesNoSeat(t *testing.T) {
	b := newTestBot(t, 1, 2)
	press := func(button string) Reply {
		reply, err := b.Press(t.Context(), Message{Chat: chat, From: user("owl"), Text: button})
		check.NoError(t, err)
		return reply
	}
	button := say(t, b, "fox", "!new").Button
	whileLive := press(button)
	check.Equal(t, "the button while the free seat has the turn", say(t, b, "fox", "!roll").Button, "")
	for _, reply := range []Reply{whileLive, press(button)} {
		check.Equal(t, "the reply", textOf(reply), "Take the free seat with !join.")
		check.Equal(t, "Refused", reply.Refused, true)
	}
	joined := say(t, b, "owl", "!join")
	check.Contains(t, "a press after joining", textOf(press(joined.Button)), "owl rolls 2")
}

func TestASeatFollowsItsUser(t *testing.T) {
	b := newTestBot(t, 1, 1, 1)
	converse(t, b, []exchange{{"fox", "!new", "A new"}, {"fox", "!roll", "fox rolls"}, {"owl", "!roll", "owl rolls"}})
	for _, c := range []struct{ from, to, want string }{
		{"hen", "cat", "🔴 fox is on cell 1 and 🔵 owl"},
		{"fox", "owl", "🔴 fox is on cell 1 and 🔵 owl"},
		{"owl", "fox", "🔴 fox is on cell 1 and 🔵 owl"},
		{"fox", "vixen", "🔴 vixen is on cell 1 and 🔵 owl"},
	} {
		check.NoError(t, b.MoveUser(t.Context(), chat, user(c.from), user(c.to)))
		check.Contains(t, c.from+" became "+c.to, textOf(say(t, b, "hen", "!board")), c.want)
	}
	check.NoError(t, b.MoveUser(t.Context(), "#empty", user("fox"), user("vixen")))
	converse(t, b, []exchange{{"fox", "!roll", "Both seats are taken, fox. It is vixen's turn."}, {"vixen", "!roll", "It is owl's turn."}})
}

func TestAGameFollowsItsChat(t *testing.T) {
	b := newTestBot(t)
	converseIn(t, b, "old", []exchange{{"fox", "!new", "A new game"}})
	converseIn(t, b, "taken", []exchange{{"owl", "!new", "A new game"}})
	for _, to := range []string{"taken", "new", "new"} {
		check.NoError(t, b.MoveChat(t.Context(), "old", to))
	}
	for chat, want := range map[string]string{"old": "no game", "new": "fox's turn", "taken": "owl's turn"} {
		converseIn(t, b, chat, []exchange{{"hen", "!board", want}})
	}
}
