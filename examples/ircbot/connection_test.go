package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/internal/check"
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

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "games.db") }

// botCommand runs the bot in #games with a new file, unless later flags say otherwise.
func botCommand(t *testing.T, server ircServer, flags ...string) *exec.Cmd {
	usual := []string{"-server", server.address, "-db", newFile(t), "-channels", "#games", "-pace", "1ms"}
	cmd := exec.Command(os.Args[0], append(usual, flags...)...)
	cmd.Env = append(os.Environ(), "RUN_AS_IRCBOT=1", "SSL_CERT_FILE="+server.certificateFile,
		"IRC_PASSWORD=", "IRC_SASL_LOGIN=", "IRC_SASL_PASSWORD=")
	return cmd
}

func startBot(t *testing.T, server ircServer, flags ...string) *testserver.Process {
	return testserver.Run(t, botCommand(t, server, flags...))
}

func TestATakenNicknameGetsOneThatFits(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	connect(t, server, botNick)
	fox := connect(t, server, botNick+"1", "#games")
	startBot(t, server)
	fox.await(t, botNick+"2", "JOIN")
	fox.send(t, "PRIVMSG", "#games", botNick+"2: help")
	check.Contains(t, "reply", fox.await(t, botNick+"2", "PRIVMSG")[1], "a dice race")
}

func TestFallbackNicks(t *testing.T) {
	for nick, want := range map[string]string{"bot": "bot3", "ninechars": "ninechar3", "a-long-nickname": "a-long-nicknam3"} {
		check.Equal(t, nick, fallbackNick(nick, 3), want)
	}
}

func TestARefusedNicknameEndsTheBot(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	for _, nick := range []string{"far-too-long", "9lives"} {
		process := startBot(t, server, "-nick", nick)
		check.Equal(t, "exit status", process.ExitStatus(), 1)
		check.Contains(t, "log", process.Output(), "the server refuses the nickname")
		check.Contains(t, "log", process.Output(), nick)
	}
}

func TestASignalEndsTheBotWhileItConnects(t *testing.T) {
	t.Parallel()
	process, silent := startBotWithListener(t)
	conn, err := silent.Accept()
	check.NoError(t, err)
	defer conn.Close()
	check.Equal(t, "exit status", process.Stop(os.Interrupt), 0)
}

func TestWaitingRepliesAreSentBeforeACleanExit(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "")
	fox := connect(t, server, "fox", "#games")
	file := newFile(t)
	process := startBot(t, server, "-pace", "1h", "-db", file)
	fox.await(t, botNick, "JOIN")
	for range mostLinesInReply {
		fox.ask(t, "#games", "!board")
	}
	fox.send(t, "PRIVMSG", "#games", "!new")
	fox.send(t, "PRIVMSG", "#games", "!resign")
	testserver.Eventually(t, "the commands to be played", func() bool {
		return testserver.Query(t, file, `SELECT count(*) FROM games WHERE resigned`) == "1"
	})

	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
	// A command is stored before its reply reaches the outbox, so that may come in a later line.
	fox.awaitMatch(t, func(m ircmsg.Message) bool {
		return m.Nick() == botNick && strings.Contains(param(m, 1), "fox has withdrawn")
	})
	fox.await(t, botNick, "QUIT")
}

// startBotWithLockedDatabase returns a bot that a scripted server has welcomed.
func startBotWithLockedDatabase(t *testing.T) (process *testserver.Process, server scriptedServer, unlock func()) {
	file := newFile(t)
	process, listener := startBotWithListener(t, "-db", file)
	server = acceptBot(t, listener)
	unlock = testserver.Lock(t, file)
	server.welcome(server.await("NICK"))
	return process, server, unlock
}

func TestWaitingCommandsArePlayedBeforeACleanExit(t *testing.T) {
	t.Parallel()
	process, server, unlock := startBotWithLockedDatabase(t)
	server.send(":fox!fox@host PRIVMSG #games :!new")
	server.send("PING :there")
	server.await("PONG") // so the bot has the command

	process.SignalWithCopies(syscall.SIGTERM)
	time.Sleep(200 * time.Millisecond) // time for a QUIT that must not come yet
	unlock()
	check.Contains(t, "reply", server.await("PRIVMSG"), "A new game")
	server.await("QUIT")
	server.conn.Close()
	check.Equal(t, "exit status", process.ExitStatus(), 0)
}

