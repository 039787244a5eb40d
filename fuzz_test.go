package dicerace_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
)

func addTypedSeeds(f *testing.F) {
	for _, c := range readCases[inputCase](f, "input.jsonl") {
		f.Add(c.Text)
	}
}

// wellFormedRefusal wants a ParseError with a code, a place in text and a short message.
func wellFormedRefusal(t *testing.T, text string, err error) {
	fault := parseErrorIn(t, err)
	inText := 0 <= fault.Offset && fault.Offset <= len(text)
	if !inText || fault.Code == "" || len(fault.Msg) > 200 || !utf8.ValidString(fault.Msg) {
		t.Fatalf("%q gave %#v", text, fault)
	}
}

// keepsWhatWasTyped compares got with the characters of text that are in kept.
// Only a language tag, which needs a fence, may hide some at the beginning.
func keepsWhatWasTyped(t *testing.T, text, kept, got string) {
	typed := strings.Map(func(r rune) rune {
		if '！' <= r && r <= '～' {
			r -= fullWidthShift
		}
		for key, typedForIt := range map[rune]string{'>': "》〉", '<': "《〈", '-': "ーｰ\u2010\u2011\u2212\ufe63", '$': "￥¥"} {
			if strings.ContainsRune(typedForIt, r) {
				r = key
			}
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
			if shape.MatchString(text) {
				t.Fatalf("refused the clean board %q: %v", text, err)
			}
			equal(t, "board", board, dicerace.Board{})
			return
		}
		if !shape.MatchString(board.String()) {
			t.Fatalf("%q gave the board %q, want one that matches %v", text, board, shape)
		}
		keepsWhatWasTyped(t, text, ">-<Xx#$", board.String())
		equal(t, "parsed again", dicerace.MustParse(board.String()), board)
		equal(t, "Finishable of "+board.String(), board.Finishable(), referenceFinishable(board.String()))
	})
}

func FuzzParseRolls(f *testing.F) {
	addTypedSeeds(f)
	clean := regexp.MustCompile(`^[1-6](, ?[1-6])*$`)
	f.Fuzz(func(t *testing.T, text string) {
		rolls, err := dicerace.ParseRolls(text)
		if err != nil {
			wellFormedRefusal(t, text, err)
			if clean.MatchString(text) {
				t.Fatalf("refused the clean rolls %q: %v", text, err)
			}
			equal(t, "rolls", rolls, nil)
			return
		}
		if slices.Min(rolls) < 1 || slices.Max(rolls) > 6 {
			t.Fatalf("%q gave %v, want rolls from 1 to 6", text, rolls)
		}
		keepsWhatWasTyped(t, text, "0123456789", joinRolls(rolls, ""))
		equal(t, "parsed again", must(dicerace.ParseRolls(fmt.Sprint(rolls))), rolls)
	})
}

// badRollByte is the highest byte. It and the few below it each stand for one of the badRolls.
const badRollByte = 0xFF

func isBadRollByte(b byte) bool { return int(badRollByte-b) < len(badRolls()) }

func rollOfByte(b byte) int {
	if isBadRollByte(b) {
		return badRolls()[badRollByte-b]
	}
	return 1 + int(b%6)
}

func rollsOfBytes(data []byte) (rolls []int) {
	for _, b := range data {
		rolls = append(rolls, rollOfByte(b))
	}
	return rolls
}

func boardOfBytes(data []byte) string {
	const innerCells = "-<X#"
	cells := make([]byte, len(data))
	for i, b := range data {
		cells[i] = innerCells[int(b)%len(innerCells)]
	}
	return boardOf(string(cells), 1)
}

// FuzzSimulate makes a game of any bytes, so that no run is spent on the parsers.
func FuzzSimulate(f *testing.F) {
	f.Add([]byte{0, 2, 1, 3, 0, 0, 2, 2, 0}, []byte{1, 0, 0, 1, 3, 5, 2, 4})
	f.Add([]byte{}, []byte{5, 0, 0, badRollByte})
	f.Fuzz(func(t *testing.T, cells, dice []byte) {
		rollsEach := min(len(dice)/2, 128)
		dice = dice[:2*rollsEach]
		m := match{Board: boardOfBytes(cells)}
		for i := range rollsEach {
			m.A = append(m.A, rollOfByte(dice[2*i]))
			m.B = append(m.B, rollOfByte(dice[2*i+1]))
		}
		_, err := dicerace.Simulate(dicerace.MustParse(m.Board), m.A, m.B)
		switch bad := slices.IndexFunc(dice, isBadRollByte); {
		case len(dice) == 0:
			refused(t, err, dicerace.ErrRollCount, "at least 1")
		case bad >= 0:
			refused(t, err, dicerace.ErrRoll, fmt.Sprintf("%c's roll %d is", "AB"[bad%2], bad/2+1))
		default:
			agreesWithReference(t, m)
			stepsJoinUp(t, m)
		}
	})
}

