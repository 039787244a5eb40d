package dicerace_test

import (
	"fmt"
	"math"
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
	board := dicerace.MustParse(">X---$")
	for text, want := range map[string]bool{">x---$": true, ">----$": false, ">X--<$": false, ">X----$": false, ">$": false} {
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

func TestMoveAgreesWithPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		for roll := 1; roll <= 6 && !game.Over(); roll++ {
			next := game
			step := must(next.Play(game.Turn(), roll))
			to, effect, err := game.Board().Move(step.From, roll)
			if to != step.To || effect != step.Effect || err != nil {
				t.Fatalf("%v.Move(%d, %d) = %d, %v, %v; Play gave %#v", game.Board(), step.From, roll, to, effect, err, step)
			}
		}
	})
}

func TestMoveRefuses(t *testing.T) {
	board := dicerace.MustParse(">-<#$")
	for _, c := range []struct {
		board      dicerace.Board
		from, roll int
		kind       error
		words      string
	}{
		{dicerace.Board{}, 0, 1, nil, "zero Board"},
		{board, 0, 0, dicerace.ErrRoll, "the roll is 0"},
		{board, 1, 7, dicerace.ErrRoll, "the roll is 7"},
		{board, -1, 1, nil, "cell -1 is off the board, whose cells are 0 to 4"},
		{board, 5, 1, nil, "cell 5 is off the board"},
		{board, math.MaxInt, 6, nil, "off the board"},
		{board, 2, 1, nil, "cell 2: a player cannot stay on <"},
		{board, 3, 1, nil, "cell 3: a player cannot stay on #"},
		{board, 4, 1, nil, "cell 4: it is the goal"},
	} {
		to, effect, err := c.board.Move(c.from, c.roll)
		refused(t, err, c.kind, c.words)
		equal(t, "to", to, 0)
		equal(t, "effect", effect, 0)
	}
}
