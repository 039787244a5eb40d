package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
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
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// An ircServer is a running ngircd.
type ircServer struct{ address, tlsAddress, certificateFile string }

const ngircdConfig = `
[Global]
Name = irc.test
Info = test
Listen = %[1]s
Ports = %[2]s
MotdPhrase = hello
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

func startIRCServer(t *testing.T) ircServer {
	program := testserver.Find(t, "ngircd")
	dir, port, tlsPort := t.TempDir(), testserver.FreePort(t), testserver.FreePort(t)
	writeCertificate(t, dir)
	config := filepath.Join(dir, "ngircd.conf")
	succeeds(t, os.WriteFile(config, fmt.Appendf(nil, ngircdConfig, testserver.Host, port, tlsPort, dir), 0o600))
	testserver.Run(t, exec.Command(program, "--nodaemon", "--config", config))
	return ircServer{testserver.Await(t, port), testserver.Await(t, tlsPort), filepath.Join(dir, "certificate.pem")}
}

// writeCertificate makes a self-signed certificate for the loopback address.
func writeCertificate(t *testing.T, dir string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	succeeds(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(testserver.Host)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	succeeds(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	succeeds(t, err)
	for name, block := range map[string]*pem.Block{
		"certificate.pem": {Type: "CERTIFICATE", Bytes: certificate},
		"key.pem":         {Type: "PRIVATE KEY", Bytes: keyBytes},
	} {
		succeeds(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
}

// A client is a user on the server, who sees every join and message in order.
type client struct {
	conn *ircevent.Connection
	seen chan ircmsg.Message
}

func connect(t *testing.T, address, nick string, channels ...string) *client {
	c := &client{
		conn: &ircevent.Connection{Server: address, Nick: nick, Log: log.New(io.Discard, "", 0)},
		seen: make(chan ircmsg.Message, 10_000),
	}
	for _, command := range []string{"JOIN", "QUIT", "PRIVMSG"} {
		c.conn.AddCallback(command, func(m ircmsg.Message) { c.seen <- m })
	}
	succeeds(t, c.conn.Connect())
	t.Cleanup(c.conn.Quit)
	for _, channel := range channels {
		succeeds(t, c.conn.Join(channel))
		c.await(t, nick, "JOIN")
	}
	return c
}

// await returns the parameters of the next such command from nick.
func (c *client) await(t *testing.T, nick, command string) []string {
	t.Helper()
	timeout := time.After(30 * time.Second)
	for {
		select {
		case m := <-c.seen:
			if m.Nick() == nick && m.Command == command {
				return m.Params
			}
		case <-timeout:
			t.Fatalf("%s saw no %s from %s", c.conn.Nick, command, nick)
		}
	}
}
