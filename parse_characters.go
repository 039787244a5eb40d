package dicerace

import (
	"strings"
	"unicode"
)

// invisible is the meaning of a character that takes no room.
const invisible rune = -1

// meaningOf returns what a typed character stands for: an ASCII character for
// its full-width form, ' ' for any white space, or invisible. Every other
// character stands for itself.
func meaningOf(r rune) rune {
	const zeroWidth = "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufe0e\ufe0f\ufeff"
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r <= unicode.MaxASCII:
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!' // the full-width forms are in the order of ASCII
	case strings.ContainsRune(zeroWidth, r):
		return invisible
	}
	return r
}

// isBlank reports whether r is white space or invisible.
func isBlank(r rune) bool {
	meaning := meaningOf(r)
	return meaning == ' ' || meaning == invisible
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isASCIIDigit(r rune) bool { return '0' <= r && r <= '9' }
