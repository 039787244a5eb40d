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

func TestSeatsGoByID(t *testing.T) {
	converse(t, newTestBot(t, 1, 2, 1), []exchange{
		{"1=Ana", "!new", "It is Ana's turn."},
		{"2=ana", "!roll", "Not now, ana."},
		{"2=ana", "!resign", "You are not in this game"},
		{"1=Ana", "!roll", "Ana rolls 1"},
		{"2=ana", "!roll", "🔵ana rolls 2"},
		{"2=ana", "!board", "🔴 Ana is on cell 1 and 🔵 ana on cell 2; the goal is cell 20. It is 🔴Ana's turn."},
		{"2=ana", "!moves 🔵", "From cell 2"},
		{"1=Anna", "!odds", "The odds: Anna"},
		{"2=Bea", "!roll", "Not now, Bea. It is Anna's turn."},
		{"1=Anna", "!roll", "It is Bea's turn."},
	})
}

func TestAUserNeedsAnID(t *testing.T) {
	_, err := newTestBot(t).Respond(t.Context(), Message{Chat: chat, From: User{Name: "fox"}, Text: "!new"})
	check.Contains(t, "error", fmt.Sprint(err), "has no ID")
}

func TestARepeatedMessageChangesNothing(t *testing.T) {
	file := newFile(t)
	b := openTestBot(t, file, 1, 2)
	converse(t, b, []exchange{{"fox", "!new >X------$", "A new game"}, {"fox", "!roll", "fox rolls"}})
	early := Message{Chat: chat, ID: "7", From: user("fox"), Text: "!roll"}
	roll := Message{Chat: chat, ID: "8", From: user("owl"), Text: "!roll"}
	check.Contains(t, "too early", textOf(respond(t, b, early)), "Not now")
	check.Contains(t, "the first time", textOf(respond(t, b, roll)), "It is owl's turn")
	check.Equal(t, "the second time", respond(t, b, roll), Reply{})

	restarted := openTestBot(t, file, 1)
	restarted.now = func() time.Time { return time.Now().Add(25 * time.Hour) }
	check.Equal(t, "a day after a restart", respond(t, restarted, roll), Reply{})
	converse(t, restarted, []exchange{{"owl", "!roll", "It is fox's turn"}})
	check.Equal(t, "a refused roll, once it is its turn", respond(t, restarted, early), Reply{})
	check.Equal(t, "rolls", query(t, b, `SELECT rolls FROM games`), "[1,2,1]")

	roll.Chat = "#other"
	check.Contains(t, "the same ID in another chat", textOf(respond(t, b, roll)), "no game")
}

func TestOldMessagesAreForgotten(t *testing.T) {
	b := newTestBot(t)
	respond(t, b, Message{Chat: chat, ID: "old", From: user("fox"), Text: "!help"})
	b.now = func() time.Time { return time.Now().Add(72 * time.Hour) }
	respond(t, b, Message{Chat: chat, ID: "new", From: user("fox"), Text: "!help"})
	check.Equal(t, "IDs", query(t, b, `SELECT group_concat(id) FROM messages`), "new")
}

func TestAButtonRollsOnce(t *testing.T) {
	b := newTestBot(t, 1, 2, 6)
	press := func(who, button, want string) Reply {
		t.Helper()
		reply, err := b.Press(t.Context(), Message{Chat: chat, From: user(who), Text: button})
		check.NoError(t, err)
		check.Contains(t, who+" pressed", textOf(reply), want)
		check.Equal(t, "Refused", reply.Refused, !strings.Contains(want, "rolls"))
		return reply
	}
	press("fox", "", "out of date")
	first := say(t, b, "fox", "!new >X---$")
	check.Equal(t, "whose roll is awaited", first.Turn, user("fox"))
	press("fox", "", "out of date")
	press("owl", first.Button, "Not now")

	second := press("fox", first.Button, "fox rolls 1")
	check.Equal(t, "whose roll is awaited at a free seat", second.Turn, User{})
	third := press("owl", second.Button, "owl rolls 2")
	press("owl", second.Button, "out of date") // although it is owl's turn again
	check.Equal(t, "the button of a later reply", say(t, b, "hen", "!board").Button, third.Button)
	check.Equal(t, "the button at the end", press("owl", third.Button, "owl rolls 6").Button, "")

	say(t, b, "owl", "!rematch")
	press("owl", first.Button, "out of date")
}

func TestASeatFollowsItsUser(t *testing.T) {
	b := newTestBot(t, 1, 1, 1)
	converse(t, b, []exchange{{"fox", "!new", "A new"}, {"fox", "!roll", "fox rolls"}, {"owl", "!roll", "owl rolls"}})
	for _, move := range [][2]string{{"hen", "cat"}, {"fox", "owl"}, {"owl", "fox"}, {"fox", "vixen"}} {
		check.NoError(t, b.MoveUser(t.Context(), chat, user(move[0]), user(move[1])))
	}
	check.NoError(t, b.MoveUser(t.Context(), "#empty", user("fox"), user("vixen")))
	converse(t, b, []exchange{{"fox", "!roll", "Not now, fox. It is vixen's turn."}, {"vixen", "!roll", "It is owl's turn."}})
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
