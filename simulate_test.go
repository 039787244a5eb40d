package dicerace_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

type gameCase struct {
	match
	Why, Order string
	Winner     dicerace.Player
	PosA, PosB int
	Pictures   []string
}

func gameCases(t testing.TB) []gameCase {
	return append(readCases[gameCase](t, "rules.jsonl"), readCases[gameCase](t, "games.jsonl")...)
}

func TestRecordedGames(t *testing.T) {
	for _, c := range gameCases(t) {
		t.Run(c.Why, func(t *testing.T) {
			board := dicerace.MustParse(c.Board)
			equal(t, "result", c.play(), dicerace.Result{
				Winner:      c.Winner,
				ReachedGoal: c.PosA == len(c.Board)-1 || c.PosB == len(c.Board)-1,
				Positions:   dicerace.Positions{A: c.PosA, B: c.PosB},
				Moves:       len(c.Order),
			})
			order, pictures := "", []string{board.Render(dicerace.Positions{})}
			for _, step := range c.play(dicerace.WithTrace()).Trace {
				order += step.Player.String()
				pictures = append(pictures, board.Render(step.Positions))
			}
			equal(t, "order", order, c.Order)
			if c.Pictures != nil {
				equal(t, "pictures", pictures, c.Pictures)
			}
			agreesWithReference(t, c.match)
		})
	}
}

// agreesWithReference holds both the fast path and the turn-by-turn code to the reference.
func agreesWithReference(t rapid.TB, m match) {
	t.Helper()
	want := m.reference()
	equal(t, fmt.Sprint("traced ", m), m.play(dicerace.WithTrace()), want)
	equal(t, fmt.Sprint("untraced ", m), m.play(), untraced(want))
}

func TestAgreesWithReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { agreesWithReference(t, drawMatch(t)) })
}

func TestEverySmallGame(t *testing.T) {
	mostInnerCells := 5
	if testing.Short() {
		mostInnerCells = 3
	}
	for inner := range mostInnerCells + 1 {
		for _, cells := range everyList([]byte("-<X#"), inner) {
			playEveryPairOfLists(t, boardOf(string(cells), 1), everyRollList(2))
		}
	}
}

func playEveryPairOfLists(t *testing.T, text string, lists [][]int) {
	board := dicerace.MustParse(text)
	for _, a := range lists {
		for _, b := range lists {
			got, want := must(dicerace.Simulate(board, a, b, dicerace.WithTrace())), reference(text, a, b)
			// cmp is too slow for 1.8 million games, so it only explains a difference.
			if got.Winner != want.Winner || got.ReachedGoal != want.ReachedGoal || got.Moves != want.Moves ||
				got.Positions != want.Positions || !slices.Equal(got.Trace, want.Trace) {
				equal(t, fmt.Sprint(text, a, b), got, want)
			}
		}
	}
}

func TestOptionsChangeOnlyTheTrace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, trace, zero := drawMatch(t), dicerace.WithTrace(), dicerace.Option{}
		equal(t, "traced", untraced(m.play(trace)), m.play())
		equal(t, "the zero Option", m.play(zero), m.play())
		equal(t, "several options", m.play(trace, trace, zero), m.play(trace))
	})
}

func TestStepsJoinUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { stepsJoinUp(t, drawMatch(t)) })
}

// stepsJoinUp checks that each step begins where the last left off, and that the
// missed turns account for who rolls next.
func stepsJoinUp(t rapid.TB, m match) {
	trace := m.play(dicerace.WithTrace()).Trace
	position, used := map[dicerace.Player]int{}, map[dicerace.Player]int{}
	owesTurn := map[dicerace.Player]bool{}
	hasRolls := func(p dicerace.Player) bool { return used[p] < len(m.A) }
	for i, step := range trace {
		mover, other, isLast := step.Player, step.Player.Opponent(), i == len(trace)-1
		place := fmt.Sprintf("step %d of %v, %#v", i, m, step)
		equal(t, place+": From", step.From, position[mover])
		if owesTurn[mover] {
			t.Fatalf("%s: %v rolled while owing a turn", place, mover)
		}
		if cell := m.Board[step.To]; cell == '<' || cell == '#' {
			t.Fatalf("%s: %v rests on %c", place, mover, cell)
		}
		position[mover] = step.To
		owesTurn[mover] = step.Effect == dicerace.Wait
		used[mover]++
		equal(t, place+": Positions", step.Positions,
			dicerace.Positions{A: position[dicerace.PlayerA], B: position[dicerace.PlayerB]})

		missed := map[dicerace.Player]bool{dicerace.PlayerA: step.MissedA, dicerace.PlayerB: step.MissedB}
		for p, misses := range missed {
			if misses && (!owesTurn[p] || !hasRolls(p) || isLast) {
				t.Fatalf("%s: %v has no turn to miss", place, p)
			}
			owesTurn[p] = owesTurn[p] && !misses
		}
		if !isLast {
			next := other
			if !hasRolls(other) || missed[other] && !missed[mover] && hasRolls(mover) {
				next = mover
			}
			equal(t, place+": the next to roll", trace[i+1].Player, next)
		}
	}
}

