package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/bot"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// longBoard is one on which no game can end in its first few rolls, whatever the dice show.
var longBoard = ">" + strings.Repeat("-", 40) + "$"

// A party is the users of some channels, by their first nicknames.
type party map[string]*client

func gather(t *testing.T, server ircServer, channels ...string) party {
	return party{"fox": connect(t, server, "fox", channels...), "owl": connect(t, server, "owl", channels...)}
}

func (p party) awaitBot(t *testing.T, command string) {
	t.Helper()
	for _, user := range p {
		user.await(t, botNick, command)
	}
}

// say returns the first line of the bot's reply, once everybody has seen it.
func (p party) say(t *testing.T, nick, channel, text string) string {
	t.Helper()
	line := p[nick].ask(t, channel, text)
	for other, user := range p {
		if other != nick {
			check.Equal(t, "what "+other+" saw", user.await(t, botNick, "PRIVMSG")[1], line)
		}
	}
	return line
}

// playOut rolls for whoever has the turn, and returns the reply that ends the game.
func (p party) playOut(t *testing.T, channel string) string {
	last := p.say(t, "fox", channel, "!board")
	for range 1000 {
		switch {
		case strings.Contains(last, "It is fox's turn"):
			last = p.say(t, "fox", channel, "!roll")
		case strings.Contains(last, "It is owl's turn"):
			last = p.say(t, "owl", channel, "!roll")
		default:
			return last
		}
	}
	return "no end: " + last
}

func TestTwoChannelsAndARestart(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	p, flags := gather(t, server, "#one", "#two"), []string{"-db", newFile(t), "-channels", "#one,#two"}
	process := startBot(t, server, flags...)
	p.awaitBot(t, "JOIN")
	p.awaitBot(t, "JOIN")

	// Neither game can end on its first two rolls, whatever the dice show.
	check.Contains(t, "a board in bold and colour", p.say(t, "fox", "#one", "\x02!new\x02 \x0304,01>--X-<--X-<--\x0f$"), "A new game")
	check.Contains(t, "a limited game", p.say(t, "owl", "#two", "!new 3 "+longBoard), "…")
	for channel, order := range map[string][]string{"#one": {"fox", "owl"}, "#two": {"owl", "fox"}} {
		for _, user := range order {
			check.Contains(t, "a first roll", p.say(t, user, channel, "!roll"), user+" rolls")
		}
	}
	positions := func() []string {
		return []string{p.say(t, "fox", "#one", "!board"), p.say(t, "owl", "#two", "!board"), p.say(t, "fox", "#one", "!recap")}
	}
	before := positions()

	process.Stop(os.Kill)
	p.awaitBot(t, "QUIT")
	startBot(t, server, append(flags, "-server", server.tlsAddress, "-tls")...)
	p.awaitBot(t, "JOIN")
	p.awaitBot(t, "JOIN")
	check.Equal(t, "positions after the restart", positions(), before)

	check.Contains(t, "odds", p.say(t, "owl", "#one", "!odds"), "The odds: fox")
	check.Contains(t, "the end in #one", p.playOut(t, "#one"), "wins!")
	check.Contains(t, "the end in #two", p.playOut(t, "#two"), "The rolls have run out")
	check.Contains(t, "a rematch", p.say(t, "fox", "#one", "!rematch"), "🔴 owl against 🔵 fox")
	check.Contains(t, "a solo game", p.say(t, "fox", "#two", "!solo >-------$"), "🔴 fox against 🔵 Dicebot")
	check.Contains(t, "its end", p.playOut(t, "#two"), "wins!")
}

func TestHistoryIsNotPlayed(t *testing.T) {
	const history = `<module name="chanhistory"><chanhistory maxlines="50" bots="no">`
	for _, onlyMark := range []string{"ircv3_batch", "ircv3_servertime", "botmode"} {
		t.Run(onlyMark, func(t *testing.T) {
			t.Parallel()
			server := startInspircd(t, history+`<module name="`+onlyMark+`">`)
			fox := connect(t, server, "fox", "#games")
			fox.do(t, "MODE", "#games", "+H", "50:1h")
			fox.send(t, "PRIVMSG", "#games", "!solo")
			fox.sync(t)
			check.Equal(t, "what a user who joins is sent",
				connect(t, server, "owl", "#games").await(t, "fox", "PRIVMSG")[1], "!solo")

			startBot(t, server)
			fox.await(t, botNick, "JOIN")
			check.Contains(t, "the first reply", fox.ask(t, "#games", "!board"), "There is no game")
		})
	}
}

