package dicerace

import (
	"fmt"
	"strings"
)

const maxRolls = 1_000_000

func isRoll(roll int) bool { return 1 <= roll && roll <= dieFaces }

// ParseRolls reads one player's rolls, such as "3,6,1" or "[3 6 1]", in time
// linear in the text.
//
// Commas, semicolons or white space separate the rolls: one kind throughout,
// since "1,2;3,4" may be two lists. One pair of brackets and a trailing comma
// are allowed, and the text is tidied as for [Parse]. Every error holds a
// [*ParseError]; past 1,000,000 rolls it also matches [ErrTooLarge].
func ParseRolls(text string) ([]int, error) {
	text, start := unwrap(text)
	list := rollList{text: text}
	for i, r := range text[start:] {
		if err := list.read(start+i, plain(r)); err != nil {
			return nil, err
		}
	}
	switch {
	case list.closer != 0 && !list.closed:
		return nil, errorAt(text, start, "the bracket is not closed")
	case len(list.rolls) == 0:
		return nil, errorAt(text, start, "there are no rolls")
	}
	return list.rolls, nil
}

// A rollList is a list of rolls, partly read.
type rollList struct {
	text       string
	rolls      []int
	lastOffset int  // of the last roll
	gap        rune // the separator since the last roll, or 0
	separator  rune // the one between the earlier rolls, or 0
	closer     rune // matches the opening bracket, or 0
	closed     bool
}

func (l *rollList) read(offset int, r rune) error {
	switch {
	case r == invisible:
	case r == ' ':
		l.gap = max(l.gap, ' ') // a comma or semicolon outranks the space around it
	case r == ',' || r == ';':
		if len(l.rolls) == 0 || l.gap == ',' || l.gap == ';' {
			return errorAt(l.text, offset, fmt.Sprintf("roll %d is missing", len(l.rolls)+1))
		}
		l.gap = r
	case l.closed:
		return errorAt(l.text, offset, unexpected(l.text[offset:], "the list has ended; are there two lists?"))
	case r == '[' || r == '(' || r == '{':
		if l.closer != 0 || len(l.rolls) > 0 {
			return errorAt(l.text, offset, "a bracket opens inside the list; are there two lists?")
		}
		l.closer = rune("])}"[strings.IndexRune("[({", r)])
	case r == ']' || r == ')' || r == '}':
		if r != l.closer {
			return errorAt(l.text, offset, fmt.Sprintf("unmatched bracket %c", r))
		}
		l.closed = true
	default:
		return l.readRoll(offset, r)
	}
	return nil
}

func (l *rollList) readRoll(offset int, r rune) error {
	count := len(l.rolls)
	switch {
	case (r < '0' || r > '9') && r != '-' && r != '.':
		return errorAt(l.text, offset, unexpected(l.text[offset:], "a roll is an ASCII digit from 1 to 6"))
	case count > 0 && l.gap == 0:
		return l.notARoll(l.lastOffset, count)
	case !isRoll(int(r - '0')):
		return l.notARoll(offset, count+1)
	case count > 1 && l.gap != l.separator:
		return errorAt(l.text, offset, fmt.Sprintf("mixed separators %q and %q; are there two lists?", l.separator, l.gap))
	case count == maxRolls:
		return tooManyAt(l.text, offset, "rolls", maxRolls)
	}
	l.rolls = append(l.rolls, int(r-'0'))
	l.lastOffset, l.separator, l.gap = offset, l.gap, 0
	return nil
}

// notARoll reports the number that begins at offset, the nth of the list.
func (l *rollList) notARoll(offset, nth int) error {
	rest := strings.Map(plain, l.text[offset:])
	number := strings.TrimSuffix(rest, strings.TrimLeft(rest, "0123456789-."))
	cause := fmt.Sprintf("roll %d is %.12q, not a whole number from 1 to 6", nth, number)
	if strings.Trim(number, "123456") == "" {
		cause += "; separate the rolls with commas"
	}
	return errorAt(l.text, offset, cause)
}
