package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dicerace/dicerace"
	"golang.org/x/text/width"
)

// This file tells a game from what people put around it: a title, and a code fence.

const mostTitleLines = 20

// endsTitle reports whether a line is the first of the game. A title may have one
// heading that begins with a label, but several may be a game with faults.
func (p part) endsTitle(title []part) bool {
	if p.isLabelled() {
		return !p.mayBeHeading() || slices.ContainsFunc(title, part.isLabelled)
	}
	return p.holdsBoard()
}

// mayBeHeading reports whether a line's label may be a mere word, as in "Board, first draft" or "A:,B:".
func (p part) mayBeHeading() bool {
	if p.labelFillsCell {
		return p.hasFault() && !p.holdsBoard()
	}
	return p.label.isPlayer() && labelOf(strings.TrimRight(p.withoutMargin, ":：")).isPlayer()
}

// checkTitleLine refuses bare rolls below a title, since the line above them may be a board with a fault.
func checkTitleLine(line part, title []part) error {
	switch {
	case len(title) > 0 && !line.isLabelled() && line.isRollsBelow(title[len(title)-1]):
		return fmt.Errorf("%w (line %d has bare rolls, so this line is no title: give the board, then a row for each player)",
			faultOfLikeliestBoard(title), line.line)
	case len(title) == mostTitleLines:
		return fmt.Errorf("line %d: the input has more than %d lines of title", line.line, mostTitleLines)
	}
	return nil
}

// faultOfLikeliestBoard says why the last line of a title that may have been meant for a board is none.
func faultOfLikeliestBoard(title []part) error {
	i := len(title) - 1
	for i > 0 && title[i].mayBeRolls() {
		i--
	}
	return withLabels(title[i : i+1])[0].fault()
}

// checkColumns refuses rolls that may be something else below a heading. Two bare rolls each may be a column for
// each player, and a first 1 and 2 may number the rows. A column without a number may hold a total or an age.
func checkColumns(title []part, rowA, rowB part) error {
	if !slices.ContainsFunc(title, part.headsColumns) {
		return nil
	}
	a, _ := rowA.rolls() // a fault leaves no rolls, and is reported later
	b, _ := rowB.rolls()
	isAmbiguous := rowA.isBare && rowB.isBare && len(a) == len(b) && (len(a) == 2 || len(a) > 2 && a[0] == 1 && b[0] == 2)
	for _, line := range slices.Backward(title) {
		switch {
		case !line.headsColumns():
		case isAmbiguous:
			return fmt.Errorf("line %d heads columns, so the bare rolls below it can be read in two ways: "+
				"each player needs a row with the label A or B", line.line)
		case len(line.row) < len(a): // it cannot reach the last roll, and splitting long rows is slow; see BenchmarkTitle
		case line.numbersTooFewRollsOf(rowA) && line.numbersTooFewRollsOf(rowB):
			return fmt.Errorf("line %d heads columns, but numbers fewer of them than there are rolls: first delete any column that is no roll, "+
				"such as a total (keep the labels and the board), and then number the others or delete the heading", line.line)
		}
	}
	return nil
}

// numbersTooFewRollsOf reports whether a heading reaches the last of several rolls that have a cell each,
// and has fewer cells with a digit from the first roll's column on than there are rolls.
func (p part) numbersTooFewRollsOf(player part) bool {
	hasMoreThanNumber := func(s string) bool { return strings.TrimFunc(strings.TrimFunc(s, isBlank), unicode.IsDigit) != "" }
	heading, row := cellsOf(p.row), cellsOf(player.row)
	first := slices.IndexFunc(row, hasDigit)
	if first == -1 || len(heading) < len(row) || slices.ContainsFunc(row[first:], hasMoreThanNumber) {
		return false
	}
	rolls, numbered := row[first:], slices.DeleteFunc(heading[first:], func(cell string) bool { return !hasDigit(cell) })
	return len(rolls) >= 2 && len(numbered) < len(rolls)
}

// These match a line whose only words name the two players, such as "B | A" or "kid-A  kid-B", and cells such as "Roll 1".
var (
	bothPlayers = regexp.MustCompile(`(?i)^(\PL|ー|kid|player)*(a(\PL|ー|kid|player)+b|b(\PL|ー|kid|player)+a)\PL*$`)
	cellWithOne = regexp.MustCompile(`(^|[,;\t])\D*0*1\D*([,;\t]|$)`)
	cellWithTwo = regexp.MustCompile(`(^|[,;\t])\D*0*2\D*([,;\t]|$)`)
)

// headsColumns reports whether a line of title is a row of cells, and not a sentence.
func (p part) headsColumns() bool {
	row, previous := strings.TrimFunc(p.row, isPaddingOrQuote), ' '
	for _, r := range row {
		if (previous == ',' || previous == ';' || previous == '\t') && (r == '\t' || !unicode.IsSpace(r)) {
			return true // a sentence has a space after each separator
		}
		previous = r
	}
	start := width.Fold.String(row[:min(len(row), 10_000)]) // matching all of a long line is slow; see BenchmarkTitle
	return p.label.isPlayer() || bothPlayers.MatchString(start) || cellWithOne.MatchString(start) && cellWithTwo.MatchString(start)
}

// holdsBoard reports whether a line is a board or the first half of one, or has one among
// other text. A lone > is only the empty line of a quotation.
func (p part) holdsBoard() bool {
	_, err := dicerace.Parse(p.withoutMargin)
	var fault *dicerace.ParseError
	isFirstHalf := errors.As(err, &fault) && fault.Code == dicerace.CodeNoGoal && p.withoutMargin != ">"
	return err == nil || isFirstHalf || hasBoardInside(strings.ReplaceAll(p.withoutMargin, "&gt;", ">")) // a chat's export escapes the start
}

// hasBoardInside reports whether a text has a > that two cells follow directly, or a > and
// then a $ with no white space between them, or with only spaced cells.
func hasBoardInside(text string) bool {
	cells, spaces, others := 0, 1, 1 // since the latest start; text before the first counts as words
	for _, r := range text {
		if isAmongWords := spaces > 0 && others > 0; isAmongWords && r <= unicode.MaxASCII && r != '>' {
			continue // only a start matters here, and skipping the rest reads BenchmarkTitle's commas faster
		}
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
	board := above.withoutMargin
	if strings.HasPrefix(board, dicerace.Start.String()) && strings.HasSuffix(board, dicerace.Goal.String()) {
		return hasDigit(p.text)
	}
	rolls, err := dicerace.ParseRolls(p.withoutMargin)
	countsUp := len(rolls) >= 2 && slices.Equal(rolls, []int{1, 2, 3, 4, 5, 6}[:min(len(rolls), 6)])
	return err == nil && (!countsUp || !strings.ContainsAny(p.margin(), cellSeparators))
}

// fenceLine matches a line that opens or closes a code fence, with its language if any.
var fenceLine = regexp.MustCompile("^(```+|~~~+) *([A-Za-z][\\w+#-]*)?$")

func (p part) isFence() bool { return !p.isLabelled() && fenceLine.MatchString(p.withoutMargin) }
