package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A madeLine is a line of input with what it is known to hold, so that the test need not read it.
type madeLine struct {
	text    string
	label   label  // the one that it is typed with
	content string // its board or its rolls, as fmt prints them once they are parsed
	isList  bool
}

func drawBoard(t *rapid.T, prefixes ...string) madeLine {
	board := rapid.StringMatching(`>[-<X#]{0,6}\$`).Draw(t, "board")
	return madeLine{text: rapid.SampledFrom(prefixes).Draw(t, "label") + board, label: boardLabel, content: board}
}

func drawList(t *rapid.T, player label, count int, prefixes ...string) madeLine {
	rolls := rapid.SliceOfN(rapid.SampledFrom(strings.Split("123456", "")), count, count).Draw(t, "rolls")
	text := rapid.SampledFrom(prefixes).Draw(t, "label") + strings.Join(rolls, ",")
	return madeLine{text: text, label: player, content: fmt.Sprint(rolls), isList: true}
}

func drawGame(t *rapid.T, count int) []madeLine {
	if rapid.Bool().Draw(t, "is bare") {
		return []madeLine{drawBoard(t, ""), drawList(t, noLabel, count, ""), drawList(t, noLabel, count, "")}
	}
	return rapid.Permutation([]madeLine{
		drawBoard(t, "", "board: ", "board,"),
		drawList(t, rollsALabel, count, "A: ", "A,"),
		drawList(t, rollsBLabel, count, "B: ", "B,"),
	}).Draw(t, "order")
}

func drawStray(t *rapid.T, count int) madeLine {
	switch rapid.SampledFrom([]string{"output", "list", "heading", "part"}).Draw(t, "stray") {
	case "output":
		return madeLine{text: "output: A", label: outputLabel}
	case "list":
		return drawList(t, noLabel, count, "")
	case "heading":
		return madeLine{text: rapid.SampledFrom([]string{"Board,Roll 1,Roll 2", "Game 1", "A,B", "Player,Roll 1"}).Draw(t, "heading")}
	}
	return rapid.SampledFrom(drawGame(t, count)).Draw(t, "part")
}

// partsAboveExplanation returns every board and list above the first output: line that has
// three above it. A first line of numbers does not count, since it may be a title.
func partsAboveExplanation(lines []madeLine) (parts []madeLine) {
	isFirst := true
	for _, line := range lines {
		if line.label == outputLabel {
			if len(parts) >= 3 {
				break
			}
			continue
		}
		if isNumbers := line.isList && line.label == noLabel; line.content != "" && (!isFirst || !isNumbers) {
			parts = append(parts, line)
		}
		isFirst = false
	}
	return parts
}

// inOrder returns the board, A's rolls and B's rolls. Bare lists keep their order.
func inOrder(parts []madeLine) (contents []string) {
	for _, wanted := range []label{boardLabel, rollsALabel, noLabel, rollsBLabel} {
		for _, p := range parts {
			if p.label == wanted {
				contents = append(contents, p.content)
			}
		}
	}
	return contents
}

func drawGameWithStrays(t *rapid.T) []madeLine {
	count := rapid.IntRange(1, 3).Draw(t, "rolls each")
	lines := drawGame(t, count)
	for range rapid.IntRange(1, 4).Draw(t, "strays") {
		lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "place"), drawStray(t, count))
	}
	return lines
}

// What is played must be all the boards and lists above the explanation. That is the game into
// which the strays were put, unless they make another whole game and an output: line follows it.
func TestNoStrayLineChangesTheGame(t *testing.T) {
	const inputsInACheck = 200 // since most are refused
	gamesPlayed := 0
	rapid.Check(t, func(t *rapid.T) {
		for range inputsInACheck {
			lines, stdin := drawGameWithStrays(t), ""
			for _, line := range lines {
				stdin += line.text + "\n"
			}
			game, readErr := readGame(strings.NewReader(stdin))
			board, rollsA, rollsB, parseErr := game.parse()
			if readErr != nil || parseErr != nil {
				continue
			}
			gamesPlayed++
			played := []string{board.String(), fmt.Sprint(rollsA), fmt.Sprint(rollsB)}
			if given := inOrder(partsAboveExplanation(lines)); !slices.Equal(played, given) {
				t.Fatalf("%q was played as %q, but above its explanation it has %q", stdin, played, given)
			}
		}
	})
	if t.Logf("%d games were played", gamesPlayed); gamesPlayed == 0 {
		t.Error("every input was refused")
	}
}
