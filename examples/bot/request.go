package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dicerace/dicerace"
)

// This file takes a command from its message through the store to its reply.

// A request is a message, its command, and its chat's table.
type request struct {
	Message
	command  command
	argument string    // the text after the command
	now      time.Time // when the bot took the message up, which is never before it was sent
	notice   []string  // what the chat must be told before the reply
	*table
}

// sender returns the seat of the message's sender, or Nobody.
func (r request) sender() dicerace.Player { return r.playerOf(r.From) }

// A refusal is an error that is the user's to mend, and so is sent as the reply.
type refusal string

func (r refusal) Error() string { return string(r) }

// An answer is what comes of a command that has been played.
type answer struct {
	reply         Reply
	tellsOfChange bool
	knowsTurn     bool // the reply's Button and Turn hold even if they are empty, unlike those of an apology
	wasGathered   bool // by an outbox, for an earlier try at sending

	// report is not nil while the reply remains to be worded, which may take time.
	report func(context.Context) (Reply, error)
}

// word makes the reply ready. With an error, it is one that apologises.
func (a *answer) word(ctx context.Context) (err error) {
	if a.report != nil {
		a.reply, err = a.report(ctx)
		a.report, a.knowsTurn = nil, err == nil
	}
	return err
}

// serve plays a command and words its reply.
func (b *Bot) serve(ctx context.Context, r request) (Reply, error) {
	answer, err := b.play(ctx, r)
	if answer == nil {
		return Reply{}, nil
	}
	err = errors.Join(err, answer.word(ctx))
	return answer.reply, err
}

// play stores all that a command changes, and returns its answer, which is nil if the
// message is to be ignored. With an error comes an answer that apologises.
//
// A command that changes the game runs within the transaction that loads and saves it.
// The others run in the answer, so that slow odds lock nobody out.
func (b *Bot) play(ctx context.Context, r request) (*answer, error) {
	r.now = b.now()
	if r.Sent.IsZero() || r.Sent.After(r.now) {
		r.Sent = r.now
	}
	if r.now.Sub(r.Sent) > messagesKeptFor {
		return nil, nil
	}
	var reply Reply
	isRepeat := false
	err := b.store.transact(ctx, func(tx transaction) (err error) {
		if isRepeat, err = tx.recordMessage(r.Chat, r.ID, r.now); isRepeat || err != nil {
			return err
		}
		if r.table, r.notice, err = b.loadTable(tx, r.Message); err != nil || !r.command.changesTable {
			return err
		}
		var isAccepted bool
		if reply, isAccepted, err = b.run(ctx, r); !isAccepted {
			return err
		}
		return tx.save(r.Chat, r.table)
	})
	switch {
	case err != nil:
		return &answer{reply: b.apology()}, err
	case isRepeat:
		return nil, nil
	case r.command.changesTable:
		return &answer{reply: reply, tellsOfChange: !reply.Refused, knowsTurn: true}, nil
	}
	report := func(ctx context.Context) (Reply, error) {
		reply, _, err := b.run(ctx, r)
		return reply, err
	}
	return &answer{report: report, tellsOfChange: r.notice != nil}, nil
}

func (b *Bot) apology() Reply { return Reply{Lines: []string{b.say.failure()}, Refused: true} }

// loadTable returns the table of a message's chat, with the sender's latest name.
// It sets a damaged one aside, and then returns an empty one and a notice for the chat.
func (b *Bot) loadTable(tx transaction, m Message) (t *table, notice []string, err error) {
	if m.From.ID == "" {
		return nil, nil, errors.New("the sender of a message has no ID")
	}
	t, err = tx.load(m.Chat)
	if cause, isDamaged := errors.AsType[damage](err); isDamaged {
		return &table{}, []string{b.say.damaged(cause)}, tx.setAside(m.Chat, cause, b.now())
	}
	if err == nil && t.moveUser(m.From, m.From) {
		err = tx.save(m.Chat, t)
	}
	return t, nil, err
}

// run runs a command on a loaded table, and makes a reply of its lines or its refusal.
func (b *Bot) run(ctx context.Context, r request) (reply Reply, isAccepted bool, err error) {
	lines, err := []string(nil), b.checkRequest(r)
	if err == nil {
		lines, err = r.command.run(b, ctx, r)
	}
	cause, isRefused := errors.AsType[refusal](err)
	switch {
	case isRefused:
		lines = []string{string(cause)}
	case err != nil:
		return b.apology(), false, err
	case r.command.changesTable:
		r.changed = r.now // not Sent, because the other player learns of the move only now
	}
	if r.isSilent(r.now) {
		lines = append(lines, b.say.silent())
	}
	reply = Reply{
		Lines:   slices.Concat(r.notice, lines),
		Names:   plainNames(r.From, r.a, r.b),
		Refused: isRefused && r.notice == nil, // a notice is for the whole chat
	}
	if r.isRunning() && r.game.Turn() != r.freeSeat() { // no press takes a free seat
		reply.Button, reply.Turn = r.awaitedRoll(), *r.seat(r.game.Turn())
	}
	return reply, !isRefused, nil
}

// checkRequest refuses a command that has a stray argument, or for which the chat has
// no game, or none that is running.
func (b *Bot) checkRequest(r request) error {
	switch {
	case r.command.takesNothing && r.argument != "":
		return refusal(b.say.strayArgument(r))
	case r.command.needs != nothing && r.game.IsZero():
		return refusal(b.say.advice(r))
	case r.command.needs == runningGame && !r.isRunning():
		return refusal(b.say.gameOver(r))
	}
	return nil
}
