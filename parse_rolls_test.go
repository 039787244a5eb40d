package dicerace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
)

func TestParseRollsAccepts(t *testing.T) {
	for _, c := range []struct{ why, text string }{
		{"tabs before the first roll", "[\t\t1\t3]"},
		{"tabs after the last roll", "[1\t3\t\t]"},
		{"tabs that indent a line", "1\n\t\t3"},
		{"tabs that indent a line after CR", "1\r\t\t3"},
		{"tabs that pad a column", "1\t\t\n3\t\t\n"},
		{"tabs after a comma", "1,\t\t3"},
		{"tabs around a semicolon", "1\t;\t3"},
		{"one tab among spaces", "1 \t 3"},
		{"a Chinese input method", "【1、3】"},
		{"a Japanese input method", "「１､３」"},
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
		{"run together", "4 |12", `roll 2 is "12"` + notARoll + separate},
		{"split by nothing visible", "|１" + strings.Repeat("\u200b", 20) + "2", `roll 1 is "12"` + notARoll + separate},
		{"ten", "|10", `roll 1 is "10"` + notARoll},
		{"leading zero", "[|03]", `roll 1 is "03"` + notARoll},
		{"decimal", "|3.0", `roll 1 is "3.0"` + notARoll},
		{"decimal from an input method", "|3。5", `roll 1 is "3.5"` + notARoll},
		{"little is quoted", "|" + strings.Repeat("7", 99), `"777777777777"` + notARoll},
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
