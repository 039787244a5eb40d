package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

const mayDiffer = "; the lists may differ only if they end with the winning roll\n"

// A liveGame is a game as its players wrote it down.
type liveGame struct {
	board  string
	rolls  map[dicerace.Player][]string
	moves  []string // the beginning of each step's sentence
	winner dicerace.Player
}

func drawLiveGame(t *rapid.T) liveGame {
	live := liveGame{board: rapid.StringMatching(`>([-X]{1,4}[<#]?){0,6}\$`).Draw(t, "board"), rolls: map[dicerace.Player][]string{}}
	// The highest limit stands in for none, since drawn rolls may never reach the goal.
	rollsEach := rapid.SampledFrom([]int{1, 2, 3, 4, 5, 6, 200}).Draw(t, "rolls each")
	game, err := dicerace.NewGame(dicerace.MustParse(live.board), rollsEach)
	for err == nil && !game.Over() {
		var step dicerace.Step
		step, err = game.Play(game.Turn(), rapid.IntRange(1, 6).Draw(t, "roll"))
		live.rolls[step.Player] = append(live.rolls[step.Player], fmt.Sprint(step.Roll))
		live.moves = append(live.moves, fmt.Sprintf("%v rolls %d and moves from %d", step.Player, step.Roll, step.From))
	}
	if err != nil {
		t.Fatal(err)
	}
	result, _ := game.Result()
	live.winner = result.Winner
	return live
}

// writtenForms returns the game as arguments, as a typed file and as a sheet with each separator.
func (live liveGame) writtenForms() (args, files []string) {
	a, b := live.rolls[dicerace.PlayerA], live.rolls[dicerace.PlayerB]
	args = []string{live.board, strings.Join(a, ","), strings.Join(b, ",")}
	files = []string{fmt.Sprintf("Club night\nboard: %s\nA: %s\nB: %s\n", args[0], args[1], args[2])}

	rows := [][]string{{"Player"}, {"Board", live.board}, append([]string{"A"}, a...), append([]string{"B"}, b...)}
	for i := range max(len(a), len(b)) {
		rows[0] = append(rows[0], fmt.Sprint("Roll ", i+1))
	}
	for i, row := range rows {
		rows[i] = slices.Concat(row, make([]string, len(rows[0])-len(row)))
	}
	for _, separator := range cellSeparators {
		files = append(files, saveSheet(rows, separator, 0))
	}
	return args, files
}

func TestALiveGameIsReplayedAsItWasWrittenDown(t *testing.T) {
	rapid.Check(t, func(drawn *rapid.T) {
		live := drawLiveGame(drawn)
		args, files := live.writtenForms()
		got := runWith(t, "", append([]string{"-trace"}, args...)...)
		lines := strings.Split(strings.TrimSpace(got.Stdout), "\n")
		if len(lines) != len(live.moves)+2 || lines[len(lines)-1] != live.winner.String() ||
			!slices.EqualFunc(lines[1:len(lines)-1], live.moves, strings.Contains) {
			drawn.Fatalf("%q gave %+v; want %q and the winner %v", args, got, live.moves, live.winner)
		}
		for _, file := range files {
			if fromFile := runWith(t, file, "-trace"); fromFile != got {
				drawn.Fatalf("%q gave %+v; want %+v", file, fromFile, got)
			}
		}
	})
}

func TestOtherUnequalListsAreRefused(t *testing.T) {
	for _, c := range []struct{ why, args, counts string }{
		{"nobody reaches the goal", ">--#<X-$ 2,1 4", "A has 2 and B has 1"},
		{"A has a roll left", ">--#<X-$ 2,6,1 4", "A has 3 and B has 1"},
		{"B has a roll left", ">--#<X-$ 2,6 4,1,1", "A has 2 and B has 3"},
		{"B has no roll for a turn", ">--#<X-$ 1,1,6 4", "A has 3 and B has 1"},
		{"A has no roll for a turn", ">--#<X-$ 1 2,6", "A has 1 and B has 2"},
		{"the goal is out of reach", ">######$ 6,6 6", "A has 2 and B has 1"},
	} {
		complains(t, c.why, runWith(t, "", strings.Fields(c.args)...), 1, c.counts+mayDiffer)
	}
}

