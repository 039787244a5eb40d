package dicerace

import (
	"database/sql/driver"
	"encoding"
	"encoding/binary"
	"fmt"
)

// Every encoder and store is given the text of MarshalText, so there is one format
// to keep.

// MarshalText saves the game as one line of ASCII, which every later version
// of the package will load. The zero Game is empty text. It never fails.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.saveLine()), nil }

// UnmarshalText loads exactly what [Game.MarshalText] writes, apart from white
// space around it. It refuses a line that is cut off or contradicts itself, so
// whatever loads plays safely to its end. Every error matches [ErrBadSave], and
// leaves g unchanged.
func (g *Game) UnmarshalText(text []byte) error {
	game, err := load(text)
	if err != nil {
		return asBadSave(err)
	}
	*g = game
	return nil
}

// MarshalBinary returns the same bytes as [Game.MarshalText]. It serves
// encoding/gob and go-redis.
func (g Game) MarshalBinary() ([]byte, error) { return g.MarshalText() }

// UnmarshalBinary is the same as [Game.UnmarshalText].
func (g *Game) UnmarshalBinary(data []byte) error { return g.UnmarshalText(data) }

// Value gives database/sql the text of [Game.MarshalText] as a string, or NULL
// for the zero Game.
func (g Game) Value() (driver.Value, error) { return sqlValue(g.saveLine()), nil }

// Scan loads a string or bytes from database/sql as [Game.UnmarshalText] does.
// NULL gives the zero Game. On an error g is unchanged.
func (g *Game) Scan(src any) error { return asBadSave(scanSQL(g, "Game", src)) }

// MarshalBSONValue gives version 2 of MongoDB's driver the text of
// [Game.MarshalText] as a BSON string. It never fails.
func (g Game) MarshalBSONValue() (bsonType byte, data []byte, err error) {
	return bsonString, encodeBSONString(g.saveLine()), nil
}

// UnmarshalBSONValue loads a BSON string as [Game.UnmarshalText] does. Null gives
// the zero Game. So does an empty document, which is all that an encoder writes
// if it finds no method to call. On an error g is unchanged.
func (g *Game) UnmarshalBSONValue(bsonType byte, data []byte) error {
	return asBadSave(unmarshalBSON(g, "Game", bsonType, data))
}

// MarshalBSON fails for every Game but the zero one, which is an empty document.
// Version 1 of MongoDB's driver calls it, and would otherwise store an empty
// document in place of the game and report success. Use version 2, which calls
// [Game.MarshalBSONValue] for a field, or store the text of [Game.MarshalText].
func (g Game) MarshalBSON() ([]byte, error) { return marshalBSONDocument("Game", g.IsZero()) }

// MarshalText returns the text of [Board.String], which is empty for the zero Board.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.cells), nil }

// UnmarshalText reads text as [Parse] does, but empty text gives the zero Board.
// On an error b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	board, err := Parse(string(text))
	if err != nil {
		return err
	}
	*b = board
	return nil
}

// MarshalBinary returns the same bytes as [Board.MarshalText]. It serves
// encoding/gob and go-redis.
func (b Board) MarshalBinary() ([]byte, error) { return b.MarshalText() }

// UnmarshalBinary is the same as [Board.UnmarshalText].
func (b *Board) UnmarshalBinary(data []byte) error { return b.UnmarshalText(data) }

// Value gives database/sql the cells as a string, or NULL for the zero Board.
func (b Board) Value() (driver.Value, error) { return sqlValue(b.cells), nil }

// Scan reads a string or bytes from database/sql as [Board.UnmarshalText] does.
// NULL gives the zero Board. On an error b is unchanged.
func (b *Board) Scan(src any) error { return scanSQL(b, "Board", src) }

// MarshalBSONValue gives version 2 of MongoDB's driver the cells as a BSON
// string. It never fails.
func (b Board) MarshalBSONValue() (bsonType byte, data []byte, err error) {
	return bsonString, encodeBSONString(b.cells), nil
}

// UnmarshalBSONValue reads a BSON string as [Board.UnmarshalText] does. Null and
// an empty document give the zero Board. On an error b is unchanged.
func (b *Board) UnmarshalBSONValue(bsonType byte, data []byte) error {
	return unmarshalBSON(b, "Board", bsonType, data)
}

// MarshalBSON fails for every Board but the zero one, which is an empty document.
// [Game.MarshalBSON] says why.
func (b Board) MarshalBSON() ([]byte, error) { return marshalBSONDocument("Board", b.IsZero()) }

