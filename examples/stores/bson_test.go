package stores

import (
	"testing"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"go.mongodb.org/mongo-driver/v2/bson"
)

func TestBSON(t *testing.T) {
	withoutPointer := newRecord(t)
	withoutPointer.Pointer = nil
	for _, want := range []record{newRecord(t), withoutPointer} {
		document, err := bson.Marshal(want)
		check.NoError(t, err)
		equal(t, "the game's field", bson.Raw(document).Lookup("game").StringValue(), saveLine)
		equal(t, "the zero game's field", bson.Raw(document).Lookup("zerogame").StringValue(), "")
		equal(t, "the board's field", bson.Raw(document).Lookup("board").StringValue(), cells)

		got := staleRecord(t)
		check.NoError(t, bson.Unmarshal(document, &got))
		equal(t, "record", got, want)
	}
}

// A struct without fields or methods is written as the empty document.
func TestBSONNullAndEmptyDocumentGiveTheZeroValue(t *testing.T) {
	for _, empty := range []*struct{}{nil, {}} {
		document, err := bson.Marshal(bson.M{"zerogame": empty, "zeroboard": empty})
		check.NoError(t, err)
		got := staleRecord(t)
		check.NoError(t, bson.Unmarshal(document, &got))
		equal(t, bson.Raw(document).String(), got, record{})
	}
}

func TestBSONRefusesDamage(t *testing.T) {
	for words, damaged := range map[string]bson.M{
		"must end with $": {"game": saveLine[:20]},
		"BSON type 0x10":  {"game": int32(7)},
		"BSON type 0x03":  {"game": bson.M{"board": cells}},
	} {
		document, err := bson.Marshal(damaged)
		check.NoError(t, err)
		refuses(t, words, func(game *dicerace.Game) error {
			return bson.Unmarshal(document, &struct{ Game *dicerace.Game }{game})
		})
	}
}

func TestBSONWritesAStringInFiltersAndUpdates(t *testing.T) {
	game := midGame(t)
	document, err := bson.Marshal(bson.M{"value": game, "pointer": &game, "list": bson.A{game}})
	check.NoError(t, err)
	for _, path := range [][]string{{"value"}, {"pointer"}, {"list", "0"}} {
		equal(t, path[0], bson.Raw(document).Lookup(path...).StringValue(), saveLine)
	}
}

func TestBSONRefusesAGameAsAWholeDocument(t *testing.T) {
	_, err := bson.Marshal(midGame(t))
	failsWith(t, err, "make it a field")
}
