package main

import (
	"context"
	"errors"
	"log"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
)

const (
	longestMessage = 4096
	longestNotice  = 200

	// longestTry is how long one message may hold up its game's replies. The game is stored either way.
	longestTry = 10 * time.Minute

	// longestAnswer is about how long the server still accepts the answer to a press.
	longestAnswer = 20 * time.Second
)

// replyPlaces holds where each game's latest command came from. A message that is being
// tried again takes in later replies, so its place can change between tries.
type replyPlaces struct {
	mu     sync.Mutex
	byGame map[string]place
}

func (p *replyPlaces) set(gameID string, at place) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.byGame[gameID] = at
}

func (p *replyPlaces) get(gameID string) place {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.byGame[gameID]
}

// directRepliesTo makes a place the one to which its game's replies go from now on, also
// those that are waiting. It returns a function that sends them as one message.
func (r *relay) directRepliesTo(at place) bot.SendFunc {
	gameID := at.gameID()
	r.replyPlaces.set(gameID, at)
	return func(ctx context.Context, gather func() bot.Reply) error {
		ctx, cancel := context.WithTimeout(ctx, longestTry)
		defer cancel()
		send := func() error {
			reply := gather() // first, so that the place is no older than the reply
			_, err := r.api.SendMessage(ctx, outgoing(r.replyPlaces.get(gameID), reply))
			return err
		}
		err := keepTrying(ctx, send)
		if moved, ok := errors.AsType[*telegram.MigrateError](err); ok {
			to := place{chat: int64(moved.MigrateToChatID)}
			r.playing.Lock()
			r.moveChat(ctx, r.replyPlaces.get(gameID).chat, to.chat)
			r.replyPlaces.set(gameID, to)
			r.playing.Unlock()
			err = keepTrying(ctx, send)
		}
		return err
	}
}

// outgoing makes a message of a reply, with a button if a player's roll is awaited. It has
// no parse mode, so no character of the text is markup.
func outgoing(to place, reply bot.Reply) *telegram.SendMessageParams {
	message := &telegram.SendMessageParams{
		ChatID:             to.chat,
		MessageThreadID:    to.topic,
		Text:               clip(strings.Join(reply.Lines, "\n"), longestMessage),
		LinkPreviewOptions: &models.LinkPreviewOptions{IsDisabled: telegram.True()},
	}
	if to.thread != 0 {
		message.ReplyParameters = &models.ReplyParameters{MessageID: to.message, AllowSendingWithoutReply: true}
	}
	if reply.Button != "" {
		message.ReplyMarkup = models.InlineKeyboardMarkup{
			InlineKeyboard: [][]models.InlineKeyboardButton{{{Text: "🎲", CallbackData: reply.Button}}},
		}
	}
	// An older file may hold a name as it was typed, until its user next speaks.
	// Telegram finds nothing in a message that is marked as code.
	if slices.ContainsFunc(reply.Names, func(name string) bool { return harmless(name) != name }) {
		message.Entities = []models.MessageEntity{{Type: models.MessageEntityTypeCode, Length: len(inUTF16(message.Text))}}
	}
	return message
}

// harmless puts look-alikes in place of the characters by which Telegram would find a
// mention, a command, a link or a tag in a name. It finds those even in plain text.
func harmless(name string) string {
	return strings.NewReplacer("@", "＠", "/", "／", ".", "\u2024", "#", "＃", "$", "＄").Replace(name)
}

// answerPress ends a button's wait, and shows the notice, if any, to whoever pressed it.
// It tries once, because a later answer would not be shown.
func (r *relay) answerPress(ctx context.Context, press *models.CallbackQuery, notice []string) {
	ctx, cancel := context.WithTimeout(ctx, longestAnswer)
	defer cancel()
	answer := telegram.AnswerCallbackQueryParams{CallbackQueryID: press.ID, Text: clip(strings.Join(notice, " "), longestNotice)}
	if _, err := r.api.AnswerCallbackQuery(ctx, &answer); err != nil {
		log.Printf("a press was not answered: %v", err)
	}
}

// keepTrying makes a call until it succeeds, until the server refuses it for good, or
// until ctx ends. It waits longer each time, or as long as the server asks.
func keepTrying(ctx context.Context, call func() error) error {
	for pause := 250 * time.Millisecond; ; pause = min(2*pause, 10*time.Second) {
		err := call()
		if err == nil || isFinal(err) || ctx.Err() != nil {
			return err
		}
		if limit, ok := errors.AsType[*telegram.TooManyRequestsError](err); ok {
			pause = max(pause, time.Duration(limit.RetryAfter)*time.Second)
		}
		log.Printf("trying again in %v: %v", pause, err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
	}
}

func isFinal(err error) bool {
	refusals := []error{telegram.ErrorBadRequest, telegram.ErrorUnauthorized, telegram.ErrorForbidden, telegram.ErrorNotFound}
	return telegram.IsMigrateError(err) || slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

// clip cuts a text short if it is over a limit.
func clip(text string, limit int) string {
	units := inUTF16(text)
	if len(units) <= limit {
		return text
	}
	return strings.TrimSuffix(string(utf16.Decode(units[:limit-1])), "\ufffd") + "…" // drops half a character
}

// inUTF16 returns a text in the units by which Telegram measures it.
func inUTF16(text string) []uint16 { return utf16.Encode([]rune(text)) }
