package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A part is a piece of the input: an argument, or a line without its label.
type part struct {
	label label
	text  string
	line  int // counted from 1; 0 for an argument

	row            string // the line as it was typed
	textWithQuotes string // text before spaces took the place of its quotes
	labelWords     string // the label as it was typed
	isBare         bool   // the line was typed without a label, and has been given one
	labelFillsCell bool   // the label had no colon, so it may be the first word of a title
}

// gameLabels are the parts of a game, in the order of bare lines.
var gameLabels = []label{boardLabel, rollsALabel, rollsBLabel}

// name says which part this is and where it stands.
func (p part) name() string {
	if p.line == 0 {
		return string(p.label)
	}
	return fmt.Sprintf("%s on line %d", p.label, p.line)
}

// fault returns why the text is not what its label says, or nil if it is.
func (p part) fault() error {
	var err error
	if p.label == boardLabel {
		_, err = dicerace.Parse(p.text)
	} else {
		_, err = p.rolls()
	}
	return p.blame(err)
}

// rolls parses the part as a list of rolls.
func (p part) rolls() ([]int, error) {
	if hasListAndMore(p.textWithQuotes) {
		return nil, errors.New("the quoted cells may hold two lists, or decimal commas: use one cell, or one for each roll")
	}
	return dicerace.ParseRolls(p.text)
}

// blame puts the part's name before an error, if there is one, and a hint after it if a missed turn or an unknown label may be its cause.
func (p part) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case p.mayBeMissedTurn(err):
		return fmt.Errorf("%s: %w (a missed turn takes no roll and no cell, so if this stands for one, take it out and close the gap)", p.name(), err)
	case p.isBare && hasWordsInFront(p.text):
		return fmt.Errorf("%s: %w (if the line has an unknown label, %s)", p.name(), err, labelAdvice)
	}
	return fmt.Errorf("%s: %w", p.name(), err)
}

func (p part) hasFault() bool { return p.fault() != nil }

func (p part) isLabelled() bool { return p.label != noLabel }

func (p part) isEmpty() bool { return p.text == "" }

// namesSeparator reports whether this is a first line such as sep=;, by which Excel
// learns the separator. The separator itself has been trimmed as padding.
func (p part) namesSeparator() bool {
	return p.line == 1 && strings.EqualFold(strings.TrimSpace(p.text), "sep=")
}

// readGameFile reads one game from a file. Its errors leave out the file's name, which
// is an argument and so not safe to relay.
func readGameFile(name string) (game typedGame, err error) {
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		game, err = readGame(file)
	}
	var fault *fs.PathError
	if errors.As(err, &fault) {
		err = fmt.Errorf("cannot %s the file: %w", fault.Op, fault.Err)
	}
	return game, err
}

const maxInputBytes = 32 << 20

// readText reads UTF-8, or UTF-16 with a byte-order mark, and ends every line
// with \n. Invalid UTF-8 is kept, so that the parsers can name the byte.
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInputBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxInputBytes {
		return "", errors.New("the input is larger than 32 MiB")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.ReplaceAll(string(decoded), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")

	// Even in a line that is ignored, a zero byte may stand where part of the game was.
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d: the input has a zero byte, so it is damaged or is no plain text: "+
			"save it as text or CSV in UTF-8", 1+strings.Count(before, "\n"))
	}
	return text, err
}

// readGame reads the lines once, in order. It stops at a fourth line of game, which serves only to word the error.
func readGame(r io.Reader) (typedGame, error) {
	text, err := readText(r)
	if err != nil {
		return typedGame{}, err
	}
	var file sections
	for line := range partsOf(text) {
		if err := file.add(line); err != nil {
			return typedGame{}, blamePlayersColumns(append(file.title, line), err)
		}
		if len(file.game) > len(gameLabels) {
			break
		}
	}
	game, err := assembleGame(file)
	game.lines = slices.Concat(file.title, file.game)
	return game, blamePlayersColumns(game.lines, err)
}

// sections holds the lines that have been read so far: a title, three lines of game, and an explanation.
type sections struct {
	title, game       []part
	headingBelowBoard *part // nil if there is none

	isInExplanation bool
	lastThree       [3]explanationLine
}

// An explanationLine is kept until the lines after it show whether it belongs to a second game.
type explanationLine struct {
	part
	isValidBoard bool
}

// add puts the next line into its section, or passes over it.
func (s *sections) add(line part) error {
	isBelowGame := len(s.game) == len(gameLabels)
	switch {
	case line.namesSeparator(), line.isFence():
	case line.label == outputLabel:
		s.isInExplanation = isBelowGame
	case s.isInExplanation:
		s.addToExplanation(line)
	case isBelowGame && line.isRemark():
	case len(s.game) > 0 || line.endsTitle(s.title):
		s.addToGame(line)
	default:
		if err := checkTitleLine(line, s.title); err != nil {
			return err
		}
		s.title = append(s.title, line)
	}
	return nil
}

// addToGame lets the user's own words name a player only below the board. It sets one heading aside if it
// stands between the board and a row with a label. An unknown label will do, so that the error is about that row.
func (s *sections) addToGame(line part) {
	if own := line.withOwnLabel(); own.label == boardLabel || slices.ContainsFunc(s.game, part.holdsBoard) {
		line = own
	}
	hasLabel := line.label.isPlayer() || hasWordsInFront(line.text)
	if len(s.game) == 2 && s.headingBelowBoard == nil && hasLabel {
		if first, second := s.game[0], s.game[1]; first.holdsBoard() && second.hasNumbersThatAreNoRolls() {
			s.game, s.headingBelowBoard = s.game[:1], &second
		}
	}
	s.game = append(s.game, line)
}

// addToExplanation passes over a line, unless it shows a second game: a part with a known label, or a board and
// two rows in any order. That part or board then joins the first game, where it is refused as a repeat.
//
// Looking for a final goal and for digits before parsing reads BenchmarkExplanation's traces and boards several times as fast.
func (s *sections) addToExplanation(line part) {
	latest := explanationLine{part: line}
	goal := strings.LastIndexFunc(line.text, func(r rune) bool { return outlineOf(r) == '$' })
	switch {
	case line.label == boardLabel && !line.labelFillsCell || line.isLabelled() && !line.hasFault():
		s.game = append(s.game, line)
		return
	case goal != -1 && !hasLetter(line.text[goal:]) && line.couldBe(boardLabel):
		latest = explanationLine{part: line.labelledAs(boardLabel, line), isValidBoard: true}
	case s.lastThree[2].isValidBoard && line.hasNumbersThatAreNoRolls() && !line.couldBe(rollsALabel):
		return // a heading below a board
	}
	s.lastThree = [3]explanationLine{s.lastThree[1], s.lastThree[2], latest}
	for i := range s.lastThree {
		board, rowA, rowB := &s.lastThree[i], &s.lastThree[(i+1)%3], &s.lastThree[(i+2)%3]
		if board.isValidBoard && hasDigit(rowA.text) && hasDigit(rowB.text) && rowA.couldBe(rollsALabel) && rowB.couldBe(rollsBLabel) {
			s.game = append(s.game, board.part)
		}
	}
}
