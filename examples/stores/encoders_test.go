package stores

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"reflect"
	"testing"

	burntsushi "github.com/BurntSushi/toml"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/fxamacker/cbor/v2"
	"github.com/google/jsonschema-go/jsonschema"
	pelletier "github.com/pelletier/go-toml/v2"
	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/vmihailenco/msgpack/v5"
	bsonv1 "go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.yaml.in/yaml/v3"
)

// A roundTrip encodes what one pointer points to, and decodes that into another.
// It takes any, as the encoders do.
type roundTrip func(from, to any) error

func throughBytes(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) roundTrip {
	return func(from, to any) error {
		data, err := marshal(from)
		if err != nil {
			return err
		}
		return unmarshal(data, to)
	}
}

func throughXML(from, to any) error {
	var text bytes.Buffer
	if err := xml.NewEncoder(&text).EncodeElement(from, xml.StartElement{Name: xml.Name{Local: "record"}}); err != nil {
		return err
	}
	return xml.Unmarshal(text.Bytes(), to)
}

func throughGob(from, to any) error {
	var stream bytes.Buffer
	if err := gob.NewEncoder(&stream).Encode(from); err != nil {
		return err
	}
	return gob.NewDecoder(&stream).Decode(to)
}

func throughBSONWithOmitZeroStruct(from, to any) error {
	var document bytes.Buffer
	encoder := bson.NewEncoder(bson.NewDocumentWriter(&document))
	encoder.OmitZeroStruct()
	if err := encoder.Encode(from); err != nil {
		return err
	}
	return bson.Unmarshal(document.Bytes(), to)
}

func throughDynamoDB(useMarshalers bool) roundTrip {
	return func(from, to any) error {
		item, err := attributevalue.MarshalMapWithOptions(from,
			func(o *attributevalue.EncoderOptions) { o.UseEncodingMarshalers = useMarshalers })
		if err != nil {
			return err
		}
		return attributevalue.UnmarshalMapWithOptions(item, to,
			func(o *attributevalue.DecoderOptions) { o.UseEncodingUnmarshalers = useMarshalers })
	}
}

// A plainField and an omitemptyField are the two ways in which a struct may hold a T.
type (
	plainField[T any] struct{ Field T }

	omitemptyField[T any] struct {
		Field T `json:",omitempty" xml:",omitempty" yaml:",omitempty" toml:",omitempty" msgpack:",omitempty" bson:",omitempty" dynamodbav:",omitempty"`
	}
)

// A result is what came back from a round trip.
type result[T any] struct {
	value T
	err   error
}

// inEveryField puts a value through a round trip in each kind of field. A pointer
// that comes back nil counts as the zero value.
func inEveryField[T any](trip roundTrip, value T) map[string]result[T] {
	var plain plainField[T]
	var omitempty omitemptyField[T]
	var pointer plainField[*T]
	var omitemptyPointer omitemptyField[*T]
	plainErr := trip(plainField[T]{value}, &plain)
	omitemptyErr := trip(omitemptyField[T]{value}, &omitempty)
	pointerErr := trip(plainField[*T]{&value}, &pointer)
	omitemptyPointerErr := trip(omitemptyField[*T]{&value}, &omitemptyPointer)
	return map[string]result[T]{
		"a value":              {plain.Field, plainErr},
		"an omitempty value":   {omitempty.Field, omitemptyErr},
		"a pointer":            {valueOrZero(pointer.Field), pointerErr},
		"an omitempty pointer": {valueOrZero(omitemptyPointer.Field), omitemptyPointerErr},
	}
}

func valueOrZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// comesBackAs wants a value to come back as want from each kind of field.
func comesBackAs[T any](t *testing.T, trip roundTrip, value, want T) {
	t.Helper()
	for field, got := range inEveryField(trip, value) {
		what := fmt.Sprintf("%T %q as %s", value, fmt.Sprint(value), field)
		equal(t, "error for "+what, got.err, nil)
		equal(t, what, got.value, want)
	}
}

// keepsNilPointers wants a nil pointer to come back as nil, or pointing to the zero value.
func keepsNilPointers[T any](t *testing.T, trip roundTrip) {
	t.Helper()
	var plain plainField[*T]
	var omitempty omitemptyField[*T]
	check.NoError(t, trip(plainField[*T]{}, &plain))
	check.NoError(t, trip(omitemptyField[*T]{}, &omitempty))
	equal(t, "a nil pointer", valueOrZero(plain.Field), *new(T))
	equal(t, "a nil omitempty pointer", valueOrZero(omitempty.Field), *new(T))
}

