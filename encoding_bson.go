package dicerace

import (
	"encoding"
	"encoding/binary"
	"fmt"
)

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

func encodeBSONString(text string) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(text)+1))
	data = append(data, text...)
	return append(data, 0)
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
