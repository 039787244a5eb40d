package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
)

const (
	terminalChannel = "terminal" // no IRC channel has a name without a prefix such as #
	firstUser       = "Fox"
	secondUser      = "Owl"
)

// playInTerminal lets two users share a keyboard until the input ends. Each
// line is said by the one whom the prompt names.
func playInTerminal(ctx context.Context, b *bot, in io.Reader, out io.Writer) error {
	fmt.Fprintln(out, "Type new, roll or help; the ! is optional here. Ctrl-D leaves, and the game is kept.")
	lines := bufio.NewScanner(in)
	for {
		t, err := b.store.load(ctx, terminalChannel)
		if err != nil {
			return err
		}
		user := userAtKeyboard(t)
		fmt.Fprintf(out, "%s> ", user)
		if !lines.Scan() {
			fmt.Fprintln(out)
			return lines.Err()
		}
		text := commandPrefix + strings.TrimPrefix(strings.TrimSpace(lines.Text()), commandPrefix)
		answer, err := b.respond(ctx, message{channel: terminalChannel, user: user, text: text})
		if err != nil {
			return err
		}
		if len(answer) == 0 {
			answer = reply{"Type help for the commands."}
		}
		fmt.Fprintln(out, strings.Join(answer, "\n"))
	}
}

// userAtKeyboard returns the user whose turn it is. Between games it is the
// first, who therefore starts every game and always has a seat.
func userAtKeyboard(t table) string {
	if t.isRunning() && t.playerOf(firstUser) != t.game.Turn() {
		return secondUser
	}
	return firstUser
}
