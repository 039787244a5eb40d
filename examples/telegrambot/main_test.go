package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// TestMain lets a test start this binary as the bot, in a process that can be killed.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_TELEGRAMBOT") != "" {
		main()
		return
	}
	m.Run()
}

var (
	group = place{chat: -(1<<52 - 1)}
	fox   = models.User{ID: 1<<52 - 1, FirstName: "Fox"}
	owl   = models.User{ID: 2, FirstName: "Owl"}

	// No game on longBoard can end in its first few rolls, whatever the dice show.
	longBoard = ">" + strings.Repeat("-", 40) + "$"
)

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "games.db") }

// startBot is the one way in which tests run the bot, so that all point it at a stand-in.
func (s *standIn) startBot(token, file string, flags ...string) *testserver.Process {
	cmd := exec.Command(os.Args[0], append([]string{"-api", s.server.URL + "/", "-db", file}, flags...)...)
	cmd.Env = append(os.Environ(), "RUN_AS_TELEGRAMBOT=1", "TELEGRAM_BOT_TOKEN="+token)
	process := testserver.Run(s.t, cmd)
	s.t.Cleanup(func() {
		output := process.Output()
		check.Equal(s.t, "the log holds the token or a race", strings.Contains(output, testSecret) || strings.Contains(output, "DATA RACE"), false)
	})
	return process
}

// start runs a stand-in and a bot for a test that runs beside the others.
func start(t *testing.T) (*standIn, *testserver.Process) {
	t.Parallel()
	s := newStandIn(t)
	return s, s.startBot(testToken+"\n", newFile(t))
}

func TestABadStartMakesNoRequest(t *testing.T) {
	t.Parallel()
	s := newStandIn(t)
	for _, c := range []struct {
		token string
		flags []string
		want  string
	}{
		{"", nil, "send /newbot to @BotFather"},
		{`"` + testToken + `"`, nil, "stray characters"},
		{"bot" + testToken, nil, `the token begins with "bot"`},
		{testToken, []string{testToken}, "only flags are allowed"},
		{testToken, []string{"-api", strings.TrimPrefix(s.server.URL, "http://")}, "-api takes a URL"},
		{testToken, []string{"-db", ""}, "needs the name of a file"},
	} {
		process := s.startBot(c.token, newFile(t), c.flags...)
		check.Equal(t, "exit status", process.ExitStatus(), 1)
		check.Contains(t, "log", process.Output(), c.want)
	}
	s.locked(func() { check.Equal(t, "requests", s.requests, 0) })
}

func TestARejectedTokenEndsTheBot(t *testing.T) {
	s, revoked := start(t)
	wrong, malformed := s.startBot("1:"+testSecret, newFile(t)), s.startBot("abc:"+testSecret, newFile(t))
	revoked.AwaitOutput("playing as @" + botName)
	s.refuseWith(func(call) *failure { return &failure{Code: http.StatusUnauthorized} })
	for _, process := range []*testserver.Process{wrong, malformed, revoked} {
		check.Equal(t, "exit status", process.ExitStatus(), 1)
		check.Contains(t, "log", process.Output(), "the server rejects the token")
	}
}

// Once the token has worked, this status has another cause, such as a proxy.
func TestAMisdirectedRequestIsTriedAgain(t *testing.T) {
	s, process := start(t)
	process.AwaitOutput("playing as @" + botName)
	hasFailed := map[string]bool{}
	s.refuseWith(func(c call) *failure {
		if hasFailed[c.method] {
			return nil
		}
		hasFailed[c.method] = true
		return &failure{Code: http.StatusMisdirectedRequest}
	})
	s.await("a poll to fail", func() bool { return hasFailed["getUpdates"] })
	check.Contains(t, "reply", s.ask(group, fox, "/new").text, "A new game")
	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
}

func TestTheMenuHasTheCommands(t *testing.T) {
	s, process := start(t)
	s.await("the menu", func() bool { return s.menu != nil })
	var menu []bot.Command
	s.locked(func() {
		for _, cmd := range s.menu {
			menu = append(menu, bot.Command{Name: cmd.Command, Help: cmd.Description})
		}
	})
	check.Equal(t, "menu", menu, bot.Commands())
	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
}

func TestTheMenuIsTriedOnceAndHoldsNothingUp(t *testing.T) {
	t.Parallel()
	for _, failed := range []*failure{tooManyRequests(0), tooManyRequests(300), {Code: http.StatusBadRequest}} {
		s, tries := newStandIn(t), 0
		s.refuseWith(func(c call) *failure {
			if c.method != "setMyCommands" {
				return nil
			}
			tries++
			return failed
		})
		process := s.startBot(testToken, newFile(t))
		process.AwaitOutput("the menu of commands stays as it was")
		check.Contains(t, "reply", s.ask(group, fox, "/new").text, "A new game")
		s.locked(func() { check.Equal(t, "tries", tries, 1) })
	}
}

func TestAConflictIsExplainedOnce(t *testing.T) {
	s, first := start(t)
	const advice = "a webhook is set or a second bot has the same token"
	var requests int
	s.locked(func() { s.hasWebhook, requests = true, s.requests })
	s.await("three polls", func() bool { return s.requests >= requests+5 })
	s.locked(func() { s.hasWebhook = false })
	check.Contains(t, "once the webhook is gone", s.ask(group, fox, "/new").text, "A new game")

	s.startBot(testToken, newFile(t)).AwaitOutput(advice)
	check.Equal(t, "explanations", strings.Count(first.Output(), advice), 1)
	check.Equal(t, "conflicts logged", strings.Count(first.Output(), "Conflict"), 1)
}

func TestTheBotWaitsForAServerThatIsAway(t *testing.T) {
	t.Parallel()
	s := newStandIn(t)
	address := s.server.Listener.Addr().String()
	s.server.Close()
	process := s.startBot(testToken, newFile(t))
	process.AwaitOutput("trying again")
	s.listen(address)
	check.Contains(t, "after a late start", s.ask(group, fox, "/new "+longBoard).text, "A new game")

	s.server.Close()
	process.AwaitOutput("error get updates")
	s.refuseWith(func(call) *failure { return &failure{Code: http.StatusBadGateway} })
	s.listen(address)
	process.AwaitOutput("<title>/bot4242:***/getUpdates</title>no way to /bot4242:***/getUpdates")
	s.refuseWith(nil)
	check.Contains(t, "after an outage", s.ask(group, fox, "/roll").text, "Fox rolls")
}
