package bot

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

func TestNamesAreNeverSQL(t *testing.T) {
	const name = "x'); DROP TABLE games; --"
	converseIn(t, newTestBot(t, 1), name, []exchange{{name, "!new", name}, {name, "!roll", name + " rolls 1"}})
}

func TestARollThatCannotBeStoredIsNotTold(t *testing.T) {
	b := newTestBot(t, 1, 2)
	say(t, b, "fox", "!new")
	execute(t, b, `CREATE TRIGGER fail BEFORE INSERT ON games BEGIN SELECT raise(FAIL, 'disk full'); END`)
	roll := Message{Chat: chat, ID: "1", From: user("fox"), Text: "!roll"}
	reply, err := b.Respond(t.Context(), roll)
	check.Contains(t, "error", fmt.Sprint(err), "saving the game of #games")
	check.Equal(t, "reply", reply.Lines, []string{apology})

	execute(t, b, `DROP TRIGGER fail`)
	check.Contains(t, "the same message again", textOf(respond(t, b, roll)), "fox rolls 2 and moves from 0")
}

// rollDuringARead returns a bot whose checkpoint a reader has held up, so that a retry is due.
func rollDuringARead(t *testing.T) (b *Bot, file string, stopReading func()) {
	file = newFile(t)
	b = openTestBot(t, file, 1)
	say(t, b, "fox", "!new")
	stopReading = startReading(t, file)
	converse(t, b, []exchange{{"fox", "!roll", "fox rolls 1"}})
	return b, file, stopReading
}

func TestAReaderHoldsUpNoRoll(t *testing.T) {
	start := time.Now()
	_, file, stopReading := rollDuringARead(t)
	check.Equal(t, "the roll waited until the store gave up", time.Since(start) >= longestWait, false)

	time.Sleep(3 * checkpointPause) // so that later tries are held up too
	check.Equal(t, "the log is empty during the reading", isLogEmpty(t, file), false)
	stopReading()
	testserver.Eventually(t, "an empty log, without a further command", func() bool { return isLogEmpty(t, file) })
	converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"owl", "!board", "fox is on cell 1"}})
}

func TestTheFileAloneHoldsEveryGame(t *testing.T) {
	file := newFile(t)
	b := openTestBot(t, file, 1)
	fileShows := func(chat, want string) {
		t.Helper()
		check.Equal(t, "the log is empty", isLogEmpty(t, file), true)
		converseIn(t, openTestBot(t, copyOf(t, file)), chat, []exchange{{"owl", "!board", want}})
	}
	say(t, b, "fox", "!new")
	fileShows(chat, "fox is on cell 0")
	say(t, b, "fox", "!roll")
	fileShows(chat, "fox is on cell 1")
	check.NoError(t, b.MoveUser(t.Context(), chat, user("fox"), user("vixen")))
	fileShows(chat, "vixen is on cell 1")
	check.NoError(t, b.MoveChat(t.Context(), chat, "#new"))
	fileShows("#new", "vixen is on cell 1")
}

func TestAFailedCheckpointPutsTheTimeoutBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // no time passes, so no retry runs
		b, logged := newTestBot(t), check.CaptureLog(t)
		stopFailing := failCheckpoints(t, b)
		b.store.checkpoint()
		stopFailing()
		check.Contains(t, "log", logged.String(), "may be only in the database's -wal file: database table is locked")
		check.Equal(t, "the timeout in milliseconds", query(t, b, `PRAGMA busy_timeout`), "10000")
	})
}

func TestACheckpointsRetryWaitsForItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, file, stopReading := rollDuringARead(t)
		stopReading()
		b.store.inUse <- struct{}{}
		time.Sleep(2 * checkpointPause)
		wasEmptied := isLogEmpty(t, file)
		<-b.store.inUse
		synctest.Wait()
		check.Equal(t, "the retry ran while the store was in use", wasEmptied, false)
		check.Equal(t, "the retry ran afterwards", isLogEmpty(t, file), true)
	})
}

func TestNothingRunsAfterClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		logged := check.CaptureLog(t)
		b, _, stopReading := rollDuringARead(t)
		defer stopReading()
		var slowErr, waitingErr error
		go func() {
			slowErr = b.store.transact(t.Context(), func(transaction) error { time.Sleep(time.Second); return nil })
		}()
		synctest.Wait()
		go func() { waitingErr = b.MoveChat(t.Context(), chat, "#new") }()
		time.Sleep(2 * checkpointPause) // so that the retry waits too

		start := time.Now()
		check.NoError(t, b.Close())
		check.Equal(t, "the wait for the running transaction", time.Since(start), time.Second-2*checkpointPause)
		check.Equal(t, "the timer is running", b.store.nextCheckpoint.Stop(), false)
		b.store.checkpointAgain() // as a timer does that fired just before Close
		synctest.Wait()
		check.NoError(t, slowErr)
		check.Contains(t, "the error of the caller that waited", fmt.Sprint(waitingErr), "the database is closed")
		check.Contains(t, "log", logged.String(), "the latest moves stay in its -wal file")
		check.Equal(t, "lines in the log", strings.Count(logged.String(), "\n"), 1)
	})
}

func TestCloseSaysOnceThatMovesStayInTheLog(t *testing.T) {
	logged := check.CaptureLog(t)
	b, file, stopReading := rollDuringARead(t)
	check.NoError(t, errors.Join(b.Close(), b.Close()))
	check.Contains(t, "log", logged.String(), "the latest moves stay in its -wal file")
	check.Equal(t, "lines in the log", strings.Count(logged.String(), "\n"), 1)

	stopReading()
	converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"owl", "!board", "fox is on cell 0"}})
	openTestBot(t, file)
	converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"owl", "!board", "fox is on cell 1"}})
}

// The end of the first read lets a checkpoint pass some pages, but not those that follow the second.
func TestCloseWarnsBesideTwoOverlappingReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // no time passes, so no retry runs
		logged := check.CaptureLog(t)
		b, file, stopFirstRead := rollDuringARead(t)
		defer startReading(t, file)()
		say(t, b, "owl", "!join")
		stopFirstRead()
		check.NoError(t, b.Close())
		check.Contains(t, "log", logged.String(), "the latest moves stay in its -wal file")
		converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"hen", "!board", "(free seat)"}})
	})
}

func TestCloseWarnsWhileAnotherProgramIsCheckpointing(t *testing.T) {
	logged := check.CaptureLog(t)
	b, file, stopReading := rollDuringARead(t)
	other, err := sql.Open("sqlite", file+"?_busy_timeout=30000")
	check.NoError(t, err)
	defer other.Close()

	b.store.inUse <- struct{}{} // so that no retry of the bot's turns the other program away
	var checkpointing sync.WaitGroup
	defer checkpointing.Wait()
	defer stopReading()
	checkpointing.Go(func() {
		for isHeldUp := true; isHeldUp; { // it waits for the reader, but gives up at once if it meets the probe below
			if err := other.QueryRow(`PRAGMA wal_checkpoint(FULL)`).Scan(&isHeldUp, new(int), new(int)); err != nil {
				t.Error(err)
				return
			}
		}
	})
	testserver.Eventually(t, "the other program's checkpoint", func() bool {
		var pagesInLog int
		err := b.store.db.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(new(bool), &pagesInLog, new(int))
		return err == nil && pagesInLog == -1
	})
	<-b.store.inUse

	check.NoError(t, b.Close())
	check.Contains(t, "log", logged.String(), "the latest moves stay in its -wal file")
}

// failCheckpoints makes every checkpoint fail, because SQLite allows none within a transaction.
func failCheckpoints(t *testing.T, b *Bot) (stopFailing func()) {
	execute(t, b, `BEGIN IMMEDIATE`)
	return func() { execute(t, b, `ROLLBACK`) }
}

func TestAFailedCheckpointIsTriedAgainAndLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		logged := check.CaptureLog(t)
		b, file, stopReading := rollDuringARead(t)
		stopReading()
		stopFailing := failCheckpoints(t, b)
		time.Sleep(10*checkpointPause + checkpointPause/2)
		synctest.Wait()
		check.Equal(t, "the log is empty during the failures", isLogEmpty(t, file), false)
		check.Equal(t, "lines in the log", strings.Count(logged.String(), "\n"), 1)

		stopFailing()
		time.Sleep(checkpointPause)
		synctest.Wait()
		converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"owl", "!board", "fox is on cell 1"}})

		defer failCheckpoints(t, b)()
		b.store.checkpointAgain()
		check.Equal(t, "lines in the log after a new failure", strings.Count(logged.String(), "\n"), 2)
	})
}

func TestCloseWarnsAfterAFailedCheckpoint(t *testing.T) {
	b, logged := newTestBot(t), check.CaptureLog(t)
	failCheckpoints(t, b)
	b.store.checkpointAgain()
	check.NoError(t, b.Close())
	check.Contains(t, "log", logged.String(), "the latest moves stay in its -wal file")
}

