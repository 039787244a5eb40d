package dicerace

import (
	"database/sql/driver"
	"encoding"
	"fmt"
)

// Every store is given the text of MarshalText, so there is one format to keep.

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
func (g *Game) Scan(src any) error { return scanSQL(g, "Game", src) }

// MarshalBSONValue gives version 2 of MongoDB's driver the text of
// [Game.MarshalText] as a BSON string. It never fails.
func (g Game) MarshalBSONValue() (bsonType byte, data []byte, err error) {
	return bsonString, encodeBSONString(g.saveLine()), nil
}

// UnmarshalBSONValue loads a BSON string as [Game.UnmarshalText] does. Null gives
// the zero Game. So does an empty document, which is all that an encoder writes
// if it finds no method to call. On an error g is unchanged.
func (g *Game) UnmarshalBSONValue(bsonType byte, data []byte) error {
	return unmarshalBSON(g, "Game", bsonType, data)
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