func TestAPlayerWhoseOpponentHasNoRollsLeftTakesTheRemainingTurns(t *testing.T) {
	// B misses two turns, so A's five rolls are spent before B's last two.
	prints(t, "five rolls each", runWith(t, "", ">-X-X-X------$", "1,2,2,2,1", "2,2,3,6"), "B\n")
}

func TestTheTraceTellsOfATurnMissedAfterTheLastRoll(t *testing.T) {
	// A's last roll ends on X, which is why B rolls twice in a row.
	got := runWith(t, "", "-trace", ">-X-X---X-$", "1,2,2,1,2", "2,2,1,6")
	if !strings.Contains(got.Stdout, "A misses a turn") {
		t.Errorf("got %+v; want A to miss a turn", got)
	}
}

func TestBHasNoRollsOnlyIfAWinsWithTheFirst(t *testing.T) {
	for _, rows := range []string{
		"A: ?\nB:", "B: []\nA: ?", "A,?\nB,", "B;;\nA;?;", "A\t?\nB", "Fox (A),?\nOwl (B),\nThanks", `"A","?"` + "\n" + `"B",""`,
	} {
		prints(t, rows, runWith(t, ">-$\n"+strings.Replace(rows, "?", "2", 1)), "A\n")
		for _, rolls := range []string{"1", "2 1"} {
			complains(t, rows, runWith(t, ">-$\n"+strings.Replace(rows, "?", rolls, 1)), 1, "there are no rolls")
		}
	}
	for rows, words := range map[string]string{
		"2":            "the input lacks B's rolls",
		"A: 2":         "the input lacks B's rolls",
		"A: 2\nB: 9":   "B's rolls on line 3",
		"A: 2\nB wins": "line 3 has no known label",
		"A,2\nThanks":  "line 3 has no known label",
		"A,2\nB\nB,1":  "line 3 seems to be a heading",
	} {
		complains(t, rows, runWith(t, ">-$\n"+rows), 1, words)
	}
	complains(t, "an age", runWith(t, "Player,Age,Roll 1,Roll 2\n>-$\nA,2\nB,"), 1, "line 1"+notNumbered)
}

func TestUnequalRowsAreHeldToAHeadingAsEqualOnesAre(t *testing.T) {
	// In each of these, the values would make a whole game.
	for _, sheet := range []string{
		"Player|Age|Roll\n>--#<X-$\nA|2|6\nB|4|",
		"Player|Age|Roll\n>--X-<--$\nA|3|\nB|5|4",
		"Player|First|Second|Total\n>---------$\nA: 4,2,6\nB: 5,3",
		"Roll 1|Roll 2|Total\n>---------$\nA: 4,2,6\nB: 5,3",
	} {
		withEachSeparator(sheet, func(stdin string) { complains(t, stdin, runWith(t, stdin), 1, "line 1"+notNumbered) })
	}
	for _, sheet := range []string{
		"Teacher|Smith\n>--#<X-$\nA|2|6\nB|4",
		"Player|Roll 9|Roll 10\n>--#<X-$\nA|2|6\nB|4",
		"Player|Rolls|Notes\n>--#<X-$\nA|\"2,6\"\nB|4",
		"Player 1|Player 2\n>---------$\nA: 4,2,6\nB: 5,3",
		"Roll 1|Roll 2|Roll 3\n|>---------$\n|A|4|2|6\n|B|5|3",
	} {
		withEachSeparator(sheet, func(stdin string) { prints(t, stdin, runWith(t, stdin), "A\n") })
	}
}

func TestUnequalRowsBeginInTheSameColumn(t *testing.T) {
	const words = "A's rolls on line 2 and B's rolls on line 3 begin in different columns, and A has 2 and B has 1, " +
		"so a roll may be missing: put both first rolls in the same column, and leave no empty cell for a missed turn"
	for _, sheet := range []string{
		shortBoard + "\nA\t2\t6\nB\t\t4",
		shortBoard + "\nA\t\t2\t6\nB\t4",
		shortBoard + "\n2\t6\n\t4",
		"," + shortBoard + "\n2,6\n,4",
	} {
		complains(t, sheet, runWith(t, sheet), 1, words)
	}
	for _, rows := range []string{"A\t\t2\t6\nB\t\t4", "A\t2\t6\nB: 4", "A: 2,6\nB\t4", "A\t\t2\t6\nB\t4\t5"} {
		prints(t, rows, runWith(t, shortBoard+"\n"+rows), "A\n")
	}
}