func TestTwoBotsWithOneFilePlayAMessageOnce(t *testing.T) {
	t.Parallel()
	server := startInspircd(t, `<module name="ircv3_ctctags"><module name="ircv3_msgid">`)
	fox, file := connect(t, server, "fox", "#games"), newFile(t)
	startBot(t, server, "-db", file)
	fox.await(t, botNick, "JOIN")
	startBot(t, server, "-db", file, "-nick", "second")
	fox.await(t, "second", "JOIN")

	// The server passes lines on in order. So once each bot has answered a private
	// message, it has played all before it.
	for _, text := range []string{"!solo " + longBoard, "!roll", "!roll"} {
		fox.send(t, "PRIVMSG", "#games", text)
	}
	for _, nick := range []string{botNick, "second"} {
		fox.send(t, "PRIVMSG", nick, "hello")
		fox.await(t, nick, "NOTICE")
	}
	check.Equal(t, "rolls of fox and the bot", testserver.Query(t, file, `SELECT json_array_length(rolls) FROM games`), "4")
}

func TestTwoNetworksWithOneFileHaveTheirOwnGames(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	for _, server := range []ircServer{startInspircd(t, ""), startNgircd(t, "")} { // only the first names its network
		fox := connect(t, server, "fox", "#games")
		startBot(t, server, "-db", file)
		fox.await(t, botNick, "JOIN")
		check.Contains(t, "reply", fox.ask(t, "#games", "!new"), "A new game")
	}
	check.Equal(t, "chats", testserver.Query(t, file, `SELECT group_concat(chat, ' ' ORDER BY chat) FROM games`),
		testserver.Host+"/#games test/#games")
}

func TestAnotherPrefix(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	fox := connect(t, server, "fox", "#games")
	startBot(t, server, "-prefix", "dice.")
	fox.await(t, botNick, "JOIN")
	fox.send(t, "PRIVMSG", "#games", "!new")
	check.Contains(t, "reply", fox.ask(t, "#games", "dice.roll"), "There is no game here yet. Start a game with dice.new")
}

func TestAGameOfSchema2IsTakenOver(t *testing.T) {
	t.Parallel()
	file := testserver.CopyOfGolden(t, "schema2.sqlite")
	testserver.Query(t, file, `UPDATE games SET id_a = 'ana' WHERE chat = '#games' RETURNING chat`) // the ID that IRC gives her
	testserver.Query(t, file, `UPDATE games SET chat = '#игры' WHERE chat = '7' RETURNING chat`)
	server := startNgircd(t, "")
	ana := connect(t, server, "Ana", "#games", "#Игры")
	startBot(t, server, "-db", file, "-channels", "#Игры,#GAMES")
	ana.await(t, botNick, "JOIN")
	ana.await(t, botNick, "JOIN")
	check.Contains(t, "#games", ana.ask(t, "#games", "!roll"), "and moves from 3")
	check.Contains(t, "a channel with a like name", ana.ask(t, "#Игры", "!board"), "There is no game")
}

func TestChannelsThatDifferOnlyInUnicodeCase(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	fox := connect(t, server, "fox", "#Ärger", "#Игры", "#игры")
	startBot(t, server, "-channels", "#ÄRGER,#Игры,#игры")
	for range 3 {
		fox.await(t, botNick, "JOIN")
	}
	for _, channel := range []string{"#Ärger", "#Игры", "#игры"} {
		check.Contains(t, channel, fox.ask(t, channel, "!new"), "A new game")
	}
}

// InspIRCd takes [ for the capital of {, and not Ä for that of ä.
func TestGamesOfSchema1AreFoundOnAServer(t *testing.T) {
	t.Parallel()
	server := startInspircd(t, "")
	owl := connect(t, server, "owl[1]", "#Ärger", "#GAMES")
	startBot(t, server, "-db", testserver.CopyOfGolden(t, "schema1.sqlite"), "-channels", "#Ärger,#games")
	owl.await(t, botNick, "JOIN")
	owl.await(t, botNick, "JOIN")
	check.Contains(t, "#Ärger", owl.ask(t, "#Ärger", "!board"), "Fox is on cell 2 and 🔵 owl[1] on cell 5")

	owl.do(t, "NICK", "OWL{1}")
	check.Contains(t, "#games", owl.ask(t, "#GAMES", "!roll"), "OWL{1} rolls")
}

