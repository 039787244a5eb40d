package bot

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/dicerace/dicerace"
	"modernc.org/sqlite" // the driver, in pure Go
	sqlite3 "modernc.org/sqlite/lib"
)

// migrations[n] takes a file from schema n to the next. Add to the list, and never
// change an entry that has been released.
var migrations = [...]string{
	// Files of schema 1 have no number, so this may find its table there already.
	`CREATE TABLE IF NOT EXISTS tables (channel, game, name_a, name_b, rolls, resigned, changed)`,

	`CREATE TABLE games (
		chat     TEXT PRIMARY KEY,
		game     TEXT NOT NULL,    -- the save line
		game_id  TEXT NOT NULL,
		id_a     TEXT NOT NULL,
		name_a   TEXT NOT NULL,
		id_b     TEXT NOT NULL,
		name_b   TEXT NOT NULL,
		bot_seat INTEGER NOT NULL, -- a Player
		rolls    TEXT NOT NULL,    -- in JSON
		resigned INTEGER NOT NULL, -- a Player
		changed  TEXT NOT NULL     -- in UTC, as all times are
	);
	INSERT INTO games
		SELECT channel, game, hex(randomblob(16)), '', name_a, '', name_b, 0, rolls, resigned,
			replace(changed, ' +0000 UTC', '')
		FROM tables;
	DROP TABLE tables;
	CREATE TABLE damaged_games AS SELECT *, '' AS cause, '' AS set_aside FROM games WHERE false;
	CREATE TABLE messages (chat TEXT NOT NULL, id TEXT NOT NULL, received TEXT NOT NULL, PRIMARY KEY (chat, id));
	CREATE INDEX messages_by_age ON messages (received)`,
}

// messagesKeptFor is how long a repeat is recognised. Services give up delivering a
// message after about a day, and some use an ID again after a week.
const messagesKeptFor = 48 * time.Hour

// mostForgotten is how many old IDs one message clears away. After a long pause there
// may be millions, and clearing all at once would hold the file for many seconds.
const mostForgotten = 100

// longestWait is how long the store waits for another process to finish writing.
const longestWait = 10 * time.Second

// checkpointPause is the time between tries at a checkpoint that is held up or fails.
const checkpointPause = 100 * time.Millisecond

// A store keeps each chat's table in SQLite. Users' text reaches it only as the
// arguments of a statement.
type store struct {
	db *sql.DB

	// inUse holds a value during a transaction or a checkpoint. A channel serves those who
	// wait in order. database/sql picks one at random, and so lets a few miss their deadlines.
	inUse chan struct{}

	nextCheckpoint *time.Timer // runs only after a checkpoint that was held up or failed
	isFileBehind   bool        // the latest checkpoint did not show that the file holds every move
	isFaultLogged  bool        // a checkpoint has failed since the file last held every move
	isClosed       atomic.Bool // set as closing begins, so that those who wait do not hold it up
}

func openStore(ctx context.Context, file string) (*store, error) {
	if file == "" {
		return nil, errors.New("the database needs the name of a file")
	}
	path, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	// Escaping keeps the driver from finding options in the name. A transaction takes
	// the write lock as it begins, so that nobody else can play on a game that it has
	// loaded.
	db, err := sql.Open("sqlite",
		fmt.Sprintf("file:%s?_txlock=immediate&_busy_timeout=%d", url.PathEscape(path), longestWait.Milliseconds()))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // the store does one thing at a time
	s := &store{db: db, inUse: make(chan struct{}, 1)}
	s.nextCheckpoint = time.AfterFunc(time.Hour, s.checkpointAgain)
	s.nextCheckpoint.Stop()
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", file, err), s.close())
	}
	return s, nil
}

