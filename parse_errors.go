package dicerace

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// errorAt reports a fault at a byte offset of the whole text.
func (e excerpt) errorAt(offset int, code ErrorCode, cause string) *ParseError {
	return &ParseError{Offset: offset, Msg: placeAfter(e.text[:offset]) + ": " + cause, Code: code}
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

// unexpectedAt names the character at offset, and says why it cannot stand there.
func (e excerpt) unexpectedAt(offset int, code ErrorCode, reason string) *ParseError {
	r, size := utf8.DecodeRuneInString(e.text[offset:])
	switch {
	case r == utf8.RuneError && size == 1:
		return e.errorAt(offset, code, fmt.Sprintf("byte 0x%02X is not valid UTF-8", e.text[offset]))
	case r > unicode.MaxASCII:
		// The code point tells a look-alike from the character that it resembles.
		return e.errorAt(offset, code, fmt.Sprintf("unexpected %#U: %s", r, reason))
	}
	return e.errorAt(offset, code, fmt.Sprintf("unexpected %q: %s", r, reason))
}

// meaninglessAt reports a character that the parser has no use for. It says how
// the character got there if it can tell, and otherwise what is allowed.
func (e excerpt) meaninglessAt(offset int, allowed string) *ParseError {
	rest := e.text[offset:e.end]
	r, _ := utf8.DecodeRuneInString(rest)
	switch {
	case beginsWithHTMLEscape(rest):
		return e.unexpectedAt(offset, CodeAltered, "is the text still HTML-escaped?")
	case isDirectionOverride(r):
		return e.unexpectedAt(offset, CodeCharacter, "it changes the direction in which text is shown")
	case r == '`' || r == '\'' || r == '"':
		return e.unexpectedAt(offset, CodeCharacter, "only one pair of quotes may surround the text")
	}
	return e.unexpectedAt(offset, CodeCharacter, allowed)
}

// beginsWithHTMLEscape reports whether text begins as "&gt;" and "&#62;" do.
func beginsWithHTMLEscape(text string) bool {
	name, ok := strings.CutPrefix(text, "&")
	if !ok {
		return false
	}
	rest := strings.TrimLeftFunc(name, func(r rune) bool { return isASCIILetter(r) || isASCIIDigit(r) || r == '#' })
	return len(rest) < len(name) && strings.HasPrefix(rest, ";")
}

// maxQuoted is the longest run of input that an error repeats.
const maxQuoted = 12

// quoteOr returns input in quotes if an error may repeat it, and otherwise the
// words that stand in for it. Bots relay errors into chat, so an error repeats
// only one character or a short plain word, and never a mention or markup.
func quoteOr[Text string | []byte](input Text, standIn string) string {
	if len(input) > maxQuoted {
		return standIn
	}
	text := string(input)
	mayBeMarkup := func(r rune) bool { return !isASCIILetter(r) && !isASCIIDigit(r) && r != '.' && r != '-' }
	if utf8.RuneCountInString(text) > 1 && strings.ContainsFunc(text, mayBeMarkup) {
		return standIn
	}
	return strconv.Quote(text)
}

// tooManyAt reports that the thing at offset is one more than the limit allows.
func (e excerpt) tooManyAt(offset int, things string, limit int) error {
	return parseLimitError{e.errorAt(offset, CodeTooLarge, fmt.Sprintf("too large: more than %d %s", limit, things))}
}

// A parseLimitError is a ParseError that also matches ErrTooLarge.
type parseLimitError struct{ *ParseError }

func (e parseLimitError) Unwrap() []error { return []error{e.ParseError, ErrTooLarge} }