func TestEncodersKeepEveryValue(t *testing.T) {
	game := midGame(t)
	for name, trip := range map[string]roundTrip{
		"JSON":                       throughBytes(json.Marshal, json.Unmarshal),
		"XML":                        throughXML,
		"gob":                        throughGob,
		"YAML":                       throughBytes(yaml.Marshal, yaml.Unmarshal),
		"BurntSushi's TOML":          throughBytes(burntsushi.Marshal, burntsushi.Unmarshal),
		"pelletier's TOML":           throughBytes(pelletier.Marshal, pelletier.Unmarshal),
		"msgpack":                    throughBytes(msgpack.Marshal, msgpack.Unmarshal),
		"CBOR":                       throughBytes(cbor.Marshal, cbor.Unmarshal),
		"MongoDB v2":                 throughBytes(bson.Marshal, bson.Unmarshal),
		"MongoDB v2, OmitZeroStruct": throughBSONWithOmitZeroStruct,
		"DynamoDB with its options":  throughDynamoDB(true),
	} {
		t.Run(name, func(t *testing.T) {
			comesBackAs(t, trip, game, game)
			comesBackAs(t, trip, game.Board(), game.Board())
			comesBackAs(t, trip, dicerace.Game{}, dicerace.Game{})
			comesBackAs(t, trip, dicerace.Board{}, dicerace.Board{})
			keepsNilPointers[dicerace.Game](t, trip)
			keepsNilPointers[dicerace.Board](t, trip)
		})
	}
}

func TestMongoDBVersion1SaysWhatToDo(t *testing.T) {
	const advice = "use version 2 of MongoDB's driver, or store the text of MarshalText"
	trip := throughBytes(bsonv1.Marshal, bsonv1.Unmarshal)
	for _, got := range inEveryField(trip, midGame(t)) {
		failsWith(t, got.err, advice)
	}
	for _, got := range inEveryField(trip, midGame(t).Board()) {
		failsWith(t, got.err, advice)
	}
	comesBackAs(t, trip, dicerace.Game{}, dicerace.Game{})
	comesBackAs(t, trip, dicerace.Board{}, dicerace.Board{})
	keepsNilPointers[dicerace.Game](t, trip)
	keepsNilPointers[dicerace.Board](t, trip)
}

// The tests below show traps that no method can cure. docs/formats.md lists them.

func TestDynamoDBLosesAGameWithoutItsOptions(t *testing.T) {
	comesBackAs(t, throughDynamoDB(false), midGame(t), dicerace.Game{})
	comesBackAs(t, throughDynamoDB(false), midGame(t).Board(), dicerace.Board{})
}

func TestAnEmbeddedGameHidesTheOtherFields(t *testing.T) {
	data, err := json.Marshal(struct {
		dicerace.Game
		Channel string
	}{midGame(t), "#games"})
	check.NoError(t, err)
	var text string
	check.NoError(t, json.Unmarshal(data, &text))
	equal(t, "all that was written", text, saveLine)
}

func TestATypeDefinedAsAGameLosesIt(t *testing.T) {
	type myGame dicerace.Game
	data, err := json.Marshal(plainField[myGame]{myGame(midGame(t))})
	check.NoError(t, err)
	equal(t, "all that was written", string(data), `{"Field":{}}`)
}

// YAML takes ">-" for the start of a block of text, and "#" for that of a comment.
func TestYAMLLosesABoardWithoutQuotes(t *testing.T) {
	for text, want := range map[string]dicerace.Board{
		`field: >-#--X-$`:   {},
		`field: ">-#--X-$"`: dicerace.MustParse(">-#--X-$"),
	} {
		var got plainField[dicerace.Board]
		check.NoError(t, yaml.Unmarshal([]byte(text), &got))
		equal(t, text, got.Field, want)
	}
}

