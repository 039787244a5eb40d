package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
)

// readGame reads one game in two passes. The first finds the lines that matter,
// and the second decides which part of the game each of them is.
func readGame(r io.Reader) (typedGame, error) {
	text, err := readText(r)
	if err != nil {
		return typedGame{}, err
	}
	lines := findLines(text)
	if slices.ContainsFunc(lines, part.isLabelled) {
		return gameOfLabelled(lines)
	}
	return gameOfBare(lines)
}

// findLines returns the lines that are neither blank nor the expected output.
func findLines(text string) []part {
	const tooMany = 5 // a title and three parts make a game, so a fifth line is an error
	var lines []part
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if strings.TrimFunc(line, isBlank) == "" {
			continue
		}
		if found := splitLabel(line, number); found.label != outputLabel {
			lines = append(lines, found)
		}
		if len(lines) == tooMany {
			break
		}
	}
	return lines
}

// gameOfBare takes the lines for the board, A's rolls and B's rolls, in that order.
func gameOfBare(lines []part) (typedGame, error) {
	order := []label{boardLabel, rollsALabel, rollsBLabel}
	if len(lines) > len(order) {
		if !lines[0].isBoard() {
			return typedGame{}, strayLine(lines[0])
		}
		return typedGame{}, strayLine(lines[len(order)])
	}
	for i := range lines {
		lines[i].label = order[i]
	}
	return gameOfLabelled(lines)
}

// gameOfLabelled takes labelled lines in any order, below one title at most.
func gameOfLabelled(lines []part) (typedGame, error) {
	if len(lines) > 0 && !lines[0].isLabelled() && !lines[0].isBoard() {
		lines = lines[1:]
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
	for _, wanted := range []label{boardLabel, rollsALabel, rollsBLabel} {
		if _, found := parts[wanted]; !found {
			return typedGame{}, fmt.Errorf("the input lacks %s", wanted)
		}
	}
	return typedGame{board: parts[boardLabel], rollsA: parts[rollsALabel], rollsB: parts[rollsBLabel]}, nil
}

func (p part) isLabelled() bool { return p.label != noLabel }

func (p part) isBoard() bool {
	_, err := dicerace.Parse(p.text)
	return err == nil
}

func strayLine(p part) error {
	return fmt.Errorf("line %d: unexpected %.24q: want one game: three bare lines, or one title and labelled lines",
		p.line, p.text)
}
