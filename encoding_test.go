package dicerace_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func TestTextForms(t *testing.T) {
	for _, r := range ">-<X#$" {
		hasText(t, dicerace.Cell(r), 1, string(r))
		equal(t, "String", dicerace.Cell(r).String(), string(r))
	}
	hasText(t, 0, dicerace.Safe, "")
	hasText(t, dicerace.Board{}, dicerace.MustParse(classic), "")
	hasText(t, dicerace.Nobody, 7, "0")
	hasText(t, dicerace.PlayerA, 7, "A")
	hasText(t, dicerace.PlayerB, 7, "B")

	for _, text := range []string{"O", "--", "\x00"} {
		refusesText(t, dicerace.Wait, text, "not a cell")
	}
	for _, text := range []string{"", "C", "AB", "Player(3)"} {
		refusesText(t, dicerace.PlayerB, text, "not a player")
	}
	refusesText(t, dicerace.MustParse(classic), ">", "must end with $")

	_, err := json.Marshal(dicerace.Player(3))
	refused(t, err, nil, "Player(3) is not a player")
	_, err = json.Marshal(dicerace.Cell('O'))
	refused(t, err, nil, "Cell(79) is not a cell")
}

func TestValuesRoundTrip(t *testing.T) {
	survivesJSON(t, dicerace.Step{})
	survivesJSON(t, dicerace.Result{Trace: dicerace.Trace{}})
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		hasText(t, dicerace.MustParse(m.Board), dicerace.Board{}, m.Board)
		survivesJSON(t, m.play())
		survivesJSON(t, m.play(dicerace.WithTrace()))
	})
}

// matchesGolden checks both directions against a file that is never regenerated.
func matchesGolden[T any](t *testing.T, name string, value T) {
	t.Helper()
	golden := must(os.ReadFile("testdata/v1/" + name))
	var got T
	equal(t, "Unmarshal", json.Unmarshal(golden, &got), nil)
	equal(t, name+" read", got, value)
	equal(t, name+" written", string(must(json.Marshal(value))), strings.Join(strings.Fields(string(golden)), ""))
}

func TestGoldenJSON(t *testing.T) {
	won := match{">X<$", []int{2, 6}, []int{1, 1}}.play(dicerace.WithTrace())
	matchesGolden(t, "result-traced.json", won)
	matchesGolden(t, "result-drawn.json", match{">-$", []int{1}, []int{1}}.play())
	matchesGolden(t, "step.json", won.Trace[1])
	matchesGolden(t, "odds.json", dicerace.Odds{A: 0.5, B: 0.375, Draw: 0.125})
	matchesGolden(t, "parse-error.json", dicerace.ParseError{Offset: 3, Msg: "why"})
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
}

func TestParseErrorCodeInJSON(t *testing.T) {
	fault := dicerace.ParseError{Offset: 3, Msg: "why", Code: dicerace.CodeTooLarge}
	equal(t, "JSON", string(must(json.Marshal(fault))), `{"offset":3,"msg":"why","code":"too-large"}`)
}