func TestCloseIsSilentIfTheFileHasEveryMove(t *testing.T) {
	for name, hasLaterRead := range map[string]bool{"the read has just ended": false, "a read began after the move": true} {
		synctest.Test(t, func(t *testing.T) { // no time passes, so no retry runs
			logged := check.CaptureLog(t)
			b, file, stopReading := rollDuringARead(t)
			if hasLaterRead {
				defer startReading(t, file)()
			}
			stopReading()
			check.NoError(t, b.Close())
			check.Equal(t, "log when "+name, logged.String(), "")
			converse(t, openTestBot(t, copyOf(t, file)), []exchange{{"owl", "!board", "fox is on cell 1"}})
		})
	}
}

func TestCallersAreServedInOrderUntilTheirDeadlines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newTestBot(t).store
		var callers sync.WaitGroup
		var served []int
		start := time.Now()
		for i := range 10 {
			patience := time.Minute
			if i == 5 {
				patience = time.Second / 2
			}
			callers.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				err := s.transact(ctx, func(transaction) error {
					served = append(served, i)
					time.Sleep(time.Second)
					return nil
				})
				if i == 5 && (!errors.Is(err, context.DeadlineExceeded) || time.Since(start) != patience) {
					t.Errorf("the impatient caller got %v after %v", err, time.Since(start))
				}
			})
			synctest.Wait()
		}
		callers.Wait()
		check.Equal(t, "served", served, []int{0, 1, 2, 3, 4, 6, 7, 8, 9})
	})
}

func TestADeadlineEndsTheWaitForAnotherProgram(t *testing.T) {
	file := newFile(t)
	b := openTestBot(t, file)
	unlock := testserver.Lock(t, file)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	m := Message{Chat: chat, ID: "1", From: user("fox"), Text: "!new"}
	reply, err := b.Respond(ctx, m)
	check.Equal(t, fmt.Sprint("the deadline is the cause of ", err), errors.Is(err, context.DeadlineExceeded), true)
	check.Equal(t, "reply", textOf(reply), apology)

	unlock()
	check.Contains(t, "the same message again", textOf(respond(t, b, m)), "A new game")
}

func TestTheFileIsTheOneNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"what?.db", "a#b %41.db", ":memory:", "file:x.db?mode=memory"} {
		say(t, openTestBot(t, name), "fox", "!new")
		_, err := os.Stat(name)
		check.NoError(t, err)
		converse(t, openTestBot(t, name), []exchange{{"owl", "!board", "fox's turn"}})
	}
	for name, want := range map[string]string{"": "needs the name of a file", "none/x.db": "opening none/x.db"} {
		_, err := Open(t.Context(), name, "!")
		check.Contains(t, "error", fmt.Sprint(err), want)
	}
}

