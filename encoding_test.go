package dicerace_test

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/dicerace/dicerace"
	"pgregory.net/rapid"
)

func TestTextForms(t *testing.T) {
	for _, r := range ">-<X#$" {
		hasText(t, dicerace.Cell(r), 1, string(r))
		equal(t, "String", dicerace.Cell(r).String(), string(r))
	}
	hasText(t, 0, dicerace.Safe, "")
	hasText(t, dicerace.Board{}, dicerace.MustParse(classic), "")
	hasText(t, dicerace.Nobody, 7, "0")
	hasText(t, dicerace.PlayerA, 7, "A")
	hasText(t, dicerace.PlayerB, 7, "B")

	for _, text := range []string{"O", "--", "\x00"} {
		refusesText(t, dicerace.Wait, text, "not a cell")
	}
	for _, text := range []string{"", "C", "AB", "Player(3)"} {
		refusesText(t, dicerace.PlayerB, text, "not a player")
	}
	refusesText(t, dicerace.MustParse(classic), ">", "must end with $")

	_, err := json.Marshal(dicerace.Player(3))
	refused(t, err, nil, "Player(3) is not a player")
	_, err = json.Marshal(dicerace.Cell('O'))
	refused(t, err, nil, "Cell(79) is not a cell")
}

func TestValuesRoundTrip(t *testing.T) {
	survivesJSON(t, dicerace.Step{})
	survivesJSON(t, dicerace.Result{Trace: dicerace.Trace{}})
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		hasText(t, dicerace.MustParse(m.Board), dicerace.Board{}, m.Board)
		survivesJSON(t, m.play())
		survivesJSON(t, m.play(dicerace.WithTrace()))
	})
}

// matchesGolden checks both directions against a file that is never regenerated.
func matchesGolden[T any](t *testing.T, name string, value T) {
	t.Helper()
	golden := must(os.ReadFile("testdata/v1/" + name))
	var got T
	equal(t, "Unmarshal", json.Unmarshal(golden, &got), nil)
	equal(t, name+" read", got, value)
	equal(t, name+" written", string(must(json.Marshal(value))), strings.Join(strings.Fields(string(golden)), ""))
}

func TestGoldenJSON(t *testing.T) {
	won := match{">X<$", []int{2, 6}, []int{1, 1}}.play(dicerace.WithTrace())
	matchesGolden(t, "result-traced.json", won)
	matchesGolden(t, "result-drawn.json", match{">-$", []int{1}, []int{1}}.play())
	matchesGolden(t, "step.json", won.Trace[1])
	matchesGolden(t, "odds.json", dicerace.Odds{A: 0.5, B: 0.375, Draw: 0.125})
	matchesGolden(t, "parse-error.json", dicerace.ParseError{Offset: 3, Msg: "why"})
}

func TestParseErrorCodeInJSON(t *testing.T) {
	fault := dicerace.ParseError{Offset: 3, Msg: "why", Code: dicerace.CodeTooLarge}
	equal(t, "JSON", string(must(json.Marshal(fault))), `{"offset":3,"msg":"why","code":"too-large"}`)
}

// storable is a pointer to a T that has all the methods for stores.
type storable[T any] interface {
	textual[T]
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
	driver.Valuer
	sql.Scanner
	MarshalBSONValue() (byte, []byte, error)
	UnmarshalBSONValue(byte, []byte) error
	MarshalBSON() ([]byte, error)
	IsZero() bool
}

const bsonString, bsonDocument, bsonInt32, bsonNull = 0x02, 0x03, 0x10, 0x0A

func inBSON(text string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(text)+1)), text+"\x00"...)
}

// storesAsText wants every store to be given the value's text, and to load that
// into a receiver that holds other.
func storesAsText[T any, P storable[T]](t rapid.TB, value, other T) {
	t.Helper()
	text := string(must(P(&value).MarshalText()))
	var column driver.Value
	if text != "" {
		column = text
	}
	equal(t, "MarshalBinary", string(must(P(&value).MarshalBinary())), text)
	equal(t, "Value", must(P(&value).Value()), column)
	bsonType, data, err := P(&value).MarshalBSONValue()
	equal(t, "BSON type", must(bsonType, err), bsonString)
	equal(t, "BSON data", data, inBSON(text))
	equal(t, "IsZero", P(&value).IsZero(), text == "")
	if document, err := P(&value).MarshalBSON(); text == "" {
		equal(t, "MarshalBSON", must(document, err), []byte{5, 0, 0, 0, 0})
	} else {
		refused(t, err, nil, "version 2 of MongoDB's driver, or store the text of MarshalText")
	}

	for name, load := range map[string]func(P) error{
		"UnmarshalBinary":    func(p P) error { return p.UnmarshalBinary([]byte(text)) },
		"Scan of Value":      func(p P) error { return p.Scan(column) },
		"Scan of bytes":      func(p P) error { return p.Scan([]byte(text)) },
		"UnmarshalBSONValue": func(p P) error { return p.UnmarshalBSONValue(bsonType, data) },
	} {
		receiver := other
		equal(t, name, load(&receiver), nil)
		equal(t, "value after "+name, receiver, value)
	}
}

