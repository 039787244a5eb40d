package dicerace_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func TestNewGameRefuses(t *testing.T) {
	for _, c := range []struct {
		why       string
		board     dicerace.Board
		rollsEach int
		kind      error
		words     string
	}{
		{"zero board", dicerace.Board{}, 1, nil, "zero Board"},
		{"no rolls", dicerace.MustParse(classic), 0, dicerace.ErrRollCount, "at least 1 each, not 0"},
		{"negative rolls", dicerace.MustParse(classic), -1, dicerace.ErrRollCount, "not -1"},
		{"too many rolls", dicerace.MustParse(classic), 1_000_001, dicerace.ErrTooLarge, "1000000"},
		{"nearly Unlimited", dicerace.MustParse(classic), dicerace.Unlimited - 1, dicerace.ErrTooLarge, "1000000"},
		{"endless", dicerace.MustParse(">###<<<$"), dicerace.Unlimited, dicerace.ErrUnfinishable, "out of reach"},
	} {
		t.Run(c.why, func(t *testing.T) {
			game, err := dicerace.NewGame(c.board, c.rollsEach)
			refused(t, err, c.kind, c.words)
			equal(t, "game", game, dicerace.Game{})
		})
	}
	equal(t, "the most rolls", gameAfter(">###<<<$", 1_000_000).RollsEach(), 1_000_000)
}

func TestZeroGame(t *testing.T) {
	var game dicerace.Game
	if result, ok := game.Result(); ok || !game.Over() {
		t.Errorf("Over() = %v and Result() = %+v, %v; want it over without a result", game.Over(), result, ok)
	}
	equal(t, "String", game.String(), "")
	equal(t, "RollsLeft", game.RollsLeft(dicerace.PlayerA), 0)
	equal(t, "Waiting", game.Waiting(dicerace.PlayerA) || game.Waiting(dicerace.PlayerB), false)
	_, err := game.Play(dicerace.Nobody, 1)
	refused(t, err, dicerace.ErrGameOver, "game is over")
	hasText(t, game, gameAfter(classic, 1), "")
}

