package dicerace_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

// chanceOf returns the chance of exactly n rolls, which is 0 past the end of Chances.
func chanceOf(length dicerace.Length, n int) float64 {
	if n < len(length.Chances) {
		return length.Chances[n]
	}
	return 0
}

// near allows half of the promised error.
func near(t rapid.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 5e-10*max(1, want)) { // written so that NaN fails
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func hasLength(t rapid.TB, game dicerace.Game, want dicerace.Length) {
	t.Helper()
	got, name := lengthOf(game), saved(game)
	total := 0.0
	for n := range max(len(got.Chances), len(want.Chances)) {
		near(t, fmt.Sprintf("%s: chance of %d rolls", name, n), chanceOf(got, n), chanceOf(want, n))
		total += chanceOf(got, n)
	}
	near(t, name+": AtGoal", got.AtGoal, want.AtGoal)
	near(t, name+": Mean", got.Mean(), want.Mean())
	inRange := slices.Min(got.Chances) >= 0 && slices.Max(got.Chances) <= 1 && 0 <= got.AtGoal && got.AtGoal <= 1
	if !inRange || math.Abs(total-1) > 1e-13 || got.Chances[len(got.Chances)-1] == 0 {
		t.Fatalf("%s: got %+v, want chances from 0 to 1 that sum to 1 and do not end with 0", name, got)
	}
}

func TestRecordedLengths(t *testing.T) {
	type lengthCase struct {
		Board          string
		RollsEach      *int
		Played         []int
		Chances        []float64
		AtGoal, Mean   float64
		Median, Ninety int
	}
	for _, c := range readCases[lengthCase](t, "length.jsonl") {
		game := recordedGame(c.Board, c.RollsEach, c.Played)
		got, name := lengthOf(game), saved(game)
		for n, want := range c.Chances {
			near(t, fmt.Sprintf("%s: chance of %d rolls", name, n), chanceOf(got, n), want)
		}
		near(t, name+": AtGoal", got.AtGoal, c.AtGoal)
		near(t, name+": Mean", got.Mean(), c.Mean)
		equal(t, name+": median", got.Quantile(0.5), c.Median)
		equal(t, name+": 0.9 quantile", got.Quantile(0.9), c.Ninety)
	}
}

func TestLengthEqualsAnEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, rollsEach := boards(16).Draw(t, "board"), rapid.IntRange(1, 3).Draw(t, "rolls each")
		want := dicerace.Length{Chances: make([]float64, 2*rollsEach+1)}
		for result, chance := range everyResult(text, rollsEach) {
			want.Chances[result.Moves] += chance
			if result.ReachedGoal {
				want.AtGoal += chance
			}
		}
		hasLength(t, gameAfter(text, rollsEach), want)
	})
}

func TestLengthIsTheMeanOverTheNextRoll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if game := drawGame(t); isQuickForLength(game) {
			lengthFollowsFromPlay(t, game)
		}
	})
	lengthFollowsFromPlay(t, gameAfter(boardOfLength(200), dicerace.Unlimited, 3))
	lengthFollowsFromPlay(t, gameAfter(">#"+strings.Repeat("-X", 50)+"#-$", 50))
}

func TestLengthWhenOnlyAWaitSetsThePlayersApart(t *testing.T) {
	for _, game := range gamesThatDifferOnlyInAWait() {
		lengthFollowsFromPlay(t, game)
	}
}

// isQuickForLength passes the games that are far from the limit on rounds.
func isQuickForLength(game dicerace.Game) bool {
	return game.RollsEach() != dicerace.Unlimited || game.Board().MeanSoloRolls() < 25
}

// lengthFollowsFromPlay holds the length to the turn code, one roll deep.
func lengthFollowsFromPlay(t rapid.TB, game dicerace.Game) {
	if result, over := game.Result(); over {
		want := dicerace.Length{Chances: []float64{1}}
		if result.ReachedGoal {
			want.AtGoal = 1
		}
		equal(t, "length of a finished game", lengthOf(game), want)
		return
	}
	mean := dicerace.Length{Chances: []float64{0}}
	for _, next := range afterEachRoll(game) {
		length := lengthOf(next)
		mean.AtGoal += length.AtGoal / 6
		for n, chance := range length.Chances {
			if n+1 == len(mean.Chances) {
				mean.Chances = append(mean.Chances, 0)
			}
			mean.Chances[n+1] += chance / 6
		}
	}
	hasLength(t, game, mean)
}