func TestASeatFollowsANickname(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	p := gather(t, server, "#games")
	startBot(t, server)
	p.awaitBot(t, "JOIN")
	p.say(t, "fox", "#games", "!new "+longBoard)
	p["fox"].do(t, "NICK", "Vixen")
	p["owl"].do(t, "NICK", "fox")
	check.Contains(t, "the old nickname", p.say(t, "owl", "#games", "!roll"), "fox joins: 🔴 Vixen against 🔵 fox. It is Vixen's turn.")
	check.Contains(t, "the new nickname", p.say(t, "fox", "#games", "!roll"), "Vixen rolls")
}

func TestOtherWaysToAskForHelp(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	fox := connect(t, server, "fox", "#games")
	startBot(t, server)
	fox.await(t, botNick, "JOIN")
	for _, c := range []struct{ to, text, command, replyTo string }{
		{"#games", "dicerace: help", "PRIVMSG", "#games"},
		{"#games", "DiceRace, HELP?", "PRIVMSG", "#games"},
		{botNick, "!new", "NOTICE", "fox"},
	} {
		fox.send(t, "PRIVMSG", botNick, "\x01VERSION\x01")
		fox.send(t, "PRIVMSG", "#games", "owl: help")
		fox.send(t, "PRIVMSG", c.to, c.text)
		help := ""
		for !strings.HasSuffix(help, "wins.") {
			params := fox.await(t, botNick, c.command)
			check.Equal(t, "where the help went", params[0], c.replyTo)
			help += params[1]
		}
		check.Contains(t, c.text, help, "Commands: !new")
	}
	check.Contains(t, "the next reply", fox.ask(t, "#games", "!board"), "There is no game")
}

// A fakeServer records when each line is sent.
type fakeServer struct {
	casemapping string
	start       time.Time
	mu          sync.Mutex
	seconds     []float64
	lines       []string
}

func (s *fakeServer) CurrentNick() string { return botNick }

func (s *fakeServer) ISupport() map[string]string {
	return map[string]string{"CASEMAPPING": s.casemapping}
}

func (s *fakeServer) Send(_ string, params ...string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seconds, s.lines = append(s.seconds, time.Since(s.start).Seconds()), append(s.lines, params[1])
	return nil
}

func TestFold(t *testing.T) {
	for casemapping, want := range map[string]string{
		"": `@az{|}~_Ä`, "rfc1459": `@az{|}~_Ä`, "strict-rfc1459": `@az{|}^_Ä`, "ascii": `@az[\]^_Ä`, "rfc8265": `@az[\]^_ä`,
	} {
		check.Equal(t, casemapping, fold(&fakeServer{casemapping: casemapping}, `@AZ[\]^_Ä`), want)
	}
}

func openGames(t *testing.T, file string) *bot.Bot {
	games, err := bot.Open(t.Context(), file, "!")
	check.NoError(t, err)
	t.Cleanup(func() { check.NoError(t, games.Close()) })
	return games
}

// The tests below run in synctest's bubble, so their clock is exact and costs no time.

func newTestRelay(t *testing.T, games *bot.Bot) (*relay, *fakeServer) {
	server := &fakeServer{start: time.Now()}
	config := ircConfig{server: "irc.test:6667", channels: []string{"#Games", "#other"}, prefix: "!", pace: time.Second}
	return newRelay(t.Context(), games, server, config), server
}

func hear(r *relay, nick, target, text string) {
	r.onMessage(ircmsg.MakeMessage(nil, nick+"!user@host", "PRIVMSG", target, text))
	synctest.Wait()
}

// allLines returns what the relay sends, once it has had the time.
func allLines(r *relay, server *fakeServer) string {
	time.Sleep(time.Hour)
	r.close()
	return strings.Join(server.lines, " ")
}

