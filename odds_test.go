package dicerace_test

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

// closeOdds allows a tenth of the promised error, and returns the game's odds.
func closeOdds(t rapid.TB, game dicerace.Game, want dicerace.Odds) dicerace.Odds {
	t.Helper()
	got := oddsOf(game)
	if !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-10)) {
		t.Fatalf("%.200s: got %+v, want %+v", saved(game), got, want)
	}
	inRange := min(got.A, got.B, got.Draw) >= 0 && max(got.A, got.B, got.Draw) <= 1
	if !inRange || math.Abs(got.A+got.B+got.Draw-1) > 1e-14 {
		t.Fatalf("%.200s: got %+v, want chances from 0 to 1 that sum to 1", saved(game), got)
	}
	return got
}

// hasOdds is like closeOdds, but where want has a 0 it wants exactly 0.
func hasOdds(t rapid.TB, game dicerace.Game, want dicerace.Odds) {
	t.Helper()
	got := closeOdds(t, game, want)
	if want.A == 0 && got.A != 0 || want.B == 0 && got.B != 0 || want.Draw == 0 && got.Draw != 0 {
		t.Fatalf("%s: got %+v, want the zeros of %+v", saved(game), got, want)
	}
}

type oddsCase struct {
	dicerace.Odds
	Board     string
	RollsEach *int
	Played    []int
	MeanRolls *float64
}

func TestRecordedOdds(t *testing.T) {
	for _, c := range readCases[oddsCase](t, "odds.jsonl") {
		hasOdds(t, recordedGame(c.Board, c.RollsEach, c.Played), c.Odds)
	}
}

func TestOddsEqualAnEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, rollsEach := boards(16).Draw(t, "board"), rapid.IntRange(1, 3).Draw(t, "rolls each")
		var wins [3]float64
		for result, chance := range everyResult(text, rollsEach) {
			wins[result.Winner] += chance
		}
		want := dicerace.Odds{A: wins[dicerace.PlayerA], B: wins[dicerace.PlayerB], Draw: wins[dicerace.Nobody]}
		hasOdds(t, gameAfter(text, rollsEach), want)
	})
}

func TestOddsAreTheMeanOverTheNextRoll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { oddsFollowFromPlay(t, drawGame(t)) })
}

// oddsFollowFromPlay holds the odds to the turn code, one roll deep.
func oddsFollowFromPlay(t rapid.TB, game dicerace.Game) {
	if result, over := game.Result(); over {
		certain := []dicerace.Odds{dicerace.Nobody: {Draw: 1}, dicerace.PlayerA: {A: 1}, dicerace.PlayerB: {B: 1}}
		equal(t, "odds of a finished game", oddsOf(game), certain[result.Winner])
		return
	}
	var mean dicerace.Odds
	for _, next := range afterEachRoll(game) {
		odds := oddsOf(next)
		mean = dicerace.Odds{A: mean.A + odds.A/6, B: mean.B + odds.B/6, Draw: mean.Draw + odds.Draw/6}
	}
	closeOdds(t, game, mean)
}

// gamesThatDifferOnlyInAWait have both players on one cell after as many rolls, but only
// one of them will miss a turn.
func gamesThatDifferOnlyInAWait() []dicerace.Game {
	const board = ">XX---X--------$"
	return []dicerace.Game{
		loaded("v1 unlimited A 6/4 6/4w " + board),
		loaded("v1 unlimited B 6/4w 6/4 " + board),
		loaded("v1 8 A 6/4 6/4w " + board),
		loaded("v1 8 B 6/4w 6/4 " + board),
	}
}

func TestOddsWhenOnlyAWaitSetsThePlayersApart(t *testing.T) {
	for _, game := range gamesThatDifferOnlyInAWait() {
		oddsFollowFromPlay(t, game)
		if game.RollsEach() == dicerace.Unlimited {
			hasOdds(t, game, referenceOdds(game))
		}
	}
}

// slowGames are too long to follow turn by turn.
func slowGames() map[string]dicerace.Game {
	// From here a player returns to the start only after an even number of rounds.
	const even = ">XXXXXX<<<<<-XXXXXX#####X#####X#####X"
	return map[string]dicerace.Game{
		"gates, one player nearly through": gameAfter(boardOf(gate, 7), dicerace.Unlimited, 6, 1, 6, 1, 6, 1, 6, 1, 6),
		"gates, both nearly through":       loaded("v1 unlimited B 114/20 108/20 " + boardOf(gate, 20)),
		"gates, one player waiting":        loaded("v1 unlimited A 24/9 30/9w " + boardOf("#####X", 6)),
		"a period of two rounds":           loaded("v1 unlimited A 0/9 12/9 " + even + "$"),
		"nearly a period of two rounds":    loaded("v1 unlimited B 30/9w 0/9 " + even + gate + "#####X$"),
		"slides that repeat":               loaded("v1 unlimited A 19/9 25/9 >X" + strings.Repeat("<<###X<<###-", 3) + "$"),
	}
}