// Each roll has to be a six, so the length is geometric: a long tail with a known mean.
func TestLengthWithAGeometricTail(t *testing.T) {
	want := dicerace.Length{Chances: make([]float64, 300), AtGoal: 1}
	for n := 1; n < len(want.Chances); n++ {
		want.Chances[n] = math.Pow(5.0/6, float64(n-1)) / 6
	}
	game := gameAfter(">#####$", dicerace.Unlimited)
	hasLength(t, game, want)
	// After 170 rolls the rest is below 1e-13, which is too small to matter.
	atMost(t, "entries in Chances", len(lengthOf(game).Chances), 170)
}

// Most of these games end at once, and the rest take hundreds of rolls. So the
// mean is small, and as sensitive to a lost tail as it can be.
func TestLengthOfAGameThatIsShortOrVeryLong(t *testing.T) {
	board := boardOf(gate+"#####-#", 1)
	game := loaded("v1 unlimited A 12/9 12/9 " + board)
	restarted := lengthOf(gameAfter(board, dicerace.Unlimited)).Mean()
	// A wins with 5/6, or else B does. If both take the portal, a new game begins.
	near(t, "Mean", lengthOf(game).Mean(), 5.0/6+2*5.0/36+(2+restarted)/36)
}

// When B has run out of rolls, A may play a thousand more. So a tiny chance of that
// weighs heavily on a small mean. The mean here comes from 200-bit arithmetic.
func TestLengthWhenOnePlayerRunsOutEarly(t *testing.T) {
	game := loaded("v1 3000 B 39/2985w 16/2000 >######XXX#-X#XXXXXX<X<XX--<-X-#--<#-<#X-<$")
	near(t, "Mean", lengthOf(game).Mean(), 2.755795204264801)
	near(t, "the reference", referenceMeanLength(game), 2.755795204264801)
}

func TestMeanLengthWithUnequalRollsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := drawUnequalGame(t)
		near(t, saved(game)+": Mean", lengthOf(game).Mean(), referenceMeanLength(game))
	})
}

// A has no portal ahead, so the game is short, though B could take 1e15 rolls.
func TestLengthOfAShortGameOnAHardBoard(t *testing.T) {
	game := loaded("v1 unlimited A 120/99 0/99 " + boardOf(strings.Repeat(gate, 20)+"<<<<<", 1))
	// A needs a six, and so six rolls on average. B rolls after each that fails.
	near(t, "Mean", lengthOf(game).Mean(), 11)
}

func TestCertainLengthsAreExact(t *testing.T) {
	equal(t, "won by any roll", lengthOf(gameAfter(">$", 5)), dicerace.Length{Chances: []float64{0, 1}, AtGoal: 1})
	equal(t, "no goal in reach", lengthOf(gameAfter(">X######$", 2)), dicerace.Length{Chances: []float64{4: 1}})
}

func TestLengthLimits(t *testing.T) {
	refuses := func(game dicerace.Game, kind error, words string) {
		t.Helper()
		length, err := game.Length(t.Context())
		refused(t, err, kind, words)
		equal(t, "length", length, dicerace.Length{})
	}
	refuses(dicerace.Game{}, nil, "zero Game")
	refuses(gameAfter(boardOf("-", 499), 1), dicerace.ErrTooLarge, "500 cells")
	for _, game := range gamesWithTooManyRollsForOnePlayer() {
		refuses(game, dicerace.ErrTooLarge, "1000 rolls left")
	}

	equal(t, "the most cells", lengthOf(gameAfter(boardOf("-", 498), 1)).Mean(), 2)
	near(t, "the most rolls", lengthOf(gameAfter(">######$", 1000)).Mean(), 2000)
	equal(t, "finished past the limits", lengthOf(gameAfter(boardOf("-", 499), 1, 1, 2)).Chances, []float64{1})
}

