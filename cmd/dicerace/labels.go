package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// This file finds a line's label. A known label, such as "kid-A", counts on any line. The user's
// own words for a player, such as "Player A", begin no game, because a title may have them too.

// A label says what a piece of the input is, in the words that errors use.
type label string

const (
	noLabel     label = ""
	boardLabel  label = "the board"
	rollsALabel label = "A's rolls"
	rollsBLabel label = "B's rolls"
	outputLabel label = "the output"
)

func (l label) isPlayer() bool { return l == rollsALabel || l == rollsBLabel }

// A labelReader returns the label that some words give to the text that follows them, if any.
type labelReader func(words, text string) label

// labelEndings are what may follow a label's words: a colon, or the end of the first cell. The
// later ones serve a cell that has a comma inside it.
var labelEndings = []string{":", ",", ";", "\t", `",`}

// splitLabel makes a part of a row, at the first ending whose words make a label.
func splitLabel(row string, labelOf labelReader) part {
	row = strings.Replace(row, "：", ":", 1)
	fromFirstCell := strings.TrimLeftFunc(row, isPaddingOrQuote)
	for _, ending := range labelEndings {
		words, text, hasEnding := strings.Cut(fromFirstCell, ending)
		if !hasEnding {
			continue
		}
		hasColon := ending == ":"
		if !hasColon && strings.ContainsAny(words, ";\t") {
			continue // the first cell has ended before this
		}
		found := labelOf(words, text)
		if found == noLabel {
			continue
		}
		if rest := strings.TrimPrefix(text, `"`); hasColon && strings.IndexAny(rest, cellSeparators) == 0 {
			text = rest[1:] // the label and its colon fill a cell
		}
		return part{label: found, labelWords: words, labelFillsCell: !hasColon, text: blankOut(row, len(row)-len(text))}
	}
	return part{text: row}
}

// knownLabel is the labelReader for every line.
func knownLabel(words, _ string) label { return labelNamed(words) }

// labelNamed recognises a known label in any letter case and width, whatever stands
// between "kid" and its letter.
func labelNamed(words string) label {
	const longest = len("output")
	letters := ""
	for _, r := range width.Fold.String(words) {
		isJoiner := r == '_' || r == 'ー' || unicode.Is(unicode.Dash, r)
		if !isPaddingOrQuote(r) && !isJoiner {
			letters += string(unicode.ToLower(r))
		}
		if len(letters) > longest {
			return noLabel
		}
	}
	switch letters {
	case "board":
		return boardLabel
	case "a", "kida":
		return rollsALabel
	case "b", "kidb":
		return rollsBLabel
	case "output":
		return outputLabel
	}
	return noLabel
}

// withOwnLabel reads a line for a label in the user's own words, unless it has a known one.
func (p part) withOwnLabel() part {
	if p.isLabelled() {
		return p
	}
	return partOf(p.row, p.line, func(words, text string) label {
		switch {
		case !hasLetter(words) || holdsBoard(words):
		case !holdsBoard(text):
			player, _ := playerNamedIn(words)
			return player
		case !hasDigit(words) && !hasWordsInFront(text):
			return boardLabel
		}
		return noLabel
	})
}

// couldBe reports whether a line is valid as one part of a game, whatever words label it.
func (p part) couldBe(wanted label) bool {
	isValid := func(reading part) bool { return !reading.labelledAs(wanted, reading).hasFault() }
	afterAnyWords := partOf(p.row, p.line, func(_, _ string) label { return wanted })
	return afterAnyWords.isLabelled() && isValid(afterAnyWords) || isValid(p.withOwnLabel())
}

func (p part) hasOwnLabel() bool {
	return p.isLabelled() && !p.isBare && labelNamed(p.labelWords) == noLabel
}

// mostLabelBytes is far more than any real label has. Splitting a line of 30 MiB into words would take a gigabyte.
const mostLabelBytes = 1000

var (
	numberedPlayer = regexp.MustCompile(`^player[\pZ_-]*[12]$`)

	// wordPattern keeps Latin letters apart from others, because "玩家A" has no space before its A. An accent
	// counts as a Latin letter, and so does a byte that is no UTF-8, so that "Niña" never ends in a lone A.
	wordPattern = regexp.MustCompile(`[\p{Latin}\pM\x{FFFD}]+|[^\PL\p{Latin}]+`)
)

// playerNamedIn returns the one player whom a text names, if any, and the text's other words. Only in
// "Player 1" and "Player 2" may it have a digit, because elsewhere that may be a roll or a round.
func playerNamedIn(text string) (player label, otherWords []string) {
	if len(text) > mostLabelBytes {
		return noLabel, nil
	}
	text = plainFormOf(text)
	words := wordPattern.FindAllString(text, -1)
	namesA, namesB := slices.Contains(words, "a"), slices.Contains(words, "b")
	if hasDigit(text) {
		isNumbered := numberedPlayer.MatchString(text)
		namesA, namesB = isNumbered && strings.HasSuffix(text, "1"), isNumbered && strings.HasSuffix(text, "2")
	}
	otherWords = slices.DeleteFunc(words, func(word string) bool { return word == "a" || word == "b" })
	switch {
	case namesA == namesB:
		return noLabel, nil
	case namesA:
		return rollsALabel, otherWords
	}
	return rollsBLabel, otherWords
}

// plainFormOf returns a cell in lower case and the usual width, without its quotes or characters that take no room.
func plainFormOf(cell string) string {
	return strings.Map(func(r rune) rune {
		if isBlank(r) && !unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimFunc(width.Fold.String(cell), isPaddingOrQuote))
}

// checkOrderOfPlayers lets B's row come first only if the letters cannot be initials.
// "John B." above "Mary A." may be two names, in the order in which they play.
func checkOrderOfPlayers(rowA, rowB part) error {
	if rowA.line < rowB.line || !rowA.hasOwnLabel() && !rowB.hasOwnLabel() {
		return nil
	}
	_, wordsOfA := playerNamedIn(rowA.labelWords)
	_, wordsOfB := playerNamedIn(rowB.labelWords)
	reason := "their other words differ"
	if slices.Equal(wordsOfA, wordsOfB) {
		if !strings.ContainsAny(rowA.labelWords+rowB.labelWords, ".．。｡") {
			return nil
		}
		reason = "a label has a full stop"
	}
	return fmt.Errorf("line %d names B before line %d names A, and %s, so the letters may be initials: "+
		"use the label A: for the player who goes first, and B: for the other", rowB.line, rowA.line, reason)
}
