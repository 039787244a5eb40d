package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
)

// A relay plays each update as it arrives, and has the replies sent later.
type relay struct {
	games    *bot.Bot
	api      *telegram.Bot
	replies  *bot.Outbox
	presses  *bot.Queue // the answers to presses, each on its own
	username string

	playing sync.Mutex      // held while an update is played; it guards movedTo
	movedTo map[int64]int64 // the new number of each group that has become a supergroup

	replyPlaces replyPlaces
}

func newRelay(games *bot.Bot) *relay {
	// A text has no fewer bytes than the units that the limit counts.
	return &relay{
		games:       games,
		replies:     games.NewOutbox(longestMessage),
		presses:     bot.NewQueue(),
		movedTo:     map[int64]int64{},
		replyPlaces: replyPlaces{byGame: map[string]place{}},
	}
}

// close sends what is still waiting, for a few seconds at most.
func (r *relay) close() {
	var closing sync.WaitGroup
	closing.Go(r.replies.Close)
	closing.Go(r.presses.Close)
	closing.Wait()
}

// A place is where a command came from, and so where its reply goes.
type place struct {
	chat  int64
	topic int // in a forum, where each topic has its own game

	// Elsewhere a thread shares the game of its chat, and only a reply gets into it.
	thread, message int
}

func (r *relay) placeOf(m *models.Message) place {
	chat := cmp.Or(r.movedTo[m.Chat.ID], m.Chat.ID)
	if m.IsTopicMessage {
		return place{chat: chat, topic: m.MessageThreadID}
	}
	return place{chat: chat, thread: m.MessageThreadID, message: m.ID}
}

// gameID is what the bot calls the chat or topic. It names the game's queue of replies
// too, so that rolls from different threads are told in order.
func (p place) gameID() string {
	if p.topic == 0 {
		return strconv.FormatInt(p.chat, 10)
	}
	return fmt.Sprintf("%d/%d", p.chat, p.topic)
}

// messageOf makes a message for the bot of what a user did in an update.
func messageOf(update *models.Update, at place, from *models.User, text string) bot.Message {
	return bot.Message{
		Chat: at.gameID(),
		ID:   strconv.FormatInt(update.ID, 10),
		From: bot.User{ID: strconv.FormatInt(from.ID, 10), Name: harmless(from.FirstName)},
		Text: text,
	}
}

// receive plays and stores an update, even if ctx ends meanwhile.
func (r *relay) receive(ctx context.Context, update *models.Update) {
	r.playing.Lock()
	defer r.playing.Unlock()
	switch m := update.Message; {
	case update.CallbackQuery != nil:
		r.receivePress(context.WithoutCancel(ctx), update)
	case m == nil: // another kind, from before the bot asked for only these two
	case m.Chat.IsDirectMessages: // all who write to a channel share this chat, and a reply there needs a topic
	case m.MigrateToChatID != 0:
		r.moveChat(ctx, m.Chat.ID, m.MigrateToChatID)
	case m.MigrateFromChatID != 0:
		r.moveChat(ctx, m.MigrateFromChatID, m.Chat.ID)
	case m.From != nil && !m.From.IsBot && m.SenderChat == nil && m.ForwardOrigin == nil && m.Text != "":
		r.receiveText(context.WithoutCancel(ctx), update)
	}
}

func (r *relay) receiveText(ctx context.Context, update *models.Update) {
	m, at := update.Message, r.placeOf(update.Message)
	message := messageOf(update, at, m.From, r.ownCommand(m.Text))
	message.Sent = time.Unix(int64(m.Date), 0)
	message.Solo = m.Chat.Type == models.ChatTypePrivate
	if !r.games.IsCommand(message.Text) {
		if !message.Solo {
			return
		}
		message.Text = helpCommand
	}
	r.replies.Respond(ctx, message, at.gameID(), r.directRepliesTo(at))
}

const helpCommand = commandPrefix + "help"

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
		return helpCommand
	default:
		return command + rest
	}
}

// receivePress answers every press, since a client shows the button as busy until then.
func (r *relay) receivePress(ctx context.Context, update *models.Update) {
	press := update.CallbackQuery
	var at place
	if m := press.Message.Message; m != nil {
		at = r.placeOf(m)
	} else if m := press.Message.InaccessibleMessage; m != nil {
		at.chat = m.Chat.ID
	}
	var notice []string
	if !press.From.IsBot {
		reply, err := r.games.Press(ctx, messageOf(update, at, &press.From, press.Data))
		logError(err)
		if reply.Refused {
			notice = reply.Lines
		} else {
			r.replies.Add(reply, at.gameID(), r.directRepliesTo(at))
		}
	}
	r.presses.Add(press.ID, func(ctx context.Context) { r.answerPress(ctx, press, notice) })
}

// moveChat moves a group's game to its new number. It keeps trying until ctx ends,
// because nobody can ask for this again. The caller holds r.playing.
func (r *relay) moveChat(ctx context.Context, from, to int64) {
	r.movedTo[from] = to
	logError(keepTrying(ctx, func() error {
		return r.games.MoveChat(context.WithoutCancel(ctx), place{chat: from}.gameID(), place{chat: to}.gameID())
	}))
}

func logError(err error) {
	if err != nil {
		log.Print(err)
	}
}
