package main

import (
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/dicerace/dicerace"
)

// cellSeparators are what spreadsheets put between cells in CSV and TSV files.
const cellSeparators = ",;\t"

// quotedCell matches a row that is one quoted cell, or a quoted cell that holds
// no separator. Other quotes stay, since "1,2","3,4" may be two lists.
var quotedCell = regexp.MustCompile(`^"([^"]*)"$|"([^",;\t]*)"`)

// tidyRow undoes what a spreadsheet adds to a line: empty cells at the end, and
// quotes around cells. The other characters keep their places.
func tidyRow(line string) string {
	row := strings.TrimRightFunc(line, isPadding)
	if strings.Contains(row, `"`) {
		row = strings.TrimRightFunc(quotedCell.ReplaceAllString(row, " $1$2 "), isPadding)
	}
	return row
}

// marginOf returns the empty cells that a row begins with.
func marginOf(row string) string {
	return row[:len(row)-len(strings.TrimLeftFunc(row, isPadding))]
}

func isPadding(r rune) bool { return strings.ContainsRune(cellSeparators, r) || isBlank(r) }

// isBlank reports whether the library passes over r. It asks the library about
// all but ASCII, so that the two cannot disagree.
func isBlank(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsSpace(r)
	}
	_, err := dicerace.Parse(string(r))
	var fault *dicerace.ParseError
	return errors.As(err, &fault) && fault.Code == dicerace.CodeEmpty
}
