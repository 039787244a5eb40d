package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// This file refuses a sheet whose columns may hold something other than each player's rolls in order.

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
