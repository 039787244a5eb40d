package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"

	"github.com/dicerace/dicerace"
)

// commandPrefix sets a command apart from the rest of a channel's talk.
const commandPrefix = "!"

// A bot answers commands. It keeps every game in its store and none in memory,
// so it can be killed at any moment.
type bot struct {
	store *store

	// Tests replace these.
	throwDie     func() int
	odds         func(dicerace.Game, context.Context) (dicerace.Odds, error)
	oddsDeadline time.Duration
}

func newBot(store *store) *bot {
	return &bot{
		store:        store,
		throwDie:     func() int { return 1 + rand.IntN(dieFaces) },
		odds:         dicerace.Game.Odds,
		oddsDeadline: 2 * time.Second,
	}
}

// A message is what a user said in a channel, as plain text.
type message struct{ channel, user, text string }

// A reply is a few sentences and pictures. An adapter may put each on a line of
// its own, or run them together.
type reply []string

// A refusal is an error that is the user's to mend, and so is sent as the reply.
type refusal string

func (r refusal) Error() string { return string(r) }

// respond returns the reply to a message, which is empty if it is no command.
// Whatever the reply tells of has been stored by then.
//
// Calls for different channels may run at once. Those for one channel must not.
func (b *bot) respond(ctx context.Context, m message) (reply, error) {
	cmd, argument, ok := findCommand(m.text)
	if !ok {
		return nil, nil
	}
	t, err := b.store.load(ctx, m.channel)
	if err != nil {
		return nil, err
	}
	if cmd.needsGame && t.isEmpty() {
		return reply{"There is no game here yet. Start one with !new."}, nil
	}

	answer, err := cmd.run(b, ctx, request{table: &t, user: m.user, argument: argument})
	if refused, ok := errors.AsType[refusal](err); ok {
		return reply{string(refused)}, nil
	}
	if err != nil {
		return nil, err
	}
	if cmd.changesTable {
		t.changed = time.Now()
		if err := b.store.save(ctx, m.channel, t); err != nil {
			return nil, err
		}
	}
	return answer, nil
}

// findCommand returns the command that text begins with, and the rest of the text.
func findCommand(text string) (cmd command, argument string, ok bool) {
	name, ok := strings.CutPrefix(strings.TrimSpace(text), commandPrefix)
	if !ok {
		return command{}, "", false
	}
	name, argument = cutWord(name)
	for _, cmd := range commands() {
		if strings.EqualFold(name, cmd.name) {
			return cmd, argument, true
		}
	}
	return command{}, "", false
}

// cutWord splits text at its first white space.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end == -1 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}
