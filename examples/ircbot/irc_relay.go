package main

import (
	"context"
	"log"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// waitingCommands is how many commands a channel may have unanswered. More are
// dropped, since answering a flood would be one too.
const waitingCommands = 8

// A relay gives each channel a goroutine of its own. So a channel's commands are
// answered in order, and a slow one holds up no other channel.
type relay struct {
	bot     *bot
	send    func(channel, line string) error
	queues  map[string]chan message // by the channel's name in lower case
	limiter *rate.Limiter           // shared, because a server counts all of a client's lines
}

func newRelay(b *bot, send func(channel, line string) error, channels []string, pace time.Duration) *relay {
	r := &relay{
		bot:     b,
		send:    send,
		queues:  map[string]chan message{},
		limiter: rate.NewLimiter(rate.Every(pace), mostLinesInReply),
	}
	for _, channel := range channels {
		r.queues[strings.ToLower(channel)] = make(chan message, waitingCommands)
	}
	return r
}

// receive queues a message if it is a command in one of the relay's channels.
// It never blocks, so the connection can go on reading.
func (r *relay) receive(m message) {
	m.channel = strings.ToLower(m.channel)
	queue, joined := r.queues[m.channel]
	if _, _, isCommand := findCommand(m.text); !joined || !isCommand {
		return
	}
	select {
	case queue <- m:
	default:
		log.Printf("%s has too many commands waiting; one is dropped", m.channel)
	}
}

// serve answers the queued commands until ctx ends.
func (r *relay) serve(ctx context.Context) {
	var group sync.WaitGroup
	for _, queue := range r.queues {
		group.Go(func() {
			for {
				select {
				case m := <-queue:
					r.answer(ctx, m)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	group.Wait()
}

func (r *relay) answer(ctx context.Context, m message) {
	answer, err := r.bot.respond(ctx, m)
	if err != nil {
		log.Print(err)
		answer = reply{"Something went wrong, and nothing has changed."}
	}
	for _, line := range ircLines(m.channel, answer) {
		if r.limiter.Wait(ctx) != nil {
			return
		}
		if err := r.send(m.channel, line); err != nil {
			log.Printf("replying in %s: %v", m.channel, err)
			return
		}
	}
}
