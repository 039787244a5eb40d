package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// splitLabel makes a part of a line. Spaces take the place of its label, so
// that errors count characters as an editor does.
func splitLabel(line string, number int) part {
	word, text, hasColon := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
	found := labelOf(word)
	if !hasColon || found == noLabel {
		return part{text: line, line: number}
	}
	indent := strings.Repeat(" ", utf8.RuneCountInString(word)+1)
	return part{label: found, text: indent + text, line: number}
}

// labelOf recognises a label in any letter case and width, whatever stands
// between "kid" and its letter.
func labelOf(word string) label {
	letters := strings.Map(func(r rune) rune {
		if isBlank(r) || r == '_' || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, width.Fold.String(word))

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

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
