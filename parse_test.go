package dicerace_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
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
		{"em dash", ">|—$", "two or three -" + retype},
		{"horizontal bar", ">|―$", "two or three -" + retype},
		{"guillemet", ">|«$", "<<" + retype},
		{"closing guillemet", "|»-$", ">>" + retype},
		{"arrow", ">-|←$", "<- or <--" + retype},
		{"in quotes", `">|—$"`, retype},
		{"already in backticks", "`>|—$`", "; retype them with autocorrect off"},
		{"already in a fence", "~~~\n>|—$\n~~~", "; retype them with autocorrect off"},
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
	typed := boardOf(" x", 10_000) // its cells are collected first, in one more buffer
	atMost(t, "allocations for a typed board", testing.AllocsPerRun(10, func() { dicerace.MustParse(typed) }), 4)
	rolls := strings.Repeat("1,", 10_000)
	atMost(t, "allocations for rolls", testing.AllocsPerRun(10, func() { must(dicerace.ParseRolls(rolls)) }), 1)
	for _, short := range []string{">$", classic} {
		atMost(t, "allocations for "+short, testing.AllocsPerRun(10, func() { dicerace.MustParse(short) }), 1)
	}
}

func TestRefusingAllocatesOnlyTheError(t *testing.T) {
	const limit = 16 << 10 // room for the error, and for what the runtime allocates meanwhile
	for _, c := range hugeRefusals(4 << 20) {
		var err error
		allocated := bytesAllocated(func() { err = c.parse() })
		equal(t, c.name+": Code", parseErrorIn(t, err).Code, c.code)
		atMost(t, c.name+": bytes allocated", allocated, limit)
	}
}

func TestParseRollsAccepts(t *testing.T) {
	for _, c := range []struct{ why, text string }{
		{"tabs before the first roll", "[\t\t1\t3]"},
		{"tabs after the last roll", "[1\t3\t\t]"},
		{"tabs that indent a line", "1\n\t\t3"},
		{"tabs that pad a column", "1\t\t\n3\t\t\n"},
		{"tabs after a comma", "1,\t\t3"},
		{"tabs around a semicolon", "1\t;\t3"},
		{"one tab among spaces", "1 \t 3"},
	} {
		if rolls, err := dicerace.ParseRolls(c.text); err != nil || !slices.Equal(rolls, []int{1, 3}) {
			t.Errorf("%s: ParseRolls(%q) = %v, %v; want [1 3]", c.why, c.text, rolls, err)
		}
	}
}

func TestParseRollsRefusesOtherNumbers(t *testing.T) {
	const notARoll, separate = ", not a whole number from 1 to 6", "; separate the rolls with commas"
	checkRefusals(t, dicerace.ParseRolls, dicerace.CodeBadRoll, []refusal{
		{"seven", "1,|7,2", `character 3: roll 2 is "7"` + notARoll},
		{"nine", "|9", `roll 1 is "9"` + notARoll},
		{"a lone minus", "1 |- 2", `roll 2 is "-"` + notARoll},
		{"the minus sign", "|\u22123", `roll 1 is "-3"` + notARoll},
		{"run together", " [|662] ", `roll 1 is "662"` + notARoll + separate},
		{"a total", "6,6,2,|14", `roll 4 is "14"` + notARoll},
		{"a total after a space", "6 6 |12", `roll 3 is "12"` + notARoll},
		{"a total in front", "|12；6；6", `roll 1 is "12"` + notARoll},
		{"split by nothing visible", "|１" + strings.Repeat("\u200b", 20) + "2", `roll 1 is "12"` + notARoll + separate},
		{"ten", "|10", `roll 1 is "10"` + notARoll},
		{"leading zero", "[|03]", `roll 1 is "03"` + notARoll},
		{"decimal", "|3.0", `roll 1 is "3.0"` + notARoll},
		{"little is quoted", "|" + strings.Repeat("7", 99), `"777777777777"...` + notARoll},
		{"the longest that is quoted whole", "|123456123457", `"123456123457"` + notARoll},
		{"the shortest that is cut", "|1234561234567", `"123456123456"...` + notARoll},
	})
}

func TestParseRollsRefusesOtherCharacters(t *testing.T) {
	const allowed = "a roll is an ASCII digit from 1 to 6"
	checkRefusals(t, dicerace.ParseRolls, dicerace.CodeCharacter, []refusal{
		{"letter", "3|a", "unexpected 'a': " + allowed},
		{"look-alike", "1,|\u0417", "U+0417 '\u0417': " + allowed},
		{"last full-width form", "|～", allowed},
		{"a lone ampersand", "1 |& 2", allowed},
		{"direction override", "1,|\u202e2", "U+202E: it changes the direction in which text is shown"},
		{"invalid UTF-8", "1,|\x80", "byte 0x80 is not valid UTF-8"},
		{"a labelled list is no language tag", "```|A:3,6\n1```", allowed},
	})
	checkRefusals(t, dicerace.ParseRolls, dicerace.CodeAltered, []refusal{
		{"escaped quotes", "|&quot;1,2&quot;", "is the text still HTML-escaped?"},
	})
}

func TestParseRollsRefusesBrokenLists(t *testing.T) {
	const emptyCell, twoLists = " is missing: two tabs make an empty spreadsheet cell", "are there two lists?"
	checkRefusals(t, dicerace.ParseRolls, dicerace.CodeMissingRoll, []refusal{
		{"leading comma", "[|,1]", "roll 1 is missing"},
		{"two trailing separators", "1; |,", "roll 2 is missing"},
		{"an empty cell", "1\t|\t3", "roll 2" + emptyCell},
		{"two empty cells", "1\t2\t|\t\t3", "roll 3" + emptyCell},
		{"a cell of blanks", "1\t \u200b|\t3", "roll 2" + emptyCell},
		{"an empty cell in a later row", "1\n\t2\t|\t3", "roll 3" + emptyCell},
	})
	checkRefusals(t, dicerace.ParseRolls, dicerace.CodeBadList, []refusal{
		{"comma lists side by side", "1,2 |3,4", "mixed separators, a comma and white space; " + twoLists},
		{"comma lists on two lines", "1,2\n|3,4", twoLists},
		{"spaced lists and a semicolon", "1 2;|3", twoLists},
		{"nested brackets", "[|[1]]", twoLists},
		{"bracket after a roll", "1 |[2]", twoLists},
		{"roll after the bracket", "[1],|2", twoLists},
		{"brackets that differ", "[1|)", "unmatched bracket )"},
		{"open bracket", " |{1", "the bracket is not closed"},
	})
}
