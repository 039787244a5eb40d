package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file decides which part of the game each line is, and says why when one is none.

// assembleGame takes three bare lines, or labelled ones in any order, below any title.
// The board can do without its label.
func assembleGame(input page) (typedGame, error) {
	lines, err := input.withoutTitle()
	if err != nil {
		return typedGame{}, err
	}
	lines = withLabels(lines)

	parts := map[label]part{}
	for i, line := range lines {
		if !line.isLabelled() {
			return typedGame{}, strayLine(lines, i)
		}
		if line.headsColumns() {
			return typedGame{}, fmt.Errorf("line %d heads a column for each player, but each player needs a row", line.line)
		}
		if earlier, repeated := parts[line.label]; repeated {
			return typedGame{}, fmt.Errorf("line %d repeats %s: a second game?", line.line, earlier.name())
		}
		parts[line.label] = line
	}
	for _, wanted := range gameLabels {
		if _, found := parts[wanted]; !found {
			return typedGame{}, missingPart(wanted, input.title(), lines)
		}
	}
	return typedGame{board: parts[boardLabel], rollsA: parts[rollsALabel], rollsB: parts[rollsBLabel]}, nil
}

// withLabels returns the lines with a label on each bare one whose meaning is plain. In a bare
// game the order gives the meaning. In a labelled game only a bare board gets a label, and not
// if the line above it is a label alone, since the board may then belong to that label.
func withLabels(lines []part) []part {
	var due []label
	if !slices.ContainsFunc(lines[:min(len(lines), len(gameLabels))], part.isLabelled) {
		due = gameLabels
	}
	labelled := slices.Clone(lines)
	for i, line := range lines {
		switch {
		case line.isLabelled():
		case len(due) > 0 && (i == 0 || len(lines) <= len(gameLabels) || line.mayBeRolls()):
			labelled[i], due = line.labelledAs(due[0], lines[0]), due[1:]
		case line.holdsBoard() && (i == 0 || !lines[i-1].isEmpty()):
			labelled[i] = line.labelledAs(boardLabel, line)
		}
	}
	return labelled
}

// labelledAs gives a bare line a label. Empty columns to the left of the board are
// a sheet's margin, and so are no missing rolls in the other rows.
func (p part) labelledAs(l label, board part) part {
	emptyCells := func(margin string) int { return strings.Count(margin, ",") + strings.Count(margin, ";") }
	if emptyCells(p.margin()) == emptyCells(board.margin()) {
		p.text = blankOut(p.text, len(p.margin()))
	}
	p.label = l
	return p
}

// mayBeRolls tells a list of rolls, even one with a fault, from a heading such as "Roll 1".
func (p part) mayBeRolls() bool {
	first, _ := utf8.DecodeRuneInString(p.withoutMargin)
	return !unicode.IsLetter(first) && hasDigit(p.withoutMargin)
}

// strayLine explains why the line at index i, the first without a label, is no part of
// the game. If a line above it has a fault, it may well be the rest of that line.
func strayLine(lines []part, i int) error {
	above, stray := lines[:i], lines[i]
	if err := firstFault(slices.DeleteFunc(slices.Clone(above), part.isEmpty)); err != nil {
		return err
	}
	switch {
	case isWhole(above):
		return fmt.Errorf("line %d follows a game that is whole without it: the board, A's rolls and B's rolls take one line each", stray.line)
	case isWhole(lines) && !stray.mayBeRolls():
		return fmt.Errorf("line %d seems to be a heading, and none may stand between the lines of a game", stray.line)
	}
	return fmt.Errorf("line %d has no known label: use board:, A: and B:, each on one line with its board or rolls", stray.line)
}

// isWhole reports whether the lines have each part of a game just once, and not as a label alone.
func isWhole(lines []part) bool {
	count := map[label]int{}
	for _, line := range lines {
		if !line.isEmpty() {
			count[line.label]++
		}
	}
	return count[boardLabel] == 1 && count[rollsALabel] == 1 && count[rollsBLabel] == 1
}

// missingPart explains why no line of the game has the wanted label. The part may have been
// taken for a heading because it has a fault, or it may be on another line that has one.
func missingPart(wanted label, title, game []part) error {
	for _, line := range title {
		if line.label == wanted {
			return line.fault()
		}
	}
	return cmp.Or(firstFault(game), fmt.Errorf("the input lacks %s", wanted))
}

// firstFault is for a game with too few lines or too many, where a line break that is
// missing or misplaced is the likely cause of a fault.
func firstFault(lines []part) error {
	for _, line := range lines {
		if err := line.fault(); err != nil {
			return fmt.Errorf("%w (the board and each list of rolls need a line of their own)", err)
		}
	}
	return nil
}