// UnrealIRCd answers 432 while it holds a nickname, as after a connection is lost.
func TestTheBotReconnectsThoughItsNicknameIsRefused(t *testing.T) {
	t.Parallel()
	process, listener := startBotWithListener(t)
	first := acceptBot(t, listener)
	first.welcome(first.await("NICK"))
	first.await("JOIN")
	first.send(":fox!fox@host PRIVMSG #games :!new")
	first.await("PRIVMSG")
	first.conn.Close()

	second := acceptBot(t, listener)
	second.send(":irc.test 432 * " + second.await("NICK") + " :Nickname is unavailable")
	second.welcome(second.await("NICK"))
	check.Equal(t, "the channel joined again", second.await("JOIN"), "#games")
	second.send(":fox!fox@host PRIVMSG #games :!roll")
	check.Contains(t, "the game goes on", second.await("PRIVMSG"), "fox rolls")
	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
}

func TestPingsAreAnsweredWhileTheDatabaseIsLocked(t *testing.T) {
	t.Parallel()
	process, server, unlock := startBotWithLockedDatabase(t)
	server.send(":fox!fox@host PRIVMSG #games :!new")
	server.send(":fox!fox@host NICK vixen")
	server.send(":vixen!fox@host PRIVMSG #games :!roll")
	server.send("PING :there")
	server.await("PONG")
	unlock()

	// Only in the order of their arrival do the three lead to a roll.
	replies := server.await("PRIVMSG")
	check.Contains(t, "the first reply", replies, "A new game")
	for !strings.Contains(replies, "vixen rolls") {
		replies += server.await("PRIVMSG")
	}
	check.Equal(t, "some work gave up on the database", strings.Contains(process.Output(), "locked"), false)
}

func TestOnlyTheServersNoticesAreLogged(t *testing.T) {
	t.Parallel()
	process, listener := startBotWithListener(t)
	server := acceptBot(t, listener)
	server.welcome(server.await("NICK"))
	server.send(":fox!fox@host NOTICE #games :from a user")
	server.send(":irc.test NOTICE dicerace :*** Message to #games throttled due to flooding\x1b")
	process.AwaitOutput(`the server says: "*** Message to #games throttled due to flooding\x1b"`)
	check.Equal(t, "a user's notice is logged", strings.Contains(process.Output(), "from a user"), false)
}

func TestManyChannelsAreJoinedOnAStrictServer(t *testing.T) {
	t.Parallel()
	server := startInspircd(t, `<connect allow="*" requireident="no" resolvehostnames="no" localmax="99" globalmax="99"
		maxchans="99" threshold="12" commandrate="1000" fakelag="no">`)
	fox := connect(t, server, "fox", "#room29")
	var channels []string
	for i := range 30 {
		channels = append(channels, fmt.Sprint("#room", i))
	}
	startBot(t, server, "-channels", strings.Join(channels, ","))
	fox.await(t, botNick, "JOIN")
	check.Contains(t, "the last channel", fox.ask(t, "#room29", "!new"), "A new game")
}

func TestKicksRefusalsAndInvitations(t *testing.T) {
	t.Parallel()
	server := startInspircd(t, `<module name="denychans"><badchan name="#denied" reason="closed">
		<module name="services_account">`)
	fox := connect(t, server, "fox", "#games", "#members", "#other")
	fox.do(t, "MODE", "#games", "+i")
	fox.do(t, "MODE", "#members", "+R")
	process := startBot(t, server, "-channels", "#Games,#members,#denied")
	for _, refusal := range []string{`473: ["dicerace" "#games"`, `477: ["dicerace" "#members"`, `926: ["dicerace" "#denied"`} {
		process.AwaitOutput("the server refuses with " + refusal)
	}
	fox.send(t, "INVITE", botNick, "#other")
	fox.send(t, "INVITE", botNick, "#games")
	check.Equal(t, "the first channel joined", fox.await(t, botNick, "JOIN")[0], "#games")
	fox.do(t, "KICK", "#games", botNick, "too lucky")
	process.AwaitOutput(`kicked from "#games" by "fox": "too lucky"`)
}

const (
	tlsHint = "this port may not speak TLS (the usual port for TLS is 6697), or the server may refuse this host"

	adviceToAddTLS = "try adding -tls"
)

// checkTLSHint waits for a bot to give up, and wants it to have given the hint or not.
func checkTLSHint(t *testing.T, process *testserver.Process, want bool) {
	t.Helper()
	check.Equal(t, "exit status", process.ExitStatus(), 1)
	check.Equal(t, "the hint is in "+process.Output(), strings.Contains(process.Output(), tlsHint), want)
	check.Equal(t, "-tls=false is advised", strings.Contains(process.Output(), "-tls=false"), false)
	check.Equal(t, "-tls is advised", strings.Contains(process.Output(), adviceToAddTLS), false)
}

