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

	err := t.say(ctx, prefix+"board")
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

// say shows the reply to a command of the speaker. Both users then try to join, so that
// no seat stays free and every turn belongs to one of them.
func (t *terminal) say(ctx context.Context, text string) error {
	reply, err := t.respond(ctx, t.speaker, text)
	if reply.Refused && ctx.Err() != nil {
		return ctx.Err() // nothing has changed, and whoever stopped the bot needs no apology for that
	}
	fmt.Fprintln(t.out, strings.Join(reply.Lines, "\n"))
	for _, name := range []string{firstUser, secondUser} {
		if err != nil {
			break
		}
		if reply, err = t.respond(ctx, name, t.prefix+"join"); !reply.Refused {
			fmt.Fprintln(t.out, strings.Join(reply.Lines, "\n"))
		}
	}
	t.speaker = cmp.Or(reply.Turn.Name, t.speaker)
	return err
}

func (t *terminal) respond(ctx context.Context, name, text string) (bot.Reply, error) {
	return t.games.Respond(ctx, bot.Message{Chat: terminalChat, From: bot.User{ID: name, Name: name}, Text: text})
}
