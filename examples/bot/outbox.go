package bot

import (
	"context"
	"log"
	"sync"
)

// An Outbox lets an adapter play each message as it arrives, and send the reply when
// the service allows. So a slow or rate-limited chat loses no command, and holds up
// no other chat.
//
// A place is the adapter's name for where replies go, and is usually [Message.Chat].
// A place's replies go out in the order in which they were added. So give all of a
// game's replies one place, and pass the game's messages in one at a time.
//
// Replies that wait for one place go out as one, with the latest button. That reply is
// Refused only if each of them is. It is for the whole place even then, because it may
// hold the refusals of several users.
//
// If the replies are over 30, or too long together, some are left out and the first line
// says so. A reply that tells of a change to the game is left out only when no help,
// report, refusal or apology remains. Of either kind, the oldest is left out first.
// Errors and the number of replies that are dropped go to the standard log.
type Outbox struct {
	bot   *Bot
	room  int
	queue *Queue // has a job for each backlog

	mu       sync.Mutex
	backlogs map[string]backlog // by place
	closed   bool
}

// A SendFunc sends one reply to a place, and may wait or try again until ctx ends.
// That context has no deadline, and ends only when [Outbox.Close] stops waiting, so a
// SendFunc must set its own limit on time.
//
// It gets the reply from gather. Calling that just before each try takes in the replies
// that have arrived meanwhile, and spends up to two seconds in all on their odds. The
// reply is for everybody in the place, even if it is Refused.
//
// An [Outbox] runs one SendFunc at a time for each place, on a goroutine of its own. Of
// the replies that are waiting, it runs only the latest one's. If that SendFunc gathers
// later replies, it sends them too, and theirs never run. If it returns an error, the
// replies that it was to send are dropped.
type SendFunc func(ctx context.Context, gather func() Reply) error

// NewOutbox returns an outbox that joins replies up to a size of room bytes, counting
// one for each line break. It never cuts a single reply, so a long one can exceed room.
// The line that tells of left-out replies can also take a lone reply past room.
// The outbox must be closed after use.
func (b *Bot) NewOutbox(room int) *Outbox {
	return &Outbox{bot: b, room: room, queue: NewQueue(), backlogs: map[string]backlog{}}
}

// Respond plays and stores a message as [Bot.Respond] does, and has the reply sent to a
// place later. It waits for nothing but the store, not even for the odds.
func (o *Outbox) Respond(ctx context.Context, m Message, place string, send SendFunc) {
	r, ok := o.bot.findCommand(m)
	if !ok {
		return
	}
	answer, err := o.bot.play(ctx, r)
	if err != nil {
		log.Print(err)
	}
	if answer != nil {
		o.add(answer, place, send)
	}
}

// Add has a reply, such as one from [Bot.Press], sent to a place later. It never blocks.
// The reply counts as telling of a change to the game unless it is Refused.
func (o *Outbox) Add(reply Reply, place string, send SendFunc) {
	if len(reply.Lines) > 0 {
		mayBeApology := reply.Refused && reply.Button == ""
		o.add(&answer{reply: reply, tellsOfChange: !reply.Refused, knowsTurn: !mayBeApology}, place, send)
	}
}

// Close spends up to three seconds on the replies that are waiting, and drops the rest.
func (o *Outbox) Close() {
	o.queue.Close()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for place, waiting := range o.backlogs {
		logDropped(place, waiting.count(), "the bot is stopping")
	}
	clear(o.backlogs)
}

func (o *Outbox) add(a *answer, place string, send SendFunc) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		logDropped(place, 1, "the bot is stopping")
		return
	}
	waiting, hasJob := o.backlogs[place]
	if !hasJob {
		o.queue.Add(place, func(ctx context.Context) { o.deliver(ctx, place) })
	}
	waiting.answers, waiting.send = append(waiting.answers, a), send
	if len(waiting.answers) > mostWaiting {
		waiting.leaveOneOut()
	}
	o.backlogs[place] = waiting
}

// take empties a place's backlog, and returns what it held.
func (o *Outbox) take(place string) backlog {
	o.mu.Lock()
	defer o.mu.Unlock()
	waiting := o.backlogs[place]
	delete(o.backlogs, place)
	return waiting
}

// deliver sends all that waits for a place as one reply.
func (o *Outbox) deliver(ctx context.Context, place string) {
	waiting := o.take(place)
	if waiting.count() == 0 {
		return // the delivery before this one has taken them
	}
	gather := func() Reply {
		waiting.takeIn(o.take(place))
		waiting.word(ctx)
		return waiting.joinToFit(o.room, o.bot.say)
	}
	if err := waiting.send(ctx, gather); err != nil {
		logDropped(place, waiting.count(), err.Error())
	} else if waiting.leftOut > 0 {
		logDropped(place, waiting.leftOut, "too many were waiting")
	}
}

func logDropped(place string, count int, cause string) {
	log.Printf("replies dropped for %q: %d, which undoes no move: %s", place, count, cause)
}
