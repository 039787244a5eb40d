package main

import (
	"context"
	"errors"
	"log"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	telegram "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/bot"
)

const (
	longestMessage = 4096
	longestNotice  = 200

	// longestTry is how long one reply may hold up its chat. The game is stored either way.
	longestTry = 10 * time.Minute
)

// send sends a reply as one message, with a button if a roll is awaited.
func (r *relay) send(ctx context.Context, to place, reply bot.Reply) {
	if len(reply.Lines) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, longestTry)
	defer cancel()

	// Without a parse mode, no character of the text is markup.
	text := clip(strings.Join(reply.Lines, "\n"), longestMessage)
	message := telegram.SendMessageParams{ChatID: to.chat, MessageThreadID: to.topic, Text: text, Entities: unlink(text, reply.Names)}
	if reply.Button != "" {
		message.ReplyMarkup = models.InlineKeyboardMarkup{
			InlineKeyboard: [][]models.InlineKeyboardButton{{{Text: "🎲", CallbackData: reply.Button}}},
		}
	}
	sendMessage := func() (*models.Message, error) { return r.api.SendMessage(ctx, &message) }
	_, err := keepTrying(ctx, sendMessage)
	if moved, ok := errors.AsType[*telegram.MigrateError](err); ok {
		message.ChatID = moved.MigrateToChatID
		r.moveChat(to.chat, int64(moved.MigrateToChatID))
		_, err = keepTrying(ctx, sendMessage)
	}
	if err != nil {
		log.Printf("a reply to chat %d is lost, but not its game: %v", to.chat, err)
	}
}

// answerPress ends a button's wait, and shows the notice, if any, to whoever pressed it.
func (r *relay) answerPress(ctx context.Context, press *models.CallbackQuery, notice []string) {
	ctx, cancel := context.WithTimeout(ctx, longestTry)
	defer cancel()
	answer := telegram.AnswerCallbackQueryParams{CallbackQueryID: press.ID, Text: clip(strings.Join(notice, " "), longestNotice)}
	_, err := keepTrying(ctx, func() (bool, error) { return r.api.AnswerCallbackQuery(ctx, &answer) })
	logError(err)
}

// keepTrying makes a call until it succeeds, until the server refuses it for good, or
// until ctx ends. It waits longer each time, or as long as the server asks.
func keepTrying[Result any](ctx context.Context, call func() (Result, error)) (Result, error) {
	for pause := 250 * time.Millisecond; ; pause = min(2*pause, 10*time.Second) {
		result, err := call()
		if err == nil || isFinal(err) || ctx.Err() != nil {
			return result, err
		}
		if limit, ok := errors.AsType[*telegram.TooManyRequestsError](err); ok {
			pause = max(pause, time.Duration(limit.RetryAfter)*time.Second)
		}
		log.Printf("trying again in %v: %v", pause, err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return result, err
		}
	}
}

func isFinal(err error) bool {
	refusals := []error{telegram.ErrorBadRequest, telegram.ErrorUnauthorized, telegram.ErrorForbidden, telegram.ErrorNotFound}
	return telegram.IsMigrateError(err) || slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

// unlink marks as code each name in which Telegram might find a mention, a command or
// a link. It looks for those even in plain text, but not in code.
func unlink(text string, names []string) []models.MessageEntity {
	var patterns []string
	for _, name := range names {
		if strings.ContainsAny(name, "@/.#$") {
			patterns = append(patterns, regexp.QuoteMeta(name))
		}
	}
	if patterns == nil {
		return nil
	}
	anyName := regexp.MustCompile(strings.Join(patterns, "|"))
	anyName.Longest()
	var entities []models.MessageEntity
	for _, span := range anyName.FindAllStringIndex(text, -1) {
		entities = append(entities, models.MessageEntity{
			Type:   models.MessageEntityTypeCode,
			Offset: len(inUTF16(text[:span[0]])),
			Length: len(inUTF16(text[span[0]:span[1]])),
		})
	}
	return entities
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
