package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dicerace/dicerace/examples/bot"
)

const (
	terminalChat = "terminal" // no chat of an IRC channel has this ID
	firstUser    = "Fox"
	secondUser   = "Owl"
)

// A terminal is a keyboard that two users share. Whoever has the turn is at the keys.
type terminal struct {
	games   *bot.Bot
	prefix  string
	out     io.Writer
	speaker string
}

// playInTerminal lets two users play until they quit, the input ends or ctx does.
func playInTerminal(ctx context.Context, games *bot.Bot, prefix string, in io.Reader, out io.Writer) error {
	t := terminal{games: games, prefix: prefix, out: out, speaker: firstUser}
	fmt.Fprintf(out, "%s and %s share this keyboard, and the prompt names whoever is at the keys.\n", firstUser, secondUser)
	fmt.Fprintf(out, "Type new, solo, roll or help; the %s is optional here. Type quit to leave, and the game is kept.\n", prefix)

	// A read of the keyboard cannot be interrupted, so the keys pass through a pipe that can be closed.
	keys, typed := io.Pipe()
	defer keys.Close()
	go func() {
		_, err := io.Copy(typed, in)
		typed.CloseWithError(err)
	}()
	stopWatching := context.AfterFunc(ctx, func() { typed.Close() })
	defer stopWatching()

	err := t.resume(ctx)
	for lines := bufio.NewScanner(keys); err == nil; {
		fmt.Fprintf(out, "%s> ", t.speaker)
		// A signal or a failed read may have cut a line short, and the scanner hands that over too.
		if !lines.Scan() || lines.Err() != nil || ctx.Err() != nil {
			fmt.Fprintln(out)
			return lines.Err()
		}
		switch text := strings.TrimSpace(lines.Text()); {
		case strings.EqualFold(text, "quit") || strings.EqualFold(text, prefix+"quit"):
			return nil
		case games.IsCommand(text):
			err = t.say(ctx, text)
		case games.IsCommand(prefix + text):
			err = t.say(ctx, prefix+text)
		default:
			fmt.Fprintln(out, "Type help for the commands, or quit.")
		}
	}
	if ctx.Err() != nil {
		return nil // the command was cut short on purpose
	}
	return err
}

// resume shows the game that the last run has left. That run may have ended before it filled a seat.
func (t *terminal) resume(ctx context.Context) error {
	joining, err := t.fillFreeSeat(ctx)
	if err != nil {
		return err
	}
	t.show(withoutStatus(joining))
	return t.say(ctx, t.prefix+"board")
}

// say shows the reply to a command of the speaker, and fills any seat that the command leaves free.
func (t *terminal) say(ctx context.Context, text string) error {
	reply, err := t.respond(ctx, t.speaker, text)
	if reply.Refused && ctx.Err() != nil {
		return ctx.Err() // nothing has changed, and whoever stopped the bot needs no apology for that
	}
	var joining []string
	if err == nil {
		joining, err = t.fillFreeSeat(ctx)
	}
	if len(joining) > 0 {
		reply.Lines = withoutStatus(reply.Lines) // which offers the seat that has just been taken
	}
	t.show(reply.Lines)
	t.show(joining)
	return err
}

// fillFreeSeat has both users try to join, so that every turn belongs to one of them. It returns
// the lines that tell of it, if any, and gives the keys to whoever has the turn.
func (t *terminal) fillFreeSeat(ctx context.Context) (lines []string, err error) {
	for _, name := range []string{firstUser, secondUser} {
		reply, err := t.respond(ctx, name, t.prefix+"join")
		t.speaker = cmp.Or(reply.Turn.Name, t.speaker)
		if err != nil {
			return nil, err
		}
		if !reply.Refused {
			return reply.Lines, nil
		}
	}
	return nil, nil
}

// withoutStatus leaves out the last line of a reply that has started a game or filled a seat.
// In any language, that line says how the game stands and what the chat can do next.
func withoutStatus(lines []string) []string { return lines[:max(len(lines)-1, 0)] }

func (t *terminal) show(lines []string) {
	for _, line := range lines {
		fmt.Fprintln(t.out, line)
	}
}

func (t *terminal) respond(ctx context.Context, name, text string) (bot.Reply, error) {
	return t.games.Respond(ctx, bot.Message{Chat: terminalChat, From: bot.User{ID: name, Name: name}, Text: text})
}
