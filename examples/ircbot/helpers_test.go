package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// newTestBot returns a bot with a database of its own, whose die shows the rolls in order.
func newTestBot(t *testing.T, rolls ...int) *bot {
	t.Helper()
	store, err := openStore(t.Context(), filepath.Join(t.TempDir(), "games.db"))
	succeeds(t, err)
	t.Cleanup(func() { succeeds(t, store.close()) })
	b := newBot(store)
	b.throwDie = func() int {
		roll := rolls[0]
		rolls = rolls[1:]
		return roll
	}
	return b
}

// An exchange is a user's message in #games, and what the reply must contain.
type exchange struct{ user, text, want string }

func converse(t *testing.T, b *bot, exchanges []exchange) {
	t.Helper()
	for _, e := range exchanges {
		answer, err := b.respond(t.Context(), message{channel: "#games", user: e.user, text: e.text})
		succeeds(t, err)
		contains(t, e.user+" said "+e.text, strings.Join(answer, " "), e.want)
	}
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s: got %q, want it to contain %q", what, got, want)
	}
}
