package dicerace_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const classic = ">---#<---X---<X<--#-$"

// Helpers take a rapid.TB because both *testing.T and *rapid.T are one.

func equal[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// refused wants an error that matches kind, unless kind is nil, and has the words.
func refused(t rapid.TB, err, kind error, words string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v; want one of kind %v that says %q", err, kind, words)
	}
	if strings.Count(err.Error(), "dicerace: ") > 1 {
		t.Fatalf("error %q names the package twice", err)
	}
}

func readCases[T any](t testing.TB, name string) []T {
	t.Helper()
	var cases []T
	for line := range bytes.Lines(must(os.ReadFile(filepath.Join("testdata", name)))) {
		var c T
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s holds no cases", name)
	}
	return cases
}

// boardOf returns a board's text with count copies of middle between its ends.
func boardOf(middle string, count int) string { return ">" + strings.Repeat(middle, count) + "$" }

func newDice() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomRolls(dice *rand.Rand, count int) []int {
	rolls := make([]int, count)
	for i := range rolls {
		rolls[i] = 1 + dice.IntN(6)
	}
	return rolls
}

func randomBoard(dice *rand.Rand, length int) string {
	cells := []byte(boardOf("-", length-2))
	for i := 1; i < length-1; i++ {
		cells[i] = "------<<X#"[dice.IntN(10)]
	}
	return string(cells)
}
