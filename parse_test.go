package dicerace_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

type inputCase struct {
	Kind, Text, Hint string
	Code             dicerace.ErrorCode
	Want             json.RawMessage
}

func TestRecordedInput(t *testing.T) {
	// What the message must say to convey each hint, where that is not the hint itself.
	words := map[string]string{
		"the goal must be last":     "must be last",
		"a second >: a chat quote?": "chat quote",
		"autocorrect joined several -; retype, or paste inside backticks": "two or three -; retype them, or paste inside backticks",
		"autocorrect joined <<":                          "autocorrect puts it in place of <<",
		"U+0425 is not the letter X":                     "U+0425",
		"unknown cell, its place, and the cells allowed": "character 3: unexpected 'O': a cell is one of the ASCII characters >-<X#$",
		"roll 2 is not 1 to 6":                           `roll 2 is "7"`,
		"not 1 to 6":                                     "from 1 to 6",
		"not 1 to 6; separate the rolls":                 "1 to 6; separate the rolls",
		"a roll is missing":                              "roll 2 is missing",
		"mixed separators: two lists?":                   "mixed separators, a comma and a semicolon; are there two lists?",
		"roll 2 is missing: an empty spreadsheet cell":   "roll 2 is missing: two tabs make an empty spreadsheet cell",
		"bracket not closed":                             "bracket is not closed",
	}
	for _, c := range readCases[inputCase](t, "input.jsonl") {
		t.Run(c.Kind+" "+c.Text, func(t *testing.T) {
			var err error
			if c.Kind == "board" {
				err = parsesAs(t, dicerace.Parse, c)
			} else {
				err = parsesAs(t, dicerace.ParseRolls, c)
			}
			if c.Want == nil {
				want, ok := words[c.Hint]
				if !ok {
					want = c.Hint
				}
				refused(t, err, nil, want)
				equal(t, "Code", parseErrorIn(t, err).Code, c.Code)
			}
		})
	}
}

// parsesAs compares the value, which is zero for a refused text, and returns the error.
func parsesAs[T any](t *testing.T, parse func(string) (T, error), c inputCase) error {
	var want T
	got, err := parse(c.Text)
	if c.Want != nil {
		equal(t, "errors", errors.Join(err, json.Unmarshal(c.Want, &want)), nil)
	}
	equal(t, "value", got, want)
	return err
}

func TestWrappingAndNoiseChangeNothing(t *testing.T) {
	wrappings := []string{
		"%s", `"%s"`, "'%s'", "`%s`", "``%s``", "“%s”", "„%s“", "‘%s’", "«%s»", "＂%s＂", "```%s```", "```%s\n```",
		"```\n%s\n```", "```Go\r%s```", "```c++ \r\n%s\r\n```", "~~~\n%s\n~~~", "````\n%s\n````", "```json\n\"%s\"\n```",
	}
	// Tabs are left out, because two of them between rolls are an empty cell.
	const blank = " \r\n\u0085\u00a0\u2003\u2028\u3000\ufeff\u00ad\u200b\u200d\u200e\u2060\u2068\ufe0f"
	blanks := rapid.StringOfN(rapid.RuneFrom([]rune(blank)), 0, 2, -1)
	retype := func(t *rapid.T, clean string) string {
		body := blanks.Draw(t, "blanks")
		for _, r := range clean {
			if r != ' ' && rapid.Bool().Draw(t, "full-width") {
				r += fullWidthShift
			}
			body += string(r) + blanks.Draw(t, "blanks")
		}
		return blanks.Draw(t, "before") + fmt.Sprintf(rapid.SampledFrom(wrappings).Draw(t, "wrapping"), body) + blanks.Draw(t, "after")
	}
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		board := strings.ReplaceAll(m.Board, "X", rapid.SampledFrom([]string{"X", "x"}).Draw(t, "wait"))
		equal(t, "board", must(dicerace.Parse(retype(t, board))).String(), m.Board)

		list := joinRolls(m.A, rapid.SampledFrom([]string{" ", ",", ";"}).Draw(t, "separator"))
		list = fmt.Sprintf(rapid.SampledFrom([]string{"%s", "%s,", "[%s]", "(%s,)", "{%s}", "[%s],"}).Draw(t, "brackets"), list)
		equal(t, "rolls", must(dicerace.ParseRolls(retype(t, list))), m.A)
	})
}

