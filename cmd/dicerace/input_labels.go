package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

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

// blankOut puts a space in place of each character in the first n bytes of text.
func blankOut(text string, n int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(text[:n])) + text[n:]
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
