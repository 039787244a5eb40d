package dicerace_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func addTypedSeeds(f *testing.F) {
	for _, c := range readCases[inputCase](f, "input.jsonl") {
		f.Add(c.Text)
	}
}

func wellFormedRefusal(t *testing.T, text string, err error) {
	fault := parseErrorIn(t, err)
	if fault.Offset < 0 || fault.Offset > len(text) || len(fault.Msg) > 200 || !utf8.ValidString(fault.Msg) {
		t.Fatalf("%q gave %#v", text, fault)
	}
}

// keepsWhatWasTyped compares got with the characters of text that are in kept.
// Only a language tag, which needs a fence, may hide some at the beginning.
func keepsWhatWasTyped(t *testing.T, text, kept, got string) {
	typed := strings.Map(func(r rune) rune {
		if r >= 0xFF01 && r <= 0xFF5E {
			r -= 0xFEE0
		}
		if !strings.ContainsRune(kept, r) {
			return -1
		}
		return r
	}, text)
	typed = strings.ToUpper(typed)
	if strings.ContainsAny(text, "`~") && strings.HasSuffix(typed, got) {
		return
	}
	equal(t, "characters kept", got, typed)
}

func FuzzParse(f *testing.F) {
	addTypedSeeds(f)
	shape := regexp.MustCompile(`^>[-<X#]*\$$`)
	f.Fuzz(func(t *testing.T, text string) {
		board, err := dicerace.Parse(text)
		if err != nil {
			wellFormedRefusal(t, text, err)
			equal(t, "refused a clean board", shape.MatchString(text), false)
			equal(t, "board", board, dicerace.Board{})
			return
		}
		equal(t, "shape of "+board.String(), shape.MatchString(board.String()), true)
		keepsWhatWasTyped(t, text, ">-<Xx#$", board.String())
		equal(t, "parsed again", dicerace.MustParse(board.String()) == board, true)
		equal(t, "Finishable", board.Finishable(), referenceFinishable(board.String()))
	})
}

func FuzzParseRolls(f *testing.F) {
	addTypedSeeds(f)
	clean := regexp.MustCompile(`^[1-6](, ?[1-6])*$`)
	f.Fuzz(func(t *testing.T, text string) {
		rolls, err := dicerace.ParseRolls(text)
		if err != nil {
			wellFormedRefusal(t, text, err)
			equal(t, "refused clean rolls", clean.MatchString(text), false)
			equal(t, "rolls", rolls, nil)
			return
		}
		equal(t, "in range", slices.Min(rolls) >= 1 && slices.Max(rolls) <= 6, true)
		keepsWhatWasTyped(t, text, "0123456789", strings.Trim(strings.ReplaceAll(fmt.Sprint(rolls), " ", ""), "[]"))
		equal(t, "parsed again", must(dicerace.ParseRolls(fmt.Sprint(rolls))), rolls)
	})
}

// FuzzSimulate makes a game of any bytes, so that no run is spent on the parsers.
// A roll byte of 0xFF stands for a bad roll.
func FuzzSimulate(f *testing.F) {
	f.Add([]byte{0, 2, 1, 3, 0, 0, 2, 2, 0}, []byte{1, 0, 0, 1, 3, 5, 2, 4})
	f.Add([]byte{}, []byte{5, 0, 0, 0xFF})
	f.Fuzz(func(t *testing.T, cells, dice []byte) {
		var inner []byte
		for _, c := range cells {
			inner = append(inner, "-<X#"[c%4])
		}
		var lists [2][]int
		dice = dice[:min(len(dice), 128)&^1]
		for i, die := range dice {
			lists[i%2] = append(lists[i%2], 1+int(die%6)+6*int(die/0xFF))
		}
		m := match{boardOf(string(inner), 1), lists[0], lists[1]}
		_, err := dicerace.Simulate(dicerace.MustParse(m.Board), m.A, m.B)
		switch bad := slices.Index(dice, 0xFF); {
		case len(dice) == 0:
			refused(t, err, nil, "at least 1")
		case bad >= 0:
			refused(t, err, dicerace.ErrRoll, fmt.Sprintf("%c's roll %d is", "AB"[bad%2], bad/2+1))
		default:
			agreesWithReference(t, m)
			stepsJoinUp(t, m)
		}
	})
}

func addSavedSeeds(f *testing.F) {
	for _, game := range goldenSaves() {
		f.Add(saved(game))
	}
	f.Add("v1 unlimited B 1/999999999w 0/7 >X#####-<<$")
}

func FuzzLoad(f *testing.F) {
	addSavedSeeds(f)
	f.Fuzz(func(t *testing.T, line string) {
		var game dicerace.Game
		if err := game.UnmarshalText([]byte(line)); err != nil {
			equal(t, "game", game, dicerace.Game{})
			equal(t, "short message", len(err.Error()) < 400, true)
			return
		}
		equal(t, "saved again", saved(game), strings.TrimSpace(line))
		// With the roll that gains most, each move gains a cell or meets a wall.
		for range 2 * game.Board().Len() {
			if !game.Over() {
				game = playBestRoll(t, game)
			}
		}
		_, ok := game.Result()
		equal(t, "has a result", ok, game.Over() && game != dicerace.Game{})
		equal(t, "an unlimited game stalled", game.RollsEach() == dicerace.Unlimited && !ok, false)
	})
}

func playBestRoll(t rapid.TB, game dicerace.Game) dicerace.Game {
	best, furthest, p := game, -1, game.Turn()
	for _, next := range afterEachRoll(game) {
		if at := next.Positions(); at.A+at.B > furthest { // only p has moved
			best, furthest = next, at.A+at.B
		}
	}
	if game.RollsEach() != dicerace.Unlimited {
		equal(t, "rolls left", best.RollsLeft(p), game.RollsLeft(p)-1)
	}
	equal(t, "loads again", loaded(saved(best)) == best, true)
	return best
}

// FuzzOdds passes over large games, to spend its time on many small ones.
func FuzzOdds(f *testing.F) {
	addSavedSeeds(f)
	for _, game := range slowGames() {
		f.Add(saved(game))
	}
	f.Fuzz(func(t *testing.T, line string) {
		var game dicerace.Game
		if game.UnmarshalText([]byte(line)) != nil || game == (dicerace.Game{}) || game.Board().Len() > 64 {
			return
		}
		left := max(game.RollsLeft(dicerace.PlayerA), game.RollsLeft(dicerace.PlayerB))
		if left <= 64 || left == dicerace.Unlimited {
			oddsFollowFromPlay(t, game)
		}
	})
}
