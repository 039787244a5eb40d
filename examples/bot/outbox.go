package bot

import (
	"context"
	"log"
	"slices"
	"sync"
)

// mostWaiting is how many replies may wait for one place before the oldest is left out.
const mostWaiting = 30

// An Outbox lets an adapter play each message as it arrives, and send the reply when
// the service allows. So a slow or rate-limited chat loses no command, and holds up
// no other chat.
//
// Replies that wait for one place go out as one, with the latest button. If they are
// too many the oldest are left out, and the reply then points to the recap. Errors and
// the number of replies that are dropped go to the standard log.
type Outbox struct {
	bot   *Bot
	room  int
	queue *Queue // has a job for each backlog

	mu       sync.Mutex
	backlogs map[string]backlog // by place
	closed   bool
}

// A SendFunc sends one reply to a place, and may wait or try again until ctx ends.
// It gets the reply from gather. Calling that just before each try takes in the replies
// that have arrived meanwhile.
type SendFunc func(ctx context.Context, gather func() Reply) error

// A backlog is what waits for one place.
type backlog struct {
	answers []answer
	leftOut int
}

// NewOutbox returns an outbox that joins replies up to a size of room bytes, counting
// one for each line break. It never cuts a single reply. It must be closed after use.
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
func (o *Outbox) Add(reply Reply, place string, send SendFunc) {
	if len(reply.Lines) > 0 {
		o.add(answerOf(reply), place, send)
	}
}

// Close spends up to three seconds on the replies that are waiting, and drops the rest.
func (o *Outbox) Close() {
	o.queue.Close()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for place, waiting := range o.backlogs {
		logDropped(place, waiting.leftOut+len(waiting.answers), "the bot is stopping")
	}
	clear(o.backlogs)
}

func (o *Outbox) add(answer answer, place string, send SendFunc) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		logDropped(place, 1, "the bot is stopping")
		return
	}
	waiting, hasJob := o.backlogs[place]
	if !hasJob {
		o.queue.Add(place, func(ctx context.Context) { o.deliver(ctx, place, send) })
	}
	if waiting.answers = append(waiting.answers, answer); len(waiting.answers) > mostWaiting {
		waiting.answers = waiting.answers[1:]
		waiting.leftOut++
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
func (o *Outbox) deliver(ctx context.Context, place string, send SendFunc) {
	var replies []Reply
	leftOut := 0
	gather := func() Reply {
		waiting := o.take(place)
		leftOut += waiting.leftOut
		for _, answer := range waiting.answers {
			reply, err := answer(ctx)
			if err != nil {
				log.Print(err)
			}
			replies = append(replies, reply)
		}
		for len(replies) > 1 && sizeOf(o.join(replies, leftOut)) > o.room {
			replies = replies[1:]
			leftOut++
		}
		return o.join(replies, leftOut)
	}
	if gather(); len(replies) == 0 {
		return // the delivery before this one has taken them
	}
	if err := send(ctx, gather); err != nil {
		logDropped(place, leftOut+len(replies), err.Error())
	} else if leftOut > 0 {
		logDropped(place, leftOut, "too many were waiting")
	}
}

// join makes one reply of several, before which some may have been left out.
func (o *Outbox) join(replies []Reply, leftOut int) Reply {
	joined := Reply{Refused: leftOut == 0}
	if leftOut > 0 {
		joined.Lines = []string{o.bot.say.leftOut()}
	}
	for _, reply := range replies {
		joined.Lines = append(joined.Lines, reply.Lines...)
		joined.Names = append(joined.Names, reply.Names...)
		joined.Refused = joined.Refused && reply.Refused
		joined.Button, joined.Turn = reply.Button, reply.Turn
	}
	slices.Sort(joined.Names)
	joined.Names = slices.Compact(joined.Names)
	return joined
}

func sizeOf(reply Reply) (bytes int) {
	for _, line := range reply.Lines {
		bytes += len(line) + len("\n")
	}
	return bytes
}

func logDropped(place string, count int, cause string) {
	log.Printf("replies dropped for %q: %d, though their commands were played: %s", place, count, cause)
}
