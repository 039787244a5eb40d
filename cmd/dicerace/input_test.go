package main

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestStandardInput(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll("Race 🎲\n"+labelled, "\n", "\r\n")
	for why, stdin := range map[string]string{
		"bare":                    bare,
		"labelled":                labelled,
		"no final line break":     strings.TrimSpace(bare),
		"blank lines":             strings.ReplaceAll("\n"+bare, "\n", "\n \t\u00a0\u200b\n"),
		"any order and case":      "b:4,5,3,5,5,5\n  BOARD : " + classic + "\nKID-a: [3 6 6 5 2 1]",
		"labels as typed":         "Ｂｏａｒｄ：" + classic + "\nKid A: 3,6,6,5,2,1\nkid–B: 4,5,3,5,5,5",
		"an underscore in labels": strings.ReplaceAll(labelled, "kid-", "kid_"),
		"title and output":        "Game 1: the classic\n\n" + labelled + "Output: B\n",
		"a title that is a label": "Board\n" + labelled,
		"bare with output":        bare + "output: A",
		"CR alone":                strings.ReplaceAll(bare, "\n", "\r"),
		"BOM and CRLF":            windows,
		"UTF-16":                  inUTF16(binary.LittleEndian, windows),
		"UTF-16, big-endian":      inUTF16(binary.BigEndian, windows),
		"exactly 32 MiB":          bare + strings.Repeat(" ", 32<<20-len(bare)),
	} {
		prints(t, why, runWith(t, stdin), "A\n")
	}
}

