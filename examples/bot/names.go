package bot

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// This file makes users' names fit to stand in a sentence.

// plainName returns a name without the characters that would reach beyond it, by
// breaking the line or changing its direction. It is empty if nothing of it shows.
func plainName(name string) string {
	if isBlank(name) {
		return ""
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp):
			return ' '
		}
		return r
	}, name))
}

// plainNames returns the plain names of some users, without blanks or repeats.
func plainNames(users ...User) (names []string) {
	for _, user := range users {
		if name := plainName(user.Name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// isBlank reports whether a text has no character that shows.
func isBlank(text string) bool {
	const blankBraille = '\u2800' // a symbol, and a favourite for a name that looks empty
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != blankBraille && !unicode.In(r,
			unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
}

// isolated marks off a name that has right-to-left letters. Without the marks, the
// figures after such a name are shown as part of it, and so on its wrong side.
func isolated(name string) string {
	isRightToLeft := func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	}
	if strings.ContainsFunc(name, isRightToLeft) {
		return "\u2068" + name + "\u2069"
	}
	return name
}

// isSameName reports whether two names read the same, whatever their case or width.
func isSameName(a, b string) bool {
	return strings.EqualFold(norm.NFKC.String(plainName(a)), norm.NFKC.String(plainName(b)))
}
