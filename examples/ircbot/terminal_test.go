package main

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

const greeting = "Fox and Owl share this keyboard, and the prompt names whoever is at the keys.\n" +
	"Type new, solo, roll or help; the ! is optional here. Type quit to leave, and the game is kept.\n"

// session returns what the terminal shows after its greeting.
func session(t *testing.T, file, keys string) string {
	var screen strings.Builder
	check.NoError(t, playInTerminal(t.Context(), openGames(t, file), "!", strings.NewReader(keys), &screen))
	shown, isGreeted := strings.CutPrefix(screen.String(), greeting)
	check.Equal(t, "the greeting opens "+screen.String(), isGreeted, true)
	return shown
}

// Nobody can move on this board, so the dice change only the numbers.
func TestTerminal(t *testing.T) {
	file := newFile(t)
	first := session(t, file, "new 2 >######$\r\nroll\n!roll\nwhat\nroll\nQuit\nroll\n")
	for _, want := range []string{
		"\nFox> A new game: 🔴 Fox against 🔵 (free seat).\n🟣🌀🌀🌀🌀🌀🌀🏁\n",
		"\nOwl joins: 🔴 Fox against 🔵 Owl.\nIt is Fox's turn, with 2 left to roll.\nFox> Fox rolls",
		"\nOwl> Owl rolls",
		"\nFox> Type help for the commands, or quit.\nFox> Fox rolls",
	} {
		check.Contains(t, "screen", first, want)
	}
	check.Equal(t, "rolls before quit", strings.Count(first, " rolls "), 3)

	second := session(t, file, "roll\nnew 1 >######$\nresign\nsolo 1 >######$\nroll\nrematch\n")
	for _, want := range []string{
		"It is Owl's turn, with 1 left to roll.\nOwl> Owl rolls",
		"\nOwl> A new game: 🔴 Owl against 🔵 (free seat).",
		"\nOwl> A new game: 🔴 Owl against 🔵 Dicebot.",
		"\nOwl> A rematch: 🔴 Dicebot against 🔵 Owl.",
	} {
		check.Contains(t, "screen after a restart", second, want)
	}
}

// The free seat is B's in the first game and A's in the second, and the bot words an offer for each.
func TestTheTerminalOffersNoSeatThatItFills(t *testing.T) {
	file := newFile(t)
	check.Equal(t, "the first game", session(t, file, "new >$\n"), `There is no game here yet. Start a game with !new or !solo.
Fox> A new game: 🔴 Fox against 🔵 (free seat).
🟣🏁
Owl joins: 🔴 Fox against 🔵 Owl.
It is Fox's turn.
Fox> `+"\n")
	check.Contains(t, "the second game", session(t, file, "roll\nnew >$\n"), `
Fox> A new game: 🔴 (free seat) against 🔵 Fox.
🟣🏁
Owl joins: 🔴 Owl against 🔵 Fox.
It is Owl's turn.
Owl> `)
}

func TestTheTerminalFillsASeatThatTheLastRunLeftFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file := newFile(t)
		killed := terminal{games: openGames(t, file)}
		_, err := killed.respond(t.Context(), firstUser, "!new >$")
		check.NoError(t, err)
		time.Sleep(time.Hour) // so that a line about silence would follow the offer
		check.Equal(t, "screen", session(t, file, ""), `Owl joins: 🔴 Fox against 🔵 Owl.
🟣🏁
🔴 Fox is on cell 0 and 🔵 Owl on cell 0; the goal is cell 1.
It is Fox's turn.
Fox> `+"\n")
	})
}

func TestTheTerminalTellsOfADamagedGame(t *testing.T) {
	file := newFile(t)
	session(t, file, "new\n")
	testserver.Query(t, file, `UPDATE games SET game = 'torn' RETURNING game`)
	notice, rest, _ := strings.Cut(session(t, file, ""), "\n")
	check.Contains(t, "first line", notice, "The saved game of this chat is damaged")
	check.Equal(t, "the rest", rest, "There is no game here yet. Start a game with !new or !solo.\nFox> \n")
}

