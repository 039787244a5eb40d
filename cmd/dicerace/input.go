package main

import (
	"cmp"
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

// A typedGame is a game whose parts have yet to be parsed.
type typedGame struct{ board, rollsA, rollsB part }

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
	return board, rollsA, rollsB, cmp.Or(g.board.blame(boardErr), g.rollsA.blame(errA), g.rollsB.blame(errB))
}

// A label says what a piece of the input is, in the words that errors use.
type label string

const (
	noLabel     label = ""
	boardLabel  label = "the board"
	rollsALabel label = "A's rolls"
	rollsBLabel label = "B's rolls"
	outputLabel label = "the output"
)

// A part is a piece of the input: an argument, or a line without its label.
type part struct {
	label label
	text  string
	line  int // counted from 1; 0 for an argument

	withoutMargin  string // text without its leading empty cells; it is stored because skipping a long margin is slow
	labelFillsCell bool   // the label had no colon, so it may be the first word of a title
	hasListAndMore bool   // a quoted list stands beside other cells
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
	if p.hasListAndMore {
		return nil, errors.New("the quoted cells may hold two lists, or decimal commas: use one cell, or one for each roll")
	}
	return dicerace.ParseRolls(p.text)
}

// blame puts the part's name before an error, if there is one.
func (p part) blame(err error) error {
	if err == nil {
		return nil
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

// readGame reads one game in two passes. The first finds the lines that matter,
// and the second decides which part of the game each of them is.
func readGame(r io.Reader) (typedGame, error) {
	text, err := readText(r)
	if err != nil {
		return typedGame{}, err
	}
	return assembleGame(findLines(text))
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

// findLines returns the lines that are not blank, a code fence, the expected output,
// or the explanation that follows the output of a game.
func findLines(text string) page {
	const enough = 2 * mostTitleLines // to tell what is wrong with a game below the longest title
	var found page
	var lastThree [3]part // of the explanation
	mayExplain, explaining := false, false
	for line := range partsOf(text) {
		switch {
		case line.namesSeparator(), !explaining && line.isFence():
		case line.label == outputLabel:
			explaining = mayExplain
		case !explaining || line.mayBeginGame():
			found.add(line)
			// Bare lines that are still to come could not be told from an explanation.
			mayExplain = mayExplain || line.isLabelled() || len(found.game()) >= len(gameLabels)
		default:
			lastThree = [3]part{lastThree[1], lastThree[2], line}
			if isBareGame(lastThree) {
				found.lines = append(found.lines, withLabels(lastThree[:])...)
			}
		}
		if len(found.lines) >= enough {
			break
		}
	}
	return found
}

// isBareGame reports whether some lines are a board and two lists of rolls. It looks
// for digits first, since parsing every line of a long explanation would take seconds.
func isBareGame(lines [3]part) bool {
	return !hasDigit(lines[0].text) && hasDigit(lines[1].text) && hasDigit(lines[2].text) &&
		!slices.ContainsFunc(withLabels(lines[:]), part.hasFault)
}

// mayBeginGame tells "A: 2,6" from a line of explanation such as "A: rolls a 2".
func (p part) mayBeginGame() bool {
	if p.label == boardLabel && !p.labelFillsCell {
		return true
	}
	return p.isLabelled() && !p.hasFault()
}
