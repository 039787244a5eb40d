// Package bot is a dice race bot without its chat service. It has the commands,
// the seats, the words and the pictures, and keeps a game for each chat in SQLite.
//
// An adapter for a service does three things:
//
//  1. It calls [Open] once.
//  2. It makes a [Message] of what a user said, and passes it to [Bot.Respond].
//  3. It sends the lines of the [Reply], as plain text.
//
// Whatever a reply tells of is stored before Respond returns, so the program can be
// killed at any moment. Goroutines may share a Bot, and processes on one machine may
// share its file.
//
// The rest is for services that need it. An [Outbox] plays a message at once and
// sends its reply when a rate limit allows. A [Queue] takes slow work out of a callback
// that must not wait. [Bot.Press] serves a button, [Commands] fills a menu, and
// [Bot.MoveUser] and [Bot.MoveChat] follow an ID that has changed.
package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/dicerace/dicerace"
)

const dieFaces = 6

// A User is somebody in a chat. Seats go by the ID, which must not be empty, and
// replies use the latest name.
type User struct{ ID, Name string }

// A Message is what a user said in a chat.
type Message struct {
	Chat string // each chat has one game

	// ID is optional. A message is ignored if its chat has had one with the same ID
	// in the last 48 hours.
	ID string

	From User
	Text string
	Solo bool // the user is alone in the chat, so a new game is against the bot

	// Sent is when the user sent the message, if not just now. A game counts as silent
	// only if it was so by then. A message that is over 48 hours old is ignored, since
	// it can no longer be told from a repeat.
	Sent time.Time
}

// A Reply is the answer to a message. If it has no lines, nothing is to be sent.
type Reply struct {
	Lines   []string // sentences and pictures, to be sent one below the other or run together
	Names   []string // each user's name that Lines may hold, once, for a service that finds markup in plain text
	Refused bool     // the game is unchanged; the lines matter only to the sender, unless an [Outbox] has gathered them

	// Button names the roll that a seated player is to make next, in under 64 bytes,
	// for [Bot.Press]. It is empty if no game is running, or if the free seat has the turn.
	Button string
	Turn   User // whose roll is awaited; zero if there is none, or if the seat is free
}

// A Bot answers commands. It keeps every game in its store and none in memory.
type Bot struct {
	store *store
	say   words

	// oddsSlots limits how many odds are worked out at once, which leaves cores free
	// for rolls; see BenchmarkRollBesideHardOdds.
	oddsSlots chan struct{}

	// Tests replace these.
	throwDie func() int
	now      func() time.Time
	odds     func(dicerace.Game, context.Context) (dicerace.Odds, error)
}

// Open returns a bot that keeps its games in an SQLite file, which it creates or
// upgrades if need be. The file's name is never read as a URI. Commands begin with
// the prefix, such as "!" or "/".
func Open(ctx context.Context, file, prefix string) (*Bot, error) {
	store, err := openStore(ctx, file)
	if err != nil {
		return nil, err
	}
	return &Bot{
		store:     store,
		say:       words{prefix},
		oddsSlots: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
		throwDie:  func() int { return 1 + rand.IntN(dieFaces) },
		now:       time.Now,
		odds:      dicerace.Game.Odds,
	}, nil
}

// Close waits for a command that is being stored, and then closes the file. Commands
// that are still waiting for their turn fail. If the latest moves may be only in the
// -wal file, as during another program's read or on a full disk, Close says so in the standard log.
func (b *Bot) Close() error { return b.store.close() }

// IsCommand reports whether Respond has an answer to a text. It does not block.
func (b *Bot) IsCommand(text string) bool {
	_, ok := b.findCommand(Message{Text: text})
	return ok
}

// Respond returns the reply to a message, which is empty for a repeat and for a
// text that is no command. With an error, which is for the log, comes a reply that
// apologises to the user.
func (b *Bot) Respond(ctx context.Context, m Message) (Reply, error) {
	r, ok := b.findCommand(m)
	if !ok {
		return Reply{}, nil
	}
	return b.serve(ctx, r)
}

// Press is like Respond for the press of a button, whose [Reply.Button] is the text
// of the message. It rolls for the sender if that roll is still awaited and is theirs.
//
// A press never takes a free seat, because on some services it carries the name of a user
// whom the chat knows only anonymously. A newcomer is refused, and told to use the join command.
func (b *Bot) Press(ctx context.Context, m Message) (Reply, error) {
	return b.serve(ctx, request{Message: m, command: command{run: (*Bot).press, changesTable: true}})
}

// MoveUser gives a user's seat in a chat to their new ID and name. It does nothing
// if the new ID has the other seat.
func (b *Bot) MoveUser(ctx context.Context, chat string, from, to User) error {
	return b.store.transact(ctx, func(tx transaction) error {
		t, err := tx.load(chat)
		if _, isDamaged := errors.AsType[damage](err); isDamaged {
			return nil // the next command will say so
		}
		if err != nil || !t.moveUser(from, to) {
			return err
		}
		return tx.save(chat, t)
	})
}

// MoveChat moves a chat's game to the chat's new ID. It does nothing if there is a
// game under that ID already.
func (b *Bot) MoveChat(ctx context.Context, from, to string) error {
	return b.store.transact(ctx, func(tx transaction) error { return tx.moveChat(from, to) })
}
