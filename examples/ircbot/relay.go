package main

import (
	"context"
	"log"
	"slices"
	"strings"
	"unicode"

	"github.com/ergochat/irc-go/ircevent"
	"github.com/ergochat/irc-go/ircfmt"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/bot"
	"golang.org/x/time/rate"
)

const (
	// waitingCommands is how many commands a channel may have unanswered. More are
	// dropped, since answering a flood would be one too.
	waitingCommands = 8

	// privateChat is the one chat for all private messages, which only get the help.
	privateChat = "private"
)

// A server is what the relay needs of a connection.
type server interface {
	CurrentNick() string
	ISupport() map[string]string
	Privmsg(target, text string) error
}

// A relay passes what users say to the bot, and its replies back. Its callbacks run
// one at a time and never block, so the connection can go on reading.
type relay struct {
	games    *bot.Bot
	server   server
	channels []string
	queue    *bot.Queue
	joinedAt map[string]string // by chat, the server's time of the bot's latest join
	pace     func()            // waits until another line may be sent
}

// newRelay returns a relay that paces its lines until ctx ends. It then sends those
// that are waiting at once, so that it can exit soon.
func newRelay(ctx context.Context, games *bot.Bot, server server, config ircConfig) *relay {
	// The channels share one limiter, because a server counts all of a client's lines.
	limiter := rate.NewLimiter(rate.Every(config.pace), mostLinesInReply)
	return &relay{
		games:    games,
		server:   server,
		channels: config.channels,
		queue:    bot.NewQueue(),
		joinedAt: map[string]string{},
		pace:     func() { _ = limiter.Wait(ctx) },
	}
}

func (r *relay) listen(conn *ircevent.Connection) {
	conn.AddConnectCallback(r.onConnect)
	conn.AddCallback("JOIN", r.onJoin)
	conn.AddCallback("NICK", r.onNick)
	conn.AddCallback("PRIVMSG", r.onMessage)
	// Returning true keeps the old messages in a batch of history from the callbacks above.
	conn.AddBatchCallback(func(batch *ircevent.Batch) bool { return param(batch.Message, 1) == "chathistory" })
}

// onConnect finds the games in a file of schema 1, which has its channels in Unicode
// lower case whatever the server's rule.
func (r *relay) onConnect(ircmsg.Message) {
	for _, channel := range r.channels {
		old, chat := strings.ToLower(channel), fold(r.server, channel)
		if isInUse := r.isServed(old) && fold(r.server, old) == old; !isInUse {
			r.queue.Add(chat, func(ctx context.Context) { logError(r.games.MoveChat(ctx, old, chat)) })
		}
	}
}

func (r *relay) onJoin(m ircmsg.Message) {
	if isMe(r.server, m.Nick()) {
		_, r.joinedAt[fold(r.server, param(m, 0))] = m.GetTag("time")
	}
}

// onNick moves a user's seats. It goes through the queue, so that the commands before
// it count for the old nickname and those after it for the new.
func (r *relay) onNick(m ircmsg.Message) {
	from, to := r.user(m.Nick()), r.user(param(m, 0))
	for _, channel := range r.channels {
		chat := fold(r.server, channel)
		r.queue.Add(chat, func(ctx context.Context) { logError(r.games.MoveUser(ctx, chat, from, to)) })
	}
}

func (r *relay) onMessage(m ircmsg.Message) {
	replyTo, text := param(m, 0), param(m, 1)
	message := bot.Message{Chat: fold(r.server, replyTo), From: r.user(m.Nick()), Text: ircfmt.Strip(text)}
	_, message.ID = m.GetTag("msgid")

	switch {
	case m.Nick() == "" || strings.HasPrefix(text, "\x01"): // a CTCP request comes from a program
		return
	case isMe(r.server, replyTo):
		replyTo, message.Chat, message.Text = m.Nick(), privateChat, commandPrefix+"help"
	case !r.isServed(replyTo) || r.isHistory(m):
		return
	case r.asksMeForHelp(message.Text):
		message.Text = commandPrefix + "help"
	case !r.games.IsCommand(message.Text):
		return
	}
	if r.queue.Len(message.Chat) >= waitingCommands {
		log.Printf("%q has too many commands waiting; one is dropped", replyTo)
		return
	}
	r.queue.Add(message.Chat, func(ctx context.Context) { r.answer(ctx, message, replyTo) })
}

// isHistory reports whether a message was said before the bot joined its channel. Both
// times are the server's, in a form that sorts as text.
func (r *relay) isHistory(m ircmsg.Message) bool {
	hasTime, said := m.GetTag("time")
	return hasTime && said < r.joinedAt[fold(r.server, param(m, 0))]
}

// asksMeForHelp reports whether a text is like "dicerace: help".
func (r *relay) asksMeForHelp(text string) bool {
	words := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(":,!?", c) })
	return len(words) == 2 && isMe(r.server, words[0]) && strings.EqualFold(words[1], "help")
}

func (r *relay) answer(ctx context.Context, m bot.Message, replyTo string) {
	reply, err := r.games.Respond(ctx, m)
	logError(err)
	for _, line := range ircLines(replyTo, reply.Lines) {
		r.pace()
		if err := r.server.Privmsg(replyTo, line); err != nil {
			log.Printf("replying to %q: %v", replyTo, err)
			return
		}
	}
}

// user returns the user who has a nickname. IRC has no other ID for one.
func (r *relay) user(nick string) bot.User { return bot.User{ID: fold(r.server, nick), Name: nick} }

func (r *relay) isServed(channel string) bool {
	return slices.ContainsFunc(r.channels, func(served string) bool { return fold(r.server, served) == fold(r.server, channel) })
}

func isMe(s server, nick string) bool { return fold(s, nick) == fold(s, s.CurrentNick()) }

// fold returns the one spelling of all the names that the server takes for the same.
func fold(s server, name string) string {
	lastCapital := byte('^') // under rfc1459, the default, [\]^ are the capitals of {|}~
	switch s.ISupport()["CASEMAPPING"] {
	case "ascii":
		lastCapital = 'Z'
	case "strict-rfc1459", "rfc1459-strict":
		lastCapital = ']'
	case "rfc7613", "rfc8265":
		return strings.ToLower(name)
	}
	folded := []byte(name)
	for i, c := range folded {
		if 'A' <= c && c <= lastCapital {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
