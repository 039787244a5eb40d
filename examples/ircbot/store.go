package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	_ "modernc.org/sqlite" // the driver, in pure Go
)

const schema = `
	CREATE TABLE IF NOT EXISTS tables (
		channel  TEXT PRIMARY KEY,
		game     TEXT NOT NULL,    -- the save line
		name_a   TEXT NOT NULL,
		name_b   TEXT NOT NULL,
		rolls    TEXT NOT NULL,    -- in JSON
		resigned INTEGER NOT NULL, -- a Player
		changed  DATETIME NOT NULL
	)`

// A store keeps each channel's table in SQLite. Users' text reaches it only as
// the arguments of a statement.
type store struct{ db *sql.DB }

func openStore(ctx context.Context, file string) (*store, error) {
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return nil, err
	}
	// SQLite has one writer at a time. With one connection, the others wait and do not fail.
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, schema); err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", file, err), db.Close())
	}
	return &store{db}, nil
}

func (s *store) close() error { return s.db.Close() }

// load returns a channel's table, which is empty if it has never had a game.
func (s *store) load(ctx context.Context, channel string) (table, error) {
	var t table
	var rolls []byte
	err := s.db.QueryRowContext(ctx,
		`SELECT game, name_a, name_b, rolls, resigned, changed FROM tables WHERE channel = ?`, channel,
	).Scan(&t.game, &t.names.A, &t.names.B, &rolls, &t.resigned, &t.changed)
	if errors.Is(err, sql.ErrNoRows) {
		return table{}, nil
	}
	if err == nil {
		err = json.Unmarshal(rolls, &t.rolls)
	}
	if err != nil {
		return table{}, fmt.Errorf("loading the game of %s: %w", channel, err)
	}
	return t, nil
}

func (s *store) save(ctx context.Context, channel string, t table) error {
	rolls, err := json.Marshal(t.rolls)
	if err == nil {
		_, err = s.db.ExecContext(ctx,
			`REPLACE INTO tables (channel, game, name_a, name_b, rolls, resigned, changed) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			channel, t.game, t.names.A, t.names.B, string(rolls), t.resigned, t.changed.UTC())
	}
	if err != nil {
		return fmt.Errorf("saving the game of %s: %w", channel, err)
	}
	return nil
}
