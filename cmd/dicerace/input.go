package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
)

// gameLabels are the parts of a game, in the order of bare lines.
var gameLabels = []label{boardLabel, rollsALabel, rollsBLabel}

// readGame reads one game in two passes. The first finds the lines that matter,
// and the second decides which part of the game each of them is.
func readGame(r io.Reader) (typedGame, error) {
	text, err := readText(r)
	if err != nil {
		return typedGame{}, err
	}
	return assembleGame(findLines(text))
}

// findLines returns the lines that are not blank, the expected output, or the
// explanation that follows the output of a game.
func findLines(text string) []part {
	enough := len(gameLabels) + 2 // after a title and a game, one more line shows an error
	var lines []part
	explaining := false
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		row := tidyRow(line)
		if row == "" {
			continue
		}
		found := splitLabel(row, number)
		if found.label == outputLabel {
			// Bare lines that are still to come could not be told from an explanation.
			explaining = len(lines) >= len(gameLabels) || slices.ContainsFunc(lines, part.isLabelled)
		} else if !explaining || found.mayBeginGame() {
			lines = append(lines, found)
		}
		if len(lines) == enough {
			break
		}
	}
	return lines
}

// mayBeginGame tells "A: 2,6" from a line of explanation such as "A: rolls a 2".
func (p part) mayBeginGame() bool {
	if p.label == boardLabel && !p.labelFillsCell {
		return true
	}
	return p.isLabelled() && p.fault() == nil
}

// assembleGame takes three bare lines, or labelled ones in any order below one
// title at most.
func assembleGame(lines []part) (typedGame, error) {
	firstLines := lines[:min(len(lines), len(gameLabels))]
	switch {
	case slices.ContainsFunc(firstLines, part.isLabelled):
		lines = withoutTitle(lines)
	case len(lines) > len(gameLabels) && !lines[0].isBoard():
		return typedGame{}, strayLine(lines[0])
	default:
		labelInOrder(firstLines)
	}

	parts := map[label]part{}
	for _, line := range lines {
		if !line.isLabelled() {
			return typedGame{}, strayLine(line)
		}
		if earlier, repeated := parts[line.label]; repeated {
			return typedGame{}, fmt.Errorf("line %d repeats %s: a second game?", line.line, earlier.name())
		}
		parts[line.label] = line
	}
	for _, wanted := range gameLabels {
		if _, found := parts[wanted]; !found {
			return typedGame{}, missingPart(wanted, lines)
		}
	}
	return typedGame{board: parts[boardLabel], rollsA: parts[rollsALabel], rollsB: parts[rollsBLabel]}, nil
}

// withoutTitle drops the first of some lines if it is no part of a game.
func withoutTitle(lines []part) []part {
	first := lines[0]
	isTitle := !first.isLabelled() && !first.isBoard()
	if first.labelFillsCell && len(lines) > len(gameLabels) {
		isTitle = first.fault() != nil // as "Board, first draft" is
	}
	if isTitle {
		return lines[1:]
	}
	return lines
}

// labelInOrder labels bare lines by their order. Empty columns to the left of
// the board are a sheet's margin, and so are no missing rolls in the other rows.
func labelInOrder(lines []part) {
	if len(lines) == 0 {
		return
	}
	margin := marginOf(lines[0].text)
	for i, line := range lines {
		lines[i].label = gameLabels[i]
		if strings.HasPrefix(line.text, margin) {
			lines[i].text = blankOut(line.text, len(margin))
		}
	}
}

func (p part) isLabelled() bool { return p.label != noLabel }

func (p part) isBoard() bool {
	_, err := dicerace.Parse(p.text[len(marginOf(p.text)):])
	return err == nil
}

func strayLine(p part) error {
	return fmt.Errorf("line %d: unexpected text: want one game: three bare lines, or one title and labelled lines", p.line)
}

// missingPart explains why no line has the wanted label. If another line has a
// fault, the part may well be on that line.
func missingPart(wanted label, lines []part) error {
	for _, line := range lines {
		if err := line.fault(); err != nil {
			return fmt.Errorf("%w (the board and each list of rolls need a line of their own)", err)
		}
	}
	return fmt.Errorf("the input lacks %s", wanted)
}
