package main

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// This file finds a line's label.

// A label says what a piece of the input is, in the words that errors use.
type label string

const (
	noLabel     label = ""
	boardLabel  label = "the board"
	rollsALabel label = "A's rolls"
	rollsBLabel label = "B's rolls"
	outputLabel label = "the output"
)

func (l label) isPlayer() bool { return l == rollsALabel || l == rollsBLabel }

// splitLabel makes a part of a row. A label ends at a colon, or fills the first
// cell that is not empty.
func splitLabel(row string) part {
	row = strings.Replace(row, "：", ":", 1)
	if word, text, ok := strings.Cut(row, ":"); ok && labelOf(word) != noLabel {
		if rest := strings.TrimPrefix(text, `"`); strings.IndexAny(rest, cellSeparators) == 0 {
			text = rest[1:] // the label and its colon fill a cell
		}
		return part{label: labelOf(word), text: blankOut(row, len(row)-len(text))}
	}
	margin := len(row) - len(strings.TrimLeftFunc(row, isPaddingOrQuote))
	if length := strings.IndexAny(row[margin:], cellSeparators); length != -1 {
		if found := labelOf(row[:margin+length]); found != noLabel {
			return part{label: found, text: blankOut(row, margin+length+1), labelFillsCell: true}
		}
	}
	return part{text: row}
}

// labelOf recognises a label in any letter case and width, whatever stands
// between "kid" and its letter.
func labelOf(word string) label {
	const longest = len("output")
	letters := ""
	for _, r := range width.Fold.String(word) {
		isJoiner := r == '_' || r == 'ー' || unicode.Is(unicode.Dash, r)
		if !isPaddingOrQuote(r) && !isJoiner {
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
