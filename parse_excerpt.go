package dicerace

import (
	"strings"
	"unicode/utf8"
)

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