func TestBotsCanCreateAFileAtOnce(t *testing.T) {
	for range 20 {
		file := newFile(t)
		var bots sync.WaitGroup
		for range 4 {
			bots.Go(func() {
				b, err := Open(t.Context(), file, "!")
				if err == nil {
					err = b.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		bots.Wait()
	}
}

func TestSchema1OpensWhole(t *testing.T) {
	file := testserver.CopyOfGolden(t, "schema1.sqlite")
	openTestBot(t, file) // the second opening must find nothing to upgrade
	b := openTestBot(t, file, 1, 1, 1)
	b.now = func() time.Time { return time.Date(2026, 12, 25, 20, 44, 30, 0, time.UTC) }
	check.Equal(t, "games with a time that SQLite reads",
		query(t, b, `SELECT count(*) FROM games WHERE datetime(changed) LIKE '2026-12-25 20:43:0_'`), "7")

	for chat, exchanges := range map[string][]exchange{
		"#games": {
			{"hen", "!board", "🔴 Fox is on cell 9 and 🔵 Owl[1] on cell 0; the goal is cell 20. " +
				"Fox is on a waiting cell, and will miss a turn. It is Owl[1]'s turn, with 5 left"},
			{"hen", "!recap", "Rolls 1 to 3 of 3: Fox rolls 3"},
			{"hen", "!new", "for 1 min"},
			{"hen", "!roll", "Both seats are taken"},
			{"owl{1}=OWL[1]", "!roll", "OWL[1] rolls 1 and moves from 0 to 1. Fox misses a turn."},
			{"impostor=Owl[1]", "!roll", "Both seats are taken"},
		},
		"#ärger":    {{"hen", "!board", "Fox is on cell 2 and 🔵 Owl[1] on cell 5"}},
		"#free":     {{"hen", "!roll", "waiting for a second player"}, {"owl", "!roll", "It is hen's turn"}},
		"#resigned": {{"fox", "!board", "Hen has resigned, and fox wins."}},
		"#won":      {{"owl", "!recap", "Fox wins!"}, {"hen", "!rematch", "🔴 Fox against 🔵 hen."}, {"fox", "!roll", "fox rolls"}},
		"#fresh":    {{"owl", "!recap", "Nobody has rolled. It is Hen's turn, with 3 left"}},
		"terminal":  {{"Fox", "!board", "It is Owl's turn."}},
	} {
		converseIn(t, b, chat, exchanges)
	}
	check.NoError(t, b.MoveUser(t.Context(), "#fresh", user("hen"), user("cat")))
	converseIn(t, b, "#fresh", []exchange{{"hen", "!roll", "It is cat's turn"}})
}

func TestSchema2OpensWhole(t *testing.T) {
	b := openTestBot(t, testserver.CopyOfGolden(t, "schema2.sqlite"), 1, 1, 1)
	b.now = func() time.Time { return time.Date(2026, 12, 25, 21, 1, 0, 0, time.UTC) }
	check.Equal(t, "a repeat", respond(t, b, Message{Chat: "#games", ID: "2", From: user("1=Ana"), Text: "!roll"}), Reply{})
	check.Equal(t, "the button", say(t, b, "hen", "!board").Button, "N45CIHCFIFKAI2DH5LYQH2DU2A/3")
	converse(t, b, []exchange{
		{"hen", "!new", "for 1 min"},
		{"1=Ana", "!roll", "from 3 to 4"},
		{"hen", "!recap", "Bea rolls 4"},
	})
	converseIn(t, b, "7", []exchange{{"7=Cy", "!roll", "Cy rolls 1 and moves from 2 to 3. Dicebot rolls 1"}})
	converseIn(t, b, "#withdrawn", []exchange{{"hen", "!board", "Ana has withdrawn the game."}})
}

func TestANewerSchemaIsRefused(t *testing.T) {
	file := newFile(t)
	execute(t, openTestBot(t, file), fmt.Sprint(`PRAGMA user_version = `, len(migrations)+1))
	_, err := Open(t.Context(), file, "!")
	check.Contains(t, "error", fmt.Sprint(err), "has schema 3, and this bot reads up to 2: use a newer bot")
}

func TestSQLiteReadsTheTimes(t *testing.T) {
	b := newTestBot(t)
	b.now = func() time.Time { return time.Date(2030, 1, 2, 4, 4, 5, 6, time.FixedZone("east", 3600)) }
	respond(t, b, Message{Chat: chat, ID: "1", From: user("fox"), Text: "!new"})
	check.Equal(t, "changed", query(t, b, `SELECT datetime(changed) FROM games`), "2030-01-02 03:04:05")
	check.Equal(t, "received", query(t, b, `SELECT datetime(received) FROM messages`), "2030-01-02 03:04:05")
}

func TestADamagedRowIsSetAside(t *testing.T) {
	for _, c := range []struct{ column, value, cause string }{
		{"game", "v1 6 A 0/0", "column game: dicerace: bad saved game: the line is cut off"},
		{"game", "", "column rolls: they do not lead to the game"},
		{"rolls", "@everyone", "column rolls: no list of numbers"},
		{"rolls", "[2]", "column rolls: they do not lead to the game"},
		{"rolls", "[9]", "column rolls: they do not lead to the game"},
		{"resigned", "3", "column bot_seat or resigned: no player"},
		{"bot_seat", "x", "column bot_seat or resigned: no player"},
		{"changed", "yesterday", "column changed: no time"},
	} {
		for text, answer := range map[string]string{"!help": "a dice race", "!roll": "There is no game", "!new": "A new game"} {
			b := newTestBot(t, 1)
			converse(t, b, []exchange{{"fox", "!new", "A new game"}, {"fox", "!roll", "fox rolls"}})
			execute(t, b, fmt.Sprintf(`UPDATE games SET %s = '%s'`, c.column, c.value))
			check.NoError(t, b.MoveUser(t.Context(), chat, user("fox"), user("vixen")))

			reply := say(t, b, "owl", text)
			check.Contains(t, text, reply.Lines[0], "is damaged, and has been set aside ("+c.cause)
			check.Contains(t, text, reply.Lines[1], answer)
			check.Equal(t, "the notice is for the sender alone", reply.Refused, false)
			check.Equal(t, "what was kept", query(t, b, `SELECT name_a || `+c.column+` FROM damaged_games`), "fox"+c.value)
			check.Contains(t, "the next reply", say(t, b, "owl", "!help").Lines[0], "a dice race")
		}
	}
}

func TestEveryDamagedGameOfAChatIsKept(t *testing.T) {
	b := newTestBot(t)
	for _, starter := range []string{"fox", "owl"} {
		converse(t, b, []exchange{{starter, "!new", "A new game"}})
		execute(t, b, `UPDATE games SET rolls = 'torn'`)
		check.Contains(t, "the reply", say(t, b, starter, "!roll").Lines[0], "has been set aside")
	}
	kept := query(t, b, `SELECT group_concat(name_a ORDER BY name_a) FROM damaged_games`)
	check.Equal(t, "the starters of the games that were kept", kept, "fox,owl")
}

// TestMain lets a test start this binary as a bot, in a process that can be killed.
func TestMain(m *testing.M) {
	if file := os.Getenv("ROLL_IN_FILE"); file != "" {
		log.Fatal(deliverRolls(file))
	}
	m.Run()
}

// deliverRolls has the players take turns in one numbered series of messages, as a
// service would deliver it to any process, and prints each roll that is told.
func deliverRolls(file string) error {
	b, err := Open(context.Background(), file, "!")
	if err != nil {
		return err
	}
	for id := range 100_000 {
		m := Message{Chat: chat, ID: fmt.Sprint(id), From: user([]string{"fox", "owl"}[id%2]), Text: "!roll"}
		reply, err := b.Respond(context.Background(), m)
		if err != nil {
			return err
		}
		if len(reply.Lines) > 0 {
			fmt.Println(id, reply.Lines[0])
		}
		time.Sleep(time.Millisecond) // lets the other process in
	}
	return nil
}

// rollUntilKilled returns what a process has told by the time that it is killed,
// which is once it has told so many rolls.
func rollUntilKilled(t *testing.T, file string, rolls int) (told []string) {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), "ROLL_IN_FILE="+file), os.Stderr
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Error(err)
		return nil
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if told = append(told, lines.Text()); len(told) == rolls {
			time.Sleep(time.Duration(rolls) * 300 * time.Microsecond) // varies the moment of the kill
			_ = cmd.Process.Kill()                                    // Wait tells how it ended
		}
	}
	if err := cmd.Wait(); len(told) < rolls {
		t.Errorf("the process ended by itself: %v", err)
	}
	return told
}

func TestTwoProcessesAndKillsPlayEachRollOnce(t *testing.T) {
	const killsEach = 6
	file := newFile(t)
	b := openTestBot(t, file)
	say(t, b, "fox", "!new 200 >######$")
	say(t, b, "owl", "!join")
	execute(t, b, `UPDATE games SET game = replace(game, ' 200 ', ' 100000 ')`) // so that it cannot end

	var processes sync.WaitGroup
	var told [2][]string
	for i := range told {
		processes.Go(func() {
			for kill := range killsEach {
				told[i] = append(told[i], rollUntilKilled(t, file, 5+kill)...)
			}
		})
	}
	processes.Wait()

	var stored []int
	check.NoError(t, json.Unmarshal([]byte(query(t, b, `SELECT rolls FROM games`)), &stored))
	check.Equal(t, "messages handled", query(t, b, `SELECT count(*) FROM messages`), fmt.Sprint(len(stored)))
	isTold := map[int]bool{}
	for _, line := range append(told[0], told[1]...) {
		var id, roll int
		_, err := fmt.Sscanf(strings.NewReplacer("fox ", "", "owl ", "").Replace(line), "%d rolls %d", &id, &roll)
		if err != nil || isTold[id] || id >= len(stored) || stored[id] != roll {
			t.Fatalf("%q is no roll, was told twice, or is not among those stored: %v", line, stored)
		}
		isTold[id] = true
	}
	t.Logf("%d rolls stored and %d told, in %d kills", len(stored), len(isTold), len(told)*killsEach)
	if untold := len(stored) - len(isTold); untold > len(told)*killsEach {
		t.Errorf("%d rolls were stored and not told, want at most one for each kill", untold)
	}
}
