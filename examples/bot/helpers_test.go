package bot

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

const (
	chat    = "#games"
	apology = "Something went wrong, and nothing has changed."
)

func newFile(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

// newTestBot returns a bot with a file of its own, whose die shows the rolls in order.
func newTestBot(t *testing.T, rolls ...int) *Bot { return openTestBot(t, newFile(t), rolls...) }

func openTestBot(t *testing.T, file string, rolls ...int) *Bot {
	t.Helper()
	b, err := Open(t.Context(), file, "!")
	check.NoError(t, err)
	t.Cleanup(func() { check.NoError(t, b.Close()) })
	b.throwDie = func() int {
		roll := rolls[0]
		rolls = rolls[1:]
		return roll
	}
	return b
}

// endlessOdds stands in for odds that no deadline is long enough for.
func endlessOdds(_ dicerace.Game, ctx context.Context) (dicerace.Odds, error) { //nolint:revive // as in Game.Odds, the game comes first
	<-ctx.Done()
	return dicerace.Odds{}, ctx.Err()
}

// user makes a User of "id=name", or of a name that is the ID too.
func user(idAndName string) User {
	id, name, hasID := strings.Cut(idAndName, "=")
	if !hasID {
		name = id
	}
	return User{ID: id, Name: name}
}

func respond(t *testing.T, b *Bot, m Message) Reply {
	t.Helper()
	reply, err := b.Respond(t.Context(), m)
	check.NoError(t, err)
	return reply
}

func say(t *testing.T, b *Bot, who, text string) Reply {
	t.Helper()
	return respond(t, b, Message{Chat: chat, From: user(who), Text: text})
}

func textOf(reply Reply) string { return strings.Join(reply.Lines, " ") }

// An exchange is a user's message, and what the reply must contain.
type exchange struct{ user, text, want string }

func converse(t *testing.T, b *Bot, exchanges []exchange) {
	t.Helper()
	converseIn(t, b, chat, exchanges)
}

func converseIn(t *testing.T, b *Bot, chat string, exchanges []exchange) {
	t.Helper()
	for _, e := range exchanges {
		reply := respond(t, b, Message{Chat: chat, From: user(e.user), Text: e.text})
		check.Contains(t, e.user+" said "+e.text, textOf(reply), e.want)
	}
}

// query returns the one value that a query finds in the bot's file.
func query(t *testing.T, b *Bot, statement string) (value string) {
	t.Helper()
	check.NoError(t, b.store.db.QueryRow(statement).Scan(&value))
	return value
}

func execute(t check.Test, b *Bot, statement string) {
	t.Helper()
	_, err := b.store.db.Exec(statement)
	check.NoError(t, err)
}

// startReading keeps a read of a file with a game open, as a backup does while it runs.
func startReading(t *testing.T, file string) (stop func()) {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+file+"?mode=ro")
	check.NoError(t, err)
	rows, err := db.Query(`SELECT * FROM games`)
	check.NoError(t, err)
	check.Equal(t, "the reader is on a row", rows.Next(), true)
	return func() { check.NoError(t, errors.Join(rows.Close(), db.Close())) }
}

func isLogEmpty(t *testing.T, file string) bool { return read(t, file+"-wal") == "" }

// copyOf returns the name of a copy of a file, which lacks its -wal and -shm files.
func copyOf(t *testing.T, file string) string {
	copied := newFile(t)
	write(t, copied, read(t, file))
	return copied
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	check.NoError(t, err)
	return string(text)
}

func write(t *testing.T, name, text string) {
	check.NoError(t, os.WriteFile(name, []byte(text), 0o600))
}
