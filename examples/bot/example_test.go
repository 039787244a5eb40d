package bot_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/dicerace/dicerace/examples/bot"
)

// This is a whole adapter, for a service that delivers one message twice.
func Example() {
	dir, err := os.MkdirTemp("", "games")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	ctx := context.Background()
	games, err := bot.Open(ctx, filepath.Join(dir, "games.db"), "/")
	if err != nil {
		log.Print(err)
		return
	}
	defer games.Close()

	message := bot.Message{Chat: "lobby", ID: "1", From: bot.User{ID: "42", Name: "Fox"}, Text: "/new >-X-$"}
	for range 2 {
		reply, err := games.Respond(ctx, message)
		if err != nil {
			log.Print(err)
		}
		if len(reply.Lines) > 0 {
			fmt.Println(strings.Join(reply.Lines, "\n"))
		}
	}
	// Output:
	// A new game: 🔴 Fox against 🔵 (free seat).
	// 🟣⬜⏳⬜🏁
	// It is Fox's turn. Anybody else can take the free seat with /join.
}