func TestStoresCarryTheText(t *testing.T) {
	other := gameAfter(classic, 6, 3)
	storesAsText(t, dicerace.Game{}, other)
	storesAsText(t, dicerace.Board{}, other.Board())
	for _, game := range goldenSaves() {
		storesAsText(t, game, other)
	}
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		storesAsText(t, game, other)
		storesAsText(t, game.Board(), other.Board())
	})
}

func TestGob(t *testing.T) {
	type record struct {
		Game, Zero dicerace.Game
		Pointer    *dicerace.Game
		Board      dicerace.Board
	}
	game := gameAfter(classic, 6, 3, 4, 6)
	want := record{Game: game, Pointer: &game, Board: game.Board()}
	var stream bytes.Buffer
	var got record
	equal(t, "Encode", gob.NewEncoder(&stream).Encode(want), nil)
	equal(t, "Decode", gob.NewDecoder(&stream).Decode(&got), nil)
	equal(t, "record", got, want)
}

func TestEmptyBSONGivesTheZeroValue(t *testing.T) {
	for bsonType, data := range map[byte][]byte{bsonNull: nil, bsonDocument: {5, 0, 0, 0, 0}} {
		game, board := gameAfter(classic, 6), dicerace.MustParse(classic)
		equal(t, "errors", errors.Join(game.UnmarshalBSONValue(bsonType, data), board.UnmarshalBSONValue(bsonType, data)), nil)
		equal(t, "game", game, dicerace.Game{})
		equal(t, "board", board, dicerace.Board{})
	}
}

// refusesDamage wants cut-off and wrongly typed values to leave the receiver alone.
func refusesDamage[T any, P storable[T]](t *testing.T, value T, name string) {
	receiver := value
	refuses := func(err error, words string) {
		t.Helper()
		refused(t, err, nil, words)
		equal(t, "receiver", receiver, value)
	}
	p := P(&receiver)
	text := string(must(p.MarshalText()))
	for end := 1; end < len(text); end++ {
		refuses(p.UnmarshalBinary([]byte(text[:end])), "dicerace: ")
		refuses(p.Scan(text[:end]), "dicerace: ")
		refuses(p.UnmarshalBSONValue(bsonString, inBSON(text[:end])), "dicerace: ")
	}
	whole := inBSON(text)
	for end := range whole {
		refuses(p.UnmarshalBSONValue(bsonString, whole[:end]), "BSON string of a "+name+" is cut off")
	}
	refuses(p.UnmarshalBSONValue(bsonString, append(inBSON(text), 0)), "malformed")
	refuses(p.UnmarshalBSONValue(bsonString, []byte{1, 0, 0, 0, ' '}), "malformed")
	refuses(p.UnmarshalBSONValue(bsonInt32, []byte{1, 0, 0, 0}), "BSON type 0x10 into a "+name)
	refuses(p.UnmarshalBSONValue(bsonDocument, []byte{8, 0, 0, 0, bsonNull, 'a', 0, 0}), "BSON type 0x03")
	for i := range 5 {
		nearlyEmpty := []byte{5, 0, 0, 0, 0}
		nearlyEmpty[i]++
		refuses(p.UnmarshalBSONValue(bsonDocument, nearlyEmpty), "5 bytes of BSON type 0x03")
	}
	refuses(p.UnmarshalBSONValue(bsonDocument, nil), "0 bytes of BSON type 0x03")
	refuses(p.UnmarshalBSONValue(bsonInt32, nil), "0 bytes of BSON type 0x10")
	refuses(p.UnmarshalBSONValue(bsonInt32, []byte{5, 0, 0, 0, 0}), "5 bytes of BSON type 0x10")
	refuses(p.UnmarshalBSONValue(bsonNull, whole), "BSON type 0x0A")
	refuses(p.Scan(int64(1)), "type int64 into a "+name)
}

func TestStoresRefuseDamage(t *testing.T) {
	refusesDamage(t, gameAfter(classic, 6, 3), "Game")
	refusesDamage(t, dicerace.MustParse(classic), "Board")
}