func TestParseRefusesWhatIsNoBoard(t *testing.T) {
	checkRefusals(t, dicerace.Parse, dicerace.CodeEmpty, []refusal{
		{"only blanks", " \u200b|", "the board is empty"},
		{"empty quotes", `"|"`, "the board is empty"},
		{"empty fence", "```go\n|```", "the board is empty"},
	})
	checkRefusals(t, dicerace.Parse, dicerace.CodeNoStart, []refusal{
		{"no start", " |-$", "character 2: unexpected '-': the board must begin with >"},
		{"a goal alone", "|$", "the board must begin with >"},
	})
	checkRefusals(t, dicerace.Parse, dicerace.CodeSecondStart, []refusal{
		{"a second start", ">-|>$", "a chat quote?"},
	})
	checkRefusals(t, dicerace.Parse, dicerace.CodeNoGoal, []refusal{
		{"no goal", "`>-|`\n", "character 4: the board must end with $"},
	})
	checkRefusals(t, dicerace.Parse, dicerace.CodeAfterGoal, []refusal{
		{"text after the goal", ">$ |!", "unexpected '!': the goal $ must be last"},
		{"a second goal", ">$|$", "the goal $ must be last"},
		{"a dash after the goal", ">$|—", "the goal $ must be last"},
		{"invalid UTF-8 after the goal", ">$|\xc3", "byte 0xC3 is not valid UTF-8"},
	})
	refused(t, panicOf(func() { dicerace.MustParse(">") }), nil, "must end with $")
}

func TestParseRefusesAlteredText(t *testing.T) {
	const retype, escaped = "; retype them, or paste inside backticks", "is the text still HTML-escaped?"
	checkRefusals(t, dicerace.Parse, dicerace.CodeAltered, []refusal{
		{"en dash", ">|–$", "two or three -" + retype},
		{"horizontal bar", ">|―$", "two or three -" + retype},
		{"guillemet", ">|«$", "<<" + retype},
		{"closing guillemet", "|»-$", ">>" + retype},
		{"arrow", ">-|←$", "<- or <--" + retype},
		{"named escape", ">|&lt;$", escaped},
		{"numbered escape", "|&#62;$", escaped},
	})
}

func TestParseRefusesOtherCharacters(t *testing.T) {
	const allowed, onePair = "a cell is one of the ASCII characters >-<X#$", "only one pair of quotes may surround the text"
	const direction = ": it changes the direction in which text is shown"
	checkRefusals(t, dicerace.Parse, dicerace.CodeCharacter, []refusal{
		{"offsets count bytes and places characters", "＞－|O$", "character 3: unexpected 'O': " + allowed},
		{"places count lines", "```\n>-\n-|O$\n```", "line 3, character 2: unexpected 'O': " + allowed},
		{"invalid UTF-8", ">|\xff$", "byte 0xFF is not valid UTF-8"},
		{"a real replacement character", ">|\ufffd$", "U+FFFD '\ufffd': " + allowed},
		{"last printable ASCII character", ">|~$", "unexpected '~': " + allowed},
		{"last ASCII character", ">|\x7f$", `unexpected '\x7f': ` + allowed},
		{"first full-width form", ">|！$", allowed},
		{"NUL", ">|\x00$", allowed},
		{"another control character", ">|\x01$", allowed},
		{"low byte is a cell", ">|\u012d$", allowed},
		{"multiplication sign", ">|×$", allowed},
		{"the ideograph for one", ">|一$", allowed},
		{"a format character that shows", ">|\u0600$", allowed},
		{"a combining accent", ">X|\u0301$", allowed},
		{"an ampersand that escapes nothing", ">|&-$", allowed},
		{"an escape without a name", ">|&;$", allowed},
		{"an escape without its end", ">|&lt$", allowed},
		{"left-to-right override", "|\u202d>$", "U+202D" + direction},
		{"right-to-left override", "|\u202e>$", "U+202E" + direction},
		{"lone quote", `|"`, onePair},
		{"quotes that differ", `|">$'`, onePair},
		{"two pairs", `"|'>$'"`, onePair},
		{"open fence", "|```\n>$", onePair},
		{"bare fence", "`|``", onePair},
		{"one tilde is no fence", "|~>$~", allowed},
		{"a sentence is no language tag", "```|my board\n>$```", allowed},
		{"one backtick takes no language tag", "`|go\n>$`", allowed},
	})
}

