package main

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace"
)

// These tests run in synctest's bubble, so their clock is exact and costs no time.

// A sentLine is a line that the relay sent, and how long after its start.
type sentLine struct {
	after         time.Duration
	channel, text string
}

// relayAll gives the messages to a relay at once, and returns all that it sends.
func relayAll(t *testing.T, b *bot, messages []message) []sentLine {
	start := time.Now()
	lines := make(chan sentLine, 100)
	r := newRelay(b, func(channel, text string) error {
		lines <- sentLine{time.Since(start), channel, text}
		return nil
	}, []string{"#Slow", "#fast"}, time.Second)
	for _, m := range messages {
		r.receive(m)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	r.serve(ctx)

	close(lines)
	var sent []sentLine
	for line := range lines {
		sent = append(sent, line)
	}
	return sent
}

func TestSlowOddsHoldUpNoOtherChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t, 1)
		b.odds = func(_ dicerace.Game, ctx context.Context) (dicerace.Odds, error) {
			<-ctx.Done()
			return dicerace.Odds{}, ctx.Err()
		}
		sent := relayAll(t, b, []message{
			{"#SLOW", "fox", "!new"}, {"#slow", "fox", "!odds"}, {"#fast", "owl", "!new"}, {"#fast", "owl", "!roll"},
		})
		equal(t, "number of lines", len(sent), 4)
		equal(t, "delay of all but the odds", sent[2].after, 0)
		equal(t, "delay of the odds", sent[3].after, b.oddsDeadline)
		contains(t, "last line", sent[3].text, "take too long")
	})
}

func TestAFloodIsPacedAndCutShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var flood []message
		for range 3 * waitingCommands {
			flood = append(flood, message{"#fast", "fox", "hello"}, message{"#elsewhere", "fox", "!board"},
				message{"#fast", "fox", "!board"})
		}
		var seconds []float64
		for _, line := range relayAll(t, newTestBot(t), flood) {
			seconds = append(seconds, line.after.Seconds())
		}
		equal(t, "seconds at which lines were sent", seconds, []float64{0, 0, 0, 0, 1, 2, 3, 4})
	})
}

func TestAStoreErrorStaysOutOfTheChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBot(t)
		succeeds(t, b.store.close())
		sent := relayAll(t, b, []message{{"#fast", "fox", "!new"}})
		equal(t, "reply", sent[0].text, "Something went wrong, and nothing has changed.")
	})
}
