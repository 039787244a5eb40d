package main

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

func TestAServerPassword(t *testing.T) {
	t.Parallel()
	server := startNgircd(t, "sesame")
	refused := startBot(t, server)
	check.Equal(t, "exit status without it", refused.ExitStatus(), 1)
	check.Contains(t, "log", refused.Output(), "Bad password")

	fox := connect(t, server, "fox", "#games")
	for nick, flags := range map[string][]string{"encrypted": {"-server", server.tlsAddress, "-tls"}, "plain": {"-tls=false"}} {
		cmd := botCommand(t, server, append(flags, "-nick", nick)...)
		cmd.Env = append(cmd.Env, "IRC_PASSWORD=sesame")
		testserver.Run(t, cmd)
		fox.await(t, nick, "JOIN")
	}
}

func TestAPasswordIsNotSentUnencryptedByDefault(t *testing.T) {
	t.Parallel()
	listener := listen(t)
	for _, login := range [][]string{{"IRC_PASSWORD=sesame"}, {"IRC_SASL_LOGIN=dice", "IRC_SASL_PASSWORD=sesame"}} {
		cmd := botCommand(t, ircServer{address: listener.Addr().String()})
		cmd.Env = append(cmd.Env, login...)
		process := testserver.Run(t, cmd)
		check.Equal(t, "exit status", process.ExitStatus(), 1)
		check.Contains(t, "log", process.Output(), "add -tls and")
		check.Contains(t, "log", process.Output(), "add -tls=false to allow it")
	}
	checkNobodyConnected(t, listener)

	inTerminal := ircConfig{prefix: "!", password: "sesame", saslLogin: "dice", saslPassword: "sesame"}
	check.NoError(t, inTerminal.check())
}

func TestALoginWithALineBreakIsRefused(t *testing.T) {
	t.Parallel()
	listener := listen(t)
	for _, variable := range []string{"IRC_PASSWORD", "IRC_SASL_LOGIN", "IRC_SASL_PASSWORD"} {
		for _, value := range []string{"sesame\r", "sesame\n", "open\r\nsesame"} {
			for _, tlsFlag := range []string{"-tls", "-tls=false"} {
				cmd := botCommand(t, ircServer{address: listener.Addr().String()}, tlsFlag)
				cmd.Env = append(cmd.Env, "IRC_SASL_LOGIN=dice", "IRC_SASL_PASSWORD=secret", variable+"="+value)
				checkRefusal(t, cmd, variable+" has a line break")
			}
		}
	}
	checkRefusal(t, botCommand(t, ircServer{address: listener.Addr().String()}, "-nick", "dice\r"), "-nick has a line break")
	checkNobodyConnected(t, listener)
	check.NoError(t, ircConfig{prefix: "!", password: "sesame\r"}.check()) // in the terminal
}

func TestALoginThatIsTooLongIsRefused(t *testing.T) {
	t.Parallel()
	listener := listen(t)
	server := ircServer{address: listener.Addr().String()}
	longest := "sesame" + strings.Repeat("x", 499)
	for _, password := range []string{longest + "x", " " + longest[:504]} { // a space costs a colon too
		cmd := botCommand(t, server, "-tls")
		cmd.Env = append(cmd.Env, "IRC_PASSWORD="+password)
		checkRefusal(t, cmd, "IRC_PASSWORD does not fit in one IRC line")
	}
	checkRefusal(t, botCommand(t, server, "-nick", longest+"x"), "-nick does not fit in one IRC line")
	checkNobodyConnected(t, listener)

	cmd := botCommand(t, server, "-tls=false")
	cmd.Env = append(cmd.Env, "IRC_PASSWORD="+longest, "IRC_SASL_LOGIN=dice", "IRC_SASL_PASSWORD="+longest+longest)
	testserver.Run(t, cmd)
	check.Equal(t, "the longest password", acceptConnection(t, listener).await("PASS"), longest)
}

