package dicerace

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// errorAt reports a fault at a byte offset of the whole text.
func (e excerpt) errorAt(offset int, cause string) *ParseError {
	return &ParseError{Offset: offset, Msg: placeAfter(e.text[:offset]) + ": " + cause}
}

// placeAfter names the place that follows before, as a person counts it.
// The first line goes without its number.
func placeAfter(before string) string {
	line := 1 + strings.Count(before, "\n")
	lineStart := strings.LastIndexByte(before, '\n') + 1
	character := 1 + utf8.RuneCountInString(before[lineStart:])
	if line == 1 {
		return fmt.Sprintf("character %d", character)
	}
	return fmt.Sprintf("line %d, character %d", line, character)
}

// unexpectedAt names the character at offset and gives advice. Where the
// character itself shows how it got there, that replaces the caller's advice.
func (e excerpt) unexpectedAt(offset int, advice string) *ParseError {
	r, size := utf8.DecodeRuneInString(e.text[offset:])
	switch {
	case r == utf8.RuneError && size == 1:
		return e.errorAt(offset, fmt.Sprintf("byte 0x%02X is not valid UTF-8", e.text[offset]))
	case unicode.Is(unicode.Bidi_Control, r):
		advice = "it changes the direction in which text is shown"
	case r == '&':
		advice = "is the text still HTML-escaped?"
	case r == '`' || r == '\'' || r == '"':
		advice = "only one pair of quotes may surround the text"
	}
	if r > '~' {
		// The code point tells a look-alike from the character that it resembles.
		return e.errorAt(offset, fmt.Sprintf("unexpected %#U: %s", r, advice))
	}
	return e.errorAt(offset, fmt.Sprintf("unexpected %q: %s", r, advice))
}

// tooManyAt reports that the thing at offset is one more than the limit allows.
func (e excerpt) tooManyAt(offset int, things string, limit int) error {
	return parseLimitError{e.errorAt(offset, fmt.Sprintf("too large: more than %d %s", limit, things))}
}

// A parseLimitError is a ParseError that also matches ErrTooLarge.
type parseLimitError struct{ *ParseError }

func (e parseLimitError) Unwrap() []error { return []error{e.ParseError, ErrTooLarge} }
