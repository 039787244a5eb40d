package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dicerace/dicerace"
)

// This file decides which part of the game each line is, and says why when one is none.

const labelAdvice = "use board:, A: and B:, each on one line with its board or rolls"

// A typedGame is a game whose parts have yet to be parsed.
type typedGame struct {
	board, rollsA, rollsB part
	lines                 []part // of a file's title and game, which may show the cause of a fault
}

func gameOfArguments(board, rollsA, rollsB string) typedGame {
	return typedGame{
		board:  part{label: boardLabel, text: board},
		rollsA: part{label: rollsALabel, text: rollsA},
		rollsB: part{label: rollsBLabel, text: rollsB},
	}
}

// parse reports the first part that has a fault.
func (g typedGame) parse() (board dicerace.Board, rollsA, rollsB []int, err error) {
	board, boardErr := dicerace.Parse(g.board.text)
	rollsA, errA := g.rollsA.rolls()
	rollsB, errB := g.rollsB.rolls()
	if errB != nil && g.rollsB.hasNoRolls() {
		if _, err := (record{a: rollsA}).replay(board, 1, false); err == nil {
			errB = nil // A wins with the first roll
		}
	}
	err = cmp.Or(g.board.blame(boardErr), g.rollsA.blame(errA), g.rollsB.blame(errB))
	if err == nil {
		err = cmp.Or(checkCellsOfRolls(g.rollsA), checkCellsOfRolls(g.rollsB))
	}
	if err == nil && len(rollsA) != len(rollsB) {
		err = checkFirstColumns(g.rollsA, g.rollsB)
	}
	return board, rollsA, rollsB, blamePlayersColumns(g.lines, err)
}

// assembleGame takes three bare lines, or labelled ones in any order. The board can do
// without its label. A fourth line is always refused, since no label is left for it.
func assembleGame(file sections) (typedGame, error) {
	lines := withLabels(file.game)
	parts := map[label]part{}
	for _, line := range slices.Backward(lines) { // so that the first line with a label is kept, and not a repeat
		parts[line.label] = line
	}
	if err := cmp.Or(checkRollsInTitle(file.title, lines), checkColumns(file, parts[rollsALabel], parts[rollsBLabel])); err != nil {
		return typedGame{}, err
	}
	for i := range lines {
		if err := checkLine(lines, i); err != nil {
			return typedGame{}, err
		}
	}
	if len(parts) < len(gameLabels) {
		return typedGame{}, missingPart(file.title, lines)
	}
	game := typedGame{board: parts[boardLabel], rollsA: parts[rollsALabel], rollsB: parts[rollsBLabel]}
	return game, checkOrderOfPlayers(game.rollsA, game.rollsB)
}

