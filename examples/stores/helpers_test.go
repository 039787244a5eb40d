package stores

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

const (
	cells    = ">---#<---X---<X<--#-$"
	saveLine = "v1 6 B 9/2w 0/1 " + cells
)

// A record holds games and boards in each way that a program's struct may.
type record struct {
	Game      dicerace.Game  `redis:"game"`
	Pointer   *dicerace.Game `redis:"pointer"`
	ZeroGame  dicerace.Game  `redis:"zeroGame"`
	Board     dicerace.Board `redis:"board"`
	ZeroBoard dicerace.Board `redis:"zeroBoard"`
}

func midGame(t *testing.T) dicerace.Game {
	t.Helper()
	var game dicerace.Game
	check.NoError(t, game.UnmarshalText([]byte(saveLine)))
	return game
}

func newRecord(t *testing.T) record {
	game := midGame(t)
	return record{Game: game, Pointer: &game, Board: game.Board()}
}

// staleRecord has other values than newRecord in all the fields that a load must overwrite.
func staleRecord(t *testing.T) record {
	return record{ZeroGame: midGame(t), ZeroBoard: dicerace.MustParse(">$")}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(dicerace.Board{}, dicerace.Game{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func failsWith(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

// refuses wants load to fail with the words, and to leave its game alone.
func refuses(t *testing.T, words string, load func(*dicerace.Game) error) {
	t.Helper()
	game := midGame(t)
	failsWith(t, load(&game), words)
	equal(t, "game after the error", game, midGame(t))
}