func TestBadStandardInput(t *testing.T) {
	for _, c := range []struct{ why, stdin, words string }{
		{"empty", "", "lacks the board"},
		{"two bare lines", ">$\n1\n", "lacks B's rolls"},
		{"a label missing", "board: >$\nB: 1", "lacks A's rolls"},
		{"the place of a fault", "\ufeffkid-B: 1,9\r\n\r\nboard: >$\r\nA: 1", "B's rolls on line 1: character 10:"},
		{"a fault in a bare line", "\r\n>$\r\n\r\n0\r\n1", "A's rolls on line 4: character 1:"},
		{"a second bare game", bare + "\n" + bare, "line 5 repeats the board on line 1: a second game?"},
		{"a second labelled game", labelled + labelled, "line 4 repeats the board on line 1"},
		{"bare, then labelled", bare + labelled, "line 4 repeats the board on line 1"},
		{"labelled, then bare", labelled + bare, "line 4 repeats the board on line 1"},
		{"a board after a margin is no title", ",,>$\n" + labelled, "line 2 repeats the board on line 1"},
		{"an empty labelled row", "board: >$\nA:\nB: 1", "A's rolls on line 2: character 1: there are no rolls"},
		{"an empty labelled row that is repeated", "A:\n" + labelled, "line 3 repeats A's rolls on line 1"},
		{"the place after a wide label", "board: >$\nｋｉｄ－Ａ: 1,9\nB: 1", "A's rolls on line 2: character 10: roll 2"},
		{"the place below a separator's name", "sep=,\n>$\n9\n1", "A's rolls on line 3:"},
		{"a separator's name on a later line", "board: >$\nsep=;\nA: 1\nB: 1", "line 2 seems to be a heading"},
		{"two commas within a quoted cell", ">$\n\"1,,\n2\"\n1,2", "roll 2 is missing"},
		{"a board is no title", ">$\n" + labelled, "line 2 repeats the board on line 1"},
		{"an unknown label", labelled + "kid-C: 1", "line 4 follows a game"},
		{"UTF-16 cut short", inUTF16(binary.LittleEndian, "\ufeff"+bare) + "1", "line 4 follows a game"},
		{"a board after a bare game's output", bare + "output: A\nboard: oops", "line 5 repeats the board on line 1"},
		{"rolls after the output", labelled + "output: A\nand then\nB: 1", "line 6 repeats B's rolls on line 3"},
		{"a second sheet after the output", labelled + "output;A\nboard;>$", "line 5 repeats the board"},
		{"a label missing before the output", "board: >$\nA: 1\noutput: A\nA wins", "the lines above it lack B's rolls"},
		{"labels on one line", "A: 1 B: 2 board: >$", "need a line of their own"},
		{"both lists on one line", ">$\n1,2 3,4", "need a line of their own"},
		{"an empty cell in CSV", "board,>$,,\nA,1,,3\nB,1,2,3", "A's rolls on line 2: character 5: roll 2 is missing"},
		{"an empty quoted cell", ">$\n\"1\",\"\",\"3\"\n1,2,3", "line 2: character 7: roll 2 is missing"},
		{"an empty first cell", ">$,,\n,2,3\n1,2,3", "roll 1 is missing"},
		{"two quoted lists", ">$\n\"1,2\",\"3,4\"\n1,2,3,4", "two lists, or decimal commas"},
		{"a quoted list and a roll", "board,>$\nA,\"1,2\",3\nB,1,2,3", "A's rolls on line 2: the quoted cells may hold two lists"},
		{"two typed lists", "board: >$\nA: 1\nB: [\"1 ;2\", \"3;4\"]", "B's rolls on line 3: the quoted cells may hold two lists"},
		{"a quote that is not closed", ">$\n\"1,2\n1,2", "line 2: character 1: unexpected '\"'"},
		{"the place below a title of two lines", "\"A\nrace\"\n\"board\",\">$\"\n\"A\",\"1,9\"\nB,1", "line 4: character 8: roll 2"},
		{"a margin that is too narrow", ",,>$\n,1,2\n,,1,2", "A's rolls on line 2: character 1: roll 1 is missing"},
		{"a margin that is too wide", ";>$\n;1;2\n;;1;2", "B's rolls on line 3: character 1: roll 1 is missing"},
		{"an empty cell after a label", "board:,>$\n\"A:\",,2\nB:,1,2", "roll 1 is missing"},
		{"a comma after a label's cell", "board;>$\nA;,2\nB\t,2", "A's rolls on line 2: character 3: roll 1 is missing"},
		{"a comma typed after a label", "board: >$\nA: ,2\nB: ,2", "roll 1 is missing"},
		{"a bare game after the output", labelled + "output: A\nNext:\n" + bare, "line 6 repeats the board on line 1: a second game?"},
		{"a bare sheet after the output", bare + "output: A\n,>$\n\n,1\n,\"2\"", "line 5 repeats the board on line 1"},
		{"a sheet with a bad board", "board,>O$\nA,1\nB,1", "the board on line 1: character 8"},
		{"a sheet with two boards", "board,>$\nA,1\nB,1\nboard,>-$", "line 4 repeats the board"},
		{"invalid UTF-8", ">\xff$\n1\n1", "byte 0xFF"},
		{"too large", strings.Repeat("\n", 32<<20+1), "larger than 32 MiB"},
	} {
		complains(t, c.why, runWith(t, c.stdin), 1, c.words)
	}
	complains(t, "unreadable", runOn(t, t.TempDir()), 1, "read")
}

func TestZeroBytesAreRefused(t *testing.T) {
	var workbook strings.Builder
	archive := zip.NewWriter(&workbook)
	_, err := archive.Create("xl/workbook.xml")
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		why, stdin string
		line       int
	}{
		{"in place of a cell", ">--\x00----$\n3\n2\n", 1},
		{"in place of the last rolls", ">--#----$\r\n3\x00\x00\r\n2\x00\x00\r\n", 2},
		{"in an explanation", bare + "output: A\r\x00", 5},
		{"in UTF-16", inUTF16(binary.LittleEndian, "\ufeff>$\n1\n1\x00"), 3},
		{"UTF-16 without a BOM", inUTF16(binary.LittleEndian, bare), 1},
		{"big-endian, without a BOM", inUTF16(binary.BigEndian, labelled), 1},
		{"an .xlsx file", workbook.String(), 1},
	} {
		const cause = "the input has a zero byte, so it is damaged or is no plain text: save it as text or CSV in UTF-8"
		complains(t, c.why, runWith(t, c.stdin), 1, fmt.Sprintf("line %d: %s", c.line, cause))
	}
}