func TestLengthStopsWhenCancelled(t *testing.T) {
	stopsWhenCancelled(t, gameAfter(">$", 1, 1).Length, 1)
	stopsWhenCancelled(t, gameAfter(classic, 1000).Length, 100)
	stopsWhenCancelled(t, gameAfter(classic, dicerace.Unlimited).Length, 200)

	// The checks of this game's rounds look some 9,000 times, and its chain does the rest.
	stopsWhenCancelled(t, gameAfter(">#####X#####X#####$", dicerace.Unlimited).Length, 15_000)
}

// The game is short, but has a wait and is far longer than its board, and so goes to a chain.
func TestACancelReachesTheBuildingOfAChain(t *testing.T) {
	game := gameAfter(">#####-#####X$", dicerace.Unlimited)
	for looks := 0; ; looks += 5 { // the chain has more states than that
		ctx := cancelAfter(t, looks)
		_, err := game.Length(ctx)
		refused(t, err, context.Canceled, "")
		if strings.Contains(ctx.stack, "dicerace.newChain(") {
			atMost(t, "calls of Err after the cancel", -ctx.callsLeft, 3)
			return
		}
	}
}

func TestMeanAndQuantile(t *testing.T) {
	length := dicerace.Length{Chances: []float64{0, 0.25, 0, 0.5, 0.25, 0}}
	equal(t, "Mean", length.Mean(), 2.75)
	for _, c := range []struct {
		p    float64
		want int
	}{
		{math.NaN(), 0}, {math.Inf(-1), 0}, {0, 0}, {1e-9, 0}, {2e-9, 1}, {0.25, 1}, {0.25 + 0.9e-9, 1},
		{0.25 + 1.1e-9, 3}, {0.75, 3}, {1, 4}, {2, 4}, {math.Inf(1), 4},
	} {
		equal(t, fmt.Sprint("Quantile of ", c.p), length.Quantile(c.p), c.want)
	}
	equal(t, "Mean of the zero Length", dicerace.Length{}.Mean(), 0)
	equal(t, "Quantile of the zero Length", dicerace.Length{}.Quantile(0.5), 0)
	equal(t, "Quantile of chances that fall short", dicerace.Length{Chances: []float64{0.1, 0.1}}.Quantile(0.5), 1)
}

func TestLengthInJSON(t *testing.T) {
	equal(t, "JSON", string(must(json.Marshal(lengthOf(gameAfter(">$", 1))))), `{"chances":[0,1],"atGoal":1}`)
}

// These boards have a chance above 1e-12 of outlasting 2,000 rounds.
func TestLengthOfALongGameOnASmallBoard(t *testing.T) {
	for board, mean := range map[string]float64{
		">#<XXX<<-#X-<-X#<#X#<-<X-X-<-$": 121.2675379724,
		">#####X#####X#####$":            261.1442652696,
	} {
		game := gameAfter(board, dicerace.Unlimited)
		near(t, board+": Mean", lengthOf(game).Mean(), mean)
		lengthFollowsFromPlay(t, game)
	}
}

func TestGamesNearTheLimitOnRounds(t *testing.T) {
	// This game may outlast 5,000 rounds, but not the 10,000 that its board allows.
	length, err := gameAfter(">-##-#--#--##X#XX-#####X$", dicerace.Unlimited).Length(t.Context())
	equal(t, "error", err, nil)
	equal(t, "Mean", fmt.Sprintf("%.1f", length.Mean()), "620.7")

	// A game that lasts under 5,000 rounds is too long for a large board.
	_, err = gameAfter(">#####X#####X#####"+strings.Repeat("-", 400)+"$", dicerace.Unlimited).Length(t.Context())
	refused(t, err, dicerace.ErrTooLarge, "more than 2000 rounds")
}

func TestTheLimitOnRoundsGrowsAsTheBoardShrinks(t *testing.T) {
	for cells, rounds := range map[int]int{40: 10_000, 100: 10_000, 141: 10_000, 142: 9918, 200: 5000, 317: 2000, 500: 2000} {
		board := boardOf(strings.Repeat(gate, 5)+strings.Repeat("-", cells-32), 1)
		_, err := gameAfter(board, dicerace.Unlimited).Length(t.Context())
		refused(t, err, dicerace.ErrTooLarge, fmt.Sprint("more than ", rounds, " rounds"))
		refused(t, err, dicerace.ErrTooLarge, "a game with limited rolls can be worked out")
		near(t, "Mean with one roll each", lengthOf(gameAfter(board, 1)).Mean(), 2)
	}
}
