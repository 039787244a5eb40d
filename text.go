package dicerace

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file holds what the readers of boards, rolls and saves have in common: what
// a typed character means, how fences and quotes are taken off a text, and how an
// error names its place without repeating much of the text.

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

// An excerpt is the part text[start:end] of a caller's text. It keeps the whole
// text so that an error can name its place there.
type excerpt struct {
	text       string
	start, end int
}

func wholeText(text string) excerpt { return excerpt{text: text, end: len(text)} }

func (e excerpt) content() string { return e.text[e.start:e.end] }

// unwrapped returns what is inside a code fence, if there is one, and then
// inside a pair of quotes, if there is one. It has no blanks at its ends.
func (e excerpt) unwrapped() excerpt {
	e = e.trimmed()
	e = e.withoutFence().trimmed()
	return e.withoutQuotes().trimmed()
}

// trimmed returns e without the blanks at its ends.
func (e excerpt) trimmed() excerpt {
	e.start = e.end - len(strings.TrimLeftFunc(e.content(), isBlank))
	e.end = e.start + len(strings.TrimRightFunc(e.content(), isBlank))
	return e
}

// withoutFence returns e without a code fence and its language tag. A fence is
// the same run of two or more backticks or tildes at both ends.
func (e excerpt) withoutFence() excerpt {
	content := e.content()
	fenceLength := strings.IndexFunc(content, func(r rune) bool { return r != '`' && r != '~' })
	if fenceLength < 2 {
		return e
	}
	fence, rest := content[:fenceLength], content[fenceLength:]
	if !strings.HasSuffix(rest, fence) {
		return e
	}
	e.start += fenceLength
	e.end -= fenceLength
	if lineEnd := strings.IndexAny(rest, "\r\n"); lineEnd != -1 && isLanguageTag(rest[:lineEnd]) {
		e.start += lineEnd
	}
	return e
}

// isLanguageTag reports whether line is a word such as go or c++. It must begin
// with a letter, which no board or list of rolls does.
func isLanguageTag(line string) bool {
	word := strings.TrimFunc(line, isBlank)
	if word == "" || !isASCIILetter(rune(word[0])) {
		return false
	}
	for _, r := range word {
		if !isASCIILetter(r) && !isASCIIDigit(r) && !strings.ContainsRune("+#-_", r) {
			return false
		}
	}
	return true
}

// withoutQuotes returns e without a pair of quotes. Any two of one family make
// a pair, because languages differ in which of them opens and which closes.
func (e excerpt) withoutQuotes() excerpt {
	content := e.content()
	first, firstSize := utf8.DecodeRuneInString(content)
	last, lastSize := utf8.DecodeLastRuneInString(content[firstSize:])
	for _, family := range []string{"`", `"“”„«»`, "'‘’‚"} {
		if strings.ContainsRune(family, meaningOf(first)) && strings.ContainsRune(family, meaningOf(last)) {
			e.start += firstSize
			e.end -= lastSize
			break
		}
	}
	return e
}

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
