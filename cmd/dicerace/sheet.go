package main

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file makes a part of each row of the input, whether it was typed or saved by
// a spreadsheet. Spaces take the place of labels, quotes and empty cells, so that
// errors count characters as an editor does.

// cellSeparators are what spreadsheets put between cells in CSV and TSV files.
const cellSeparators = ",;\t"

// typedSeparators adds those that an input method types.
const typedSeparators = cellSeparators + "，；、､"

// mostCellsInRow leaves ample room for a cell for each roll. The limit is there because
// package csv needs some 90 bytes for every cell.
const mostCellsInRow = 2_000_000

// partsOf yields a part for each row of text that is not blank.
func partsOf(text string) iter.Seq[part] {
	return func(yield func(part) bool) {
		// Sharing one buffer reads BenchmarkExplanation's quotes several times as fast.
		buffer := bufio.NewReader(nil)
		line := 1
		for rest := text; rest != ""; {
			row := firstRow(rest, buffer)
			// Skipping empty rows here reads BenchmarkPadding's blank lines over twice as fast.
			if filled := strings.TrimRightFunc(row, isPadding); filled != "" {
				p := partOf(filled, line, knownLabel)
				if (!p.isEmpty() || p.isLabelled()) && !yield(p) {
					return
				}
			}
			rest = rest[len(row):]
			line += strings.Count(row, "\n")
		}
	}
}

func partOf(row string, line int, labelOf labelReader) part {
	p := splitLabel(row, labelOf)
	p.textWithQuotes = p.text
	if !hasOddQuotes(row) { // a lone quote may pair with a curly one
		p.text = strings.ReplaceAll(p.text, `"`, " ")
	}
	p.text = strings.TrimRightFunc(p.text, isPadding)
	p.row, p.line = row, line
	return p
}

// firstRow returns the first line of text, or more if a quoted cell has several. Such
// a cell leaves a quote open at the end of each of its lines but the last.
func firstRow(text string, buffer *bufio.Reader) string {
	firstLine, length, isQuoteOpen := "", 0, false
	for line := range strings.Lines(text) {
		firstLine = cmp.Or(firstLine, line)
		length += len(line)
		if isQuoteOpen = isQuoteOpen != hasOddQuotes(line); !isQuoteOpen {
			break
		}
	}
	if row := text[:length]; length > len(firstLine) && isSheetRow(row, buffer) {
		return row
	}
	return firstLine
}

func hasOddQuotes(text string) bool { return strings.Count(text, `"`)%2 == 1 }

// isSheetRow reports whether a spreadsheet could have written a row. It would not write
// two lines that each end in 5", for one.
func isSheetRow(row string, buffer *bufio.Reader) bool {
	row = strings.TrimRightFunc(row, isPadding)
	for _, separator := range cellSeparators {
		if strings.Count(row, string(separator)) > mostCellsInRow {
			return false
		}
		buffer.Reset(strings.NewReader(row))
		sheet := csv.NewReader(buffer)
		sheet.Comma = separator
		if _, err := sheet.Read(); err == nil {
			return true
		}
	}
	return false
}

// cellsOf splits a row at one separator, and leaves out the empty cells at its end.
func cellsOf(row string, separator rune) []string {
	if strings.Count(row, string(separator)) > mostCellsInRow {
		return nil // no spreadsheet writes such a row
	}
	sheet := csv.NewReader(strings.NewReader(strings.TrimRightFunc(row, isPaddingOrQuote)))
	sheet.Comma, sheet.LazyQuotes, sheet.TrimLeadingSpace = separator, true, separator != '\t'
	cells, _ := sheet.Read() // with lazy quotes, only an empty row fails
	return cells
}

// filledCellsOf splits a row at every kind of separator and at the spaces that align a table, and leaves
// out the empty cells. It serves where no rolls show which kind is meant.
func filledCellsOf(row string) []string { return separatedCellsOf(withTabsForAlignment(row)) }

// separatedCellsOf is like filledCellsOf, but spaces end no cell.
func separatedCellsOf(row string) []string {
	cells := strings.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune(typedSeparators, r) })
	return slices.DeleteFunc(cells, isEmptyCell)
}

var aligningSpaces = regexp.MustCompile(`\p{Zs}{2,}`)

func withTabsForAlignment(row string) string {
	return aligningSpaces.ReplaceAllLiteralString(row, "\t")
}

// beginsWithEmptyCell reports whether a row has a separator, or spaces that align it, before its first filled cell.
func beginsWithEmptyCell(row string) bool {
	margin := strings.TrimSuffix(row, strings.TrimLeftFunc(row, isPaddingOrQuote))
	return strings.ContainsAny(margin, cellSeparators) || aligningSpaces.MatchString(margin)
}

func isEmptyCell(cell string) bool { return strings.TrimFunc(cell, isPaddingOrQuote) == "" }

// hasListAndMore reports whether quotes mark off a list, and rolls stand beside it.
// Such a row is ambiguous: "1,2","3,4" may be two lists, or two decimal numbers.
func hasListAndMore(row string) bool {
	withDigits, hasList := 0, false
	for piece := range strings.SplitSeq(row, `"`) {
		if hasDigit(piece) {
			withDigits++
			hasList = hasList || isList(piece)
		}
	}
	return withDigits > 1 && hasList
}

// A spacing says which white space separates a list's rolls. A list with commas or semicolons has
// the zero spacing, whatever white space stands beside them.
type spacing struct{ hasTabs, hasSpaces bool }

// spacingOf returns the spacing of a valid list.
func spacingOf(rolls string) (s spacing) {
	for gap := range strings.FieldsFuncSeq(trimmedToDigits(rolls), unicode.IsDigit) {
		switch {
		case strings.TrimFunc(gap, isBlank) != "":
			return spacing{}
		case strings.Contains(gap, "\t"):
			s.hasTabs = true
		default:
			s.hasSpaces = true
		}
	}
	return s
}

// areAligned reports whether spaces alone separate a valid list's rolls, with a run of them between some two.
func areAligned(rolls string) bool {
	return spacingOf(rolls).hasSpaces && aligningSpaces.MatchString(trimmedToDigits(rolls))
}

func trimmedToDigits(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// isList reports whether a cell has separators inside it. With one at its edge it is
// only what stands between two quoted cells.
func isList(cell string) bool {
	cell = strings.Trim(cell, " \n")
	return strings.ContainsAny(cell, cellSeparators) && cell == strings.Trim(cell, cellSeparators)
}

// blankOut puts a space in place of each character in the first n bytes of text.
func blankOut(text string, n int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(text[:n])) + text[n:]
}

// withoutMargin returns the text from its first cell that is not empty.
func (p part) withoutMargin() string { return strings.TrimLeftFunc(p.text, isPadding) }

// margin returns the empty cells that a row begins with.
func (p part) margin() string { return p.text[:len(p.text)-len(p.withoutMargin())] }

func isPaddingOrQuote(r rune) bool { return r == '"' || isPadding(r) }

func isPadding(r rune) bool { return strings.ContainsRune(cellSeparators, r) || isBlank(r) }

// isBlank reports whether the library passes over r. Asking Parse about each
// character is far too slow for a large file, so a test holds the two together.
func isBlank(r rune) bool {
	if isSpace := unicode.IsSpace(r); isSpace || r <= unicode.MaxASCII {
		return isSpace
	}
	isDirectionOverride := r == '\u202d' || r == '\u202e'
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!isDirectionOverride && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}
