package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/bot"
)

// This file gets the bot onto a server and into its channels, and off again.

const usualTLSPort = "6697"

type ircConfig struct {
	server   string // empty to play in the terminal
	channels []string
	nick     string
	prefix   string // sets a command apart from the rest of a channel's talk
	tls      bool
	pace     time.Duration

	password, saslLogin, saslPassword string

	// isTLSChosen tells -tls=false, which lets a password go unencrypted, from the default.
	isTLSChosen bool
}

func (c ircConfig) check() error {
	if (c.server == "") != (len(c.channels) == 0) {
		return errors.New("-server and -channels go together; give neither to play in the terminal")
	}
	for _, channel := range c.channels {
		if strings.IndexAny(channel, "#&") != 0 {
			return fmt.Errorf("-channels: %q does not begin with # or &", channel)
		}
	}
	if !regexp.MustCompile(`^[[:graph:]]{1,8}$`).MatchString(c.prefix) {
		return errors.New("-prefix takes 1 to 8 ASCII characters, and no space")
	}
	return c.checkLogin()
}

// playOnIRC serves the channels until ctx ends, or until the server refuses the bot.
func playOnIRC(ctx context.Context, games *bot.Bot, config ircConfig) error {
	conn := &ircevent.Connection{
		Server:        config.server,
		UseTLS:        config.tls,
		Nick:          config.nick,
		User:          "dicerace",
		Password:      config.password,
		SASLLogin:     config.saslLogin,
		SASLPassword:  config.saslPassword,
		RequestCaps:   []string{"batch", "server-time", "message-tags"}, // they mark history and give messages IDs
		QuitMessage:   "dicerace",
		ReconnectFreq: 30 * time.Second,
		Log:           log.Default(),
	}
	serving, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	channels := newRelay(serving, games, conn, config)
	channels.listen(conn)
	negotiateNick(conn, giveUp)
	requireLogin(conn, giveUp)
	stayInChannels(conn, config.channels, channels.isServed)

	// Connect takes no context, so it gets a goroutine that a signal need not wait for.
	disconnected := make(chan struct{})
	go func() {
		defer close(disconnected)
		if err := conn.Connect(); err != nil {
			giveUp(config.withTLSHint(err))
			return
		}
		conn.Loop() // reconnects as needed, until Quit
	}()

	<-serving.Done()
	channels.close()
	conn.Quit()
	select {
	case <-disconnected:
	case <-time.After(2 * time.Second): // the server is gone, or slow to hang up
	}
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("connecting to %s: %w", config.server, context.Cause(serving))
}

// withTLSHint adds a likely cause to an error that may come of the wrong choice about TLS.
func (c ircConfig) withTLSHint(err error) error {
	switch {
	case isBrokenHandshake(err):
		return fmt.Errorf("%w: this port may not speak TLS (the usual port for TLS is %s), "+
			"or the server may refuse this host, as it does when it is full or has a ban", err, usualTLSPort)
	case !c.tls && strings.HasSuffix(c.server, ":"+usualTLSPort) && errors.Is(err, ircevent.ServerDisconnected):
		return fmt.Errorf("%w: port %s usually needs TLS, so try adding -tls", err, usualTLSPort)
	}
	return err
}

