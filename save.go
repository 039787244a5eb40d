package dicerace

import (
	"fmt"
	"strconv"
	"strings"
)

// A save line has six fields with single spaces between them, as in
//
//	v1 6 B 9/2w 0/1 >---#<---X---<X<--#-$
//
// docs/formats.md defines the format. These are the fields, in their order.
const (
	versionField = iota
	rollsEachField
	turnField
	racerAField
	racerBField
	boardField
	fieldCount
)

const (
	saveVersion   = "v1"
	unlimitedWord = "unlimited" // the number differs between machines
	waitingMark   = "w"

	maxBytesBeforeBoard = 64
	maxSaveBytes        = maxBytesBeforeBoard + maxCells
)

// saveLine returns the game's save line, which is empty for the zero Game.
func (g *Game) saveLine() string {
	if g.isZero() {
		return ""
	}
	rollsEach := unlimitedWord
	if g.rollsEach != Unlimited {
		rollsEach = strconv.Itoa(g.rollsEach)
	}
	return strings.Join([]string{
		versionField:   saveVersion,
		rollsEachField: rollsEach,
		turnField:      g.turn.String(),
		racerAField:    g.a.saveField(),
		racerBField:    g.b.saveField(),
		boardField:     g.board.cells,
	}, " ")
}

func (r racer) saveField() string {
	field := strconv.Itoa(r.position) + "/" + strconv.Itoa(r.used)
	if r.waiting {
		field += waitingMark
	}
	return field
}

func badSave(cause string) error { return fmt.Errorf("dicerace: saved game: %s", cause) }
