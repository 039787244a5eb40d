package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"sync"
	"time"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircfmt"
	"github.com/ergochat/irc-go/ircmsg"
)

type ircConfig struct {
	server   string // empty to play in the terminal
	channels []string
	nick     string
	tls      bool
	pace     time.Duration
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
	return nil
}

// playOnIRC serves the channels until ctx ends.
func playOnIRC(ctx context.Context, b *bot, config ircConfig) error {
	conn := &ircevent.Connection{
		Server:        config.server,
		UseTLS:        config.tls,
		Nick:          config.nick,
		User:          "dicerace",
		QuitMessage:   "The games are saved.",
		ReconnectFreq: 30 * time.Second,
		Log:           log.Default(),
	}
	channels := newRelay(b, conn.Privmsg, config.channels, config.pace)

	conn.AddConnectCallback(func(ircmsg.Message) {
		for _, channel := range config.channels {
			if err := conn.Join(channel); err != nil {
				log.Printf("joining %s: %v", channel, err)
			}
		}
	})
	for _, refused := range []string{
		ircevent.ERR_NOSUCHCHANNEL, ircevent.ERR_CHANNELISFULL, ircevent.ERR_INVITEONLYCHAN,
		ircevent.ERR_BANNEDFROMCHAN, ircevent.ERR_BADCHANNELKEY, ircevent.ERR_CANNOTSENDTOCHAN,
	} {
		conn.AddCallback(refused, func(m ircmsg.Message) { log.Printf("the server refuses: %q", m.Params) })
	}
	conn.AddCallback("PRIVMSG", func(m ircmsg.Message) {
		if len(m.Params) == 2 && m.Nick() != "" {
			channels.receive(message{channel: m.Params[0], user: m.Nick(), text: ircfmt.Strip(m.Params[1])})
		}
	})

	if err := conn.Connect(); err != nil {
		return fmt.Errorf("connecting to %s: %w", config.server, err)
	}
	var group sync.WaitGroup
	group.Go(func() { channels.serve(ctx) })
	stayConnected(ctx, conn)
	group.Wait()
	return nil
}

// stayConnected reconnects as needed until ctx ends, and then says goodbye.
func stayConnected(ctx context.Context, conn *ircevent.Connection) {
	closed := make(chan struct{})
	go func() {
		conn.Loop()
		close(closed)
	}()
	<-ctx.Done()
	conn.Quit()
	select {
	case <-closed:
	case <-time.After(2 * time.Second): // the server is gone, or slow to hang up
	}
}
