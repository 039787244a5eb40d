package dicerace

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	saveVersion   = "v1"
	unlimitedWord = "unlimited" // the number differs between machines
	maxSaveBytes  = maxCells + 64
	badSave       = "dicerace: saved game: "
)

// MarshalText saves the game as one line of ASCII, which every later version
// of the package will load. The zero Game is empty text. It never fails.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.saved()), nil }

func (g Game) saved() string {
	if g.board.Len() == 0 {
		return ""
	}
	rollsEach := strconv.Itoa(g.rollsEach)
	if g.rollsEach == Unlimited {
		rollsEach = unlimitedWord
	}
	return strings.Join([]string{saveVersion, rollsEach, g.turn.String(), g.a.saved(), g.b.saved(), g.board.cells}, " ")
}

func (r racer) saved() string {
	text := strconv.Itoa(r.position) + "/" + strconv.Itoa(r.used)
	if r.waiting {
		text += "w"
	}
	return text
}

// UnmarshalText loads exactly what [Game.MarshalText] writes, outer white space
// aside. It refuses a line that is cut off or contradicts itself, so whatever
// loads plays safely to its end. On an error g is unchanged.
func (g *Game) UnmarshalText(text []byte) error {
	text = bytes.TrimSpace(text)
	if len(text) > maxSaveBytes {
		return tooMany("bytes in a saved game", maxSaveBytes)
	}
	game, err := load(string(text))
	if err != nil {
		return err
	}
	*g = game
	return nil
}

func load(line string) (Game, error) {
	fields := strings.SplitN(line, " ", 6)
	switch {
	case line == "":
		return Game{}, nil
	case fields[0] != saveVersion:
		return Game{}, fmt.Errorf(badSave+"unknown format version %.12q: this package reads %s", fields[0], saveVersion)
	case len(fields) < 6:
		return Game{}, fmt.Errorf(badSave+"the line is cut off: it has %d of its 6 fields", len(fields))
	}
	board, err := Parse(fields[5])
	if err != nil {
		return Game{}, fmt.Errorf("%w (in the board of a saved game)", err)
	}
	rollsEach := loadCount(fields[1])
	if fields[1] == unlimitedWord {
		rollsEach = Unlimited
	}
	// A field that cannot be read gets a stand-in, which saves as other text.
	game := Game{board: board, rollsEach: rollsEach, a: loadRacer(fields[3]), b: loadRacer(fields[4])}
	_ = game.turn.UnmarshalText([]byte(fields[2]))
	names := [...]string{"the version", "the rolls each", "the turn", "A's state", "B's state", "the board"}
	for i, canonical := range strings.Split(game.saved(), " ") {
		if fields[i] != canonical {
			return Game{}, fmt.Errorf(badSave+"field %d, %s, is malformed or out of range: %.24q", i+1, names[i], fields[i])
		}
	}
	return game, game.check()
}

func loadRacer(field string) racer {
	field, waiting := strings.CutSuffix(field, "w")
	position, used, _ := strings.Cut(field, "/")
	return racer{loadCount(position), loadCount(used), waiting}
}

func loadCount(digits string) int {
	count, _ := strconv.ParseUint(digits, 10, 64)
	return int(min(count, maxCounted))
}

// check refuses a state that the turn code could not carry on from.
func (g Game) check() error {
	if _, err := NewGame(g.board, g.rollsEach); err != nil {
		return fmt.Errorf("%w (in a saved game)", err)
	}
	for p := PlayerA; p <= PlayerB; p++ {
		switch r := g.racer(p); {
		case r.used > g.rollsEach:
			return fmt.Errorf(badSave+"%v has used %d rolls of %d", p, r.used, g.rollsEach)
		case r.position > g.board.goal() || !g.board.canRestOn(r.position):
			return fmt.Errorf(badSave+"%v cannot stand on cell %d", p, r.position)
		case int64(r.position) > dieFaces*int64(r.used):
			return fmt.Errorf(badSave+"%v cannot reach cell %d by roll %d", p, r.position, r.used)
		case r.waiting && (g.board.At(r.position) != Wait || !g.hasRolls(r) || g.turn != p.Opponent()):
			return fmt.Errorf(badSave+"%v can wait only on X, with a roll left, in the other's turn", p)
		case g.turn == p && !g.hasRolls(r):
			return fmt.Errorf(badSave+"%v has the turn but no roll", p)
		}
	}
	switch {
	case min(g.a.position, g.b.position) == g.board.goal():
		return errors.New(badSave + "both players are on the goal")
	case g.Over() != g.ended():
		return fmt.Errorf(badSave+"the turn is %v, but must be 0 exactly when the goal is reached or the rolls are spent", g.turn)
	}
	return nil
}
