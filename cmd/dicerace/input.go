package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
)

// A game is the board, A's rolls and B's rolls, as typed.
type game [3]input

type input struct {
	text string
	line int // 0 for an argument
}

func (g game) name(i int) string {
	name := [...]string{"the board", "A's rolls", "B's rolls"}[i]
	if g[i].line > 0 {
		name += fmt.Sprint(" on line ", g[i].line)
	}
	return name
}

func (in input) isBoard() bool {
	_, err := dicerace.Parse(in.text)
	return err == nil
}

func (in input) stray() error {
	return fmt.Errorf("line %d: unexpected %.24q: want one game: three bare lines, or one title and labelled lines", in.line, in.text)
}

func readGame(r io.Reader) (g game, err error) {
	text, err := readText(r)
	if err != nil {
		return g, err
	}
	slots := map[string]int{"board": 0, "a": 1, "kida": 1, "b": 2, "kidb": 2}
	var bare []input
	var in input
	for in.text = range strings.SplitSeq(text, "\n") {
		if in.line++; !strings.ContainsFunc(in.text, isVisible) {
			continue
		}
		label, value, hasColon := strings.Cut(strings.Replace(in.text, "：", ":", 1), ":")
		word := strings.Map(labelLetter, label)
		switch i, known := slots[word]; {
		case hasColon && word == "output":
		case hasColon && known && g[i].line > 0:
			return g, fmt.Errorf("line %d repeats %s: a second game?", in.line, g.name(i))
		case hasColon && known: // spaces stand in for the label, so errors count characters as an editor does
			g[i] = input{strings.Repeat(" ", utf8.RuneCountInString(label)+1) + value, in.line}
		case g != game{} || len(bare) == len(g) && bare[0].isBoard():
			return g, in.stray()
		case len(bare) == len(g):
			return g, bare[0].stray()
		default:
			bare = append(bare, in)
		}
	}
	switch {
	case g == game{}:
		copy(g[:], bare)
	case len(bare) > 1 || len(bare) == 1 && bare[0].isBoard():
		return g, bare[len(bare)-1].stray()
	}
	if i := slices.Index(g[:], input{}); i >= 0 {
		return g, fmt.Errorf("the input lacks %s", g.name(i))
	}
	return g, nil
}

func isVisible(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }

// labelLetter folds case and width, and drops what may stand between "kid" and "A".
func labelLetter(r rune) rune {
	if !isVisible(r) || r == '_' || unicode.Is(unicode.Dash, r) {
		return -1
	} else if 'Ａ' <= r && r <= 'ｚ' {
		r += 'A' - 'Ａ'
	}
	return unicode.ToLower(r)
}

// readText reads UTF-8 or UTF-16, and ends every line with \n.
func readText(r io.Reader) (string, error) {
	const limit = 32 << 20
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if len(data) > limit {
		return "", errors.New("the input is larger than 32 MiB")
	}
	text := string(data)
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		// UTF-16 begins with a byte-order mark, or an ASCII character and its zero byte.
		if len(data) < 2 || order.Uint16(data) != '\ufeff' && order.Uint16(data) > unicode.MaxASCII {
			continue
		} else if len(data)%2 != 0 {
			return "", errors.New("the input is UTF-16, but ends in the middle of a character")
		}
		units := make([]uint16, len(data)/2)
		_, _ = binary.Decode(data, order, units) // the sizes match
		text = string(utf16.Decode(units))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff")), err
}