func TestAJSONSchemaNeedsToBeToldOfTheStringTypes(t *testing.T) {
	type report struct {
		Result dicerace.Result
		Game   dicerace.Game
		Board  dicerace.Board
	}
	board := dicerace.MustParse(">-$")
	result, err := dicerace.Simulate(board, []int{2}, []int{1}, dicerace.WithTrace())
	check.NoError(t, err)
	var document map[string]any // the form that the validator takes
	check.NoError(t, throughBytes(json.Marshal, json.Unmarshal)(report{result, midGame(t), board}, &document))
	validate := func(typeSchemas map[reflect.Type]*jsonschema.Schema) error {
		schema, err := jsonschema.For[report](&jsonschema.ForOptions{TypeSchemas: typeSchemas})
		check.NoError(t, err)
		resolved, err := schema.Resolve(nil)
		check.NoError(t, err)
		return resolved.Validate(document)
	}

	countsAs := map[reflect.Type]string{
		reflect.TypeFor[dicerace.Player](): "integer",
		reflect.TypeFor[dicerace.Cell]():   "integer",
		reflect.TypeFor[dicerace.Game]():   "object",
		reflect.TypeFor[dicerace.Board]():  "object",
	}
	asStrings := map[reflect.Type]*jsonschema.Schema{}
	for stringType := range countsAs {
		asStrings[stringType] = &jsonschema.Schema{Type: "string"}
	}
	check.NoError(t, validate(asStrings))
	for forgotten, kind := range countsAs {
		others := maps.Clone(asStrings)
		delete(others, forgotten)
		failsWith(t, validate(others), fmt.Sprintf("want %q", kind))
	}
}

func TestGobLeavesAGameWhereItDecodesAZeroOne(t *testing.T) {
	stale := plainField[dicerace.Game]{midGame(t)}
	check.NoError(t, throughGob(plainField[dicerace.Game]{}, &stale))
	equal(t, "the field", stale.Field, midGame(t))
}

// outcomeOf says what a round trip makes of a value in a struct's field.
func outcomeOf[T any](trip roundTrip, value T) (outcome string) {
	defer func() {
		if recover() != nil {
			outcome = "a panic"
		}
	}()
	var got plainField[T]
	switch err := trip(plainField[T]{value}, &got); {
	case err != nil:
		return "an error"
	case !reflect.DeepEqual(got.Field, value):
		return "another value"
	}
	return "the same value"
}

// Before v1.21.32, attributevalue panics on each of these.
func TestDynamoDBKeepsListsOfPlayersAndCells(t *testing.T) {
	players := [2]dicerace.Player{dicerace.PlayerA, dicerace.PlayerB}
	dynamoDB := throughDynamoDB(true)
	equal(t, "a slice", outcomeOf(dynamoDB, players[:]), "the same value")
	equal(t, "an array", outcomeOf(dynamoDB, players), "the same value")
	equal(t, "a slice of cells", outcomeOf(dynamoDB, []dicerace.Cell{dicerace.Wait}), "the same value")
}

// These encoders take a Player or a Cell in a collection for a byte, at least in one direction.
func TestCollectionsOfPlayersAndCellsAreMishandled(t *testing.T) {
	players := [2]dicerace.Player{dicerace.PlayerA, dicerace.PlayerB}
	dynamoDB := throughDynamoDB(true)
	throughMsgpack := throughBytes(msgpack.Marshal, msgpack.Unmarshal)
	throughPelletier := throughBytes(pelletier.Marshal, pelletier.Unmarshal)
	throughBurntSushi := throughBytes(burntsushi.Marshal, burntsushi.Unmarshal)
	equal(t, "a slice in XML", outcomeOf(throughXML, players[:]), "another value")
	equal(t, "an array in XML", outcomeOf(throughXML, players), "a panic")
	equal(t, "an array in msgpack", outcomeOf(throughMsgpack, players), "a panic")
	scores := map[dicerace.Player]int{dicerace.PlayerA: 1}
	equal(t, "a map in pelletier's TOML", outcomeOf(throughPelletier, scores), "an error")
	equal(t, "a map in BurntSushi's TOML", outcomeOf(throughBurntSushi, scores), "an error")
	equal(t, "a map in XML", outcomeOf(throughXML, scores), "an error")

	for _, trip := range []roundTrip{dynamoDB, throughXML, throughMsgpack, throughPelletier, throughBurntSushi} {
		equal(t, "a slice of strings", outcomeOf(trip, []string{"A", "B"}), "the same value")
		equal(t, "a struct", outcomeOf(trip, struct{ A, B int }{1, 2}), "the same value")
	}
}