func TestAFloodIsPlayedWholeAndToldInShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, server := newTestRelay(t, openGames(t, newFile(t)))
		hear(r, "fox", "#games", "!solo 200 >######$")
		for range 50 {
			hear(r, "fox", "#games", "hello")
			hear(r, "fox", "#elsewhere", "!roll")
			hear(r, "fox", "#games", "!roll")
		}
		lines := allLines(r, server)
		check.Contains(t, "lines", lines, "Some moves are left out here")
		check.Equal(t, "the latest state comes last", strings.HasSuffix(lines, "with 150 left to roll."), true)
		check.Equal(t, "seconds at which lines were sent", server.seconds, []float64{0, 0, 0, 0, 1, 2, 3})
	})
}

func TestChangesOfNicknameCostNoRoll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, server := newTestRelay(t, openGames(t, newFile(t)))
		hear(r, "owl", "#other", "!help")
		hear(r, "fox0", "#games", "!new")
		hear(r, "fox0", "#games", "!board") // waits for its turn to be sent
		for i := range 20 {
			r.onNick(ircmsg.MakeMessage(nil, fmt.Sprint("fox", i, "!user@host"), "NICK", fmt.Sprint("fox", i+1)))
		}
		hear(r, "fox20", "#games", "!roll")
		check.Contains(t, "lines", allLines(r, server), "fox20 rolls")
	})
}

// holdUpStore stands in for a database that is locked for a time.
func holdUpStore(r *relay, lockedFor time.Duration) {
	r.storeWork.Add(allChats, func(ctx context.Context) {
		select {
		case <-time.After(lockedFor):
		case <-ctx.Done():
		}
	})
}

func TestWhatWaitsForTheStoreIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, server := newTestRelay(t, openGames(t, newFile(t)))
		logged := check.CaptureLog(t)
		holdUpStore(r, time.Minute)
		for range 998 {
			hear(r, "fox", "#games", "mere talk, which takes no room")
			hear(r, "fox", "#games", "!board")
		}
		hear(r, "fox", "#other", "!new")
		hear(r, "fox", "#other", "!resign")
		lines := allLines(r, server)
		check.Contains(t, "the last that fits", lines, "A new game")
		check.Equal(t, "the next one is played", strings.Contains(lines, "withdrawn"), false)
		check.Contains(t, "log", logged.String(), `this PRIVMSG of "fox" is dropped: ["#other" "!resign"]`)
	})
}

func TestACommandThatWaitsCountsFromItsArrival(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, server := newTestRelay(t, openGames(t, newFile(t)))
		hear(r, "fox", "#games", "!new")
		holdUpStore(r, 5*time.Minute)
		hear(r, "owl", "#games", "!new")
		check.Contains(t, "lines", allLines(r, server), "A game is on")
	})
}

func TestClosingWaitsOnlyBrieflyForTheStore(t *testing.T) {
	for lockedFor, isPlayed := range map[time.Duration]bool{2 * time.Second: true, time.Hour: false} {
		synctest.Test(t, func(t *testing.T) {
			r, server := newTestRelay(t, openGames(t, newFile(t)))
			logged := check.CaptureLog(t)
			holdUpStore(r, lockedFor)
			hear(r, "fox", "#games", "!new")
			r.close()
			check.Equal(t, "the command is answered", len(server.lines) > 0, isPlayed)
			check.Equal(t, "a loss is logged", strings.Contains(logged.String(), "stopping without the commands"), !isPlayed)
		})
	}
}

func TestPrivateMessagesAreSeldomAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, server := newTestRelay(t, openGames(t, newFile(t)))
		for range 15 * 60 {
			hear(r, "bouncer", botNick, "Unknown command!")
			time.Sleep(time.Second)
		}
		check.Equal(t, "answers to one sender in 15 minutes", strings.Count(allLines(r, server), "Commands:"), 2)

		r, server = newTestRelay(t, openGames(t, newFile(t)))
		for i := range 100 {
			hear(r, fmt.Sprint("clone", i), botNick, "hello")
		}
		check.Equal(t, "answers to a crowd", strings.Count(allLines(r, server), "a dice race"), 4)
	})
}

func TestAStoreErrorStaysOutOfTheChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games := openGames(t, newFile(t))
		check.NoError(t, games.Close())
		r, server := newTestRelay(t, games)
		hear(r, "fox", "#games", "!new")
		check.Equal(t, "reply", allLines(r, server), "Something went wrong, and nothing has changed.")
	})
}
