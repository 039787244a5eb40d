package stores

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	_ "modernc.org/sqlite"
)

// Two handlers load the same game, and only the first to save may tell its roll.
func TestAnUpdateCanRequireTheOldGame(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "games.db"))
	check.NoError(t, err)
	defer db.Close()
	const chat = "#games"
	old := midGame(t)
	_, err = db.Exec(`CREATE TABLE games (chat TEXT, game TEXT); INSERT INTO games VALUES (?, ?)`, chat, old)
	check.NoError(t, err)

	for _, wantRows := range []int64{1, 0} {
		game := old
		_, err := game.Play(game.Turn(), 4) // a portal, which leaves the player where they were
		check.NoError(t, err)
		result, err := db.Exec(`UPDATE games SET game = ? WHERE chat = ? AND game = ?`, game, chat, old)
		check.NoError(t, err)
		rows, err := result.RowsAffected()
		check.NoError(t, err)
		equal(t, "rows changed", rows, wantRows)
	}
}

func TestSQLite(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "games.db"))
	check.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TABLE records (game TEXT, pointer TEXT, zero_game TEXT, board TEXT, zero_board TEXT)`)
	check.NoError(t, err)

	want, got := newRecord(t), staleRecord(t)
	_, err = db.Exec(`INSERT INTO records VALUES (?, ?, ?, ?, ?)`,
		want.Game, want.Pointer, want.ZeroGame, want.Board, want.ZeroBoard)
	check.NoError(t, err)
	check.NoError(t, db.QueryRow(`SELECT * FROM records`).
		Scan(&got.Game, &got.Pointer, &got.ZeroGame, &got.Board, &got.ZeroBoard))
	equal(t, "record", got, want)

	var text, zeroType string
	check.NoError(t, db.QueryRow(`SELECT game, typeof(zero_game) FROM records`).Scan(&text, &zeroType))
	equal(t, "the game's column", text, saveLine)
	equal(t, "type of the zero game's column", zeroType, "null")

	var fromBlob dicerace.Game
	check.NoError(t, db.QueryRow(`SELECT CAST(game AS BLOB), ? FROM records`, (*dicerace.Game)(nil)).Scan(&fromBlob, &got.Pointer))
	equal(t, "game from a blob", fromBlob, want.Game)
	equal(t, "nil pointer", got.Pointer, nil)

	refuses(t, "must end with $", func(game *dicerace.Game) error {
		return db.QueryRow(`SELECT substr(game, 1, 20) FROM records`).Scan(game)
	})
	refuses(t, "type int64", func(game *dicerace.Game) error { return db.QueryRow(`SELECT 7`).Scan(game) })
}
