package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dicerace/dicerace/examples/bot"
)

const (
	terminalChat = "terminal" // no IRC channel has a name without a prefix such as #
	firstUser    = "Fox"      // starts every game, and so always has a seat
	secondUser   = "Owl"
)

// playInTerminal lets two users share a keyboard until they quit or the input ends.
// The prompt names the one whose turn it is.
func playInTerminal(ctx context.Context, games *bot.Bot, in io.Reader, out io.Writer) error {
	say := func(name, text string) (bot.Reply, error) {
		return games.Respond(ctx, bot.Message{Chat: terminalChat, From: bot.User{ID: name, Name: name}, Text: commandPrefix + text})
	}
	fmt.Fprintln(out, "Type new, solo, roll or help; the ! is optional here. Type quit to leave, and the game is kept.")
	latest, err := say(firstUser, "board")
	if !latest.Refused {
		fmt.Fprintln(out, strings.Join(latest.Lines, "\n"))
	}
	for lines := bufio.NewScanner(in); err == nil; {
		fmt.Fprintf(out, "%s> ", speaker(latest, "roll"))
		if !lines.Scan() {
			fmt.Fprintln(out)
			return lines.Err()
		}
		switch text := strings.TrimPrefix(strings.TrimSpace(lines.Text()), commandPrefix); {
		case strings.EqualFold(text, "quit"):
			return nil
		case games.IsCommand(commandPrefix + text):
			latest, err = say(speaker(latest, text), text)
			fmt.Fprintln(out, strings.Join(latest.Lines, "\n"))
		default:
			fmt.Fprintln(out, "Type help for the commands, or quit.")
		}
	}
	return err
}

// speaker returns who says a text after the latest reply. The second user joins a game
// by rolling. Until then the first says all else, and so can withdraw or play solo.
func speaker(latest bot.Reply, text string) string {
	isSeatFree := latest.Button != "" && latest.Turn == bot.User{}
	if latest.Turn.Name == secondUser || isSeatFree && strings.HasPrefix(strings.ToLower(text), "roll") {
		return secondUser
	}
	return firstUser
}
