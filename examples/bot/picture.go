package bot

import (
	"strings"

	"github.com/dicerace/dicerace"
)

const (
	pieceA     = "🔴"
	pieceB     = "🔵"
	bothPieces = "🟣"

	// A longer board is shown only from a little behind each player to a little ahead.
	mostCellsShown = 30
	cellsBehind    = 2
	cellsAhead     = 10
)

// picture draws a game in emoji, with … for each stretch that it leaves out.
func picture(game dicerace.Game) string {
	board, at := game.Board(), game.Positions()
	isNear := func(cell, player int) bool { return player-cellsBehind <= cell && cell <= player+cellsAhead }
	isShown := func(cell int) bool { return board.Len() <= mostCellsShown || isNear(cell, at.A) || isNear(cell, at.B) }

	var text strings.Builder
	for cell := range board.Len() {
		switch {
		case cell == at.A && at.A == at.B:
			text.WriteString(bothPieces)
		case cell == at.A:
			text.WriteString(pieceA)
		case cell == at.B:
			text.WriteString(pieceB)
		case isShown(cell):
			text.WriteString(emojiOf(board.At(cell)))
		case cell == 0 || isShown(cell-1):
			text.WriteString("…")
		}
	}
	return text.String()
}

func emojiOf(cell dicerace.Cell) string {
	switch cell {
	case dicerace.Start:
		return "🏠"
	case dicerace.Back:
		return "⏪"
	case dicerace.Wait:
		return "⏳"
	case dicerace.Portal:
		return "🌀"
	case dicerace.Goal:
		return "🏁"
	}
	return "⬜"
}
