package main

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strconv"
	"strings"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
)

// waitingUpdates is how many updates a chat may have unanswered, which is as many as
// one poll brings. More are dropped, since a group gets only some 20 replies a minute.
const waitingUpdates = 100

// A relay passes updates to the bot, and its replies back.
type relay struct {
	games    *bot.Bot
	api      *telegram.Bot
	queue    *bot.Queue // by chat and not by topic, because a rate limit is the whole chat's
	username string
}

// A place is where a game is played: a chat, or one topic of a forum.
type place struct {
	chat  int64
	topic int
}

func placeOf(m *models.Message) place {
	if !m.IsTopicMessage { // outside a forum, a thread is only a chain of replies
		return place{chat: m.Chat.ID}
	}
	return place{m.Chat.ID, m.MessageThreadID}
}

// id is what the bot calls the place.
func (p place) id() string {
	if p.topic == 0 {
		return chatID(p.chat)
	}
	return fmt.Sprintf("%d/%d", p.chat, p.topic)
}

func chatID(chat int64) string { return strconv.FormatInt(chat, 10) }

// messageOf makes a message for the bot of what a user did in an update.
func messageOf(update *models.Update, at place, from *models.User, text string) bot.Message {
	return bot.Message{
		Chat: at.id(),
		ID:   strconv.FormatInt(update.ID, 10),
		From: bot.User{ID: strconv.FormatInt(from.ID, 10), Name: from.FirstName},
		Text: text,
	}
}

// receive queues the work that an update asks for. It never blocks, so polling goes on.
func (r *relay) receive(update *models.Update) {
	switch m := update.Message; {
	case update.CallbackQuery != nil:
		r.receivePress(update)
	case m == nil: // an edited message, for one
	case m.MigrateToChatID != 0:
		r.moveChat(m.Chat.ID, m.MigrateToChatID)
	case m.MigrateFromChatID != 0:
		r.moveChat(m.MigrateFromChatID, m.Chat.ID)
	case m.From != nil && !m.From.IsBot && m.SenderChat == nil:
		r.receiveText(update)
	}
}

func (r *relay) receiveText(update *models.Update) {
	m, at := update.Message, placeOf(update.Message)
	message := messageOf(update, at, m.From, r.ownCommand(m.Text))
	message.Solo = m.Chat.Type == models.ChatTypePrivate
	if !r.games.IsCommand(message.Text) || r.isFlooded(at) {
		return
	}
	r.queue.Add(chatID(at.chat), func(ctx context.Context) {
		reply, err := r.games.Respond(ctx, message)
		logError(err)
		r.send(ctx, at, reply)
	})
}

// commandSyntax splits a text into a command, the name of a bot if any, and the rest.
var commandSyntax = regexp.MustCompile(`(?s)^\s*(/\w+)(?:@(\w+))?(.*)$`)

// ownCommand returns a command as the bot knows it, or "" if it is for another bot.
func (r *relay) ownCommand(text string) string {
	parts := commandSyntax.FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	switch command, addressee, rest := parts[1], parts[2], parts[3]; {
	case addressee != "" && !strings.EqualFold(addressee, r.username):
		return ""
	case strings.EqualFold(command, "/start"):
		return "/help"
	default:
		return command + rest
	}
}

// receivePress answers every press, since a client shows the button as busy until then.
func (r *relay) receivePress(update *models.Update) {
	press := update.CallbackQuery
	var at place
	if m := press.Message.Message; m != nil {
		at = placeOf(m)
	} else if m := press.Message.InaccessibleMessage; m != nil {
		at.chat = m.Chat.ID
	}
	if press.From.IsBot || r.isFlooded(at) {
		r.queue.Add("press "+press.ID, func(ctx context.Context) { r.answerPress(ctx, press, nil) })
		return
	}
	r.queue.Add(chatID(at.chat), func(ctx context.Context) {
		reply, err := r.games.Press(ctx, messageOf(update, at, &press.From, press.Data))
		logError(err)
		if reply.Refused {
			r.answerPress(ctx, press, reply.Lines)
			return
		}
		r.answerPress(ctx, press, nil)
		r.send(ctx, at, reply)
	})
}

func (r *relay) isFlooded(at place) bool {
	if r.queue.Len(chatID(at.chat)) < waitingUpdates {
		return false
	}
	log.Printf("chat %d has too many updates waiting; one is dropped", at.chat)
	return true
}

// moveChat moves a group's game to its new number: after the work that is waiting
// under the old number, and before any under the new.
func (r *relay) moveChat(from, to int64) {
	moved := make(chan struct{})
	r.queue.Add(chatID(from), func(ctx context.Context) {
		defer close(moved)
		logError(r.games.MoveChat(ctx, chatID(from), chatID(to)))
	})
	r.queue.Add(chatID(to), func(ctx context.Context) {
		select {
		case <-moved:
		case <-ctx.Done():
		}
	})
}

func logError(err error) {
	if err != nil {
		log.Print(err)
	}
}
