package dicerace

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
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
	if g.IsZero() {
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

// load reads a save line, which may have white space around it. Pass its errors
// through asBadSave.
func load(text []byte) (Game, error) {
	text = bytes.TrimRightFunc(text, unicode.IsSpace)
	lineLength := len(bytes.TrimLeftFunc(text, unicode.IsSpace))
	if lineLength == 0 {
		return Game{}, nil
	}
	if lineLength > maxSaveBytes {
		return Game{}, tooMany("bytes", maxSaveBytes)
	}
	game, err := loadFields(excerpt{text: string(text), start: len(text) - lineLength, end: len(text)})
	if err != nil {
		return Game{}, err
	}
	return game, game.checkPlayable()
}

// loadFields reads each field of a save line, without comparing one with another.
func loadFields(line excerpt) (game Game, err error) {
	fields := strings.SplitN(line.content(), " ", fieldCount)
	if err := checkVersion(fields[versionField]); err != nil {
		return Game{}, err
	}
	if len(fields) < fieldCount {
		return Game{}, fmt.Errorf("the line is cut off: it has %d of its %d fields", len(fields), fieldCount)
	}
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
	line.start = line.end - len(fields[boardField])
	if game.board, err = loadBoard(line); err != nil {
		return Game{}, err
	}
	return game, nil
}

// checkVersion tells a save in another format from a text that is no save at all,
// such as the picture that Game.String draws.
func checkVersion(field string) error {
	number, hasPrefix := strings.CutPrefix(field, "v")
	switch {
	case field == saveVersion:
		return nil
	case hasPrefix && isDigits(number):
		return fmt.Errorf(
			"unknown format version %s: this package reads %s", quoteOr(field, "in field 1"), saveVersion)
	}
	return errors.New("the text is no save line, which begins with " + saveVersion +
		": save a game with MarshalText, since String only draws its picture")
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
	hasLeadingZero := len(digits) > 1 && digits[0] == '0'
	if !isDigits(digits) || hasLeadingZero {
		return 0, badField(place, "a number without a sign or leading zeros", digits)
	}
	number, err := strconv.Atoi(digits) // digits can fail only by overflowing
	if err != nil || number > maxCounted {
		return 0, fmt.Errorf("%w: %s: the number is past its limit", ErrTooLarge, place)
	}
	return number, nil
}

func isDigits(text string) bool { return text != "" && strings.TrimLeftFunc(text, isASCIIDigit) == "" }

// loadBoard takes an excerpt so that a ParseError counts from the beginning of
// the caller's text, and not from that of the field.
func loadBoard(field excerpt) (Board, error) {
	board, err := parseBoard(field)
	if err != nil {
		return Board{}, err
	}
	if board.cells != field.content() {
		return Board{}, badField("field 6, the board", "the characters "+allCells+" alone", field.content())
	}
	return board, nil
}

// checkPlayable refuses a loaded state that Play could not carry on from.
// It does not prove that real rolls lead to the state.
func (g *Game) checkPlayable() error {
	if _, err := NewGame(g.board, g.rollsEach); err != nil {
		return err
	}
	if err := g.checkRacer(PlayerA); err != nil {
		return err
	}
	if err := g.checkRacer(PlayerB); err != nil {
		return err
	}
	goal := g.board.goal()
	if g.a.position == goal && g.b.position == goal {
		return errors.New("both players are on the goal")
	}
	if g.Over() != g.hasEnded() {
		return fmt.Errorf(
			"the turn is %v, but must be 0 exactly when the goal is reached or the rolls are spent", g.turn)
	}
	return nil
}

// checkRacer refuses a state of p that contradicts the board or the turn.
func (g *Game) checkRacer(p Player) error {
	r := g.racer(p)
	reach := dieFaces * int64(r.used) // may not fit 32 bits
	switch {
	case r.used > g.rollsEach:
		return fmt.Errorf("%v has used %d rolls of %d", p, r.used, g.rollsEach)
	case r.position > g.board.goal() || !g.board.canRestOn(r.position):
		return fmt.Errorf("%v cannot stand on cell %d", p, r.position)
	case int64(r.position) > reach:
		return fmt.Errorf("%v cannot reach cell %d by roll %d", p, r.position, r.used)
	case r.waiting && !g.mayWait(p):
		return fmt.Errorf("%v can wait only on X, with a roll left, while the other has the turn", p)
	case g.turn == p && !g.hasRolls(r):
		return fmt.Errorf("%v has the turn but no roll", p)
	}
	return nil
}

// mayWait reports whether p can have a turn to miss.
func (g *Game) mayWait(p Player) bool {
	r := g.racer(p)
	return g.board.At(r.position) == Wait && g.hasRolls(r) && g.turn == p.Opponent()
}

func badField(place, want, got string) error {
	return fmt.Errorf("%s: want %s, not %s", place, want, quoteOr(got, "what it holds"))
}

// asBadSave makes an error from loading a Game match ErrBadSave, unless it is nil.
func asBadSave(err error) error {
	if err == nil || errors.Is(err, ErrBadSave) {
		return err
	}
	return saveError{cause: err}
}

// A saveError matches ErrBadSave, and whatever its cause matches. If fmt.Errorf wrapped
// both, the text would name the package twice.
type saveError struct{ cause error }

func (e saveError) Error() string {
	return ErrBadSave.Error() + ": " + strings.TrimPrefix(e.cause.Error(), "dicerace: ")
}

func (e saveError) Is(target error) bool { return target == ErrBadSave }

func (e saveError) Unwrap() error { return e.cause }
