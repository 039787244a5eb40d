package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dicerace/dicerace"
)

// This file tells a game from what people put around it: a title, and a code fence.

const mostTitleLines = 20

// withoutTitle returns the lines from the beginning of the game on. If no line is a board
// or has a label, the first one that it returns is the likeliest to be meant for the board.
func withoutTitle(lines []part) ([]part, error) {
	start := gameStart(lines)
	if start > mostTitleLines {
		return nil, strayLine(lines[mostTitleLines])
	}
	if start < len(lines) && lines[start].isBoardOrLabelled() {
		return lines[start:], nil
	}
	lastPlaceForBoard := max(0, len(lines)-len(gameLabels))
	if start < lastPlaceForBoard {
		board := labelInOrder(lines[start : start+1])[0]
		return nil, fmt.Errorf("%w (rolls follow this line, so it is no title)", board.fault())
	}
	return lines[lastPlaceForBoard:], nil
}

// gameStart returns the index of the first board or label, or len(lines) if there is none.
// Rolls end the search, so that a game whose board has a fault is not taken for a title.
func gameStart(lines []part) int {
	hasHeading := false // only one, because several may be a game with faults
	for i, line := range lines {
		switch {
		case !hasHeading && line.mayBeHeading() && len(lines[i+1:]) >= len(gameLabels):
			hasHeading = true
		case line.isBoardOrLabelled():
			return i
		case i > 0 && line.isRollsBelow(lines[i-1]):
			return i - 1
		}
	}
	return len(lines)
}

func (p part) isBoardOrLabelled() bool { return p.isLabelled() || p.isBoard() }

// mayBeHeading reports whether the label may be a mere word, as in "Board, first draft".
func (p part) mayBeHeading() bool { return p.labelFillsCell && p.hasFault() }

// isRollsBelow reports whether a bare line is a list of rolls. Below a line that has the
// two ends of a board, a list with a fault counts too.
func (p part) isRollsBelow(above part) bool {
	board := above.withoutMargin()
	if strings.HasPrefix(board, dicerace.Start.String()) && strings.HasSuffix(board, dicerace.Goal.String()) {
		return hasDigit(p.text)
	}
	_, err := dicerace.ParseRolls(p.withoutMargin())
	return err == nil
}

// fenceLine matches a line that opens or closes a code fence, with its language if any.
var fenceLine = regexp.MustCompile("^(```+|~~~+) *([A-Za-z][\\w+#-]*)?$")

func (p part) isFence() bool { return !p.isLabelled() && fenceLine.MatchString(p.withoutMargin()) }
