package main

import (
	"encoding/csv"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// This file makes a part of each row of the input, whether it was typed or saved by
// a spreadsheet. Spaces take the place of labels, quotes and empty cells, so that
// errors count characters as an editor does.

// cellSeparators are what spreadsheets put between cells in CSV and TSV files.
const cellSeparators = ",;\t"

// partsOf yields a part for each row of text that is not blank.
func partsOf(text string) iter.Seq[part] {
	return func(yield func(part) bool) {
		line := 1
		for rest := withoutEmptyLastCells(text); rest != ""; {
			row, cells := firstRow(rest)
			// Skipping empty rows here reads BenchmarkPadding's blank lines over twice as fast.
			if row != "\n" {
				p := partOf(row, cells, line)
				if (p.text != "" || p.isLabelled()) && !yield(p) {
					return
				}
			}
			rest = rest[len(row):]
			line += strings.Count(row, "\n")
		}
	}
}

// withoutEmptyLastCells trims the padding from the end of each line, and ends it with \n.
func withoutEmptyLastCells(text string) string {
	var trimmed strings.Builder
	for line := range strings.Lines(text) {
		trimmed.WriteString(strings.TrimRightFunc(line, isPadding))
		trimmed.WriteByte('\n')
	}
	return trimmed.String()
}

func partOf(row string, cells []string, line int) part {
	p := splitLabel(row)
	if strings.Count(row, `"`)%2 == 0 { // a lone quote may pair with a curly one
		p.text = strings.ReplaceAll(p.text, `"`, " ")
	}
	p.text = strings.TrimRightFunc(p.text, isPadding)
	p.line, p.hasListAndMore = line, hasListAndMore(cells)
	return p
}

// firstRow returns the first line of text, or more if a quoted cell has several.
// If the row has quotes, it also returns the cells that they mark off.
func firstRow(text string) (row string, cells []string) {
	line := text[:strings.IndexByte(text, '\n')+1]
	if !strings.Contains(line, `"`) {
		return line, nil
	}
	for _, separator := range cellSeparators {
		sheet := csv.NewReader(strings.NewReader(text))
		sheet.Comma = separator
		if cells, err := sheet.Read(); err == nil {
			return text[:sheet.InputOffset()], cells
		}
	}
	return line, strings.Split(line, `"`) // no spreadsheet wrote it, as with A: ["3", "6"]
}

// hasListAndMore reports whether one cell holds a list and another holds rolls too.
// Such a row is ambiguous: "1,2","3,4" may be two lists, or two decimal numbers.
func hasListAndMore(cells []string) bool {
	numbers := slices.DeleteFunc(cells, func(cell string) bool { return !hasDigit(cell) })
	return len(numbers) > 1 && slices.ContainsFunc(numbers, isList)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// isList reports whether a cell has separators inside it. With one at its edge it is
// only what stands between the quotes of a typed line.
func isList(cell string) bool {
	cell = strings.Trim(cell, " \n")
	return strings.ContainsAny(cell, cellSeparators) && cell == strings.Trim(cell, cellSeparators)
}

// splitLabel makes a part of a row. A label ends at a colon, or fills the first
// cell that is not empty.
func splitLabel(row string) part {
	row = strings.Replace(row, "：", ":", 1)
	if word, text, ok := strings.Cut(row, ":"); ok && labelOf(word) != noLabel {
		if rest := strings.TrimPrefix(text, `"`); strings.IndexAny(rest, cellSeparators) == 0 {
			text = rest[1:] // the label and its colon fill a cell
		}
		return part{label: labelOf(word), text: blankOut(row, len(row)-len(text))}
	}
	margin := len(row) - len(strings.TrimLeftFunc(row, isPaddingOrQuote))
	if length := strings.IndexAny(row[margin:], cellSeparators); length != -1 {
		if found := labelOf(row[:margin+length]); found != noLabel {
			return part{label: found, text: blankOut(row, margin+length+1), labelFillsCell: true}
		}
	}
	return part{text: row}
}

// labelOf recognises a label in any letter case and width, whatever stands
// between "kid" and its letter.
func labelOf(word string) label {
	const longest = len("output")
	letters := ""
	for _, r := range width.Fold.String(word) {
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

// blankOut puts a space in place of each character in the first n bytes of text.
func blankOut(text string, n int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(text[:n])) + text[n:]
}

// marginOf returns the empty cells that a row begins with.
func marginOf(row string) string {
	return row[:len(row)-len(strings.TrimLeftFunc(row, isPadding))]
}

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