func TestTheTerminalPlaysOnAfterReplacingASilentGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file := newFile(t)
		session(t, file, "new >#####-#####-$\nroll\n")
		time.Sleep(16 * time.Minute)
		screen := session(t, file, "new 2 >######$\nroll\nroll\nroll\nroll\n")
		for _, want := range []string{"Owl> The last game had gone silent", "Owl> Owl rolls", "Fox> Fox rolls", "it is a draw"} {
			check.Contains(t, "screen", screen, want)
		}
	})
}

func terminalCommand(t *testing.T, file string) *exec.Cmd {
	return botCommand(t, ircServer{}, "-channels", "", "-db", file)
}

// failToSaveFullGames makes a file refuse any game whose two seats are taken, with the error "no room".
func failToSaveFullGames(t *testing.T, file string) {
	db, err := sql.Open("sqlite", file)
	check.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TRIGGER full BEFORE INSERT ON games WHEN NEW.id_a != '' AND NEW.id_b != ''
		BEGIN SELECT RAISE(FAIL, 'no room'); END`)
	check.NoError(t, err)
}

func TestAMoveThatCannotBeSavedEndsTheTerminalWithAnError(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	session(t, file, "new\n")
	failToSaveFullGames(t, file)

	cmd := terminalCommand(t, file)
	cmd.Stdin = strings.NewReader("roll\nquit\n")
	process := testserver.Run(t, cmd)
	check.Equal(t, "exit status", process.ExitStatus(), 1)
	check.Contains(t, "screen", process.Output(), "Fox> Something went wrong")
	check.Contains(t, "log", process.Output(), "no room")
}

func TestAJoinThatCannotBeSavedEndsTheTerminalWithAnError(t *testing.T) {
	file := newFile(t)
	games := openGames(t, file)
	failToSaveFullGames(t, file)

	var screen strings.Builder
	err := playInTerminal(t.Context(), games, "!", strings.NewReader("new\nroll\n"), &screen)
	check.Contains(t, "error after the command", fmt.Sprint(err), "no room")
	check.Contains(t, "screen", screen.String(), "Fox> A new game")
	check.Equal(t, "prompts", strings.Count(screen.String(), "> "), 1)

	err = playInTerminal(t.Context(), games, "!", strings.NewReader(""), io.Discard)
	check.Contains(t, "error when the next run finds the free seat", fmt.Sprint(err), "no room")
}

func TestOnlyARealEndOfInputEndsALine(t *testing.T) {
	check.Contains(t, "screen", session(t, newFile(t), "new\nroll"), "Fox rolls")

	broken := errors.New("the keyboard is unplugged")
	keys := io.MultiReader(strings.NewReader("new\nroll"), iotest.ErrReader(broken))
	var screen strings.Builder
	err := playInTerminal(t.Context(), openGames(t, newFile(t)), "!", keys, &screen)
	check.Equal(t, "the read's error is returned", errors.Is(err, broken), true)
	check.Contains(t, "screen", screen.String(), "A new game")
	check.Equal(t, "the line that was cut short is played", strings.Contains(screen.String(), "Fox rolls"), false)
}

// The warning shows that the bot has closed its database.
func TestASignalInTheTerminalClosesTheDatabase(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		file := newFile(t)
		cmd := terminalCommand(t, file)
		keys, err := cmd.StdinPipe()
		check.NoError(t, err)
		process := testserver.Run(t, cmd)
		fmt.Fprintln(keys, "new")
		process.AwaitOutput("Owl joins")

		reader, err := sql.Open("sqlite", file+"?_busy_timeout=10000")
		check.NoError(t, err)
		defer reader.Close()
		rows, err := reader.Query(`SELECT * FROM games`)
		check.NoError(t, err)
		defer rows.Close()
		check.Equal(t, "the reader is on a row", rows.Next(), true)
		fmt.Fprintln(keys, "roll")
		process.AwaitOutput("Fox rolls")

		check.Equal(t, "exit status", process.Stop(signal), 0)
		check.Contains(t, "log", process.Output(), "the latest moves stay in its -wal file")
	}
}

// startBlockedTerminal returns a terminal that cannot tell of its new game until unblock is called.
func startBlockedTerminal(t *testing.T) (process *testserver.Process, unblock func()) {
	file := newFile(t)
	pager, screen, err := os.Pipe()
	check.NoError(t, err)
	t.Cleanup(func() {
		pager.Close()
		screen.Close()
	})
	cmd := terminalCommand(t, file)
	cmd.Stdout = screen
	keys, err := cmd.StdinPipe()
	check.NoError(t, err)
	process = testserver.Run(t, cmd)
	shown := bufio.NewReader(pager)
	_, err = shown.ReadString('>')
	check.NoError(t, err)

	go fmt.Fprint(screen, strings.Repeat("~", 4<<20)) // more than a pipe holds
	_, err = shown.ReadString('~')
	check.NoError(t, err)
	fmt.Fprintln(keys, "new")
	testserver.Eventually(t, "a game to tell of", func() bool { return testserver.Query(t, file, `SELECT count(*) FROM games`) == "1" })
	return process, func() {
		go func() { _, _ = io.Copy(io.Discard, shown) }() // until the pipe is closed
	}
}

func TestCopiesOfASignalLetTheTerminalFinish(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		process, unblock := startBlockedTerminal(t)
		process.SignalWithCopies(signal)
		unblock()
		check.Equal(t, "exit status", process.ExitStatus(), 0)
	}
}

func TestALaterSignalEndsATerminalWhoseOutputIsBlocked(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		process, _ := startBlockedTerminal(t)
		check.Equal(t, "exit status", process.StopByRepeating(signal), testserver.EndedBySignal)
	}
}

// Some of these signals arrive after the database is closed, and before the process has gone.
func TestCopiesOfASignalDoNotKillABotThatHasFinished(t *testing.T) {
	t.Parallel()
	cmd := terminalCommand(t, newFile(t))
	_, err := cmd.StdinPipe()
	check.NoError(t, err)
	process := testserver.Run(t, cmd)
	process.AwaitOutput("Fox> ")
	for end := time.Now().Add(200 * time.Millisecond); time.Now().Before(end); {
		process.Signal(syscall.SIGTERM)
	}
	check.Equal(t, "exit status", process.ExitStatus(), 0)
}

func TestACommandThatASignalCutsShortGetsNoApology(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var screen strings.Builder
	check.NoError(t, playInTerminal(ctx, openGames(t, newFile(t)), "!", strings.NewReader("new\n"), &screen))
	check.Equal(t, "screen", screen.String(), greeting)

	late := terminal{games: openGames(t, newFile(t)), prefix: "!", out: &screen, speaker: firstUser}
	check.Equal(t, "the command is cut short", errors.Is(late.say(ctx, "!new"), context.Canceled), true)
	check.Equal(t, "screen after a command", screen.String(), greeting)
}

func TestNothingIsPlayedAfterASignal(t *testing.T) {
	for _, halfTyped := range []string{"roll", "ro"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			keys, keyboard := io.Pipe()
			defer keyboard.Close()
			go func() {
				fmt.Fprint(keyboard, "new\n"+halfTyped)
				synctest.Wait()
				cancel()
			}()
			var screen strings.Builder
			check.NoError(t, playInTerminal(ctx, openGames(t, newFile(t)), "!", keys, &screen))
			check.Equal(t, "the screen ends with a prompt: "+screen.String(), strings.HasSuffix(screen.String(), "turn.\nFox> \n"), true)
		})
	}
}