// checkRefusal wants the bot to exit with some words, and without the password sesame.
func checkRefusal(t *testing.T, cmd *exec.Cmd, words string) {
	t.Helper()
	process := testserver.Run(t, cmd)
	check.Equal(t, "exit status", process.ExitStatus(), 1)
	check.Contains(t, "log", process.Output(), words)
	check.Equal(t, "the value is logged", strings.Contains(process.Output(), "sesame"), false)
}

func checkNobodyConnected(t *testing.T, listener *net.TCPListener) {
	t.Helper()
	check.NoError(t, listener.SetDeadline(time.Now().Add(100*time.Millisecond)))
	_, err := listener.Accept()
	check.Equal(t, "no bot has connected", errors.Is(err, os.ErrDeadlineExceeded), true)
}

func TestSASL(t *testing.T) {
	t.Parallel()
	server := startInspircdWithAccount(t, "dice", "secret")
	fox := connect(t, server, "fox", "#games")
	fox.do(t, "MODE", "#games", "+R") // only for those who are logged in
	login := func(password string) *testserver.Process {
		cmd := botCommand(t, server, "-tls=false")
		cmd.Env = append(cmd.Env, "IRC_SASL_LOGIN=dice", "IRC_SASL_PASSWORD="+password)
		return testserver.Run(t, cmd)
	}
	refused := login("wrong")
	check.Equal(t, "exit status with a wrong password", refused.ExitStatus(), 1)
	check.Contains(t, "log", refused.Output(), "SASL authentication failed")
	login("secret")
	fox.await(t, botNick, "JOIN")
}

func startBotWithAccount(t *testing.T) (*testserver.Process, *net.TCPListener) {
	listener := listen(t)
	cmd := botCommand(t, ircServer{address: listener.Addr().String()}, "-tls=false")
	cmd.Env = append(cmd.Env, "IRC_SASL_LOGIN=dice", "IRC_SASL_PASSWORD=sesame")
	return testserver.Run(t, cmd), listener
}

// logIn takes the bot's account, and welcomes it.
func (s scriptedServer) logIn() {
	s.await("CAP")
	s.send(":irc.test CAP * LS :sasl")
	s.send(":irc.test CAP * ACK :" + s.await("CAP"))
	s.await("AUTHENTICATE")
	s.send("AUTHENTICATE +")
	s.await("AUTHENTICATE")
	s.send(":irc.test 903 * :SASL authentication successful")
	s.welcome(s.await("NICK"))
}

// welcomeWithoutLogin waits for irc-go to give up on the capabilities, which takes 15 seconds.
// It then welcomes and invites the bot, which must leave without joining.
func (s scriptedServer) welcomeWithoutLogin() {
	s.welcome(s.await("NICK"))
	s.send(":fox!fox@host INVITE " + botNick + " #games")
	for s.lines.Scan() && !strings.HasPrefix(s.lines.Text(), "QUIT") {
		check.Equal(s.t, "the bot joins", strings.HasPrefix(s.lines.Text(), "JOIN"), false)
	}
	check.Equal(s.t, "the bot stays", errors.Is(s.lines.Err(), os.ErrDeadlineExceeded), false)
}

const notLoggedIn = "the bot is not logged in, because the server did not acknowledge SASL within 15s"

func TestAFirstConnectionWithoutItsLoginEndsTheBot(t *testing.T) {
	t.Parallel()
	process, listener := startBotWithAccount(t)
	acceptConnection(t, listener).welcomeWithoutLogin()
	check.Equal(t, "exit status", process.ExitStatus(), 1)
	check.Contains(t, "log", process.Output(), notLoggedIn)
}

func TestALaterConnectionWithoutItsLoginIsMadeAgain(t *testing.T) {
	t.Parallel()
	process, listener := startBotWithAccount(t)
	first := acceptConnection(t, listener)
	first.logIn()
	first.await("JOIN")
	first.conn.Close()

	acceptConnection(t, listener).welcomeWithoutLogin()
	process.AwaitOutput(notLoggedIn + "; connecting again")

	third := acceptConnection(t, listener)
	third.logIn()
	check.Equal(t, "the channel joined again", third.await("JOIN"), "#games")
	check.Equal(t, "exit status", process.Stop(syscall.SIGTERM), 0)
}