// MarshalText returns the text of [Player.String]. It fails for an undefined value.
func (p Player) MarshalText() ([]byte, error) {
	if p > PlayerB {
		return nil, fmt.Errorf("dicerace: %v is not a player", p)
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads "A", "B" or "0". On an error p is unchanged.
func (p *Player) UnmarshalText(text []byte) error {
	player, ok := playerNamed(text)
	if !ok {
		return fmt.Errorf("dicerace: %s is not a player: want A, B or 0", quoteOr(text, "the text"))
	}
	*p = player
	return nil
}

// MarshalText returns the cell's character, or empty text for the zero Cell.
// It fails for an undefined value.
func (c Cell) MarshalText() ([]byte, error) {
	switch {
	case c == 0:
		return []byte{}, nil
	case !isCell(rune(c)):
		return nil, fmt.Errorf("dicerace: %v is not a cell", c)
	}
	return []byte{byte(c)}, nil
}

// UnmarshalText reads what [Cell.MarshalText] writes. On an error c is unchanged.
func (c *Cell) UnmarshalText(text []byte) error {
	switch {
	case len(text) == 0:
		*c = 0
	case len(text) == 1 && isCell(rune(text[0])):
		*c = Cell(text[0])
	default:
		return fmt.Errorf("dicerace: %s is not a cell: want one of %s", quoteOr(text, "the text"), allCells)
	}
	return nil
}

// sqlValue makes NULL of empty text, which is the text of a zero value.
func sqlValue(text string) driver.Value {
	if text == "" {
		return nil
	}
	return text
}

// scanSQL loads a column's value into target, whose type has the given name.
func scanSQL(target encoding.TextUnmarshaler, name string, src driver.Value) error {
	switch src := src.(type) {
	case nil:
		return target.UnmarshalText(nil)
	case string:
		return target.UnmarshalText([]byte(src))
	case []byte:
		return target.UnmarshalText(src)
	}
	return fmt.Errorf("dicerace: cannot scan a value of type %T into a %s: want a string, bytes or NULL", src, name)
}

// These are the few parts of BSON that a Game or Board is stored with. Writing
// them out spares every importer a dependency on MongoDB's driver.
//
// A string is a little-endian 32-bit length, the text and a zero byte. The
// length counts the text and that byte. Null has no data.
const (
	bsonString   = 0x02
	bsonDocument = 0x03
	bsonNull     = 0x0A

	bsonLengthSize    = 4
	emptyBSONDocument = "\x05\x00\x00\x00\x00"
)

// marshalBSONDocument refuses to write a value of the named type as a document,
// unless it is the zero value and so has nothing to lose.
func marshalBSONDocument(name string, isZero bool) ([]byte, error) {
	if isZero {
		return []byte(emptyBSONDocument), nil
	}
	return nil, fmt.Errorf("dicerace: a %s is no BSON document: "+
		"make it a field and use version 2 of MongoDB's driver, or store the text of MarshalText", name)
}

func encodeBSONString(text string) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(text)+1))
	data = append(data, text...)
	return append(data, 0)
}

// unmarshalBSON loads a BSON value into target, whose type has the given name.
func unmarshalBSON(target encoding.TextUnmarshaler, name string, bsonType byte, data []byte) error {
	isNull := bsonType == bsonNull && len(data) == 0
	isEmptyDocument := bsonType == bsonDocument && string(data) == emptyBSONDocument
	if isNull || isEmptyDocument {
		return target.UnmarshalText(nil)
	}
	if bsonType != bsonString {
		return fmt.Errorf("dicerace: cannot load %d bytes of BSON type 0x%02X into a %s: want a string, null or an empty document",
			len(data), bsonType, name)
	}
	text, ok := decodeBSONString(data)
	if !ok {
		return fmt.Errorf("dicerace: the BSON string of a %s is cut off or malformed: its %d bytes do not end where its length says",
			name, len(data))
	}
	return target.UnmarshalText(text)
}

// decodeBSONString returns the text in data, if data is exactly one string.
func decodeBSONString(data []byte) (text []byte, ok bool) {
	if len(data) <= bsonLengthSize {
		return nil, false
	}
	length, rest := binary.LittleEndian.Uint32(data), data[bsonLengthSize:]
	text, last := rest[:len(rest)-1], rest[len(rest)-1]
	return text, int64(length) == int64(len(rest)) && last == 0
}
