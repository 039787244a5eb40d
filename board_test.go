package dicerace_test

import (
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func TestBoardCells(t *testing.T) {
	board := dicerace.MustParse(">-<X#$")
	var cells []dicerace.Cell
	for i := range board.Len() {
		cells = append(cells, board.At(i))
	}
	equal(t, "cells", cells, []dicerace.Cell{
		dicerace.Start, dicerace.Safe, dicerace.Back, dicerace.Wait, dicerace.Portal, dicerace.Goal,
	})
	refused(t, panicOf(func() { t.Log(board.At(-1)) }), nil, "out of range")
	refused(t, panicOf(func() { t.Log(board.At(6)) }), nil, "out of range")
}

func TestBoardsCompareByCells(t *testing.T) {
	board, same, other := dicerace.MustParse(">X$"), dicerace.MustParse(" > x $"), dicerace.MustParse(">-$")
	equal(t, "same cells", []bool{board == same, board.Equal(same)}, []bool{true, true})
	equal(t, "other cells", []bool{board == other, board.Equal(other)}, []bool{false, false})
	equal(t, "map key", map[dicerace.Board]int{board: 1, other: 2}[same], 1)
}

func TestParseNeverRegrowsItsBuffers(t *testing.T) {
	text := boardOf("<", 10_000)
	equal(t, "at most 4 allocations", testing.AllocsPerRun(10, func() { dicerace.MustParse(text) }) <= 4, true)
}

func TestZeroBoard(t *testing.T) {
	var board dicerace.Board
	equal(t, "Len", board.Len(), 0)
	equal(t, "String", board.String(), "")
	equal(t, "Finishable", board.Finishable(), false)
	equal(t, "Render", board.Render(dicerace.Positions{A: 1}), "")
}

func TestFinishableAgreesWithASearch(t *testing.T) {
	check := func(t rapid.TB, text string) {
		equal(t, text, dicerace.MustParse(text).Finishable(), referenceFinishable(text))
	}
	for _, cells := range everyList([]byte("X<#"), 8) {
		check(t, boardOf(string(cells), 1))
	}
	rapid.Check(t, func(t *rapid.T) { check(t, boards(60).Draw(t, "board")) })
}