func TestEqualSeesEveryDifference(t *testing.T) {
	for respect, lines := range map[string][2]string{
		"board":        {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 1/1 1/1 >X-$"},
		"rolls each":   {"v1 6 A 1/1 1/1 >XX$", "v1 7 A 1/1 1/1 >XX$"},
		"turn":         {"v1 6 A 1/1 1/1 >XX$", "v1 6 B 1/1 1/1 >XX$"},
		"A's position": {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 2/1 1/1 >XX$"},
		"B's position": {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 1/1 2/1 >XX$"},
		"A's rolls":    {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 1/2 1/1 >XX$"},
		"B's rolls":    {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 1/1 1/2 >XX$"},
		"A's wait":     {"v1 6 B 1/1 1/1 >XX$", "v1 6 B 1/1w 1/1 >XX$"},
		"B's wait":     {"v1 6 A 1/1 1/1 >XX$", "v1 6 A 1/1 1/1w >XX$"},
	} {
		game, other := loaded(lines[0]), loaded(lines[1])
		equal(t, "Equal for games that differ in "+respect, game.Equal(other) || other.Equal(game), false)
		equal(t, "Equal for two loads of "+lines[1], other.Equal(loaded(lines[1])), true)
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	start := gameAfter(classic, dicerace.Unlimited)
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		for game := start; !game.Over(); {
			must(game.Play(game.Turn(), 3))
		}
	}), 0)
}

func TestUnlimitedGameRunsPastAMillionRolls(t *testing.T) {
	game := gameAfter(">#$", dicerace.Unlimited, slices.Repeat([]int{1}, 2_000_002)...)
	equal(t, "Moves", game.Moves(), 2_000_002)
	hasText(t, game, dicerace.Game{}, "v1 unlimited A 0/1000001 0/1000001 >#$")
}

func TestNobodyIsWaitingOnceBothHaveMovedToAWaitingCell(t *testing.T) {
	game := gameAfter(">X--$", dicerace.Unlimited, 1)
	equal(t, "A is waiting after one move", game.Waiting(dicerace.PlayerA), true)
	step := must(game.Play(dicerace.PlayerB, 1))
	equal(t, "both miss a turn", step.MissedA && step.MissedB, true)
	equal(t, "somebody is waiting", game.Waiting(dicerace.PlayerA) || game.Waiting(dicerace.PlayerB), false)
}

func TestALastRollToAWaitingCellCostsNoTurn(t *testing.T) {
	game := gameAfter(">-X-$", 2, 1, 2)
	equal(t, "B is waiting before A's last roll", game.Waiting(dicerace.PlayerB), true)
	step := must(game.Play(dicerace.PlayerA, 1))
	equal(t, "Effect", step.Effect, dicerace.Wait)
	equal(t, "A misses a turn", step.MissedA, false)
	equal(t, "B misses a turn", step.MissedB, true)
	equal(t, "somebody is waiting", game.Waiting(dicerace.PlayerA) || game.Waiting(dicerace.PlayerB), false)
}

func TestRecordedGamesPlayedLive(t *testing.T) {
	for _, c := range gameCases(t) {
		game := gameAfter(c.Board, len(c.A))
		var trace dicerace.Trace
		for !game.Over() {
			p := game.Turn()
			rolls := map[dicerace.Player][]int{dicerace.PlayerA: c.A, dicerace.PlayerB: c.B}[p]
			trace = append(trace, must(game.Play(p, rolls[len(rolls)-game.RollsLeft(p)])))
			game = loaded(saved(game))
		}
		result, _ := game.Result()
		equal(t, "result", result, c.play())
		equal(t, "steps", trace, c.play(dicerace.WithTrace()).Trace)
	}
}

// A liveGame is a state machine for rapid. The reference plays all the rolls
// beforehand, and after each action the Game must agree with one of its steps.
type liveGame struct {
	match
	rollsEach int
	want      dicerace.Result
	now       snapshot
	copies    []snapshot
}

type snapshot struct {
	game  dicerace.Game
	moves int
}

func TestGameAgainstReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		l := &liveGame{match: m, rollsEach: len(m.A), want: m.reference()}
		// The reference cannot play an unlimited game, but one with rolls to spare goes the same way.
		spare := match{m.Board, slices.Repeat(m.A, 3), slices.Repeat(m.B, 3)}.reference()
		if spare.ReachedGoal && spare.Moves < 3*len(m.A) && rapid.Bool().Draw(t, "unlimited") {
			l.rollsEach, l.want = dicerace.Unlimited, spare
		}
		l.now.game = gameAfter(m.Board, l.rollsEach)
		l.copies = []snapshot{l.now}
		t.Repeat(map[string]func(*rapid.T){
			"":             l.matchesReference,
			"play":         l.play,
			"play wrongly": l.playWrongly,
			"copy":         func(*rapid.T) { l.copies = append(l.copies, l.now) },
			"undo":         func(t *rapid.T) { l.now = rapid.SampledFrom(l.copies).Draw(t, "copy") },
			"save and restore": func(t *rapid.T) {
				survivesJSON(t, struct{ Game dicerace.Game }{l.now.game})
				l.now.game = loaded(saved(l.now.game))
			},
		})
	})
}

func (l *liveGame) play(t *rapid.T) {
	ahead := l.want.Trace[l.now.moves:]
	for _, want := range ahead[:min(len(ahead), rapid.IntRange(1, 6).Draw(t, "rolls"))] {
		before := l.now.game
		equal(t, "step", must(l.now.game.Play(want.Player, want.Roll)), want)
		if l.now.game == before {
			t.Fatalf("%q equals %q, the copy made before the roll", saved(l.now.game), saved(before))
		}
		l.now.moves++
		l.matchesReference(t)
	}
}

func (l *liveGame) playWrongly(t *rapid.T) {
	game := &l.now.game
	before := *game
	p := dicerace.Player(rapid.IntRange(0, 3).Draw(t, "player"))
	roll := rapid.IntRange(-1, 8).Filter(func(r int) bool { return p != game.Turn() || r < 1 || r > 6 }).Draw(t, "roll")
	step, err := game.Play(p, roll)
	switch {
	case game.Over():
		refused(t, err, dicerace.ErrGameOver, p.String())
	case p != game.Turn():
		refused(t, err, dicerace.ErrOutOfTurn, fmt.Sprintf("%v's turn, not %v's", game.Turn(), p))
	default:
		refused(t, err, dicerace.ErrRoll, fmt.Sprintf("%v's roll %d is %d", p, l.used(p)+1, roll))
	}
	equal(t, "step", step, dicerace.Step{})
	equal(t, "game after the refusal", *game, before)
}

