package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

// A liveGame is a game as its players wrote it down.
type liveGame struct {
	board  string
	rolls  map[dicerace.Player][]string
	told   []string // a part of each line that the trace has between the board and the winner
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
		live.told = append(live.told, fmt.Sprintf("%v rolls %d and moves from %d", step.Player, step.Roll, step.From))
	}
	if err != nil {
		t.Fatal(err)
	}
	result, _ := game.Result()
	if !result.ReachedGoal {
		live.told = append(live.told, dicerace.Names{}.Result(result))
	}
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
		if len(lines) != len(live.told)+2 || lines[len(lines)-1] != live.winner.String() ||
			!slices.EqualFunc(lines[1:len(lines)-1], live.told, strings.Contains) {
			drawn.Fatalf("%q gave %+v; want %q and the winner %v", args, got, live.told, live.winner)
		}
		for _, file := range files {
			if fromFile := runWith(t, file, "-trace"); fromFile != got {
				drawn.Fatalf("%q gave %+v; want %+v", file, fromFile, got)
			}
		}
	})
}

func TestOtherUnequalListsAreRefusedWithWhatTheReplayFound(t *testing.T) {
	const (
		compare    = ", so compare the steps that -trace prints with the game as it was played\n"
		noGoal     = ", and nobody has reached the goal; unless the game was broken off, a roll may be miscopied or left out"
		areUnused  = " unused; a roll may be miscopied, left out or written twice"
		noRollLeft = " must roll but has no roll left, with "
	)
	for args, words := range map[string]string{
		">--#<X-$ 2,1 4":                     "(A has 2 and B has 1): B" + noRollLeft + "A on cell 0 and B on cell 0" + noGoal,
		">--#<X-$ 1,1,6 4":                   "(A has 3 and B has 1): B" + noRollLeft + "A on cell 2 and B on cell 0" + noGoal,
		">--#<X-$ 1 2,6":                     "(A has 1 and B has 2): A" + noRollLeft + "A on cell 1 and B on cell 2" + noGoal,
		">-######$ 6,1 6":                    "(A has 2 and B has 1): B" + noRollLeft + "A on cell 1 and B on cell 0" + noGoal,
		classic + " 3,6,6,4,2 4,5,3,5,5,5":   "(A has 5 and B has 6): B" + noRollLeft + "A on cell 2 and B on cell 17" + noGoal,
		classic + " 1,1,2,6,3 1,3,6,3":       "(A has 5 and B has 4): B" + noRollLeft + "A on cell 9 and B on cell 9" + noGoal,
		classic + " 3,6,6,5,2 4,5,3,5,5,5,1": "(A has 5 and B has 7): A reaches the goal with roll 5 of their list, which leaves 1 of B's rolls" + areUnused,
		">--#<X-$ 2,6,1 4":                   "(A has 3 and B has 1): A reaches the goal with roll 2 of their list, which leaves 1 of A's rolls" + areUnused,
		">-$ 1,1 2,1,1,1": "(A has 2 and B has 4): B reaches the goal with roll 1 of their list, " +
			"which leaves 1 of A's rolls and 3 of B's rolls" + areUnused,
	} {
		complains(t, args, runWith(t, "", strings.Fields(args)...), 1, "dicerace: the rolls are not the whole record of a won game "+words+compare)
	}
}

func TestATraceShowsTheStepsBeforeARefusal(t *testing.T) {
	for args, steps := range map[string]string{
		">X-$ 1 2,6": ">X-$\nBA-$  A rolls 1 and moves from 0 to 1, a waiting cell.\n" +
			">AB$  B rolls 2 and moves from 0 to 2. A misses a turn.\n>A-$B  B rolls 6 and moves from 2 to 3, the goal. B wins!\n",
		">--$ 1 2,6": ">--$\nBA-$  A rolls 1 and moves from 0 to 1.\n>AB$  B rolls 2 and moves from 0 to 2.\n",
	} {
		args := strings.Fields(args + ",1")
		want := runWith(t, "", args...)
		want.Stdout = steps
		if got := runWith(t, "", append([]string{"-trace"}, args...)...); got != want || got.Status != 1 {
			t.Errorf("%q gave %+v; want %+v with status 1", args, got, want)
		}
	}
}

