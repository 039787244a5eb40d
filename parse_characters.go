package dicerace

import (
	"strings"
	"unicode"
)

// invisible is the meaning of a character that takes no room.
const invisible rune = -1

// meaningOf returns what a typed character stands for: ' ' for any white space,
// invisible, or the ASCII character on the key that typed it. Every other
// character stands for itself.
func meaningOf(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r <= unicode.MaxASCII:
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!' // the full-width forms are in the order of ASCII
	case isInvisible(r):
		return invisible
	}
	return keyOf(r)
}

// isInvisible reports whether r takes no room and can safely be passed over.
func isInvisible(r rune) bool {
	if isDirectionOverride(r) || unicode.Is(unicode.Prepended_Concatenation_Mark, r) {
		return false // both kinds are format characters, but a reader sees their effect
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isDirectionOverride reports whether r forces the text after it to be shown in
// one direction, which can make it look like another board or list.
func isDirectionOverride(r rune) bool { return r == '\u202d' || r == '\u202e' }

// keyOf returns the one key for which an input method or a word processor types
// r, or else r itself. Dashes are left out because they stand for several keys.
func keyOf(r rune) rune {
	switch r {
	case '》', '〉':
		return '>'
	case '《', '〈':
		return '<'
	case '\u2010', '\u2011', '\ufe63', '\u2212': // the single hyphens and the minus sign
		return '-'
	case 'ー', 'ｰ':
		return '-'
	case '￥', '¥':
		return '$'
	case '、', '､':
		return ','
	case '。', '｡':
		return '.'
	case '【', '「':
		return '['
	case '】', '」':
		return ']'
	}
	return r
}

// autocorrectedFrom names the keys that autocorrect replaces with r, if any.
func autocorrectedFrom(r rune) (keys string, ok bool) {
	switch r {
	case '–', '—', '―':
		return "two or three -", true
	case '«':
		return "<<", true
	case '»':
		return ">>", true
	case '←':
		return "<- or <--", true
	}
	return "", false
}

func isLineBreak(r rune) bool { return strings.ContainsRune("\n\v\f\r\u0085\u2028\u2029", r) }

// isBlank reports whether r is white space or invisible.
func isBlank(r rune) bool {
	meaning := meaningOf(r)
	return meaning == ' ' || meaning == invisible
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isASCIIDigit(r rune) bool { return '0' <= r && r <= '9' }