// isBrokenHandshake reports a hang-up, a greeting in plain text or silence during the TLS handshake.
// Connect returns such errors from the handshake alone, and words later ones itself.
func isBrokenHandshake(err error) bool {
	_, isPlainText := errors.AsType[tls.RecordHeaderError](err)
	failed, isNetworkError := errors.AsType[*net.OpError](err)
	isReset := isNetworkError && (failed.Op == "read" || failed.Op == "write")
	isSilent := !isNetworkError && errors.Is(err, context.DeadlineExceeded) // InspIRCd's plain port never answers
	return isPlainText || isReset || isSilent || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// negotiateNick picks another nickname if the bot's own is taken. If the server refuses
// it from the first, the bot gives up. A server that has once let the bot in is only
// holding the nickname for a time, so the bot then takes another or comes back later.
func negotiateNick(conn *ircevent.Connection, giveUp func(error)) {
	taken, wasWelcomed := 0, false
	conn.AddCallback(ircevent.RPL_WELCOME, func(ircmsg.Message) { wasWelcomed = true })
	onRefusal := func(m ircmsg.Message) {
		isTaken := m.Command != ircevent.ERR_ERRONEUSNICKNAME || wasWelcomed
		switch {
		case conn.CurrentNick() != "":
			// The bot is connected, and irc-go has tried to get the first nickname back.
		case isTaken && taken < 9:
			taken++
			logError(conn.Send("NICK", fallbackNick(conn.PreferredNick(), taken)))
		case wasWelcomed:
			conn.Reconnect()
		default:
			giveUp(fmt.Errorf("the server refuses the nickname: %q; choose another with -nick", m.Params))
		}
	}
	// irc-go's own fallback is too long for some servers. It adds its callbacks just
	// before it dials, so this is the place to replace them.
	conn.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		taken = 0
		for _, code := range []string{ircevent.ERR_NICKNAMEINUSE, ircevent.ERR_UNAVAILRESOURCE, ircevent.ERR_ERRONEUSNICKNAME} {
			conn.ClearCallback(code)
			conn.AddCallback(code, onRefusal)
			conn.AddCallback(code, logRefusal)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
}

// fallbackNick ends a nickname with a digit. The result is no longer than the nickname
// or than nine characters, which every server allows.
func fallbackNick(nick string, digit int) string {
	return ircmsg.TruncateUTF8Safe(nick, max(len(nick), 9)-1) + strconv.Itoa(digit)
}

// stayInChannels joins the channels on each connection and when invited, unless the bot
// lacks its login. It logs whatever keeps the bot or its lines out.
func stayInChannels(conn *ircevent.Connection, channels []string, isServed func(channel string) bool) {
	conn.AddConnectCallback(func(ircmsg.Message) {
		if lacksLogin(conn) {
			return
		}
		if mode := conn.ISupport()["BOT"]; mode != "" {
			logError(conn.Send("MODE", conn.CurrentNick(), "+"+mode))
		}
		for _, list := range joinLists(channels) {
			logError(conn.Join(list))
		}
	})
	conn.AddCallback("INVITE", func(m ircmsg.Message) {
		if isMe(conn, param(m, 0)) && isServed(param(m, 1)) && !lacksLogin(conn) {
			logError(conn.Join(param(m, 1)))
		}
	})
	conn.AddCallback("KICK", func(m ircmsg.Message) {
		if isMe(conn, param(m, 1)) {
			log.Printf("kicked from %q by %q: %q", param(m, 0), m.Nick(), param(m, 2))
		}
	})
	// Solanum drops a line that is over a channel's limit, and says so only in a notice.
	conn.AddCallback("NOTICE", func(m ircmsg.Message) {
		if isFromServer := !strings.ContainsAny(m.Source, "!@"); isFromServer {
			log.Printf("the server says: %q", param(m, 1))
		}
	})
	// Servers invent their own numbers for a refusal, but all are 400 or more.
	for number := 400; number <= 999; number++ {
		conn.AddCallback(strconv.Itoa(number), func(m ircmsg.Message) {
			isError := number < 600 && m.Command != ircevent.ERR_NOMOTD
			if isError || isServed(param(m, 1)) {
				logRefusal(m)
			}
		})
	}
}

func logRefusal(m ircmsg.Message) { log.Printf("the server refuses with %s: %q", m.Command, m.Params) }

func logError(err error) {
	if err != nil {
		log.Print(err)
	}
}

// param returns a message's nth parameter, or "" if it has none.
func param(m ircmsg.Message, n int) string {
	if n >= len(m.Params) {
		return ""
	}
	return m.Params[n]
}
