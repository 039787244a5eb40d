package bot

import (
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

func TestPictureOfALongBoard(t *testing.T) {
	safe := func(count int) string { return strings.Repeat("⬜", count) }
	for players, want := range map[string]string{
		"0/0 0/0":     "🟣" + safe(10) + "…",
		"40/20 43/20": "…" + safe(2) + "🔴" + safe(2) + "🔵" + safe(10) + "…",
		"95/20 1/20":  "🏠🔵" + safe(10) + "…" + safe(2) + "🔴" + safe(3) + "🏁",
	} {
		var game dicerace.Game
		check.NoError(t, game.UnmarshalText([]byte("v1 unlimited A "+players+" >"+strings.Repeat("-", 98)+"$")))
		check.Equal(t, players, picture(game), want)
	}
}

func TestABoardOf30CellsIsShownWhole(t *testing.T) {
	game, err := dicerace.NewGame(dicerace.MustParse(">"+strings.Repeat("-", 28)+"$"), 1)
	check.NoError(t, err)
	check.Equal(t, "picture", picture(game), "🟣"+strings.Repeat("⬜", 28)+"🏁")
}
