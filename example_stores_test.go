package dicerace_test

import (
	"bytes"
	"database/sql/driver"
	"encoding/gob"
	"fmt"
	"log"

	"github.com/dicerace/dicerace"
)

func ExampleGame_MarshalText() {
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-<--$"), 6)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := game.Play(dicerace.PlayerA, 3); err != nil {
		log.Fatal(err)
	}
	line, _ := game.MarshalText() // never fails
	fmt.Println(string(line))

	var restored dicerace.Game
	if err := restored.UnmarshalText(line); err != nil {
		log.Fatal(err)
	}
	fmt.Println(restored == game)
	// Output:
	// v1 6 B 3/1w 0/0 >--X-<--$
	// true
}

// encoding/gob calls MarshalBinary and UnmarshalBinary, as go-redis does.
func ExampleGame_MarshalBinary() {
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-<--$"), 6)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(game); err != nil {
		log.Fatal(err)
	}
	var restored dicerace.Game
	if err := gob.NewDecoder(&file).Decode(&restored); err != nil {
		log.Fatal(err)
	}
	fmt.Println(restored == game)
	// Output: true
}

// database/sql calls Value for an argument of Exec, and Scan for one of Row.Scan.
// Any text column will do.
func ExampleGame_Scan() {
	var game dicerace.Game
	for _, column := range []driver.Value{"v1 6 B 3/1w 0/0 >--X-<--$", int64(7), nil} {
		if err := game.Scan(column); err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(game.Value())
	}
	// Output:
	// v1 6 B 3/1w 0/0 >--X-<--$ <nil>
	// dicerace: cannot scan a value of type int64 into a Game: want a string, bytes or NULL
	// <nil> <nil>
}

// MongoDB's driver calls these methods for a field of type Game.
func ExampleGame_MarshalBSONValue() {
	game, err := dicerace.NewGame(dicerace.MustParse(">-$"), 6)
	if err != nil {
		log.Fatal(err)
	}
	bsonType, data, _ := game.MarshalBSONValue() // never fails
	fmt.Printf("%d %q\n", bsonType, data)

	var restored dicerace.Game
	if err := restored.UnmarshalBSONValue(bsonType, data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(restored == game)
	// Output:
	// 2 "\x13\x00\x00\x00v1 6 A 0/0 0/0 >-$\x00"
	// true
}

// A Board has the same methods for stores as a Game.
func ExampleBoard_Scan() {
	var board dicerace.Board
	if err := board.Scan([]byte(">--X-<--$")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Value())
	// Output: >--X-<--$ <nil>
}