func TestAGameThatIsBrokenOffIsRefusedWhereItStands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// So few rolls cannot reach this goal.
		board := dicerace.MustParse(rapid.StringMatching(`>([-X]{2,4}[<#]?){40}\$`).Draw(t, "board"))
		game, err := dicerace.NewGame(board, dicerace.Unlimited)
		if err != nil {
			t.Fatal(err)
		}
		steps, err := game.PlayAll(rapid.SliceOfN(rapid.IntRange(1, 6), 2, 12).Draw(t, "rolls"))
		if err != nil {
			t.Fatal(err)
		}
		var written record
		for _, step := range steps {
			*written.rollsOf(step.Player) = append(*written.rollsOf(step.Player), step.Roll)
		}
		if len(written.a) == len(written.b) {
			t.Skip("equal lists are a whole game")
		}
		place := fmt.Sprintf("%v must roll but has no roll left, with A on cell %d and B on cell %d,", game.Turn(), game.Positions().A, game.Positions().B)
		if got, err := written.play(board, true); !strings.Contains(fmt.Sprint(err), place) || !slices.Equal(got.Trace, steps) {
			t.Fatalf("%v gave %v, %v; want %v and the words %q", written, got.Trace, err, steps, place)
		}
	})
}

func TestARecordTakesNoMemoryForItsStepsWithoutATrace(t *testing.T) {
	// A wins with the last of as many rolls as a list may have.
	sixes := slices.Repeat([]int{6}, 999_999)
	board, written := dicerace.MustParse(">-----#-$"), record{a: slices.Concat(sixes[1:], []int{5, 3}), b: sixes}
	allocations := testing.AllocsPerRun(1, func() {
		if result, err := written.play(board, false); err != nil || result.Winner != dicerace.PlayerA {
			t.Errorf("got %v, %v; want A to win", result.Winner, err)
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations, want none", allocations)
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
		"Club A,?\nClub B,", "Fox (A),?\nkid-B,", "Player 1,?\nPlayer 2,",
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
	for _, line := range []string{"A", "B rolled six", "B rolled six,", "Six for B", "Winner: B", "B ⚅"} {
		complains(t, line, runWith(t, ">-$\nA,2\n"+line), 1, "line 3 has no known label")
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

const missedTurn = " (a missed turn takes no roll and no cell, so if this stands for one, take it out and close the gap)"

func TestAMissedTurnThatIsWrittenDownIsExplained(t *testing.T) {
	const board = ">--X-<--$"
	for _, mark := range []string{"-", "--", "–", "—", "−", "ー", "－", "0", "０", "X", "x", "Ｘ", "×", "X\u200e"} {
		for _, rolls := range []string{"3,?,6", "3; ?; 6", "3 ? 6", "3\t?\t6", "3，?，6", "3\u00a0?\u00a06", "[3 6 ?]", "3,6,?"} {
			rolls = strings.Replace(rolls, "?", mark, 1)
			complains(t, rolls, runWith(t, "", board, "1,1", rolls), 1, missedTurn)
			complains(t, rolls, runWith(t, board+"\n"+rolls+"\n1,1"), 1, missedTurn)
		}
	}
	for _, mark := range []string{"", `""`, "-", `"X"`, "0"} {
		const sheet = "Player|Round 1|Round 2|Round 3\nBoard|" + board + "||\nA|3|?|6\nB|1|1|"
		withEachSeparator(sheet, func(stdin string) {
			complains(t, stdin+mark, runWith(t, strings.Replace(stdin, "?", mark, 1)), 1, missedTurn)
		})
	}
}

func TestOtherFaultsAreNotBlamedOnAMissedTurn(t *testing.T) {
	for _, args := range []string{">$ 3,-6 1,1", ">$ 3,06 1,1", ">$ 3,0.5 1,1", ">$ 3,10 1,1", ">$ 3-6 1,1", ">$ 3,7 1,1", ">$ 3,x2 1,1", ">$X 1 1"} {
		if got := runWith(t, "", strings.Fields(args)...); got.Status != 1 || strings.Contains(got.Stderr, "missed turn") {
			t.Errorf("%s gave %+v; want a refusal with no word of a missed turn", args, got)
		}
	}
}