func TestPathIgnoresTheOpponent(t *testing.T) {
	path := func(m match, p dicerace.Player) (cells []int) {
		for _, step := range m.play(dicerace.WithTrace()).Trace {
			if step.Player == p {
				cells = append(cells, step.To)
			}
		}
		return cells
	}
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		others := rollLists(len(m.A)).Draw(t, "other rolls")
		for p, changed := range map[dicerace.Player]match{
			dicerace.PlayerA: {m.Board, m.A, others},
			dicerace.PlayerB: {m.Board, others, m.B},
		} {
			before, after := path(m, p), path(changed, p)
			shared := min(len(before), len(after)) // the opponent may end the game sooner
			if !slices.Equal(before[:shared], after[:shared]) {
				t.Fatalf("%v went %v in %v, but %v in %v", p, before, m, after, changed)
			}
		}
	})
}

// More rolls can matter in one way: a loser who had run out may now overtake
// a winner who was held up by waiting. So the loser must have had a roll left.
func TestRollsAfterAWinChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.Custom(drawMatch).Filter(func(m match) bool {
			r := m.reference()
			loser := slices.DeleteFunc(r.Trace, func(s dicerace.Step) bool { return s.Player == r.Winner })
			return r.ReachedGoal && len(loser) < len(m.A)
		}).Draw(t, "won match")
		more := rollLists(rapid.IntRange(1, 5).Draw(t, "more"))
		longer := match{m.Board, slices.Concat(m.A, more.Draw(t, "A")), slices.Concat(m.B, more.Draw(t, "B"))}
		equal(t, "result", longer.play(), m.play())
	})
}

func TestMoreRollsCanSaveALoserWhoHadRunOut(t *testing.T) {
	equal(t, "B runs out", match{">XX-#--$", []int{1, 1, 6}, []int{4, 4, 3}}.play().Winner, dicerace.PlayerA)
	equal(t, "B rolls on", match{">XX-#--$", []int{1, 1, 6, 1}, []int{4, 4, 3, 6}}.play().Winner, dicerace.PlayerB)
}

func TestInputsAreNeitherChangedNorKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		given := match{m.Board, slices.Clone(m.A), slices.Clone(m.B)}
		result := given.play(dicerace.WithTrace())
		equal(t, "inputs", given, m)
		clear(given.A)
		clear(given.B)
		equal(t, "result once the inputs are wiped", result, m.reference())
	})
}

func TestSimulateRefuses(t *testing.T) {
	board := dicerace.MustParse(">-----$")
	full, over := slices.Repeat([]int{1}, 1_000_000), slices.Repeat([]int{1}, 1_000_001)
	endingIn := func(last int) []int { return append(slices.Repeat([]int{1}, 99), last) }
	for _, c := range []struct {
		why   string
		board dicerace.Board
		a, b  []int
		kind  error
		words string
	}{
		{"zero board", dicerace.Board{}, []int{1}, []int{1}, nil, "zero Board"},
		{"no rolls", board, nil, nil, dicerace.ErrRollCount, "A has 0 and B has 0"},
		{"A has more", board, []int{1, 2}, []int{1}, dicerace.ErrRollCount, "A has 2 and B has 1"},
		{"B has more", board, []int{1}, []int{1, 2}, dicerace.ErrRollCount, "A has 1 and B has 2"},
		{"too low", board, []int{1, 0}, []int{1, 1}, dicerace.ErrRoll, "A's roll 2 is 0"},
		{"too high", board, []int{1, 1, 1}, []int{1, 1, 7}, dicerace.ErrRoll, "B's roll 3 is 7"},
		{"would overflow", board, []int{1, math.MaxInt}, []int{1, math.MinInt}, dicerace.ErrRoll, "A's roll 2"},
		{"after the win", board, []int{6, 1}, []int{1, -1}, dicerace.ErrRoll, "B's roll 2 is -1"},
		{"in a long list", dicerace.MustParse(">#$"), endingIn(0), endingIn(1), dicerace.ErrRoll, "A's roll 100 is 0"},
		{"in a long list of B's", dicerace.MustParse(">#$"), endingIn(1), endingIn(7), dicerace.ErrRoll, "B's roll 100 is 7"},
		{"A has too many", board, over, full, dicerace.ErrTooLarge, "1000000 rolls"},
		{"B has too many", board, full, over, dicerace.ErrTooLarge, "1000000 rolls"},
	} {
		t.Run(c.why, func(t *testing.T) {
			result, err := dicerace.Simulate(c.board, c.a, c.b, dicerace.WithTrace())
			refused(t, err, c.kind, c.words)
			equal(t, "result", result, dicerace.Result{})
		})
	}
}