func TestExplanationsArePassedOver(t *testing.T) {
	const explanation = "Output: A\nHow it went:\nA: rolls a 3\nB, who is next, rolls 4\nBoard, at the end\n>--$\n1,2\n"
	prints(t, "after labelled lines", runWith(t, labelled+explanation), "A\n")
	prints(t, "after bare lines", runWith(t, bare+explanation), "A\n")
	prints(t, "numbered lines", runWith(t, bare+"output: A\nThe rolls:\n3,6\n4,5\n"), "A\n")
	prints(t, "a second output line", runWith(t, bare+"output: A\nSo:\noutput: A\nA was lucky.\n"), "A\n")
	trace := runWith(t, bare, "-trace").Stdout
	prints(t, "a trace, which begins with the board", runWith(t, bare+"output: A\n"+trace), "A\n")
	prints(t, "an output above labelled lines", runWith(t, "output: B\n"+labelled), "A\n")
	prints(t, "an output above bare lines", runWith(t, "output: B\n"+bare), "A\n")
	prints(t, "an output among labelled lines", runWith(t, "A: 2\noutput: B\nB: 1\nboard: >-$"), "A\n")
}

func TestASecondGameIsRefusedWhateverItsLabels(t *testing.T) {
	const first, words = bare + "output: A\n", " repeats the board on line 1: a second game?"
	for _, labels := range append([][2]string{{"Fox", "Owl"}, {"1", "2"}, {"> Player A", "> Player B"}}, ownPlayerLabels[:len(ownPlayerLabels)-1]...) {
		for _, form := range rowForms {
			rowA, rowB := rowIn(form, labels[0], "4", "5"), rowIn(form, labels[1], "2", "6")
			for _, board := range []string{">--$\n", "Track: >--$\n", "Game 2,>--$\n", `"Track, short",＞－＄` + "\n"} {
				for line, game := range map[int]string{5: board + rowA + rowB, 6: rowA + board + rowB, 7: rowA + rowB + board} {
					if _, err := gameIn(first + game); !strings.HasPrefix(fmt.Sprint(err), fmt.Sprint("line ", line, words)) {
						t.Errorf("%q gave %v; want line %d to be blamed", game, err, line)
					}
				}
			}
		}
	}
	complains(t, "a row that could be a heading", runWith(t, first+">$\nFox,1,2\nOwl,3,4"), 1, "line 5"+words)
	complains(t, "with a heading", runWith(t, first+">$\nPlayer,Roll 1,Roll 2\nPlayer A,1,2\nPlayer B,3,4"), 1, "line 5"+words)
}

func TestAnExplanationMayNameThePlayers(t *testing.T) {
	for _, explanation := range []string{
		"Position of A: 2\nPosition of B: 0",
		"Player A: 1\nPlayer B: 2",
		">--$\nPosition of A: 2\nPosition of B: 0",
		">--$\nPosition of A: 0\nPosition of B: 2",
		">AB$\nPosition of A: 1\nPosition of B: 2",
		">--$\nHow it ended:\nPosition of A: 1\nPosition of B: 2",
		">--$\nA moves to 2\nB moves to 1",
		"Position of A: 1\nRoll 1, roll 2\nPosition of B: 2\n>--$",
	} {
		prints(t, explanation, runWith(t, bare+"output: A\n"+explanation), "A\n")
	}
}

func TestAnEarlyOutputBeginsNoExplanation(t *testing.T) {
	prints(t, "a bare board below it", runWith(t, "A: 2\nB: 1\noutput: B\n>-$"), "A\n")
	prints(t, "a later output", runWith(t, "A: 2\noutput: B\nB: 1\n>-$\noutput: A\nA was lucky."), "A\n")
	for stdin, words := range map[string]string{
		"board: >-$\noutput: A\nA: 1,\n2\nB: 1,\n1": "line 4 has no known label",
		"board: >-$\noutput: A\nA: 1\nB: 1,\n2":     "line 5 follows a game",
		"board: >-$\noutput: A\nA won.\nA: 2\nB: 1": "line 3 seems to be a heading",
	} {
		complains(t, stdin, runWith(t, stdin), 1, words)
	}
}
