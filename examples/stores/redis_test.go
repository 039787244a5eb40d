package stores

import (
	"os/exec"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

func TestRedis(t *testing.T) {
	program, port := testserver.Find(t, "redis-server"), testserver.FreePort(t)
	testserver.Run(t, exec.Command(program, "--bind", testserver.Host, "--port", port, "--dir", t.TempDir(), "--save", ""))
	client := redis.NewClient(&redis.Options{Addr: testserver.Await(t, port)})
	defer client.Close()
	ctx := t.Context()
	want := newRecord(t)

	t.Run("keys", func(t *testing.T) {
		check.NoError(t, client.MSet(ctx, "game", want.Game, "pointer", want.Pointer,
			"zeroGame", want.ZeroGame, "board", want.Board, "zeroBoard", want.ZeroBoard).Err())
		equal(t, "the game's value", client.Get(ctx, "game").Val(), saveLine)

		got := staleRecord(t)
		got.Pointer = new(dicerace.Game)
		check.NoError(t, client.Get(ctx, "game").Scan(&got.Game))
		check.NoError(t, client.Get(ctx, "pointer").Scan(got.Pointer))
		check.NoError(t, client.Get(ctx, "zeroGame").Scan(&got.ZeroGame))
		check.NoError(t, client.Get(ctx, "board").Scan(&got.Board))
		check.NoError(t, client.Get(ctx, "zeroBoard").Scan(&got.ZeroBoard))
		equal(t, "record", got, want)
	})
	t.Run("hash", func(t *testing.T) {
		got := staleRecord(t)
		check.NoError(t, client.HSet(ctx, "record", want).Err())
		check.NoError(t, client.HGetAll(ctx, "record").Scan(&got))
		equal(t, "record", got, want)
	})
	t.Run("a nil pointer panics", func(t *testing.T) {
		defer func() { equal(t, "it panicked", recover() != nil, true) }()
		client.Set(ctx, "nil", (*dicerace.Game)(nil), 0)
	})
	t.Run("cut off", func(t *testing.T) {
		check.NoError(t, client.Set(ctx, "cut", saveLine[:20], 0).Err())
		refuses(t, "must end with $", func(game *dicerace.Game) error { return client.Get(ctx, "cut").Scan(game) })
	})
}