// badRolls are the edges of what a die cannot show.
func badRolls() []int { return []int{0, -1, -6, 7, math.MinInt, math.MaxInt} }

func TestABadRollIsNamedWhereverItStands(t *testing.T) {
	for _, c := range []struct {
		why       string
		board     string
		rollsEach int
	}{
		{"side by side, since the goal is far", boardOf("-", 40), 5},
		{"side by side, since the lists are long", ">#$", 64},
		{"side by side until somebody wins", ">-----$", 64},
		{"in rounds", ">#$", 5},
		{"in rounds, after a win", ">$", 5},
	} {
		t.Run(c.why, func(t *testing.T) {
			for _, bad := range badRolls() {
				for place := range c.rollsEach {
					namesBadRoll(t, dicerace.MustParse(c.board), c.rollsEach, place, bad)
				}
			}
		})
	}
}

// namesBadRoll puts a bad roll among the ones of each player in turn, with and without a trace.
func namesBadRoll(t *testing.T, board dicerace.Board, rollsEach, place, bad int) {
	t.Helper()
	good := slices.Repeat([]int{1}, rollsEach)
	faulty := slices.Clone(good)
	faulty[place] = bad
	for player, rolls := range map[string][2][]int{"A": {faulty, good}, "B": {good, faulty}} {
		for _, option := range []dicerace.Option{{}, dicerace.WithTrace()} {
			result, err := dicerace.Simulate(board, rolls[0], rolls[1], option)
			// An error repeats no more than 12 characters of a number.
			refused(t, err, dicerace.ErrRoll, fmt.Sprintf("%s's roll %d is %.12s", player, place+1, strconv.Itoa(bad)))
			equal(t, "result", result, dicerace.Result{})
		}
	}
}

func TestLargestGame(t *testing.T) {
	ones := slices.Repeat([]int{1}, 1_000_000)
	equal(t, "result", match{boardOf("-", 999_998), ones, ones}.play(), dicerace.Result{
		Winner: dicerace.PlayerA, ReachedGoal: true, Positions: dicerace.Positions{A: 999_999, B: 999_998}, Moves: 1_999_997,
	})
}

func TestSimulateAllocatesNothing(t *testing.T) {
	for _, c := range readCases[gameCase](t, "rules.jsonl") {
		board := dicerace.MustParse(c.Board)
		equal(t, c.Why, testing.AllocsPerRun(10, func() { must(dicerace.Simulate(board, c.A, c.B, dicerace.Option{})) }), 0)
	}
}

func TestTraceAllocatesItsOwnSize(t *testing.T) {
	board, ones := dicerace.MustParse(">X#$"), slices.Repeat([]int{1}, 1_000_000)
	var trace dicerace.Trace
	allocated := bytesAllocated(func() { trace = must(dicerace.Simulate(board, ones, ones, dicerace.WithTrace())).Trace })
	equal(t, "steps", len(trace), 2_000_000)
	size := len(trace) * int(reflect.TypeFor[dicerace.Step]().Size())
	atMost(t, "bytes allocated for each byte of the trace", float64(allocated)/float64(size), 1.5)
}

func TestBoardIsSafeToShare(t *testing.T) {
	board, dice := dicerace.MustParse(classic), newDice()
	got, want := make([]dicerace.Result, 8), make([]dicerace.Result, 8)
	var group sync.WaitGroup
	for i := range got {
		a, b := randomRolls(dice, 9), randomRolls(dice, 9)
		want[i] = reference(classic, a, b)
		group.Add(1)
		go func() {
			defer group.Done()
			got[i] = must(dicerace.Simulate(board, a, b, dicerace.WithTrace()))
		}()
	}
	group.Wait()
	equal(t, "results", got, want)
}

// Long lists, and lists too short for the board, take another way through Simulate.
func TestLongGamesAgreeWithReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rolls := rollLists(rapid.IntRange(20, 80).Draw(t, "rolls each"))
		m := match{boards(300).Draw(t, "board"), rolls.Draw(t, "A"), rolls.Draw(t, "B")}
		equal(t, fmt.Sprint(m), m.play(), untraced(m.reference()))
	})
}

// These lists look too short for the board, so Simulate first tries to ignore turn order.
func TestAWinWithTheFirstRollEndsTheGame(t *testing.T) {
	agreesWithReference(t, match{">-----$", []int{6, 1}, []int{1, 1}})
	agreesWithReference(t, match{">-----$", []int{1, 1}, []int{6, 1}})
}
