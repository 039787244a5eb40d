package main

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// An ircServer is a running ngircd or InspIRCd.
type ircServer struct{ address, tlsAddress, certificateFile, password string }

const ngircdConfig = `
[Global]
Name = irc.test
Info = test
Listen = %[1]s
Ports = %[2]s
MotdPhrase = hello
Password = %[5]s
[Limits]
MaxConnectionsIP = 0
MaxPenaltyTime = 0
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = %[4]s/none
[SSL]
Ports = %[3]s
CertFile = %[4]s/certificate.pem
KeyFile = %[4]s/key.pem
`

// startNgircd starts a server that has nicknames of nine characters and ASCII casemapping.
func startNgircd(t *testing.T, password string) ircServer {
	program := testserver.Find(t, "ngircd")
	dir, port, tlsPort := t.TempDir(), testserver.FreePort(t), testserver.FreePort(t)
	writeCertificate(t, dir)
	config := filepath.Join(dir, "ngircd.conf")
	check.NoError(t, os.WriteFile(config, fmt.Appendf(nil, ngircdConfig, testserver.Host, port, tlsPort, dir, password), 0o600))
	testserver.Run(t, exec.Command(program, "--nodaemon", "--config", config))
	return ircServer{testserver.Await(t, port), testserver.Await(t, tlsPort), filepath.Join(dir, "certificate.pem"), password}
}

const inspircdConfig = `
<server name="irc.test" description="test" network="test" id="001">
<path moduledir="%[3]s" datadir="%[4]s" logdir="%[4]s" runtimedir="%[4]s">
<bind address="%[1]s" port="%[2]s" type="clients">
<dns server="%[1]s">
<performance clonesonconnect="no">
%[5]s
<connect allow="*" resolvehostnames="no" localmax="99" globalmax="99" threshold="9999" commandrate="999999" fakelag="no">
<module name="cap">
`

// startInspircd starts a server that has rfc1459 casemapping, and modules to choose from.
func startInspircd(t *testing.T, moreConfig string) ircServer {
	program := testserver.Find(t, "inspircd")
	dir, port := t.TempDir(), testserver.FreePort(t)
	modules := filepath.Join(filepath.Dir(program), "..", "lib", "inspircd", "modules")
	config := filepath.Join(dir, "inspircd.conf")
	text := fmt.Appendf(nil, inspircdConfig, testserver.Host, port, modules, dir, moreConfig)
	check.NoError(t, os.WriteFile(config, text, 0o600))
	testserver.Run(t, exec.Command(program, "--nofork", "--nopid", "--runasroot", "--config", config))
	return ircServer{address: testserver.Await(t, port)}
}

const servicesConfig = `
<module name="spanningtree"><module name="services_account"><module name="sasl">
<bind address="%[1]s" port="%[2]s" type="servers">
<link name="services.test" ipaddr="%[1]s" port="%[2]s" sendpass="link" recvpass="link">
<uline server="services.test">
<sasl target="services.test" requiressl="no">
`

// startInspircdWithAccount starts a server that offers SASL. A server leaves the check
// of a password to a services program, so the test links to it as one that has one account.
func startInspircdWithAccount(t *testing.T, login, password string) ircServer {
	port := testserver.FreePort(t)
	server := startInspircd(t, fmt.Sprintf(servicesConfig, testserver.Host, port))
	link, err := net.Dial("tcp", testserver.Await(t, port))
	check.NoError(t, err)
	t.Cleanup(func() { link.Close() })
	fmt.Fprint(link, "CAPAB START 1205\nCAPAB END\nSERVER services.test link 0 002 :services\n")

	credentials := base64.StdEncoding.EncodeToString([]byte(login + "\x00" + login + "\x00" + password))
	linked := make(chan struct{})
	go func() {
		for lines := bufio.NewScanner(link); lines.Scan(); {
			m, _ := ircmsg.ParseLine(lines.Text())
			user, step := param(m, 2), param(m, 4)
			switch {
			case m.Command == "SERVER":
				fmt.Fprint(link, ":002 BURST\n:002 METADATA * saslmechlist PLAIN\n:002 ENDBURST\n:002 PING 001\n")
			case m.Command == "PONG":
				close(linked)
			case step == "S":
				fmt.Fprintf(link, ":002 ENCAP 001 SASL 002 %s C +\n", user)
			case step == "C" && param(m, 5) == credentials:
				fmt.Fprintf(link, ":002 METADATA %[1]s accountname %[2]s\n:002 ENCAP 001 SASL 002 %[1]s D S\n", user, login)
			case step == "C":
				fmt.Fprintf(link, ":002 ENCAP 001 SASL 002 %s D F\n", user)
			}
		}
	}()
	select {
	case <-linked:
	case <-time.After(30 * time.Second):
		t.Fatal("the server did not take the link")
	}
	return server
}

