package dicerace

import (
	"bytes"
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
func (g *Game) saveLine() []byte {
	if g.isZero() {
		return []byte{}
	}
	rollsEach := unlimitedWord
	if g.rollsEach != Unlimited {
		rollsEach = strconv.Itoa(g.rollsEach)
	}
	return []byte(strings.Join([]string{
		versionField:   saveVersion,
		rollsEachField: rollsEach,
		turnField:      g.turn.String(),
		racerAField:    g.a.saveField(),
		racerBField:    g.b.saveField(),
		boardField:     g.board.cells,
	}, " "))
}

func (r racer) saveField() string {
	field := strconv.Itoa(r.position) + "/" + strconv.Itoa(r.used)
	if r.waiting {
		field += waitingMark
	}
	return field
}

// load reads a save line, which may have white space around it.
func load(text []byte) (Game, error) {
	line := bytes.TrimSpace(text)
	if len(line) == 0 {
		return Game{}, nil
	}
	if len(line) > maxSaveBytes {
		return Game{}, tooMany("bytes in a saved game", maxSaveBytes)
	}
	fields := strings.SplitN(string(line), " ", fieldCount)
	if version := fields[versionField]; version != saveVersion {
		return Game{}, badSave(fmt.Sprintf("unknown format version %.12q: this package reads %s", version, saveVersion))
	}
	if len(fields) < fieldCount {
		return Game{}, badSave(fmt.Sprintf("the line is cut off: it has %d of its %d fields", len(fields), fieldCount))
	}

	var game Game
	var err error
	if game.rollsEach, err = loadRollsEach(fields[rollsEachField]); err != nil {
		return Game{}, err
	}
	if game.turn, err = loadTurn(fields[turnField]); err != nil {
		return Game{}, err
	}
	if game.a, err = loadRacer(fields[racerAField], "field 4, A's state"); err != nil {
		return Game{}, err
	}
	if game.b, err = loadRacer(fields[racerBField], "field 5, B's state"); err != nil {
		return Game{}, err
	}
	if game.board, err = loadBoard(fields[boardField]); err != nil {
		return Game{}, err
	}
	return game, game.checkPlayable()
}

func loadRollsEach(field string) (int, error) {
	if field == unlimitedWord {
		return Unlimited, nil
	}
	return loadNumber(field, "field 2, the rolls each")
}

func loadTurn(field string) (Player, error) {
	turn, ok := playerNamed([]byte(field))
	if !ok {
		return Nobody, badField("field 3, the turn", "A, B or 0", field)
	}
	return turn, nil
}

// loadRacer reads a field such as 9/2w. The place names the field in errors.
func loadRacer(field, place string) (racer, error) {
	numbers, waiting := strings.CutSuffix(field, waitingMark)
	positionDigits, usedDigits, ok := strings.Cut(numbers, "/")
	if !ok {
		return racer{}, badField(place, "the position, a slash and the rolls used", field)
	}
	position, err := loadNumber(positionDigits, place)
	if err != nil {
		return racer{}, err
	}
	used, err := loadNumber(usedDigits, place)
	if err != nil {
		return racer{}, err
	}
	return racer{position: position, used: used, waiting: waiting}, nil
}

// loadNumber reads a number in the one form that saveLine writes.
func loadNumber(digits, place string) (int, error) {
	number, err := strconv.ParseUint(digits, 10, 64)
	hasLeadingZero := len(digits) > 1 && digits[0] == '0'
	if err != nil || hasLeadingZero || number > maxCounted {
		return 0, badField(place, "a number of up to nine digits without a sign or leading zeros", digits)
	}
	return int(number), nil
}

func loadBoard(field string) (Board, error) {
	board, err := Parse(field)
	if err != nil {
		return Board{}, fmt.Errorf("%w (in the board of a saved game)", err)
	}
	if board.cells != field {
		return Board{}, badField("field 6, the board", "the characters "+allCells+" alone", field)
	}
	return board, nil
}

func badField(place, want, got string) error {
	return badSave(fmt.Sprintf("%s: want %s, not %.24q", place, want, got))
}

func badSave(cause string) error { return fmt.Errorf("dicerace: saved game: %s", cause) }
