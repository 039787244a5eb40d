package main

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircmsg"
)

// This file makes sure that the bot logs in as it was told to, or does not play.

// checkLogin never repeats a value in its errors, because they are logged.
func (c ircConfig) checkLogin() error {
	if (c.saslLogin == "") != (c.saslPassword == "") {
		return errors.New("IRC_SASL_LOGIN and IRC_SASL_PASSWORD go together")
	}
	if c.server == "" {
		return nil // the terminal needs no login
	}
	if err := c.checkSendable(); err != nil {
		return err
	}
	if sendsPassword := c.password != "" || c.saslPassword != ""; sendsPassword && !c.isTLSChosen {
		return errors.New("the password would travel unencrypted: add -tls and use the server's port for TLS, " +
			"or add -tls=false to allow it, as for a bouncer on the same machine")
	}
	return nil
}

// checkSendable refuses a value whose line irc-go would leave out, without an error, as it connects.
// SASL can carry any value, but a line break in one is a mistake all the same.
func (c ircConfig) checkSendable() error {
	for _, setting := range []struct{ name, value, command string }{
		{"-nick", c.nick, "NICK"},
		{"IRC_PASSWORD", c.password, "PASS"},
		{"IRC_SASL_LOGIN", c.saslLogin, ""},
		{"IRC_SASL_PASSWORD", c.saslPassword, ""},
	} {
		if strings.ContainsAny(setting.value, "\r\n") {
			return fmt.Errorf("%s has a line break (CR or LF), perhaps from a file saved on Windows: remove it", setting.name)
		}
		if setting.command == "" {
			continue
		}
		line := ircmsg.MakeMessage(nil, "", setting.command, setting.value)
		if _, err := line.LineBytesStrict(true, ircLineBytes); err != nil {
			return fmt.Errorf("%s does not fit in one IRC line of %d bytes: use a shorter one", setting.name, ircLineBytes)
		}
	}
	return nil
}

// lacksLogin reports whether the bot has an account, and is connected without it. irc-go
// leaves SASL out, and reports no error, if the server does not list its capabilities in time.
func lacksLogin(conn *ircevent.Connection) bool {
	_, hasSASL := conn.AcknowledgedCaps()["sasl"]
	return conn.SASLLogin != "" && !hasSASL
}

// requireLogin gives up if the first connection lacks its login. A server that has once
// taken the login may only be slow, so the bot then connects again.
func requireLogin(conn *ircevent.Connection, giveUp func(error)) {
	cause := fmt.Errorf("the bot is not logged in, because the server did not acknowledge SASL within %v", ircevent.CAPTimeout)
	wasLoggedIn := false
	conn.AddConnectCallback(func(ircmsg.Message) {
		switch {
		case !lacksLogin(conn):
			wasLoggedIn = true
		case wasLoggedIn:
			log.Printf("%v; connecting again", cause)
			conn.Reconnect()
		default:
			giveUp(fmt.Errorf("%w: try again, or unset IRC_SASL_LOGIN and IRC_SASL_PASSWORD to play without an account", cause))
		}
	})
}