// writeCertificate makes a self-signed certificate for the loopback address.
func writeCertificate(t *testing.T, dir string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check.NoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(testserver.Host)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check.NoError(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	check.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"certificate.pem": {Type: "CERTIFICATE", Bytes: certificate},
		"key.pem":         {Type: "PRIVATE KEY", Bytes: keyBytes},
	} {
		check.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
}

// A client is a user on the server, who sees what happens there in order.
type client struct {
	conn *ircevent.Connection
	seen chan ircmsg.Message
}

func connect(t *testing.T, server ircServer, nick string, channels ...string) *client {
	c := &client{
		conn: &ircevent.Connection{Server: server.address, Nick: nick, Password: server.password, Log: log.New(io.Discard, "", 0)},
		seen: make(chan ircmsg.Message, 10_000),
	}
	for _, command := range []string{"JOIN", "QUIT", "PRIVMSG", "NOTICE", "NICK", "MODE", "KICK"} {
		c.conn.AddCallback(command, func(m ircmsg.Message) { c.seen <- m })
	}
	check.NoError(t, c.conn.Connect())
	t.Cleanup(c.conn.Quit)
	for _, channel := range channels {
		check.NoError(t, c.conn.Join(channel))
		c.await(t, nick, "JOIN")
	}
	return c
}

// await returns the parameters of the next such command from nick.
func (c *client) await(t *testing.T, nick, command string) []string {
	t.Helper()
	return c.awaitMatch(t, func(m ircmsg.Message) bool { return m.Nick() == nick && m.Command == command })
}

func (c *client) awaitMatch(t *testing.T, matches func(ircmsg.Message) bool) []string {
	t.Helper()
	timeout := time.After(30 * time.Second)
	for {
		select {
		case m := <-c.seen:
			if matches(m) {
				return m.Params
			}
		case <-timeout:
			t.Fatalf("%s waited in vain", c.conn.CurrentNick())
		}
	}
}

func (c *client) send(t *testing.T, command string, params ...string) {
	t.Helper()
	check.NoError(t, c.conn.Send(command, params...))
}

// do sends a command, and waits until the server has carried it out.
func (c *client) do(t *testing.T, command string, params ...string) {
	t.Helper()
	nick := c.conn.CurrentNick()
	c.send(t, command, params...)
	c.await(t, nick, command)
}

// ask returns the first line of the bot's reply, which must go to where it was asked.
func (c *client) ask(t *testing.T, channel, text string) string {
	t.Helper()
	c.send(t, "PRIVMSG", channel, text)
	params := c.await(t, botNick, "PRIVMSG")
	check.Equal(t, "channel of the reply", params[0], channel)
	return params[1]
}

// sync waits until the server has dealt with all that the client has sent.
func (c *client) sync(t *testing.T) {
	t.Helper()
	c.do(t, "PRIVMSG", c.conn.CurrentNick(), "sync")
}

// A scriptedServer is one end of a connection, for what no test server can be made to do.
type scriptedServer struct {
	t     *testing.T
	conn  net.Conn
	lines *bufio.Scanner
}

func listen(t *testing.T) *net.TCPListener {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(testserver.Host)})
	check.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// startBotWithListener points a bot at a listener, on which the test plays the server.
func startBotWithListener(t *testing.T, flags ...string) (*testserver.Process, *net.TCPListener) {
	listener := listen(t)
	return startBot(t, ircServer{address: listener.Addr().String()}, flags...), listener
}

func acceptConnection(t *testing.T, listener *net.TCPListener) scriptedServer {
	deadline := time.Now().Add(30 * time.Second)
	check.NoError(t, listener.SetDeadline(deadline))
	conn, err := listener.Accept()
	check.NoError(t, err)
	check.NoError(t, conn.SetDeadline(deadline))
	t.Cleanup(func() { conn.Close() })
	return scriptedServer{t, conn, bufio.NewScanner(conn)}
}

// acceptBot takes the bot's next connection, and refuses its capabilities.
func acceptBot(t *testing.T, listener *net.TCPListener) scriptedServer {
	s := acceptConnection(t, listener)
	s.await("CAP")
	s.send(":irc.test CAP * LS :")
	return s
}

func (s scriptedServer) send(line string) { fmt.Fprint(s.conn, line, "\r\n") }

// await returns the last parameter of the bot's next such command.
func (s scriptedServer) await(command string) string {
	s.t.Helper()
	for s.lines.Scan() {
		if m, _ := ircmsg.ParseLine(s.lines.Text()); m.Command == command {
			return param(m, len(m.Params)-1)
		}
	}
	s.t.Fatalf("the bot sent no %s: %v", command, s.lines.Err())
	return ""
}

func (s scriptedServer) welcome(nick string) {
	s.send(":irc.test 001 " + nick + " :Welcome")
	s.send(":irc.test 422 " + nick + " :No MOTD")
}
