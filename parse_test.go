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
	blanks := rapid.StringOfN(rapid.RuneFrom([]rune(" \t\r\n\u0085\u00a0\u2003\u2028\u3000\ufeff\u00ad\u200b\u200d\u2060\ufe0f")), 0, 2, -1)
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

// A refusal is a text with | where the fault is, and what the message must end with.
type refusal struct{ why, text, ending string }

func checkRefusals[T any](t *testing.T, parse func(string) (T, error), cases []refusal) {
	for _, c := range cases {
		t.Run(c.why, func(t *testing.T) {
			_, err := parse(strings.Replace(c.text, "|", "", 1))
			fault := parseErrorIn(t, err)
			equal(t, "offset", fault.Offset, strings.Index(c.text, "|"))
			equal(t, "Error", err.Error(), "dicerace: "+fault.Msg)
			if !strings.HasSuffix(fault.Msg, c.ending) {
				t.Errorf("got the message %q, want it to end with %q", fault.Msg, c.ending)
			}
		})
	}
}

func TestParseRefuses(t *testing.T) {
	const allowed, onePair = "ASCII characters >-<X#$", "only one pair of quotes may surround the text"
	checkRefusals(t, dicerace.Parse, []refusal{
		{"only blanks", " \u200b|", "the board is empty"},
		{"empty quotes", `"|"`, "the board is empty"},
		{"empty fence", "```go\n|```", "the board is empty"},
		{"no start", " |-$", "character 2: unexpected '-': the board must begin with >"},
		{"no goal", "`>-|`\n", "character 4: the board must end with $"},
		{"text after the goal", ">$ |!", "unexpected '!': the goal $ must be last"},
		{"offsets count bytes and places characters", "＞－|O$", "character 3: unexpected 'O': a cell is one of the " + allowed},
		{"places count lines", "```\n>-\n-|O$\n```", "line 3, character 2: unexpected 'O': a cell is one of the " + allowed},
		{"invalid UTF-8", ">|\xff$", "byte 0xFF is not valid UTF-8"},
		{"invalid UTF-8 after the goal", ">$|\xc3", "byte 0xC3 is not valid UTF-8"},
		{"a real replacement character", ">|\ufffd$", "U+FFFD '\ufffd': a cell is one of the " + allowed},
		{"last ASCII character", ">|~$", "unexpected '~': a cell is one of the " + allowed},
		{"NUL", ">|\x00$", allowed},
		{"low byte is a cell", ">|\u012d$", allowed},
		{"minus sign", ">|\u2212$", "U+2212 '\u2212': a cell is one of the " + allowed},
		{"en dash", ">|–$", "two or three -; retype them, or paste inside backticks"},
		{"direction mark", "|\u200f>$", "U+200F: it changes the direction in which text is shown"},
		{"lone quote", `|"`, onePair},
		{"quotes that differ", `|">$'`, onePair},
		{"two pairs", `"|'>$'"`, onePair},
		{"open fence", "|```\n>$", onePair},
		{"bare fence", "`|``", onePair},
		{"one tilde is no fence", "|~>$~", allowed},
		{"a sentence is no language tag", "```|my board\n>$```", allowed},
		{"one backtick takes no language tag", "`|go\n>$`", allowed},
	})
	refused(t, panicOf(func() { dicerace.MustParse(">") }), nil, "must end with $")
}

func TestParseRollsRefuses(t *testing.T) {
	const notARoll, twoLists = ", not a whole number from 1 to 6", "are there two lists?"
	checkRefusals(t, dicerace.ParseRolls, []refusal{
		{"seven", "1,|7,2", `character 3: roll 2 is "7"` + notARoll},
		{"nine", "|9", `roll 1 is "9"` + notARoll},
		{"a lone minus", "1 |- 2", `roll 2 is "-"` + notARoll},
		{"run together", "4 |12", `roll 2 is "12"` + notARoll + "; separate the rolls with commas"},
		{"split by nothing visible", "|１" + strings.Repeat("\u200b", 20) + "2", `roll 1 is "12"` + notARoll + "; separate the rolls with commas"},
		{"ten", "|10", `roll 1 is "10"` + notARoll},
		{"leading zero", "[|03]", `roll 1 is "03"` + notARoll},
		{"decimal", "|3.0", `roll 1 is "3.0"` + notARoll},
		{"little is quoted", "|" + strings.Repeat("7", 99), `"777777777777"` + notARoll},
		{"letter", "3|a", "unexpected 'a': a roll is an ASCII digit from 1 to 6"},
		{"look-alike", "1,|\u0417", "U+0417 '\u0417': a roll is an ASCII digit from 1 to 6"},
		{"last full-width form", "|～", "a roll is an ASCII digit from 1 to 6"},
		{"direction override", "1,|\u202e2", "U+202E: it changes the direction in which text is shown"},
		{"invalid UTF-8", "1,|\x80", "byte 0x80 is not valid UTF-8"},
		{"leading comma", "[|,1]", "roll 1 is missing"},
		{"two trailing separators", "1; |,", "roll 2 is missing"},
		{"comma lists side by side", "1,2 |3,4", twoLists},
		{"comma lists on two lines", "1,2\n|3,4", twoLists},
		{"spaced lists and a semicolon", "1 2;|3", twoLists},
		{"nested brackets", "[|[1]]", twoLists},
		{"bracket after a roll", "1 |[2]", twoLists},
		{"roll after the bracket", "[1],|2", twoLists},
		{"brackets that differ", "[1|)", "unmatched bracket )"},
		{"a labelled list is no language tag", "```|A:3,6\n1```", "a roll is an ASCII digit from 1 to 6"},
		{"open bracket", " |{1", "the bracket is not closed"},
	})
}

func TestParserLimits(t *testing.T) {
	equal(t, "blanks are not cells", must(dicerace.Parse(boardOf(" <", 999_998))).Len(), 1_000_000)
	_, err := dicerace.Parse(boardOf("-", 999_999))
	refused(t, err, dicerace.ErrTooLarge, "1000000 cells")
	equal(t, "offset", parseErrorIn(t, err).Offset, 1_000_000)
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
	atMost(t, "allocations", testing.AllocsPerRun(10, func() { dicerace.MustParse(text) }), 4)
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

func TestEveryZeroWidthCharacter(t *testing.T) {
	for _, r := range "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufe0e\ufe0f\ufeff" {
		readsAs(t, fmt.Sprintf(">%c$", r), ">$")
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