// Port 6697 may be taken on the machine, so this test makes the errors without a server.
func TestTLSIsAdvisedOnlyForAHangUpOnItsUsualPort(t *testing.T) {
	for _, c := range []struct {
		config    ircConfig
		err       error
		isAdvised bool
	}{
		{ircConfig{server: "irc.test:6697"}, ircevent.ServerDisconnected, true},
		{ircConfig{server: "[::1]:6697"}, ircevent.ServerDisconnected, true},
		{ircConfig{server: "irc.test:6697", tls: true}, ircevent.ServerDisconnected, false},
		{ircConfig{server: "irc.test:6697"}, ircevent.SASLFailed, false},
		{ircConfig{server: "irc.test:6667"}, ircevent.ServerDisconnected, false},
		{ircConfig{server: "irc.test:16697"}, ircevent.ServerDisconnected, false},
	} {
		told := c.config.withTLSHint(c.err).Error()
		check.Contains(t, "the cause", told, c.err.Error())
		check.Equal(t, fmt.Sprintf("advice in %q for %+v", told, c.config), strings.Contains(told, adviceToAddTLS), c.isAdvised)
	}
}

func TestTLSOnAPortWithoutItGetsAHint(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]func(*net.TCPConn) error{
		"a hang-up":      (*net.TCPConn).CloseWrite,
		"a reset":        func(conn *net.TCPConn) error { return errors.Join(conn.SetLinger(0), conn.Close()) },
		"a greeting":     func(conn *net.TCPConn) error { return sayAndHangUp(conn, ":irc.test NOTICE * :Hello\r\n") },
		"a line's break": func(conn *net.TCPConn) error { return sayAndHangUp(conn, "\r\n") },
	} {
		for flag, wantsHint := range map[string]bool{"-tls": true, "-tls=false": false} {
			t.Run(name+" with "+flag, func(t *testing.T) {
				process, listener := startBotWithListener(t, flag)
				conn, err := listener.AcceptTCP()
				check.NoError(t, err)
				defer conn.Close()
				_, err = conn.Read(make([]byte, 1)) // so that the bot has finished dialling
				check.NoError(t, errors.Join(err, answer(conn)))
				checkTLSHint(t, process, wantsHint)
			})
		}
	}
}

func sayAndHangUp(conn *net.TCPConn, text string) error {
	_, err := fmt.Fprint(conn, text)
	return errors.Join(err, conn.CloseWrite())
}

// The bot waits a minute for a silent server, so this test makes the errors without it.
func TestATimeoutGetsTheHintOnlyInTheHandshake(t *testing.T) {
	config := ircConfig{tls: true}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	client, silentServer := net.Pipe()
	defer silentServer.Close()
	inHandshake := tls.Client(client, &tls.Config{ServerName: testserver.Host}).HandshakeContext(expired)
	check.Contains(t, "a timeout in the handshake", config.withTLSHint(inHandshake).Error(), tlsHint)

	_, inDialling := new(net.Dialer).DialContext(expired, "tcp", net.JoinHostPort(testserver.Host, testserver.FreePort(t)))
	check.Equal(t, "dialling timed out", errors.Is(inDialling, context.DeadlineExceeded), true)
	check.Equal(t, "a timeout in dialling", config.withTLSHint(inDialling).Error(), inDialling.Error())
}

func TestOtherFailuresWithTLSGetNoHint(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "sesame")
	for cause, target := range map[string]ircServer{
		"certificate":        {address: server.tlsAddress},
		"Bad password":       {address: server.tlsAddress, certificateFile: server.certificateFile},
		"connection refused": {address: net.JoinHostPort(testserver.Host, testserver.FreePort(t))},
	} {
		process := startBot(t, target, "-tls")
		checkTLSHint(t, process, false)
		check.Contains(t, "log", process.Output(), cause)
	}
}

func TestBadFlags(t *testing.T) {
	for words, config := range map[string]ircConfig{
		"-server and -channels go together": {server: testserver.Host + ":1"},
		"give neither":                      {channels: []string{"#games"}},
		`"games" does not begin with #`:     {server: testserver.Host + ":1", channels: []string{"games"}},
		"IRC_SASL_PASSWORD go together":     {saslLogin: "bot", prefix: "!"},
		"-prefix takes":                     {prefix: "! "},
		"and no space":                      {},
	} {
		check.Contains(t, fmt.Sprintf("%+v", config), fmt.Sprint(config.check()), words)
	}
}
