package dicerace_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func goldenSaves() map[string]dicerace.Game {
	return map[string]dicerace.Game{
		"fresh":        gameAfter(classic, 6),
		"mid-game":     gameAfter(classic, 6, 3, 2),
		"waiting":      gameAfter(classic, 6, 3, 4, 6),
		"out-of-rolls": gameAfter(classic, 3, 3, 1, 6, 1, 1),
		"won":          gameAfter(classic, 6, 3, 4, 6, 5, 3, 6, 5, 5, 5, 5, 2),
		"drawn":        gameAfter(classic, 1, 2, 2),
		"unlimited":    gameAfter(classic, dicerace.Unlimited, 6, 3, 1, 6),
	}
}

func TestGoldenSaves(t *testing.T) {
	for name, game := range goldenSaves() {
		file := string(must(os.ReadFile("testdata/v1/" + name + ".save")))
		hasText(t, game, dicerace.Game{}, strings.TrimSuffix(file, "\n"))
	}
}

func TestWhiteSpaceAroundASaveIsPassedOver(t *testing.T) {
	game := gameAfter(classic, 6, 3)
	for _, space := range []string{" ", "  ", "\t", "\n", "\r\n", "\v", "\f", "\u0085", "\u00a0", "\u2028", "\u3000"} {
		equal(t, fmt.Sprintf("after %+q", space), loaded(space+saved(game)), game)
		equal(t, fmt.Sprintf("before %+q", space), loaded(saved(game)+space), game)
		equal(t, fmt.Sprintf("%+q alone", space), loaded(space), dicerace.Game{})
	}
}

func TestNoPrefixOfASaveLoads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		line := saved(game)
		for end := 1; end < len(line); end++ {
			refusesText(t, game, line[:end], "saved game")
		}
	})
}

func TestLoadRefuses(t *testing.T) {
	for _, c := range []struct{ why, line, words string }{
		{"a later version", "v2 anything", `unknown format version "v2"`},
		{"a much later version", "v1000000000000 anything", "unknown format version in field 1"},
		{"a board alone", classic, "no save line"},
		{"a picture", gameAfter(classic, 6, 3).String(), "no save line, which begins with v1: save a game with MarshalText"},
		{"a word that begins with v", "victory", "no save line"},
		{"a line without its version", "6 A 0/0 0/0 >$", "no save line"},
		{"cut off early", "v1 6 A 0/0 0/0", "5 of its 6 fields"},
		{"cut off late", "v1 6 A 0/0 0/0 >-", "must end with $"},
		{"two lines", "v1 6 A 0/0 0/0 >$\nv1 6 A 0/0 0/0 >$", "must be last"},
		{"leading zero", "v1 06 A 0/0 0/0 >$", "field 2, the rolls each"},
		{"Unlimited as a 64-bit number", "v1 9223372036854775807 A 0/0 0/0 >$", "field 2"},
		{"Unlimited as a 32-bit number", "v1 2147483647 A 0/0 0/0 >$", "field 2"},
		{"unknown player", "v1 6 C 0/0 0/0 >$", "field 3, the turn"},
		{"negative position", "v1 6 A -1/0 0/0 >$", "field 4, A's state"},
		{"a letter for a count", "v1 6 A 0/x 0/0 >$", "field 4, A's state"},
		{"a count with a leading zero", "v1 6 A 0/0 0/00 >$", "field 5, B's state"},
		{"an empty count", "v1 6 A 0/ 0/0 >$", `field 4, A's state: want a number without a sign or leading zeros, not ""`},
		{"no count", "v1 6 A 0/0 0 >$", "field 5, B's state"},
		{"count near overflow", "v1 unlimited A 0/1000000000 0/0 >$", "field 4"},
		{"a typed board", "v1 6 A 0/0 0/0 >x$", "field 6, the board"},
		{"double space", "v1 6 A 0/0 0/0  >$", "field 6"},
		{"no rolls", "v1 0 0 0/0 0/0 >$", "at least 1 each, not 0"},
		{"too many rolls", "v1 1000001 A 0/0 0/0 >$", "more than 1000000 rolls"},
		{"endless", "v1 unlimited A 0/0 0/0 >######$", "out of reach"},
		{"more rolls used than given", "v1 2 A 0/1 0/3 >$", "B has used 3 rolls of 2"},
		{"past the goal", "v1 6 0 2/1 0/0 >$", "A cannot stand on cell 2"},
		{"far past the goal", "v1 6 0 999/1 0/0 >$", "A cannot stand on cell 999"},
		{"on a slide", "v1 6 B 1/1 0/0 ><$", "A cannot stand on cell 1"},
		{"on a portal", "v1 6 A 0/1 1/1 >#$", "B cannot stand on cell 1"},
		{"too far", "v1 6 B 7/1 0/0 >-------$", "A cannot reach cell 7 by roll 1"},
		{"waiting off X", "v1 6 B 1/1w 0/0 >-$", "A can wait only"},
		{"waiting without rolls", "v1 1 B 1/1w 0/0 >X$", "A can wait only"},
		{"waiting in one's own turn", "v1 6 A 1/1w 0/1 >X$", "A can wait only"},
		{"waiting after the end", "v1 6 0 1/1w 2/1 >X$", "A can wait only"},
		{"to move without a roll", "v1 1 A 0/1 0/0 >#$", "A has the turn but no roll"},
		{"two winners", "v1 6 0 1/1 1/1 >$", "both players are on the goal"},
		{"over too soon", "v1 6 0 0/0 0/0 >$", "the turn is 0"},
		{"running after a win", "v1 6 B 1/1 0/0 >$", "the turn is B"},
	} {
		t.Run(c.why, func(t *testing.T) {
			refusesText(t, gameAfter(classic, 6, 3), c.line, c.words)
			refused(t, new(dicerace.Game).UnmarshalText([]byte(c.line)), dicerace.ErrBadSave, "")
		})
	}
}

