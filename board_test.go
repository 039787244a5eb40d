package dicerace_test

import (
	"fmt"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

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
	board := dicerace.MustParse(">X$")
	for text, want := range map[string]bool{">x$": true, ">-$": false} {
		other := dicerace.MustParse(text)
		equal(t, fmt.Sprintf("%v == %q", board, text), board == other, want)
		equal(t, fmt.Sprintf("%v.Equal(%q)", board, text), board.Equal(other), want)
		equal(t, fmt.Sprintf("%q finds the map key %v", text, board), map[dicerace.Board]bool{board: true}[other], want)
	}
}

func TestZeroBoard(t *testing.T) {
	var board dicerace.Board
	equal(t, "Len", board.Len(), 0)
	equal(t, "String", board.String(), "")
	equal(t, "Finishable of the zero Board", board.Finishable(), false)
	equal(t, "Render", board.Render(dicerace.Positions{A: 1}), "")
}

func TestFinishableAgreesWithASearch(t *testing.T) {
	agrees := func(t rapid.TB, text string) {
		equal(t, "Finishable of "+text, dicerace.MustParse(text).Finishable(), referenceFinishable(text))
	}
	for _, cells := range everyList([]byte("X<#"), 8) {
		agrees(t, boardOf(string(cells), 1))
	}
	rapid.Check(t, func(t *rapid.T) { agrees(t, boards(60).Draw(t, "board")) })
}
