package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dicerace/dicerace"
)

// This file tells a game from what people put around it: a title, a code fence and remarks.

// No real title comes near these limits, and within them the rules for titles need not be fast.
const (
	mostTitleLines = 20
	mostTitleBytes = 1 << 20
)

// endsTitle reports whether a line is the first of the game. A title may have one
// heading that begins with a label, but several may be a game with faults.
func (p part) endsTitle(title []part) bool {
	if p.isLabelled() {
		return !p.labelMayBeMereWord() || slices.ContainsFunc(title, part.isLabelled)
	}
	return p.holdsBoard()
}

// labelMayBeMereWord reports whether a line's label may be a mere word, as in "Board, first draft" or "A:,B:".
func (p part) labelMayBeMereWord() bool {
	if p.labelFillsCell {
		return p.hasFault() && !p.holdsBoard()
	}
	return p.label.isPlayer() && labelNamed(strings.TrimRight(p.withoutMargin(), ":：")).isPlayer()
}

// checkTitleLine refuses a line that makes the title too long. It also refuses bare rolls
// below a title, since the line above them may be a board with a fault.
func checkTitleLine(line part, title []part) error {
	size := len(line.row)
	for _, above := range title {
		size += len(above.row)
	}
	switch {
	case len(title) > 0 && !line.isLabelled() && line.isRollsBelow(title[len(title)-1]):
		return fmt.Errorf("%w (line %d has bare rolls, so this line is no title: give the board, then a row for each player)",
			faultOfLikeliestBoard(title), line.line)
	case len(title) == mostTitleLines:
		return fmt.Errorf("line %d: the input has more than %d lines of title", line.line, mostTitleLines)
	case size > mostTitleBytes:
		return fmt.Errorf("line %d: the input has more than 1 MiB of title", line.line)
	}
	return nil
}

// checkRollsInTitle refuses a title that has valid rolls for both players, as a reply above a quoted
// game does. One such line may be "Class A: 3", so it is blamed only if the game lacks those rolls.
func checkRollsInTitle(title, game []part) error {
	const advice = "give one game, with both players' rolls below its board, and delete any other rolls"
	rows := map[label]part{}
	for _, line := range title {
		if row := line.withOwnLabel(); row.label.isPlayer() && !row.hasFault() {
			rows[row.label] = row
		}
	}
	lacking, isLacking := rows[firstMissing(game)]
	switch {
	case len(rows) == 2 && len(game) > 0:
		return fmt.Errorf("%s and %s stand above the board: %s", rows[rollsALabel].name(), rows[rollsBLabel].name(), advice)
	case isLacking && len(game) < len(gameLabels):
		return fmt.Errorf("%s stand above the board: %s", lacking.name(), advice)
	}
	return nil
}

// faultOfLikeliestBoard says why the last line of a title that may have been meant for a board is none.
func faultOfLikeliestBoard(title []part) error {
	i := len(title) - 1
	for i > 0 && title[i].withOwnLabel().mayBeRolls() {
		i--
	}
	return withLabels(title[i : i+1])[0].fault()
}

func (p part) holdsBoard() bool { return holdsBoard(p.text) }

// holdsBoard reports whether a text is a board or the first half of one, or has one among
// other text. A lone > is only the empty line of a quotation.
func holdsBoard(text string) bool {
	text = strings.TrimLeftFunc(text, isPadding)
	_, err := dicerace.Parse(text)
	var fault *dicerace.ParseError
	isFirstHalf := errors.As(err, &fault) && fault.Code == dicerace.CodeNoGoal && text != ">"
	return err == nil || isFirstHalf || hasBoardInside(strings.ReplaceAll(text, "&gt;", ">")) // a chat's export escapes the start
}

// hasBoardInside reports whether a text has a > that two cells follow directly, or a > and
// then a $ with no white space between them, or with only spaced cells.
func hasBoardInside(text string) bool {
	cells, spaces, others := 0, 1, 1 // since the latest start; text before the first counts as words
	for _, r := range text {
		switch outline := outlineOf(r); {
		case outline == '>':
			cells, spaces, others = 0, 0, 0
		case outline == '-' && cells == 1 && spaces == 0 && others == 0:
			return true
		case outline == '$' && (spaces == 0 || cells > 0 && others == 0):
			return true
		case outline == '-':
			cells++
		case outline == ' ':
			spaces++
		default:
			others++
		}
	}
	return false
}

// outlineOf returns > for a start, $ for a goal and - for any other cell, however they
// are typed, and a space for white space. A test checks that it agrees with Parse on every rune.
func outlineOf(r rune) rune {
	switch r {
	case '＞', '》', '〉':
		return '>'
	case '＄', '￥', '¥':
		return '$'
	case '<', '#', 'X', 'x', '＜', '＃', 'Ｘ', 'ｘ', '《', '〈', '－', 'ー', 'ｰ', '\u2010', '\u2011', '\u2212', '\ufe63':
		return '-'
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// isRollsBelow reports whether a bare line is a list of rolls. Below a line that has the
// two ends of a board, a list with a fault counts too. Below any other, a row such as ,1,2,3 is a heading.
func (p part) isRollsBelow(above part) bool {
	board := above.withoutMargin()
	if strings.HasPrefix(board, dicerace.Start.String()) && strings.HasSuffix(board, dicerace.Goal.String()) {
		return hasDigit(p.text)
	}
	_, err := dicerace.ParseRolls(p.withoutMargin())
	return err == nil && !p.hasNumbersThatAreNoRolls()
}

// isRemark reports whether a line has words, and nothing that could be part of a game.
func (p part) isRemark() bool {
	return !p.isLabelled() && hasLetter(p.text) && !hasDigit(p.text) && !p.holdsBoard()
}

// fenceLine matches a line that opens or closes a code fence, with its language if any.
var fenceLine = regexp.MustCompile("^(```+|~~~+) *([A-Za-z][\\w+#-]*)?$")

func (p part) isFence() bool { return !p.isLabelled() && fenceLine.MatchString(p.withoutMargin()) }