func (l *liveGame) used(p dicerace.Player) (count int) {
	for _, step := range l.want.Trace[:l.now.moves] {
		if step.Player == p {
			count++
		}
	}
	return count
}

// isWaiting reports whether the reference has p on a waiting cell, with the turn not yet missed and a roll to come.
func (l *liveGame) isWaiting(p dicerace.Player) (owesTurn bool) {
	for _, step := range l.want.Trace[:l.now.moves] {
		if step.Player == p {
			owesTurn = step.Effect == dicerace.Wait
		}
		if p == dicerace.PlayerA && step.MissedA || p == dicerace.PlayerB && step.MissedB {
			owesTurn = false
		}
	}
	return owesTurn && l.used(p) < l.rollsEach && l.now.moves < l.want.Moves
}

func (l *liveGame) matchesReference(t *rapid.T) {
	game, moves := l.now.game, l.now.moves
	at, turn, final := dicerace.Positions{}, dicerace.Nobody, untraced(l.want)
	if moves > 0 {
		at = l.want.Trace[moves-1].Positions
	}
	if moves < l.want.Moves {
		turn, final = l.want.Trace[moves].Player, dicerace.Result{}
	}
	result, ok := game.Result()
	equal(t, "Result", result, final)
	if wantOver := moves == l.want.Moves; ok != wantOver || game.Over() != wantOver {
		t.Fatalf("after %d of %d moves, %q has a result: %v, and is over: %v", moves, l.want.Moves, saved(game), ok, game.Over())
	}
	equal(t, "Turn", game.Turn(), turn)
	equal(t, "Positions", game.Positions(), at)
	equal(t, "Moves", game.Moves(), moves)
	equal(t, "Board", game.Board().String(), l.Board)
	equal(t, "String", game.String(), game.Board().Render(at))
	equal(t, "RollsEach", game.RollsEach(), l.rollsEach)
	left := []int{0, l.rollsEach - l.used(dicerace.PlayerA), l.rollsEach - l.used(dicerace.PlayerB), 0}
	if l.rollsEach == dicerace.Unlimited {
		left = []int{0, dicerace.Unlimited, dicerace.Unlimited, 0}
	}
	for p, want := range left {
		equal(t, "RollsLeft", game.RollsLeft(dicerace.Player(p)), want)
		equal(t, "Waiting", game.Waiting(dicerace.Player(p)), l.isWaiting(dicerace.Player(p)))
	}
}

func TestPlayers(t *testing.T) {
	for _, c := range []struct {
		player, opponent dicerace.Player
		name             string
	}{
		{dicerace.Nobody, dicerace.Nobody, "0"},
		{dicerace.PlayerA, dicerace.PlayerB, "A"},
		{dicerace.PlayerB, dicerace.PlayerA, "B"},
		{3, dicerace.Nobody, "Player(3)"},
	} {
		equal(t, "String", c.player.String(), c.name)
		equal(t, "Opponent of "+c.name, c.player.Opponent(), c.opponent)
	}
}

func TestPlayAllAgreesWithPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := drawGame(t)
		rolls := rapid.SliceOf(rapid.OneOf(rapid.IntRange(1, 6), rapid.IntRange(0, 7))).Draw(t, "rolls")
		game := start
		trace, err := game.PlayAll(rolls)

		want := start
		var wantTrace dicerace.Trace
		for i, roll := range rolls {
			step, playErr := want.Play(want.Turn(), roll)
			if playErr != nil {
				refused(t, err, errors.Unwrap(playErr), fmt.Sprintf(": roll %d of %d ", i+1, len(rolls)))
				equal(t, "trace after a refusal", trace, nil)
				equal(t, "game after a refusal", game, start)
				return
			}
			wantTrace = append(wantTrace, step)
		}
		equal(t, "error", err, nil)
		equal(t, "trace", trace, wantTrace)
		equal(t, "game", game, want)
	})
}

func TestPlayAllLimits(t *testing.T) {
	var zero dicerace.Game
	equal(t, "no rolls for the zero Game", must(zero.PlayAll(nil)), nil)

	game := gameAfter(">#$", dicerace.Unlimited)
	ones := slices.Repeat([]int{1}, 2_000_001)
	_, err := game.PlayAll(ones)
	refused(t, err, dicerace.ErrTooLarge, "2000000 rolls")
	equal(t, "steps of the longest list", len(must(game.PlayAll(ones[1:]))), 2_000_000)
	equal(t, "Moves", game.Moves(), 2_000_000)
}