// withLabels returns the lines with a label on each bare one whose meaning is plain. In a bare
// game the order gives the meaning. In a labelled game B's empty row gets a label. So does a bare
// board, but not if the line above it is a label alone, since the board may then belong to that label.
func withLabels(lines []part) []part {
	isBareGame := !slices.ContainsFunc(lines[:min(len(lines), len(gameLabels))], part.isLabelled)
	labelled := slices.Clone(lines)
	for i, line := range lines {
		switch {
		case line.isLabelled():
		case line.holdsBoard() && (i == 0 || !lines[i-1].isEmpty()):
			labelled[i] = line.labelledAs(boardLabel, line)
		case isBareGame && i < len(gameLabels):
			labelled[i] = line.labelledAs(gameLabels[i], lines[0])
		case line.isEmptyRowOfB(lines):
			labelled[i] = part{label: rollsBLabel, labelWords: line.row, line: line.line, row: line.row}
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
	p.label, p.isBare = l, true
	return p
}

// checkLine says why the line at index i cannot stand where it does. Unless the lines make one
// whole game, it reports a fault too, since a misplaced line break is then its likely cause.
func checkLine(lines []part, i int) error {
	line, missing := lines[i], firstMissing(lines[:i])
	hasTooMany := len(lines) > len(gameLabels)
	firstWithLabel := slices.IndexFunc(lines, func(p part) bool { return p.label == line.label })
	switch {
	case hasTooMany && i > 0 && line.isMereText() && gameGoesOn(lines[i+1:], missing):
		return fmt.Errorf("line %d seems to be a heading, but the game begins above it: "+
			"give each player one line, labelled A: or B:, with the rolls and no other numbers, and move any heading above the game", line.line)
	case missing == noLabel && (!line.isLabelled() || line.onlyNamesPlayerOf(lines[firstWithLabel])):
		return fmt.Errorf("line %d follows a game that is whole without it: "+
			"the board, A's rolls and B's rolls take one line each, and remarks may go below an output: line, where no roll is played", line.line)
	case !line.isLabelled():
		return fmt.Errorf("line %d has no known label: %s (the lines above it lack %s)", line.line, labelAdvice, missing)
	case firstWithLabel < i && line.label.isPlayer():
		return fmt.Errorf("line %d repeats %s: all of a player's rolls go on one line, "+
			"so move the later ones there, or delete them if they are no part of this game", line.line, lines[firstWithLabel].name())
	case firstWithLabel < i:
		return fmt.Errorf("line %d repeats %s: a second game?", line.line, lines[firstWithLabel].name())
	case !hasTooMany && firstMissing(lines) == noLabel:
		return nil // the game is whole, so parsing it will report any fault
	}
	err := line.fault()
	switch {
	case err == nil || line.isEmpty():
		return nil
	case hasTooMany && i == 0 && line.holdsBoard():
		return fmt.Errorf("%w (this line holds a board, so it is no title: give one game, with its whole board alone on one line)", err)
	}
	return fmt.Errorf("%w (the board and each list of rolls need a line of their own)", err)
}

// onlyNamesPlayerOf reports whether a line has neither a row's label nor valid rolls, like "Score of A: 7".
func (p part) onlyNamesPlayerOf(row part) bool {
	return p.label.isPlayer() && p.hasOwnLabel() && p.labelWords != row.labelWords && p.hasFault()
}

// gameGoesOn reports whether some lines have rolls, or the board that is still missing.
func gameGoesOn(lines []part, missing label) bool {
	return slices.ContainsFunc(lines, func(p part) bool { return p.mayBeRolls() || missing == boardLabel && p.holdsBoard() })
}

// isMereText reports whether a line looks like no part of a game.
func (p part) isMereText() bool {
	hasTypedLabel := p.isLabelled() && !p.isBare && !p.labelMayBeMereWord()
	return !hasTypedLabel && !p.holdsBoard() && !p.mayBeRolls()
}

// isLabelledRow reports whether a line has a player's label and then rolls, even ones with a fault.
func (p part) isLabelledRow() bool { return p.label.isPlayer() && p.mayBeRolls() }

// hasFaultAfterLabel reports whether a line's label is no mere word, and what follows it has a fault.
func (p part) hasFaultAfterLabel() bool { return p.isLabelled() && !p.isMereText() && p.hasFault() }

// mayBeRolls tells a list of rolls, even one with a fault, from a heading such as "Roll 1".
func (p part) mayBeRolls() bool { return hasDigit(p.text) && !hasWordsInFront(p.text) }

// hasWordsInFront reports whether words stand before a board or rolls. An HTML escape is no word.
func hasWordsInFront(text string) bool {
	text = strings.TrimLeftFunc(text, isPadding)
	start := strings.IndexFunc(text, func(r rune) bool { return outlineOf(r) == '>' || unicode.IsDigit(r) })
	return start != -1 && hasLetter(text[:start]) && text[0] != '&'
}

// missingPart explains why a game has too few lines. A part may have been taken for
// a title because it has a fault.
func missingPart(title, lines []part) error {
	missing := firstMissing(lines)
	if i := slices.IndexFunc(title, part.isLabelled); i != -1 && title[i].label == missing {
		return title[i].fault()
	}
	if len(lines) == 0 && len(title) > 0 {
		return faultOfLikeliestBoard(title)
	}
	return fmt.Errorf("the input lacks %s: give three lines, bare or with board:, A: and B: as their labels", missing)
}

// firstMissing returns the first part of a game that no line gives. A label alone gives none.
func firstMissing(lines []part) label {
	for _, wanted := range gameLabels {
		if !slices.ContainsFunc(lines, func(p part) bool { return p.label == wanted && !p.isEmpty() }) {
			return wanted
		}
	}
	return noLabel
}
