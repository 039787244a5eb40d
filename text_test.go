package dicerace_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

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

func TestEveryPairOfQuotes(t *testing.T) {
	for _, family := range []string{"`", `"“”„«»＂`, "'‘’‚"} {
		for _, opening := range family {
			for _, closing := range family {
				readsAs(t, fmt.Sprintf("%c>-$%c", opening, closing), ">-$")
			}
		}
	}
}

func TestLanguageTags(t *testing.T) {
	for _, tag := range []string{"a", "z", "A", "Z", "x09", "c++", "c#", "objective-c", "plain_text"} {
		readsAs(t, "```"+tag+"\n>-$\n```", ">-$")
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
	equal(t, "a Chinese list", must(dicerace.ParseRolls("【1、3】")), []int{1, 3})
	equal(t, "a Japanese list", must(dicerace.ParseRolls("「１､３」")), []int{1, 3})
	for _, stop := range []string{"。", "｡", "．"} {
		_, err := dicerace.ParseRolls("3" + stop + "5")
		refused(t, err, nil, `roll 1 is "3.5"`)
	}
}

// Two tabs are an empty cell, unless a line break shows that they only indent.
func TestWhichWhiteSpaceBreaksALine(t *testing.T) {
	for _, lineBreak := range "\n\v\f\r\u0085\u2028\u2029" {
		equal(t, fmt.Sprintf("%+q", lineBreak), must(dicerace.ParseRolls(fmt.Sprintf("1%c\t\t3", lineBreak))), []int{1, 3})
	}
	for _, space := range " \u00a0\u2003\u3000" {
		_, err := dicerace.ParseRolls(fmt.Sprintf("1%c\t\t3", space))
		refused(t, err, nil, "roll 2 is missing")
	}
}

// readsAs wants Parse to read text as the clean board.
func readsAs(t rapid.TB, text, clean string) {
	t.Helper()
	if board, err := dicerace.Parse(text); err != nil || board.String() != clean {
		t.Fatalf("Parse(%+q) = %q, %v; want %q", text, board, err, clean)
	}
}

func TestErrorsQuoteOnlyWhatIsHarmless(t *testing.T) {
	for text, quoted := range map[string]string{
		"@":             `"@"`,
		"é":             `"é"`,
		"az-AZ.09":      `"az-AZ.09"`,
		"twelve-bytes":  `"twelve-bytes"`,
		"thirteenbytes": "the text",
		"@a":            "the text",
		"a b":           "the text",
	} {
		refusesText(t, dicerace.PlayerA, text, "dicerace: "+quoted+" is not a player")
	}
	// This is all of ASCII's punctuation but the full stop and the hyphen.
	for _, markup := range "!\"#$%&'()*+,/:;<=>?@[\\]^_`{|}~" {
		refusesText(t, dicerace.PlayerA, fmt.Sprintf("%[1]ca%[1]c", markup), "dicerace: the text is not a player")
	}
}

func TestErrorsCutLongNumbersShort(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("every int is short enough")
	}
	game := gameAfter(classic, 6)
	_, newGameErr := dicerace.NewGame(game.Board(), math.MinInt)
	_, playErr := game.Play(dicerace.PlayerA, math.MinInt)
	_, _, moveErr := game.Board().Move(math.MinInt, 1)
	for _, err := range []error{newGameErr, playErr, moveErr} {
		refused(t, err, nil, " -92233720368...")
	}
}