func TestParserLimits(t *testing.T) {
	equal(t, "blanks are not cells", must(dicerace.Parse(boardOf(" <", 999_998))).Len(), 1_000_000)
	_, err := dicerace.Parse(boardOf("-", 999_999))
	refused(t, err, dicerace.ErrTooLarge, "1000000 cells")
	equal(t, "offset", parseErrorIn(t, err).Offset, 1_000_000)
	equal(t, "Code", parseErrorIn(t, err).Code, dicerace.CodeTooLarge)
	equal(t, "Msg holds the whole message", "dicerace: "+parseErrorIn(t, err).Msg, err.Error())

	rolls := must(dicerace.ParseRolls(strings.Repeat("2,", 1_000_000)))
	equal(t, "number of rolls", len(rolls), 1_000_000)
	equal(t, "values of the rolls", slices.Compact(rolls), []int{2})
	_, err = dicerace.ParseRolls(strings.Repeat("2,", 1_000_001))
	refused(t, err, dicerace.ErrTooLarge, "1000000 rolls")
	equal(t, "offset", parseErrorIn(t, err).Offset, 2_000_000)
}

func TestParseNeverRegrowsItsBuffers(t *testing.T) {
	text := boardOf("<", 10_000)
	atMost(t, "allocations for a long board", testing.AllocsPerRun(10, func() { dicerace.MustParse(text) }), 3)
	for _, short := range []string{">$", classic} {
		atMost(t, "allocations for "+short, testing.AllocsPerRun(10, func() { dicerace.MustParse(short) }), 1)
	}
}

func TestEveryPairOfQuotes(t *testing.T) {
	for _, family := range []string{"`", `"“”„«»＂`, "'‘’‚"} {
		for _, opening := range family {
			for _, closing := range family {
				readsAs(t, fmt.Sprintf("%c>-$%c", opening, closing), ">-$")
			}
		}
	}
}

func TestCharactersThatTakeNoRoom(t *testing.T) {
	const (
		zeroWidth = "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufeff"
		direction = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
		selectors = "\u180b\ufe00\ufe0e\ufe0f\U000e0100"
		others    = "\u115f\u3164\u206a\U000e0041"
	)
	for _, r := range zeroWidth + direction + selectors + others + "\t" {
		readsAs(t, fmt.Sprintf("%c>%c%c$%c", r, r, r, r), ">$")
	}
}

func TestCharactersTypedForOneKey(t *testing.T) {
	readsAs(t, "》《〈ーｰ\u2010\u2011\u2212\ufe63￥", "><<------$")
	readsAs(t, "〉ｘ¥", ">X$")
}

func TestRefusingCopiesNoneOfTheInput(t *testing.T) {
	const limit = 16 << 10 // room for the error, and for what the runtime allocates meanwhile
	for _, c := range hugeRefusals(4 << 20) {
		var err error
		allocated := bytesAllocated(func() { err = c.parse() })
		equal(t, c.name+": Code", parseErrorIn(t, err).Code, c.code)
		atMost(t, c.name+": bytes allocated", allocated, limit)
	}
}

func TestLanguageTags(t *testing.T) {
	for _, tag := range []string{"a", "z", "A", "Z", "x09", "c++", "c#", "objective-c", "plain_text"} {
		readsAs(t, "```"+tag+"\n>-$\n```", ">-$")
	}
}

// readsAs wants Parse to read text as the clean board.
func readsAs(t rapid.TB, text, clean string) {
	t.Helper()
	if board, err := dicerace.Parse(text); err != nil || board.String() != clean {
		t.Fatalf("Parse(%+q) = %q, %v; want %q", text, board, err, clean)
	}
}
