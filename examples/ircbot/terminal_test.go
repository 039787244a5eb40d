package main

import (
	"strings"
	"testing"
)

func TestTerminal(t *testing.T) {
	var screen strings.Builder
	keys := strings.NewReader("new >--$\r\nroll\n!roll\nwhat\nnew >$\n")
	succeeds(t, playInTerminal(t.Context(), newTestBot(t, 1, 3), keys, &screen))

	_, session, _ := strings.Cut(screen.String(), "\n")
	equal(t, "screen", session, `Fox> A new game: 🔴 Fox against 🔵 B.
🟣⬜⬜🏁
It is Fox's turn.
Fox> Fox rolls 1 and moves from 0 to 1.
🔵🔴⬜🏁
The other seat is free: take it with !roll.
Owl> Owl rolls 3 and moves from 0 to 3, the goal. Owl wins!
🏠🔴⬜🔵
Fox> Type help for the commands.
Fox> A new game: 🔴 A against 🔵 Fox.
🟣🏁
The other seat is free: take it with !roll.
Owl> `+"\n")
}
