package bot

import (
	"context"
	"log"
	"slices"
)

// This file decides which of the replies that wait for a place are kept, and makes one
// reply of them.

// mostWaiting is how many replies may wait for one place before one is left out.
const mostWaiting = 30

// A backlog is what waits for one place.
type backlog struct {
	answers []*answer // oldest first
	send    SendFunc  // that of the latest answer when the delivery begins

	leftOut         int
	isChangeLeftOut bool

	// These are kept apart from the answers, because the latest may be left out.
	button string
	turn   User
}

// count returns how many replies the backlog stands for, with those that are left out.
func (b *backlog) count() int { return len(b.answers) + b.leftOut }

// takeIn puts the answers of a later backlog behind this one's.
func (b *backlog) takeIn(later backlog) {
	b.answers = append(b.answers, later.answers...)
	b.leftOut += later.leftOut
	b.isChangeLeftOut = b.isChangeLeftOut || later.isChangeLeftOut
}

// leaveOneOut drops the oldest answer that tells of no change, or else the oldest of all.
func (b *backlog) leaveOneOut() {
	i := slices.IndexFunc(b.answers, func(a *answer) bool { return !a.tellsOfChange })
	if i == -1 {
		i, b.isChangeLeftOut = 0, true
	}
	b.answers = slices.Delete(b.answers, i, i+1)
	b.leftOut++
}

// word makes the new replies ready. They share one deadline, so that many slow odds hold
// a roll up no longer than one does.
func (b *backlog) word(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, oddsDeadline)
	defer cancel()
	for _, a := range b.answers {
		if a.wasGathered {
			continue // its turn may be older than that of an answer that is now left out
		}
		a.wasGathered = true
		if err := a.word(ctx); err != nil {
			log.Print(err)
		}
		// An apology does not know whose turn it is, and changes nothing, so the last turn still holds.
		if a.knowsTurn {
			b.button, b.turn = a.reply.Button, a.reply.Turn
		}
	}
}

// joinToFit leaves answers out until the rest fit a size in bytes, or only one is left,
// and returns them as one reply.
func (b *backlog) joinToFit(room int, say words) Reply {
	for len(b.answers) > mostWaiting || len(b.answers) > 1 && sizeOf(b.join(say)) > room {
		b.leaveOneOut()
	}
	return b.join(say)
}

func (b *backlog) join(say words) Reply {
	joined := Reply{Refused: b.leftOut == 0, Button: b.button, Turn: b.turn}
	if b.isChangeLeftOut {
		joined.Lines = []string{say.movesLeftOut()}
	} else if b.leftOut > 0 {
		joined.Lines = []string{say.repliesLeftOut()}
	}
	for _, a := range b.answers {
		joined.Lines = append(joined.Lines, a.reply.Lines...)
		joined.Names = append(joined.Names, a.reply.Names...)
		joined.Refused = joined.Refused && a.reply.Refused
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
