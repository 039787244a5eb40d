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

// This file tells a game from what people put around it: a title, and a code fence.

const mostTitleLines = 20

// A page is the lines of the input that matter: any title, and then the game.
type page struct {
	lines       []part
	titleLength int

	beginsAtBoardOrLabel bool // if not, where the game begins is a guess
}

func (p *page) title() []part { return p.lines[:p.titleLength] }

func (p *page) game() []part { return p.lines[p.titleLength:] }

// add takes in the next line. The title ends at the first board or label. Rolls end it
// too, so that a game whose board has a fault is not taken for a title.
func (p *page) add(line part) {
	switch {
	case len(p.game()) > 0:
	case line.mayBeHeading() && !slices.ContainsFunc(p.title(), part.isLabelled):
		p.titleLength++ // only one heading, because several may be a game with faults
	case line.isLabelled() || line.holdsBoard():
		p.beginsAtBoardOrLabel = true
	case p.titleLength > 0 && line.isRollsBelow(p.lines[p.titleLength-1]):
		p.titleLength--
	default:
		p.titleLength++
	}
	p.lines = append(p.lines, line)
}

// withoutTitle returns the lines from the beginning of the game on. If no line holds a board
// or has a label, the first one that it returns is the likeliest to be meant for the board.
func (p *page) withoutTitle() ([]part, error) {
	if p.titleLength > mostTitleLines {
		return nil, fmt.Errorf("line %d: the input has more than %d lines of title", p.lines[mostTitleLines].line, mostTitleLines)
	}
	game := p.game()
	if len(game) > len(gameLabels) && !game[0].isLabelled() {
		return game, p.checkBareBoard()
	}
	if p.beginsAtBoardOrLabel {
		return game, nil
	}
	return p.lines[max(0, len(p.lines)-len(gameLabels)):], nil
}

// checkBareBoard reports a fault in the game's first line, with the reason why that line
// is no title. Enough lines follow it that it may have been meant for one.
func (p *page) checkBareBoard() error {
	err := withLabels(p.game()[:1])[0].fault()
	switch {
	case err == nil:
		return nil
	case p.beginsAtBoardOrLabel:
		return fmt.Errorf("%w (this line holds a board, so it is no title: give one game, with its whole board alone on one line)", err)
	}
	return fmt.Errorf("%w (rolls follow this line, so it is no title)", err)
}

// mayBeHeading reports whether the label may be a mere word, as in "Board, first draft".
func (p part) mayBeHeading() bool {
	return p.labelFillsCell && p.hasFault() && !p.holdsBoard() && !p.headsColumns()
}

// headsColumns reports whether the cells of a row are just the two players' labels.
func (p part) headsColumns() bool {
	const longestLabel = 100 // in bytes; it halves the time of BenchmarkTitle's long heading
	other, isPlayer := map[label]label{rollsALabel: rollsBLabel, rollsBLabel: rollsALabel}[p.label]
	secondCell := strings.TrimRight(p.withoutMargin, ":：")
	return isPlayer && len(secondCell) <= longestLabel && labelOf(secondCell) == other
}

// holdsBoard reports whether a line is a board or the first half of one, or has one among
// other text. A lone > is only the empty line of a quotation.
func (p part) holdsBoard() bool {
	_, err := dicerace.Parse(p.withoutMargin)
	var fault *dicerace.ParseError
	isFirstHalf := errors.As(err, &fault) && fault.Code == dicerace.CodeNoGoal && p.withoutMargin != ">"
	unescaped := strings.ReplaceAll(p.withoutMargin, "&gt;", ">") // a chat's export escapes the start
	return err == nil || isFirstHalf || hasBoardInside(unescaped)
}

// hasBoardInside reports whether a text has a > that two cells follow directly, or a > and
// then a $ with no white space between them, or with only spaced cells.
func hasBoardInside(text string) bool {
	hasStart := false
	var cells, spaces, others int // since the latest start
	for _, r := range text {
		switch outline := outlineOf(r); {
		case outline == '>':
			hasStart, cells, spaces, others = true, 0, 0, 0
		case !hasStart:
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
// two ends of a board, a list with a fault counts too.
func (p part) isRollsBelow(above part) bool {
	board := above.withoutMargin
	if strings.HasPrefix(board, dicerace.Start.String()) && strings.HasSuffix(board, dicerace.Goal.String()) {
		return hasDigit(p.text)
	}
	_, err := dicerace.ParseRolls(p.withoutMargin)
	return err == nil
}

// fenceLine matches a line that opens or closes a code fence, with its language if any.
var fenceLine = regexp.MustCompile("^(```+|~~~+) *([A-Za-z][\\w+#-]*)?$")

func (p part) isFence() bool { return !p.isLabelled() && fenceLine.MatchString(p.withoutMargin) }
