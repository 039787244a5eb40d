package main

import (
	"context"
	"log"
	"maps"
	"strings"
	"time"
	"unicode"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircfmt"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/bot"
	"golang.org/x/time/rate"
)

const (
	// privateChat is the one chat for all private messages, which only get the help.
	privateChat = "private"

	// A private message may come from a program that answers every line. So one sender
	// gets the help only this often, and all senders together only at the second rate.
	privateHelpPerSender = 10 * time.Minute
	privateHelpPerAnyone = 15 * time.Second

	// allChats is the one key of the work on the store, which so keeps its order of arrival.
	allChats = ""

	// mostStoreWork is how many commands and changes of nickname may wait for the store.
	mostStoreWork = 1000
)

// A server is what the relay needs of a connection.
type server interface {
	CurrentNick() string
	ISupport() map[string]string
	Send(command string, params ...string) error
}

// A relay plays what users say as it arrives, and has the replies sent later.
//
// Its callbacks run on the loop that answers the server's pings, so they wait for nothing.
// They queue all work on the store. They make the IDs for that work beforehand, because
// those depend on the server's settings, and the connection may be gone when it runs.
type relay struct {
	ircConfig
	games      *bot.Bot
	conn       server
	storeWork  *bot.Queue
	replies    *bot.Outbox
	waitToSend func()

	joinedAt     map[string]string    // by chat, the server's time of the bot's latest join
	helpedAt     map[string]time.Time // by user, when they last got the help in private
	privateHelps *rate.Limiter
}

// newRelay returns a relay that paces its lines until ctx ends. It then sends those
// that are waiting at once, so that it can exit soon.
func newRelay(ctx context.Context, games *bot.Bot, conn server, config ircConfig) *relay {
	// The channels share one limiter, because a server counts all of a client's lines.
	lines := rate.NewLimiter(rate.Every(config.pace), mostLinesInReply)
	return &relay{
		ircConfig:    config,
		games:        games,
		conn:         conn,
		storeWork:    bot.NewQueue(),
		replies:      games.NewOutbox(mostBytesInReply),
		waitToSend:   func() { _ = lines.Wait(ctx) },
		joinedAt:     map[string]string{},
		helpedAt:     map[string]time.Time{},
		privateHelps: rate.NewLimiter(rate.Every(privateHelpPerAnyone), 4),
	}
}

// close plays and sends what is still waiting, for a few seconds at most.
func (r *relay) close() {
	isAllPlayed := false
	r.storeWork.Add(allChats, func(context.Context) { isAllPlayed = true })
	r.storeWork.Close()
	if !isAllPlayed {
		log.Print("stopping without the commands that still wait for the database")
	}
	r.replies.Close()
}

// useStore queues the work for a message, unless too much is waiting.
func (r *relay) useStore(m ircmsg.Message, work func(context.Context)) {
	if r.storeWork.Len(allChats) >= mostStoreWork {
		log.Printf("too much waits for the database, so this %s of %q is dropped: %q", m.Command, m.Nick(), m.Params)
		return
	}
	r.storeWork.Add(allChats, work)
}

func (r *relay) listen(conn *ircevent.Connection) {
	conn.AddConnectCallback(r.takeOverOldGames)
	conn.AddCallback("JOIN", r.onJoin)
	conn.AddCallback("NICK", r.onNick)
	conn.AddCallback("PRIVMSG", r.onMessage)
	// Returning true keeps the old messages in a batch of history from the callbacks above.
	conn.AddBatchCallback(func(batch *ircevent.Batch) bool { return param(batch.Message, 1) == "chathistory" })
}

func (r *relay) onJoin(m ircmsg.Message) {
	if isMe(r.conn, m.Nick()) {
		_, r.joinedAt[r.chatOf(param(m, 0))] = m.GetTag("time")
	}
}

func (r *relay) onNick(m ircmsg.Message) {
	from, to, chats := r.user(m.Nick()), r.user(param(m, 0)), r.eachChannel(r.chatOf)
	r.useStore(m, func(ctx context.Context) {
		for _, chat := range chats {
			logError(r.games.MoveUser(ctx, chat, from, to))
		}
	})
}

func (r *relay) onMessage(m ircmsg.Message) {
	target, text := param(m, 0), param(m, 1)
	message := bot.Message{Chat: r.chatOf(target), From: r.user(m.Nick()), Text: ircfmt.Strip(text), Sent: time.Now()}
	_, message.ID = m.GetTag("msgid")
	respond := func(place string, send bot.SendFunc) {
		r.useStore(m, func(ctx context.Context) { r.replies.Respond(ctx, message, place, send) })
	}

	switch {
	case m.Nick() == "" || strings.HasPrefix(text, "\x01"): // a CTCP request comes from a program
	case isMe(r.conn, target):
		if r.mayHelpInPrivate(message.From) {
			// No program may answer a NOTICE, so this cannot start an endless exchange.
			message.Chat, message.Text = privateChat, r.prefix+"help"
			respond(message.From.ID, r.sendTo("NOTICE", m.Nick()))
		}
	case r.isServed(target) && !r.isHistory(m):
		if r.asksMeForHelp(message.Text) {
			message.Text = r.prefix + "help"
		}
		if r.games.IsCommand(message.Text) {
			respond(message.Chat, r.sendTo("PRIVMSG", target))
		}
	}
}

// mayHelpInPrivate reports whether a user is due an answer to a private message, and
// counts it as given if so.
func (r *relay) mayHelpInPrivate(user bot.User) bool {
	maps.DeleteFunc(r.helpedAt, func(_ string, at time.Time) bool { return time.Since(at) >= privateHelpPerSender })
	if _, wasHelped := r.helpedAt[user.ID]; wasHelped || !r.privateHelps.Allow() {
		return false
	}
	r.helpedAt[user.ID] = time.Now()
	return true
}

// isHistory reports whether a message was said before the bot joined its channel. Both
// times are the server's, in a form that sorts as text.
func (r *relay) isHistory(m ircmsg.Message) bool {
	hasTime, said := m.GetTag("time")
	return hasTime && said < r.joinedAt[r.chatOf(param(m, 0))]
}

// asksMeForHelp reports whether a text is like "dicerace: help".
func (r *relay) asksMeForHelp(text string) bool {
	words := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(":,!?", c) })
	return len(words) == 2 && isMe(r.conn, words[0]) && strings.EqualFold(words[1], "help")
}

// sendTo returns a function that sends the replies for a channel or a user as a few lines.
func (r *relay) sendTo(command, target string) bot.SendFunc {
	return func(_ context.Context, gather func() bot.Reply) error {
		r.waitToSend() // before gathering, so that what arrives meanwhile goes out too
		for i, line := range ircLines(target, r.prefix, gather().Lines) {
			if i > 0 {
				r.waitToSend()
			}
			if err := r.conn.Send(command, target, line); err != nil {
				return err
			}
		}
		return nil
	}
}