// FuzzRefusalsCanBeMatched gives any numbers to the calls that take a user's numbers.
// It holds them to the example's own test for a user's mistake.
func FuzzRefusalsCanBeMatched(f *testing.F) {
	for _, rollsEach := range []int{-1, 0, 1, 3, 1_000_001, dicerace.Unlimited} {
		f.Add([]byte{0, 2}, rollsEach, []byte{1, 1}, []byte{2})
		f.Add([]byte{3, 3, 3, 1, 1, 1}, rollsEach, []byte{1, badRollByte, 1}, []byte{})
	}
	f.Fuzz(func(t *testing.T, cells []byte, rollsEach int, diceA, diceB []byte) {
		board, rollsA, rollsB := dicerace.MustParse(boardOfBytes(cells)), rollsOfBytes(diceA), rollsOfBytes(diceB)
		_, simulateErr := dicerace.Simulate(board, rollsA, rollsB)
		game, newGameErr := dicerace.NewGame(board, rollsEach)
		_, playAllErr := game.PlayAll(rollsA)
		_, playErr := game.Play(dicerace.Player(len(diceB)), rollsEach)
		for _, err := range []error{simulateErr, newGameErr, playAllErr, playErr} {
			if err != nil && !isUsersMistake(err) {
				t.Fatalf("%q matches no sentinel and holds no ParseError", err)
			}
		}
	})
}

func addSavedSeeds(f *testing.F) {
	for _, game := range goldenSaves() {
		f.Add(saved(game))
	}
	f.Add("v1 unlimited B 1/999999999w 0/7 >X#####-<<$")
	f.Add(saved(gameAfter(">#"+strings.Repeat("-X<", 30)+"#-$", 30, 3)))
}

func FuzzLoad(f *testing.F) {
	addSavedSeeds(f)
	f.Fuzz(func(t *testing.T, line string) {
		var game dicerace.Game
		if err := game.UnmarshalText([]byte(line)); err != nil {
			refused(t, err, dicerace.ErrBadSave, "")
			equal(t, "game", game, dicerace.Game{})
			atMost(t, "length of "+err.Error(), len(err.Error()), 399)
			if errors.As(err, new(*dicerace.ParseError)) {
				wellFormedRefusal(t, line, err)
			}
			return
		}
		equal(t, "saved again", saved(game), strings.TrimSpace(line))
		if fields := strings.Fields(line); len(fields) > 0 {
			equal(t, "A is waiting", game.Waiting(dicerace.PlayerA), strings.HasSuffix(fields[3], "w"))
			equal(t, "B is waiting", game.Waiting(dicerace.PlayerB), strings.HasSuffix(fields[4], "w"))
		}
		// With the roll that gains most, each move gains a cell or meets a wall.
		for range 2 * game.Board().Len() {
			if !game.Over() {
				game = playBestRoll(t, game)
			}
		}
		_, hasResult := game.Result()
		equal(t, saved(game)+" has a result", hasResult, game.Over() && game != dicerace.Game{})
		if game.RollsEach() == dicerace.Unlimited && !hasResult {
			t.Fatalf("the unlimited game %q stalled at %q", line, saved(game))
		}
	})
}

func FuzzStores(f *testing.F) {
	for _, text := range []string{"", classic, saved(gameAfter(classic, 6, 3, 4, 6))} {
		f.Add(byte(bsonString), []byte(text))
		f.Add(byte(bsonString), inBSON(text))
	}
	f.Add(byte(bsonDocument), []byte{5, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, bsonType byte, data []byte) {
		loadsAsText(t, gameAfter(classic, 1), bsonType, data)
		loadsAsText(t, dicerace.MustParse(">-$"), bsonType, data)
		if err := new(dicerace.Game).UnmarshalBSONValue(bsonType, data); err != nil {
			refused(t, err, dicerace.ErrBadSave, "")
		}
		refused(t, new(dicerace.Game).Scan(int64(bsonType)), dicerace.ErrBadSave, "int64")
	})
}

// loadsAsText holds each store's reader to UnmarshalText, on a receiver that holds before.
func loadsAsText[T any, P storable[T]](t *testing.T, before T, bsonType byte, data []byte) {
	want := before
	wantErr := P(&want).UnmarshalText(data)
	for name, load := range map[string]func(P) error{
		"UnmarshalBinary":    func(p P) error { return p.UnmarshalBinary(data) },
		"Scan of bytes":      func(p P) error { return p.Scan(data) },
		"Scan of a string":   func(p P) error { return p.Scan(string(data)) },
		"UnmarshalBSONValue": func(p P) error { return p.UnmarshalBSONValue(bsonString, inBSON(string(data))) },
	} {
		got := before
		equal(t, "error of "+name, fmt.Sprint(load(&got)), fmt.Sprint(wantErr))
		equal(t, "value after "+name, got, want)
	}

	got := before
	if err := P(&got).UnmarshalBSONValue(bsonType, data); err != nil {
		equal(t, "value after "+err.Error(), got, before)
	} else if bsonType == bsonString {
		equal(t, "a BSON string that loaded", data, inBSON(string(data[4:len(data)-1])))
	} else {
		equal(t, fmt.Sprintf("value of BSON type %#x", bsonType), got, *new(T))
	}
}