func TestUnlimitedOddsAgainstReference(t *testing.T) {
	for name, game := range slowGames() {
		t.Run(name, func(t *testing.T) { hasOdds(t, game, referenceOdds(game)) })
	}
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom([]string{"-", "X", "XX", "<X", "<<<<<-", "<<<<<X", "#<<<<X", "#####X", gate, "####--", "#-"})
		board := boardOf(strings.Join(rapid.SliceOfN(pieces, 0, 7).Draw(t, "pieces"), ""), 1)
		game := gameAfter(board, dicerace.Unlimited)
		for _, roll := range rapid.SliceOf(rapid.SampledFrom([]int{0, 0, 0, 1, 2})).Draw(t, "rolls, 0 for the best") {
			next := playBestRoll(t, game)
			if roll > 0 {
				next = afterEachRoll(game)[roll-1]
			}
			if !next.Over() {
				game = next
			}
		}
		hasOdds(t, game, referenceOdds(game))
	})
}

func TestLongLimitedGameIsLikeAnUnlimitedOne(t *testing.T) {
	for _, board := range []string{classic, boardOf("-X", 249), boardOf("X<<<<<", 20)} {
		closeOdds(t, gameAfter(board, 1000, 2), oddsOf(gameAfter(board, dicerace.Unlimited, 2)))
	}
}

func TestCertainOutcomesAreExact(t *testing.T) {
	equal(t, "nobody can move", oddsOf(gameAfter(">######$", 50)), dicerace.Odds{Draw: 1})
	// A needs at most 9 rolls, and B at least 84.
	for _, rollsEach := range []string{"unlimited", "200"} {
		equal(t, rollsEach, oddsOf(loaded("v1 "+rollsEach+" B 490/90w 0/0 "+boardOf("X", 498))), dicerace.Odds{A: 1})
	}
	// A needs some 1,150 rounds, and B cannot finish in under 3,000.
	equal(t, "a long way to go", oddsOf(loaded("v1 unlimited B 7990/2000w 0/0 "+boardOf("X", 9998))), dicerace.Odds{A: 1})
}

// gamesWithTooManyRollsForOnePlayer leave 1,001 rolls to A or to B, on either's turn.
func gamesWithTooManyRollsForOnePlayer() []dicerace.Game {
	return []dicerace.Game{
		loaded("v1 1001 A 0/0 0/1 " + classic),
		loaded("v1 1001 B 0/0 0/1 " + classic),
		loaded("v1 1001 A 0/1 0/0 " + classic),
		loaded("v1 1001 B 0/1 0/0 " + classic),
	}
}

func TestOddsLimits(t *testing.T) {
	refuses := func(game dicerace.Game, kind error, words string) {
		t.Helper()
		odds, err := game.Odds(context.Background())
		refused(t, err, kind, words)
		equal(t, "odds", odds, dicerace.Odds{})
	}
	refuses(dicerace.Game{}, nil, "zero Game")
	refuses(gameAfter(boardOf("-", 9999), 1), dicerace.ErrTooLarge, "10000 cells")
	refuses(gameAfter(boardOf("-", 9999), dicerace.Unlimited), dicerace.ErrTooLarge, "10000 cells")
	refuses(gameAfter(classic, 1001, 1), dicerace.ErrTooLarge, "1000 rolls left")
	for _, game := range gamesWithTooManyRollsForOnePlayer() {
		refuses(game, dicerace.ErrTooLarge, "1000 rolls left")
	}

	equal(t, "only rolls left count", oddsOf(gameAfter(classic, 1001, 4, 4)), oddsOf(gameAfter(classic, 1000)))
	equal(t, "finished past the limits", oddsOf(gameAfter(boardOf("-", 9999), 1, 1, 2)), dicerace.Odds{B: 1})
}

func TestOddsStopWhenCancelled(t *testing.T) {
	stopsWhenCancelled(t, gameAfter(">$", 1, 1).Odds, 1)
	stopsWhenCancelled(t, gameAfter(classic, dicerace.Unlimited).Odds, 100)
	stopsWhenCancelled(t, gameAfter(classic, 1000).Odds, 100)

	// This game lasts some 1e15 rolls, so after 2,000 turns its work is the integral.
	slow := gameAfter(boardOf(gate, 20), dicerace.Unlimited, 6)
	stopsWhenCancelled(t, slow.Odds, 2000)
	ctx := cancelAfter(t, 2010)
	_, err := slow.Odds(ctx)
	refused(t, err, context.Canceled, "")
	if !strings.Contains(ctx.stack, "dicerace.integrate(") {
		t.Errorf("the cancel did not reach the integral:\n%s", ctx.stack)
	}
}

