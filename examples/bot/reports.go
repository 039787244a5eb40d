package bot

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// This file holds the commands that only tell something.

const (
	// mostStepsTold is how many rolls one reply tells, so that it floods no chat.
	mostStepsTold = 6

	oddsDeadline = 2 * time.Second
)

func (b *Bot) showBoard(_ context.Context, r request) ([]string, error) {
	lines := []string{picture(r.game), b.say.positions(r.table)}
	if opponent := r.game.Turn().Opponent(); r.isRunning() && r.game.Waiting(opponent) {
		lines = append(lines, b.say.waiting(r.table, opponent))
	}
	return append(lines, b.say.status(r.table)), nil
}

func (b *Bot) showOdds(ctx context.Context, r request) ([]string, error) {
	select {
	case b.oddsSlots <- struct{}{}:
		defer func() { <-b.oddsSlots }()
	case <-ctx.Done():
		return nil, refusal(b.say.oddsTooSlow())
	}
	ctx, cancel := context.WithTimeout(ctx, oddsDeadline)
	defer cancel()
	odds, err := b.odds(r.game, ctx)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, dicerace.ErrTooLarge) {
		return nil, refusal(b.say.oddsTooSlow())
	}
	return []string{b.say.odds(r.table, odds)}, err
}

func (b *Bot) showMoves(_ context.Context, r request) ([]string, error) {
	p := r.game.Turn()
	if r.argument != "" {
		p = b.playerCalled(r.table, r.argument)
	}
	if p == dicerace.Nobody {
		return nil, refusal(b.say.nameAPlayer(r.table))
	}
	from := r.game.Positions().A
	if p == dicerace.PlayerB {
		from = r.game.Positions().B
	}
	var moves []string
	for roll := 1; roll <= dieFaces; roll++ {
		to, effect, err := r.game.Board().Move(from, roll)
		if err != nil {
			return nil, err
		}
		moves = append(moves, b.say.move(roll, to, effect))
	}
	return []string{b.say.movesFrom(r.table, p, from), strings.Join(moves, ", ")}, nil
}

// playerCalled returns the player who has a name, or else a piece or a letter.
func (b *Bot) playerCalled(t *table, name string) dicerace.Player {
	for _, names := range []dicerace.Names{b.say.names(t), {A: pieceA, B: pieceB}, {}} {
		for _, p := range bothPlayers {
			if isSameName(names.Of(p), name) {
				return p
			}
		}
	}
	return dicerace.Nobody
}

func (b *Bot) recap(_ context.Context, r request) ([]string, error) {
	if len(r.steps) == 0 {
		return []string{b.say.noRolls(), b.say.status(r.table)}, nil
	}
	first := max(1, len(r.steps)-mostStepsTold+1)
	if r.argument != "" {
		var err error
		if first, err = strconv.Atoi(r.argument); err != nil || first < 1 || first > len(r.steps) {
			return nil, refusal(b.say.nameARoll(len(r.steps)))
		}
	}
	lines, isWhole := b.tellSteps(r.table, first)
	if isWhole && !r.endedAtGoal() { // at the goal, the last step names the winner
		lines = append(lines, b.say.status(r.table))
	}
	heading := b.say.recapHeading(first, min(first+mostStepsTold-1, len(r.steps)), len(r.steps))
	return append([]string{heading}, lines...), nil
}

// tellSteps tells a game from firstRoll on, counted from 1. If the steps are too many,
// it tells some and says how to read on.
func (b *Bot) tellSteps(t *table, firstRoll int) (lines []string, isWhole bool) {
	for i, step := range t.steps[firstRoll-1:] {
		if i == mostStepsTold {
			return append(lines, b.say.readOn(firstRoll+i)), false
		}
		lines = append(lines, b.say.step(t, step))
	}
	return lines, true
}

func (b *Bot) help(context.Context, request) ([]string, error) { return b.say.help(Commands()), nil }
