package main

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
	"golang.org/x/text/width"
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

// splitLabel makes a part of a row. A label ends at a colon, or fills the first
// cell of a sheet. Spaces take its place, so that errors count characters as an
// editor does.
func splitLabel(row string, line int) part {
	row = strings.Replace(row, "：", ":", 1)
	if word, text, ok := strings.Cut(row, ":"); ok && labelOf(word) != noLabel {
		if strings.IndexAny(text, cellSeparators) == 0 {
			text = blankOut(text, 1) // the label and its colon fill a cell
		}
		return part{label: labelOf(word), text: blankOut(word+":"+text, len(word)+1), line: line}
	}
	margin := len(marginOf(row))
	if length := strings.IndexAny(row[margin:], cellSeparators); length != -1 {
		end := margin + length
		if found := labelOf(row[:end]); found != noLabel {
			return part{label: found, text: blankOut(row, end+1), line: line, labelFillsCell: true}
		}
	}
	return part{text: row, line: line}
}

// labelOf recognises a label in any letter case and width, whatever stands
// between "kid" and its letter.
func labelOf(word string) label {
	const longest = len("output")
	letters := ""
	for _, r := range width.Fold.String(word) {
		if !isPadding(r) && !isJoiner(r) {
			letters += string(unicode.ToLower(r))
		}
		if len(letters) > longest {
			return noLabel
		}
	}
	switch letters {
	case "board":
		return boardLabel
	case "a", "kida":
		return rollsALabel
	case "b", "kidb":
		return rollsBLabel
	case "output":
		return outputLabel
	}
	return noLabel
}

// isJoiner reports whether r may stand for the hyphen of kid-A.
func isJoiner(r rune) bool { return r == '_' || r == 'ー' || unicode.Is(unicode.Dash, r) }

// blankOut puts a space in place of each character in the first n bytes of text.
func blankOut(text string, n int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(text[:n])) + text[n:]
}