func TestALoadErrorMatchesItsCause(t *testing.T) {
	for _, c := range []struct {
		line  string
		cause error // nil if the error is only a bad save
		text  string
	}{
		{"v1 unlimited A 0/0 0/0 >######$", dicerace.ErrUnfinishable, "an unlimited game would never end"},
		{"v1 1000001 A 0/0 0/0 >$", dicerace.ErrTooLarge, "too large: more than 1000000 rolls"},
		{"v1 unlimited A 0/1000000000 0/0 >$", dicerace.ErrTooLarge, "too large: field 4"},
		{"v1 " + strings.Repeat("1", 2_000_000), dicerace.ErrTooLarge, "too large"},
		{"v1 6 0 1/1 1/1 >$", nil, "both players are on the goal"},
	} {
		for _, err := range errorsOfLoading(c.line) {
			refused(t, err, dicerace.ErrBadSave, "dicerace: bad saved game: "+c.text)
			for _, kind := range []error{dicerace.ErrUnfinishable, dicerace.ErrTooLarge, dicerace.ErrRoll} {
				equal(t, fmt.Sprintf("%q matches %q", err, kind), errors.Is(err, kind), errors.Is(c.cause, kind))
			}
		}
	}
	for _, err := range errorsOfLoading("v1 6 B 6/1w 0/0 >--") {
		want := dicerace.ParseError{Offset: 19, Msg: "character 20: the board must end with $", Code: dicerace.CodeNoGoal}
		refused(t, err, dicerace.ErrBadSave, "dicerace: bad saved game: "+want.Msg)
		equal(t, "the fault in the board", *parseErrorIn(t, err), want)
	}
}

// errorsOfLoading passes a line to each method that loads a Game.
func errorsOfLoading(line string) []error {
	var game dicerace.Game
	return []error{
		game.UnmarshalText([]byte(line)),
		game.UnmarshalBinary([]byte(line)),
		game.Scan(line),
		game.UnmarshalBSONValue(bsonString, inBSON(line)),
	}
}

func TestSaveLength(t *testing.T) {
	longest := "v1 unlimited A 19/999999999 14/999999999w "
	atMost(t, "bytes in a save of the classic board", len(saved(loaded(longest+classic))), 63)

	largest := "v1 unlimited A 999998/999999999 999998/999999999w " + boardOf("X", 999_998)
	equal(t, "the largest game loads", saved(loaded(largest)), largest)

	refusesText(t, dicerace.Game{}, strings.Repeat("?", 1_000_064), "no save line")
	refused(t, new(dicerace.Game).UnmarshalText(make([]byte, 1_000_065)), dicerace.ErrTooLarge, "1000064 bytes")
}

func TestCountsStopShortOfOverflow(t *testing.T) {
	game := loaded("v1 unlimited A 0/999999998 0/999999999 >#$")
	for range 4 {
		must(game.Play(game.Turn(), 1))
	}
	equal(t, "Moves", game.Moves(), 1_999_999_998)
	hasText(t, game, dicerace.Game{}, "v1 unlimited A 0/999999999 0/999999999 >#$")
}

func TestLoadCountsPlacesInTheCallersText(t *testing.T) {
	for text, place := range map[string]string{
		"v1 6 A 0/0 0/0 >-|O$":         "character 18: unexpected 'O'",
		"\n\u00a0v1 6 A 0/0 0/0 >-|O$": "line 2, character 19: unexpected 'O'",
		"v1 6 A 0/0 0/0 >-|\r\n":       "character 18: the board must end with $",
	} {
		err := new(dicerace.Game).UnmarshalText([]byte(strings.Replace(text, "|", "", 1)))
		refused(t, err, nil, place)
		equal(t, fmt.Sprintf("offset in %q", text), parseErrorIn(t, err).Offset, strings.Index(text, "|"))
	}
}

func TestLoadCallsEveryHugeNumberTooLarge(t *testing.T) {
	for _, number := range []string{"1000000000", "2147483647", "9223372036854775807", strings.Repeat("9", 40)} {
		for _, form := range []string{"v1 %s A 0/0 0/0 >$", "v1 unlimited A 0/%s 0/0 >$"} {
			refused(t, new(dicerace.Game).UnmarshalText(fmt.Appendf(nil, form, number)), dicerace.ErrTooLarge, "saved game")
		}
	}
	refused(t, new(dicerace.Game).UnmarshalText([]byte("v1 1000001 A 0/0 0/0 >$")), dicerace.ErrTooLarge, "saved game")
}