// Without its deadline this game takes seconds. Under WebAssembly, where .ci/run also
// runs this test, a deadline passes only if the work gives way to its timer.
func TestADeadlineStopsTheOdds(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := gameAfter(">"+strings.Repeat("X", 9916)+strings.Repeat("#X", 12)+"$", dicerace.Unlimited).Odds(ctx)
	refused(t, err, context.DeadlineExceeded, "")
}

func TestOnlyTheCellsInReachMatter(t *testing.T) {
	short, long := gameAfter(boardOf("--X-<--", 6), 6), gameAfter(boardOfLength(10_000), 6)
	hasOdds(t, long, oddsOf(short))
	atMost(t, "bytes allocated", bytesAllocated(func() { oddsOf(long) }), 32<<10)
}

// A player who is far ahead is followed apart from one whom a portal has sent back.
func TestOddsFarFromTheStart(t *testing.T) {
	board := ">" + strings.Repeat("-", 600) + "-X#-X--X<---" + strings.Repeat("-X", 20) + "$"
	unlimited := loaded("v1 unlimited B 602/200w 450/200 " + board)
	hasOdds(t, unlimited, referenceOddsByTurns(unlimited))
	for _, players := range []string{"A 600/200 598/200", "B 602/200w 10/200", "A 602/200 602/200", "A 499/200 502/199"} {
		oddsFollowFromPlay(t, loaded("v1 215 "+players+" "+board))
	}
	// The cost of the gap would show as memory.
	game := loaded("v1 2020 A 9000/2000 8999/2000 >" + strings.Repeat("-", 9003) + "#" + strings.Repeat("-X", 400) + "$")
	atMost(t, "bytes allocated", bytesAllocated(func() { oddsOf(game) }), 500<<10)
}

func TestOddsOnTheLargestBoard(t *testing.T) {
	game := loaded("v1 unlimited B 9005/9999 9010/9999 " + boardOfLength(10_000))
	hasOdds(t, game, referenceOddsByTurns(game))
}

// The chance of one attempt is about 1e-980, far below what a float64 can hold.
func TestOddsWhereAnAttemptUnderflows(t *testing.T) {
	board := boardOf("#####--", 1428)
	closeOdds(t, gameAfter(board, dicerace.Unlimited), dicerace.Odds{A: 0.5, B: 0.5})
	// A six wins from here, and any other roll leaves both players at the start.
	closeOdds(t, loaded("v1 unlimited A 9989/9999 0/0 "+board), dicerace.Odds{A: 7.0 / 12, B: 5.0 / 12})
}

// Attempts along a plain stretch all take about as long, so these games are nearly periodic.
func TestNearlyPeriodicGames(t *testing.T) {
	const stretch = 300
	for _, c := range []struct{ cell, end, players string }{
		{"-", "####--", "A 0/0 0/0"},
		{"-", "#-#-#-", "B 150/99 7/99"},
		{"X", "###XXX", "A 290/99 100/99w"},
	} {
		game := loaded("v1 unlimited " + c.players + " >" + strings.Repeat(c.cell, stretch) + c.end + "$")
		hasOdds(t, game, referenceOddsByTurns(game))
	}
}

func hasMeanRolls(t *testing.T, board string, want float64) {
	t.Helper()
	if got := dicerace.MustParse(board).MeanSoloRolls(); !cmp.Equal(got, want, cmpopts.EquateApprox(1e-10, 0)) {
		t.Errorf("%.40s (%d cells): got %v, want %v", board, len(board), got, want)
	}
}

func TestRecordedMeanSoloRolls(t *testing.T) {
	for _, c := range readCases[oddsCase](t, "odds.jsonl") {
		want := math.Inf(1)
		if c.MeanRolls != nil {
			want = *c.MeanRolls
		}
		hasMeanRolls(t, c.Board, want)
	}
}

func TestMeanSoloRollsOnAPlainBoard(t *testing.T) {
	for _, distance := range []int{100, 999, 999_999} {
		hasMeanRolls(t, boardOf("-", distance-1), 2*float64(distance)/7+10.0/21)
	}
}

// Passing n gates takes n sixes in a row, which is 6 + 36 + ... + 6^n rolls on
// average. One more roll then reaches the goal.
func TestMeanSoloRollsToTheEdgeOfFloat64(t *testing.T) {
	for _, gates := range []int{1, 20, 396, 397, 166_666} {
		hasMeanRolls(t, boardOf(gate, gates), 1.2*(math.Pow(6, float64(gates))-1)+1)
	}
	equal(t, "the zero Board", dicerace.Board{}.MeanSoloRolls(), math.Inf(1))
}
