package dicerace

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// invisible stands for a character that takes no room. [strings.Map] drops it.
const invisible rune = -1

// plain returns what a typed character means: an ASCII character for its
// full-width form, ' ' for any white space, or invisible.
func plain(r rune) rune {
	const zeroWidth = "\u00ad\u034f\u180e\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufe0e\ufe0f\ufeff"
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r <= '~':
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case strings.ContainsRune(zeroWidth, r):
		return invisible
	}
	return r
}

func isBlank(r rune) bool { return plain(r) == ' ' || plain(r) == invisible }

// unwrap sets aside a code fence, then a pair of quotes. What they held is
// cut[start:]; cut is a prefix of text, so offsets hold for the text as given.
func unwrap(text string) (cut string, start int) {
	cut, start = trim(text, 0)
	body := cut[start:]
	inside := strings.TrimLeft(body, "`~")
	if fence := strings.TrimSuffix(body, inside); len(fence) > 1 && strings.HasSuffix(inside, fence) {
		start += len(fence)
		if end := strings.IndexAny(inside, "\r\n"); end != -1 && isLanguageTag(inside[:end]) {
			start += end
		}
		cut, start = trim(strings.TrimSuffix(cut, fence), start)
	}
	first, firstSize := utf8.DecodeRuneInString(cut[start:])
	last, lastSize := utf8.DecodeLastRuneInString(cut[start+firstSize:])
	for _, quotes := range []string{"`", `"“”„«»`, "'‘’‚"} {
		if strings.ContainsRune(quotes, plain(first)) && strings.ContainsRune(quotes, plain(last)) {
			return trim(cut[:len(cut)-lastSize], start+firstSize)
		}
	}
	return cut, start
}

// trim drops the blanks at both ends of text[from:], in the terms of unwrap.
func trim(text string, from int) (cut string, start int) {
	start = len(text) - len(strings.TrimLeftFunc(text[from:], isBlank))
	return text[:start+len(strings.TrimRightFunc(text[start:], isBlank))], start
}

// isLanguageTag wants a word that begins with a letter, as no board or roll does.
func isLanguageTag(line string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	line = strings.ToLower(strings.TrimFunc(line, isBlank))
	return strings.IndexAny(line, letters) == 0 && strings.Trim(line, letters+"0123456789+#-_") == ""
}

// errorAt reports cause at the character that begins at text[offset].
func errorAt(text string, offset int, cause string) error {
	before := text[:offset]
	place := fmt.Sprint("character ", 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]))
	if strings.Contains(before, "\n") {
		place = fmt.Sprintf("line %d, %s", 1+strings.Count(before, "\n"), place)
	}
	return &ParseError{Offset: offset, Msg: place + ": " + cause}
}

// unexpected names the character that text begins with, and gives advice:
// its own where it can tell how the character got there, or else the caller's.
func unexpected(text, advice string) string {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case !utf8.ValidString(text[:size]):
		return fmt.Sprintf("byte 0x%02X is not valid UTF-8", text[0])
	case unicode.Is(unicode.Bidi_Control, r):
		advice = "it changes the direction in which text is shown"
	case r == '&':
		advice = "is the text still HTML-escaped?"
	case strings.ContainsRune("`'\"", r):
		advice = "only one pair of quotes may surround the text"
	}
	if r > '~' {
		return fmt.Sprintf("unexpected %#U: %s", r, advice)
	}
	return fmt.Sprintf("unexpected %q: %s", r, advice)
}
