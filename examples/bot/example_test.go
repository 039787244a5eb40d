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

// Two users play while the service limits the rate. Their commands are stored at once,
// and the replies go out later as one message.
func ExampleOutbox() {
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

	const longestMessage = 2000
	outbox := games.NewOutbox(longestMessage)
	defer outbox.Close() // waits for the sending

	limitLifted := make(chan struct{})
	send := func(ctx context.Context, gather func() bot.Reply) error {
		select {
		case <-limitLifted:
		case <-ctx.Done():
			return ctx.Err()
		}
		_, err := fmt.Println(strings.Join(gather().Lines, "\n"))
		return err
	}
	for _, message := range []bot.Message{
		{Chat: "lobby", From: bot.User{ID: "42", Name: "Fox"}, Text: "/new >-X-$"},
		{Chat: "lobby", From: bot.User{ID: "43", Name: "Owl"}, Text: "/join"},
	} {
		outbox.Respond(ctx, message, message.Chat, send)
	}
	close(limitLifted)
	// Output:
	// A new game: 🔴 Fox against 🔵 (free seat).
	// 🟣⬜⏳⬜🏁
	// It is Fox's turn. Anybody else can take the free seat with /join.
	// Owl joins: 🔴 Fox against 🔵 Owl.
	// It is Fox's turn.
}