// smallGame loads a line, and reports false unless it is a small game. The
// forecasts are fuzzed on those alone, so as to try many.
func smallGame(line string) (game dicerace.Game, ok bool) {
	if game.UnmarshalText([]byte(line)) != nil || game == (dicerace.Game{}) || game.Board().Len() > 128 {
		return dicerace.Game{}, false
	}
	left := max(game.RollsLeft(dicerace.PlayerA), game.RollsLeft(dicerace.PlayerB))
	return game, left <= 64 || left == dicerace.Unlimited
}

func FuzzOdds(f *testing.F) {
	addSavedSeeds(f)
	for _, game := range slowGames() {
		f.Add(saved(game))
	}
	f.Fuzz(func(t *testing.T, line string) {
		if game, ok := smallGame(line); ok {
			oddsFollowFromPlay(t, game)
		}
	})
}

func FuzzLength(f *testing.F) {
	addSavedSeeds(f)
	f.Add("v1 99 B 13/95w 16/35 >######XXX#-XX#XX<X-<$")
	f.Fuzz(func(t *testing.T, line string) {
		if game, ok := smallGame(line); ok && isQuickForLength(game) {
			lengthFollowsFromPlay(t, game)
			if !game.Over() && game.RollsEach() != dicerace.Unlimited {
				near(t, line+": Mean", lengthOf(game).Mean(), referenceMeanLength(game))
			}
		}
	})
}

// readers returns every way in which the package reads text, by name.
func readers() map[string]func(text string) error {
	return map[string]func(string) error{
		"Parse":                func(text string) error { _, err := dicerace.Parse(text); return err },
		"ParseRolls":           func(text string) error { _, err := dicerace.ParseRolls(text); return err },
		"Player.UnmarshalText": func(text string) error { return new(dicerace.Player).UnmarshalText([]byte(text)) },
		"Cell.UnmarshalText":   func(text string) error { return new(dicerace.Cell).UnmarshalText([]byte(text)) },
		"Board.UnmarshalText":  func(text string) error { return new(dicerace.Board).UnmarshalText([]byte(text)) },
		"Game.UnmarshalText":   func(text string) error { return new(dicerace.Game).UnmarshalText([]byte(text)) },
		"Board.Scan":           func(text string) error { return new(dicerace.Board).Scan(text) },
		"Game.Scan":            func(text string) error { return new(dicerace.Game).Scan(text) },
		"Game.UnmarshalBinary": func(text string) error { return new(dicerace.Game).UnmarshalBinary([]byte(text)) },
		"Game.UnmarshalBSONValue": func(text string) error {
			return new(dicerace.Game).UnmarshalBSONValue(bsonString, []byte(text))
		},
	}
}

// FuzzErrorsAreSafeToRelay takes the package's own words and the permitted
// quotations out of each error. Nothing may be left that could be markup.
func FuzzErrorsAreSafeToRelay(f *testing.F) {
	addTypedSeeds(f)
	for _, markup := range []string{"@everyone", "<@123>", "```", "**a**", "_a_", "a\nb", "@", strings.Repeat("long", 20)} {
		for _, form := range []string{
			"%s", ">%s$", "1,%s", "v1 %s A 0/0 0/0 >$", "v1 6 %s 0/0 0/0 >$", "v1 6 A %s 0/0 >$",
			"v1 6 A 0/0 0/%s >$", "v1 6 A 0/0 0/0 >%s$", "v1 6 A 0/0 0/0 %[1]s>$%[1]s",
		} {
			f.Add(fmt.Sprintf(form, markup))
		}
	}
	ownSymbols := strings.NewReplacer(
		">-<X#$", "", "with $", "", "goal $", "", "with >", "", "first >", "", "six < or #", "",
		"of <<", "", "of >>", "", "<- or <--", "", "bracket ]", "", "bracket }", "", "U+", "")
	const oneCharacter = `(?:[^\\]|\\[^xuU]|\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\U[0-9a-f]{8})`
	quotation := regexp.MustCompile(` '` + oneCharacter + `'| "` + oneCharacter + `"| "[A-Za-z0-9.-]{0,12}"`)
	plainWords := regexp.MustCompile(`^(?:[A-Za-z0-9.-]{0,16}[ ,:;'()?])*[A-Za-z0-9.-]{0,16}$`)
	f.Fuzz(func(t *testing.T, text string) {
		for name, read := range readers() {
			err := read(text)
			if err == nil {
				continue
			}
			message := ownSymbols.Replace(err.Error())
			atMost(t, "quotations in "+err.Error(), len(quotation.FindAllString(message, -1)), 1)
			if rest := quotation.ReplaceAllString(message, ""); !plainWords.MatchString(rest) {
				t.Fatalf("%s(%q) gave %q, which repeats too much of its input", name, text, err)
			}
		}
	})
}
