package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dicerace/dicerace/examples/internal/testserver"
)

const botNick = "dicerace"

// TestMain lets a test start this binary as the bot, in a process that can be killed.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_IRCBOT") != "" {
		main()
		return
	}
	m.Run()
}

// A party is two users who are in the channels #one and #two.
type party struct {
	t        *testing.T
	server   ircServer
	database string
	users    map[string]*client
}

// startBot returns once the bot has joined both channels.
func (p party) startBot(flags ...string) (kill func()) {
	cmd := exec.Command(os.Args[0], append(flags, "-db", p.database, "-channels", "#one,#two", "-pace", "1ms")...)
	cmd.Env = append(os.Environ(), "RUN_AS_IRCBOT=1", "SSL_CERT_FILE="+p.server.certificateFile)
	kill = testserver.Run(p.t, cmd)
	p.awaitBot("JOIN")
	p.awaitBot("JOIN")
	return kill
}

// awaitBot waits until both users have seen the bot's next such command.
func (p party) awaitBot(command string) (params []string) {
	p.t.Helper()
	params = p.users["fox"].await(p.t, botNick, command)
	equal(p.t, "what the other user saw", p.users["owl"].await(p.t, botNick, command), params)
	return params
}

// say returns the first line of the bot's reply.
func (p party) say(user, channel, text string) string {
	p.t.Helper()
	succeeds(p.t, p.users[user].conn.Privmsg(channel, text))
	params := p.awaitBot("PRIVMSG")
	p.t.Logf("%s <%s> %s\n%s", channel, user, text, params[1])
	equal(p.t, "channel of the reply", params[0], channel)
	return params[1]
}

// playOut rolls for whoever has the turn, and returns the reply that ends the game.
func (p party) playOut(channel string) string {
	last := p.say("fox", channel, "!board")
	for range 1000 {
		switch {
		case strings.Contains(last, "It is fox's turn"):
			last = p.say("fox", channel, "!roll")
		case strings.Contains(last, "It is owl's turn"):
			last = p.say("owl", channel, "!roll")
		default:
			return last
		}
	}
	return "no end: " + last
}

func TestTwoChannelsAndARestart(t *testing.T) {
	server := startIRCServer(t)
	p := party{t, server, filepath.Join(t.TempDir(), "games.db"), map[string]*client{
		"fox": connect(t, server.address, "fox", "#one", "#two"),
		"owl": connect(t, server.address, "owl", "#one", "#two"),
	}}
	kill := p.startBot("-server", server.address)

	// Neither game can end on its first two rolls, whatever the dice show.
	contains(t, "a board in bold and colour", p.say("fox", "#one", "\x02!new\x02 \x0304,01>--X-<--X-<--\x0f$"), "A new game")
	contains(t, "a limited game", p.say("owl", "#two", "!new 3 >"+strings.Repeat("-", 300)+"$"), "…")
	for channel, order := range map[string][]string{"#one": {"fox", "owl"}, "#two": {"owl", "fox"}} {
		for _, user := range order {
			contains(t, "a first roll", p.say(user, channel, "!roll"), user+" rolls")
		}
	}
	positions := func() []string {
		return []string{p.say("fox", "#one", "!board"), p.say("owl", "#two", "!board"), p.say("fox", "#one", "!recap")}
	}
	before := positions()

	kill()
	p.awaitBot("QUIT")
	p.startBot("-server", server.tlsAddress, "-tls")
	equal(t, "positions after the restart", positions(), before)

	contains(t, "odds", p.say("owl", "#one", "!odds"), "The odds: fox")
	contains(t, "the end in #one", p.playOut("#one"), "wins!")
	contains(t, "the end in #two", p.playOut("#two"), "The rolls have run out")
	contains(t, "a rematch", p.say("fox", "#one", "!rematch"), "🔴 owl against 🔵 fox")
	contains(t, "help", p.say("owl", "#two", "!help")+" "+p.awaitBot("PRIVMSG")[1], cellLegend())
}

func TestBadFlags(t *testing.T) {
	for words, config := range map[string]ircConfig{
		"-server and -channels go together": {server: testserver.Host + ":1"},
		"give neither":                      {channels: []string{"#games"}},
		`"games" does not begin with #`:     {server: testserver.Host + ":1", channels: []string{"games"}},
	} {
		contains(t, fmt.Sprintf("%+v", config), fmt.Sprint(config.check()), words)
	}
}
