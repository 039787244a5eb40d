package dicerace

import (
	"fmt"
	"strings"
)

// ParseRolls reads one player's rolls, such as "3,6,1" or "[3 6 1]", in time
// linear in the text.
//
// Commas, semicolons or white space separate the rolls: one kind throughout,
// since "1,2;3,4" may be two lists. One pair of brackets and a trailing comma
// are allowed, and the text is tidied as for [Parse]. Every error holds a
// [*ParseError]; past 1,000,000 rolls it also matches [ErrTooLarge].
func ParseRolls(text string) ([]int, error) {
	list := rollList{excerpt: wholeText(text).unwrapped()}
	for i, r := range list.content() {
		if err := list.read(list.start+i, r); err != nil {
			return nil, err
		}
	}
	switch {
	case list.brackets == bracketOpen:
		return nil, list.errorAt(list.start, "the bracket is not closed")
	case len(list.rolls) == 0:
		return nil, list.errorAt(list.start, "there are no rolls")
	}
	return list.rolls, nil
}

// A separator is what stands between two rolls.
type separator string

const (
	noSeparator separator = ""
	whiteSpace  separator = "white space"
	comma       separator = "a comma"
	semicolon   separator = "a semicolon"
)

// A bracketState says how much of a list's one pair of brackets has been read.
type bracketState int

const (
	noBracket bracketState = iota
	bracketOpen
	bracketClosed
)

const (
	openingBrackets = "[({"
	closingBrackets = "])}" // in the same order
	askIfTwoLists   = "; are there two lists?"
)

// A rollList reads a list of rolls one character at a time.
type rollList struct {
	excerpt
	rolls          []int
	lastRollOffset int
	separator      separator // between the rolls so far
	gap            separator // since the last roll
	brackets       bracketState
	closingBracket rune // the one that matches the open bracket
}

// read takes in the character r, which stands at offset.
func (l *rollList) read(offset int, r rune) error {
	meaning := meaningOf(r)
	switch {
	case meaning == invisible:
		return nil
	case meaning == ' ':
		l.readSpace()
		return nil
	case meaning == ',':
		return l.readPunctuation(offset, comma)
	case meaning == ';':
		return l.readPunctuation(offset, semicolon)
	case l.brackets == bracketClosed:
		return l.unexpectedAt(offset, "the list has ended"+askIfTwoLists)
	case isPartOfNumber(meaning):
		return l.readRoll(offset, meaning)
	case strings.ContainsRune(openingBrackets, meaning):
		return l.openBracket(offset, meaning)
	case strings.ContainsRune(closingBrackets, meaning):
		return l.closeBracket(offset, meaning)
	}
	return l.unexpectedAt(offset, "a roll is an ASCII digit from 1 to 6")
}

// readSpace takes in white space, which separates rolls only where no comma or
// semicolon does.
func (l *rollList) readSpace() {
	if l.gap == noSeparator {
		l.gap = whiteSpace
	}
}

func (l *rollList) readPunctuation(offset int, mark separator) error {
	if len(l.rolls) == 0 || l.gap == comma || l.gap == semicolon {
		return l.errorAt(offset, fmt.Sprintf("roll %d is missing", len(l.rolls)+1))
	}
	l.gap = mark
	return nil
}

func (l *rollList) openBracket(offset int, bracket rune) error {
	if l.brackets == bracketOpen || len(l.rolls) > 0 {
		return l.errorAt(offset, "a bracket opens inside the list"+askIfTwoLists)
	}
	l.brackets = bracketOpen
	l.closingBracket = rune(closingBrackets[strings.IndexRune(openingBrackets, bracket)])
	return nil
}

func (l *rollList) closeBracket(offset int, bracket rune) error {
	if bracket != l.closingBracket {
		return l.errorAt(offset, fmt.Sprintf("unmatched bracket %c", bracket))
	}
	l.brackets = bracketClosed
	return nil
}

// isPartOfNumber accepts more than a roll may hold, so that -3 and 3.0 are
// refused as numbers and not for one of their characters.
func isPartOfNumber(r rune) bool { return isASCIIDigit(r) || r == '-' || r == '.' }

// readRoll takes in a character that is part of a number.
func (l *rollList) readRoll(offset int, r rune) error {
	count, roll := len(l.rolls), int(r-'0')
	switch {
	case count > 0 && l.gap == noSeparator:
		// What looked like a roll was only the beginning of a longer number.
		return l.badNumberAt(l.lastRollOffset, count)
	case !isRoll(roll):
		return l.badNumberAt(offset, count+1)
	case count > 1 && l.gap != l.separator:
		return l.errorAt(offset, fmt.Sprintf("mixed separators, %s and %s", l.separator, l.gap)+askIfTwoLists)
	case count == maxRolls:
		return l.tooManyAt(offset, "rolls", maxRolls)
	}
	l.rolls = append(l.rolls, roll)
	l.lastRollOffset = offset
	l.separator = l.gap
	l.gap = noSeparator
	return nil
}

// badNumberAt reports that the number at offset, the nth of the list, is no roll.
func (l *rollList) badNumberAt(offset, nth int) error {
	number := leadingNumber(l.text[offset:l.end])
	cause := fmt.Sprintf("roll %d is %q, not a whole number from 1 to 6", nth, number)
	if strings.Trim(number, "123456") == "" {
		cause += "; separate the rolls with commas"
	}
	return l.errorAt(offset, cause)
}

// leadingNumber returns the number that text begins with, in ASCII, or as much
// of it as a message has room for.
func leadingNumber(text string) string {
	const longest = 12
	var number []rune
	for _, r := range text {
		meaning := meaningOf(r)
		if meaning == invisible {
			continue
		}
		if !isPartOfNumber(meaning) || len(number) == longest {
			break
		}
		number = append(number, meaning)
	}
	return string(number)
}