// prepare brings the file to the latest schema, and gives it a write-ahead log so
// that other programs can read it without holding up a roll.
func (s *store) prepare(ctx context.Context) error {
	if err := s.transact(ctx, transaction.migrate); err != nil {
		return err
	}
	// This statement alone fails at once, without waiting, if another process is writing.
	for deadline := time.Now().Add(longestWait); ; time.Sleep(10 * time.Millisecond) {
		_, err := s.db.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		fault, ok := errors.AsType[*sqlite.Error](err)
		if !ok || fault.Code() != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

// close waits for a transaction or a checkpoint that is running, and lets no other begin.
func (s *store) close() error {
	wasClosed := s.isClosed.Swap(true)
	s.inUse <- struct{}{}
	defer func() { <-s.inUse }()
	if s.isFileBehind && !wasClosed {
		s.checkpoint() // the cause may have passed since the last try
		if s.isFileBehind {
			log.Print("the database is in use by another program or cannot be written, so the latest moves stay in its -wal file: " +
				"keep the two files together until the bot has run again")
		}
	}
	s.nextCheckpoint.Stop()
	return s.db.Close()
}

// A transaction has the file to itself for writing.
type transaction struct{ *sql.Tx }

// transact stores all that work does, or none of it if there is an error.
// Callers take turns in the order of their arrival.
func (s *store) transact(ctx context.Context, work func(transaction) error) error {
	select {
	case s.inUse <- struct{}{}:
		defer func() { <-s.inUse }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.isClosed.Load() {
		return errors.New("the database is closed")
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(transaction{tx}); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	s.checkpoint()
	return nil
}

// checkpoint empties the write-ahead log into the file, so that the file alone holds every
// game between commands. After a kill during a command, the file still needs its -wal file.
//
// It waits for no other program, and tries again later if one holds it up or if it fails. A run of
// errors is only logged, and only once, because the games are safe in the write-ahead log. The caller holds s.inUse.
func (s *store) checkpoint() {
	var isHeldUp bool
	var pagesInLog, pagesMoved int
	err := s.db.QueryRow(`PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&isHeldUp, &pagesInLog, &pagesMoved)
	_, timeoutErr := s.db.Exec(fmt.Sprintf(`PRAGMA busy_timeout = %d`, longestWait.Milliseconds()))
	err = errors.Join(err, timeoutErr)
	if err != nil && !s.isFaultLogged {
		log.Printf("the latest moves are stored, but may be only in the database's -wal file: %v", err)
		s.isFaultLogged = true
	}
	// SQLite gives -1 for both counts while another program is checkpointing.
	hasMovedAll := pagesInLog >= 0 && pagesMoved == pagesInLog
	s.isFileBehind = err != nil || isHeldUp && !hasMovedAll
	if !s.isFileBehind {
		s.isFaultLogged = false
	}
	if err != nil || isHeldUp {
		s.nextCheckpoint.Reset(checkpointPause)
	}
}

func (s *store) checkpointAgain() {
	s.inUse <- struct{}{}
	defer func() { <-s.inUse }()
	if !s.isClosed.Load() {
		s.checkpoint()
	}
}

func (tx transaction) migrate() error {
	var schema uint32
	if err := tx.QueryRow(`PRAGMA user_version`).Scan(&schema); err != nil {
		return err
	}
	if schema > uint32(len(migrations)) {
		return fmt.Errorf("the file has schema %d, and this bot reads up to %d: use a newer bot", schema, len(migrations))
	}
	for _, statements := range migrations[schema:] {
		schema++
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", statements, schema)); err != nil {
			return fmt.Errorf("upgrading to schema %d: %w", schema, err)
		}
	}
	return nil
}

// recordMessage notes a message's ID, if it has one, and forgets some old ones.
func (tx transaction) recordMessage(chat, id string, now time.Time) (isRepeat bool, err error) {
	if id == "" {
		return false, nil
	}
	oldest := sqlTime(now.Add(-messagesKeptFor))
	_, err = tx.Exec(`DELETE FROM messages WHERE rowid IN (SELECT rowid FROM messages WHERE received < ? LIMIT ?)`,
		oldest, mostForgotten)
	if err != nil {
		return false, err
	}
	// An old ID that has yet to be forgotten is no repeat.
	result, err := tx.Exec(`INSERT INTO messages VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET received = excluded.received WHERE received < ?`, chat, id, sqlTime(now), oldest)
	if err != nil {
		return false, err
	}
	added, err := result.RowsAffected()
	return added == 0, err
}

// A damage is the error for a row that can be read, but holds no game to play on.
// It names the column at fault, and repeats too little of it to carry markup.
type damage string

func (d damage) Error() string { return string(d) }

// load returns a chat's table, which is empty if it has never had a game.
func (tx transaction) load(chat string) (*table, error) {
	var t table
	var game, rolls []byte
	var botSeat, resigned, changed string
	err := tx.QueryRow(
		`SELECT game, game_id, id_a, name_a, id_b, name_b, bot_seat, rolls, resigned, changed FROM games WHERE chat = ?`, chat,
	).Scan(&game, &t.gameID, &t.a.ID, &t.a.Name, &t.b.ID, &t.b.Name, &botSeat, &rolls, &resigned, &changed)
	if errors.Is(err, sql.ErrNoRows) {
		return &t, nil
	}
	if err != nil {
		return nil, fmt.Errorf("loading the game of %s: %w", chat, err)
	}

	// The columns are decoded here and not by Scan, to tell damage from a failing disk.
	if err := t.game.UnmarshalText(game); err != nil {
		return nil, damage("column game: " + err.Error())
	}
	var thrown []int
	if json.Unmarshal(rolls, &thrown) != nil {
		return nil, damage("column rolls: no list of numbers")
	}
	if !t.restoreSteps(thrown) {
		return nil, damage("column rolls: they do not lead to the game")
	}
	var isBotSeat, isResigned bool
	t.botSeat, isBotSeat = playerNumbered(botSeat)
	t.resigned, isResigned = playerNumbered(resigned)
	if !isBotSeat || !isResigned {
		return nil, damage("column bot_seat or resigned: no player")
	}
	if t.changed, err = time.Parse(time.DateTime, changed); err != nil {
		return nil, damage("column changed: no time")
	}
	return &t, nil
}

func playerNumbered(number string) (p dicerace.Player, ok bool) {
	p, ok = map[string]dicerace.Player{"0": dicerace.Nobody, "1": dicerace.PlayerA, "2": dicerace.PlayerB}[number]
	return p, ok
}

func (tx transaction) save(chat string, t *table) error {
	rolls, err := json.Marshal(t.rolls())
	if err == nil {
		_, err = tx.Exec(`REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, chat, t.game, t.gameID,
			t.a.ID, t.a.Name, t.b.ID, t.b.Name, t.botSeat, string(rolls), t.resigned, sqlTime(t.changed))
	}
	if err != nil {
		return fmt.Errorf("saving the game of %s: %w", chat, err)
	}
	return nil
}

// setAside moves a chat's row, just as it is, to where somebody can mend it.
func (tx transaction) setAside(chat string, cause damage, now time.Time) error {
	_, err := tx.Exec(`INSERT INTO damaged_games SELECT *, ?, ? FROM games WHERE chat = ?`, string(cause), sqlTime(now), chat)
	if err == nil {
		_, err = tx.Exec(`DELETE FROM games WHERE chat = ?`, chat)
	}
	return err
}

func (tx transaction) moveChat(from, to string) error {
	_, err := tx.Exec(`UPDATE OR IGNORE games SET chat = ? WHERE chat = ?`, to, from)
	return err
}

// sqlTime writes a time as SQLite's own functions do.
func sqlTime(t time.Time) string { return t.UTC().Format(time.DateTime) }
