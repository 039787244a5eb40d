package dicerace_test

import (
	"bytes"
	"context"
	"database/sql/driver"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
)

func Example() {
	board := dicerace.MustParse(">---#<---X---<X<--#-$")
	result, err := dicerace.Simulate(board, []int{3, 6, 6, 5, 2, 1}, []int{4, 5, 3, 5, 5, 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins after", result.Moves, "rolls")
	// Output: A wins after 11 rolls
}

func ExampleParse() {
	// Backticks, spaces and a small x, as a chat message may have them.
	board, err := dicerace.Parse("`> - - x < # $`")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board, board.Len(), board.At(3) == dicerace.Wait)
	// Output: >--X<#$ 7 true
}

func ExampleParseError() {
	for _, text := range []string{">--O-$", ">—#$", ">---"} {
		_, err := dicerace.Parse(text)
		var fault *dicerace.ParseError
		if errors.As(err, &fault) {
			fmt.Printf("byte %d, %s\n", fault.Offset, fault.Msg)
		}
	}
	// Output:
	// byte 3, character 4: unexpected 'O': a cell is one of the ASCII characters >-<X#$
	// byte 1, character 2: unexpected U+2014 '—': autocorrect puts it in place of two or three -; retype them, or paste inside backticks
	// byte 4, character 5: the board must end with $
}

// A code and an offset are enough to word an error in another language.
func ExampleErrorCode() {
	spanish := map[dicerace.ErrorCode]string{
		dicerace.CodeCharacter: "eso no es una casilla",
		dicerace.CodeAltered:   "el corrector ha cambiado el texto",
		dicerace.CodeNoGoal:    "el tablero debe terminar en $",
	}
	for _, text := range []string{">--ñ-$", "＞－—$", ">---", ">->$"} {
		_, err := dicerace.Parse(text)
		var fault *dicerace.ParseError
		if !errors.As(err, &fault) {
			continue
		}
		cause, known := spanish[fault.Code]
		if !known {
			cause = "el tablero no es válido"
		}
		// Offset counts bytes, and people count characters.
		character := 1 + utf8.RuneCountInString(text[:fault.Offset])
		fmt.Printf("Carácter %d: %s.\n", character, cause)
	}
	// Output:
	// Carácter 4: eso no es una casilla.
	// Carácter 3: el corrector ha cambiado el texto.
	// Carácter 5: el tablero debe terminar en $.
	// Carácter 3: el tablero no es válido.
}

func ExampleParseRolls() {
	for _, text := range []string{"3,6,1", "[3 6 1]", "361"} {
		fmt.Println(dicerace.ParseRolls(text))
	}
	// Output:
	// [3 6 1] <nil>
	// [3 6 1] <nil>
	// [] dicerace: character 1: roll 1 is "361", not a whole number from 1 to 6; separate the rolls with commas
}

func ExampleSimulate() {
	board := dicerace.MustParse(">--X-<--$")

	// When the rolls run out, the player further along wins.
	result, err := dicerace.Simulate(board, []int{1, 1}, []int{3, 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v wins at %+v; reached the goal: %v\n", result.Winner, result.Positions, result.ReachedGoal)

	_, err = dicerace.Simulate(board, []int{1, 1}, []int{3, 7})
	fmt.Println(errors.Is(err, dicerace.ErrRoll), err)
	// Output:
	// B wins at {A:2 B:6}; reached the goal: false
	// true dicerace: bad roll: B's roll 2 is 7, not 1 to 6
}

func ExampleWithTrace() {
	board := dicerace.MustParse(">--#<-X<--$")
	result, err := dicerace.Simulate(board, []int{2, 5, 4}, []int{4, 1, 4}, dicerace.WithTrace())
	if err != nil {
		log.Fatal(err)
	}
	for line := range result.Trace.Lines(board) {
		fmt.Println(line)
	}
	// Output:
	// B-A#<-X<--$  A rolls 2 and moves from 0 to 2.
	// B-A#<-X<--$  B rolls 4 and moves from 0 to 4, which leads through a portal back to the start.
	// B--#<-A<--$  A rolls 5 and moves from 2 to 7, then slides back to 6, a waiting cell.
	// >B-#<-A<--$  B rolls 1 and moves from 0 to 1. A misses a turn.
	// >--#<BA<--$  B rolls 4 and moves from 1 to 5.
	// >--#<BX<--$A  A rolls 4 and moves from 6 to 10, the goal. A wins!
}

func ExampleResult_json() {
	result, err := dicerace.Simulate(dicerace.MustParse(">-$"), []int{2}, []int{1}, dicerace.WithTrace())
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(result)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output:
	// {"winner":"A","reachedGoal":true,"positions":{"a":2,"b":0},"moves":1,"trace":[{"player":"A","roll":2,"from":0,"landed":2,"to":2,"effect":"$","positions":{"a":2,"b":0},"missedA":false,"missedB":false}]}
}

// A recap of a game that ends when the rolls run out.
func ExampleNames() {
	result, err := dicerace.Simulate(dicerace.MustParse(">--X-<--$"), []int{2}, []int{5}, dicerace.WithTrace())
	if err != nil {
		log.Fatal(err)
	}
	names := dicerace.Names{A: "Red", B: "Blue"}
	fmt.Println(names.Of(dicerace.PlayerA), "goes first.")
	for _, step := range result.Trace {
		fmt.Println(names.Step(step))
	}
	fmt.Println(names.Result(result))
	// Output:
	// Red goes first.
	// Red rolls 2 and moves from 0 to 2.
	// Blue rolls 5 and moves from 0 to 5, then slides back to 4.
	// The rolls have run out, and Blue wins by being further along, on cell 4 against 2.
}

// The fields of a Step hold all that it takes to tell a game in another language.
func ExampleStep_spanish() {
	result, err := dicerace.Simulate(dicerace.MustParse(">-X<#-$"), []int{3, 4}, []int{4, 1}, dicerace.WithTrace())
	if err != nil {
		log.Fatal(err)
	}
	names := dicerace.Names{A: "Rojo", B: "Azul"}
	for _, step := range result.Trace {
		fmt.Printf("%s saca un %d", names.Of(step.Player), step.Roll)
		switch {
		case step.Effect == dicerace.Goal:
			fmt.Print(" y llega a la meta.")
		case step.Effect == dicerace.Portal:
			fmt.Print(" y un portal lo devuelve a la salida.")
		case step.To != step.Landed:
			fmt.Printf(" y resbala de la casilla %d a la %d.", step.Landed, step.To)
		default:
			fmt.Printf(" y avanza a la casilla %d.", step.To)
		}
		if step.MissedA {
			fmt.Printf(" %s pierde un turno.", names.A)
		}
		if step.MissedB {
			fmt.Printf(" %s pierde un turno.", names.B)
		}
		fmt.Println()
	}
	// Output:
	// Rojo saca un 3 y resbala de la casilla 3 a la 2.
	// Azul saca un 4 y un portal lo devuelve a la salida. Rojo pierde un turno.
	// Azul saca un 1 y avanza a la casilla 1.
	// Rojo saca un 4 y llega a la meta.
}

func ExampleBoard_Render() {
	board := dicerace.MustParse(">--X-$")
	fmt.Println(board.Render(dicerace.Positions{A: 0, B: 0}))
	fmt.Println(board.Render(dicerace.Positions{A: 4, B: 1}))
	fmt.Println(board.Render(dicerace.Positions{A: 2, B: 2}))
	fmt.Println(board.Render(dicerace.Positions{A: 5, B: 2}))
	// Output:
	// >--X-$
	// >B-XA$
	// >-*X-$
	// >-BX-$A
}

func ExampleBoard_Move() {
	board := dicerace.MustParse(">-X<#-$")
	for roll := 1; roll <= 6; roll++ {
		to, effect, err := board.Move(0, roll)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("a %d ends on cell %d, by way of %v\n", roll, to, effect)
	}
	// Output:
	// a 1 ends on cell 1, by way of -
	// a 2 ends on cell 2, by way of X
	// a 3 ends on cell 2, by way of X
	// a 4 ends on cell 0, by way of #
	// a 5 ends on cell 5, by way of -
	// a 6 ends on cell 6, by way of $
}

// A bot can check a typed board before it lets a game begin.
func ExampleBoard_MeanSoloRolls() {
	for _, text := range []string{">---#<---X---<X<--#-$", ">#####-#####-#####-#####-$", ">--######--$"} {
		fmt.Printf("%s takes %.0f rolls\n", text, dicerace.MustParse(text).MeanSoloRolls())
	}
	// Output:
	// >---#<---X---<X<--#-$ takes 11 rolls
	// >#####-#####-#####-#####-$ takes 1555 rolls
	// >--######--$ takes +Inf rolls
}

func ExampleGame() {
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-<--$"), dicerace.Unlimited)
	if err != nil {
		log.Fatal(err)
	}
	for _, roll := range []int{3, 5, 4} {
		step, err := game.Play(game.Turn(), roll)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game, step)
	}
	// Output:
	// B--A-<--$ A rolls 3 and moves from 0 to 3, a waiting cell.
	// >--AB<--$ B rolls 5 and moves from 0 to 5, then slides back to 4. A misses a turn.
	// >--A-<--$B B rolls 4 and moves from 4 to 8, the goal. B wins!
}

// A copy of a Game is a snapshot, so undoing a roll is an assignment.
func ExampleGame_undo() {
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-<--$"), 3)
	if err != nil {
		log.Fatal(err)
	}
	before := game
	if _, err := game.Play(dicerace.PlayerA, 4); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game, game.Turn(), "to roll")

	game = before
	fmt.Println(game, game.Turn(), "to roll")
	// Output:
	// B--XA<--$ B to roll
	// >--X-<--$ A to roll
}

func ExampleGame_PlayAll() {
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-<--$"), dicerace.Unlimited)
	if err != nil {
		log.Fatal(err)
	}
	// One roll too many, so none is played.
	_, err = game.PlayAll([]int{3, 5, 4, 1})
	fmt.Println(game, err)

	trace, err := game.PlayAll([]int{3, 5, 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game, "after", len(trace), "steps")
	// Output:
	// >--X-<--$ dicerace: game is over: roll 4 of 4 comes after the end
	// >--A-<--$B after 3 steps
}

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

func ExampleGame_Odds() {
	game, err := dicerace.NewGame(dicerace.MustParse(">---#<---X---<X<--#-$"), 6)
	if err != nil {
		log.Fatal(err)
	}
	for _, roll := range []int{3, 4, 6, 6} {
		if _, err := game.Play(game.Turn(), roll); err != nil {
			log.Fatal(err)
		}
		odds, err := game.Odds(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v  A %.3f  B %.3f  draw %.3f\n", game, odds.A, odds.B, odds.Draw)
	}
	// Output:
	// B--A#<---X---<X<--#-$  A 0.507  B 0.442  draw 0.051
	// B--A#<---X---<X<--#-$  A 0.566  B 0.375  draw 0.059
	// B---#<---A---<X<--#-$  A 0.673  B 0.290  draw 0.037
	// >---#<B--A---<X<--#-$  A 0.541  B 0.425  draw 0.035
}

func ExampleGame_Length() {
	for _, rollsEach := range []int{dicerace.Unlimited, 6} {
		game, err := dicerace.NewGame(dicerace.MustParse(">---#<---X---<X<--#-$"), rollsEach)
		if err != nil {
			log.Fatal(err)
		}
		length, err := game.Length(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.1f rolls on average, at most %d in nine games of ten, and %.0f%% end at the goal\n",
			length.Mean(), length.Quantile(0.9), 100*length.AtGoal)
	}
	// Output:
	// 15.2 rolls on average, at most 24 in nine games of ten, and 100% end at the goal
	// 11.3 rolls on average, at most 12 in nine games of ten, and 45% end at the goal
}

// This searches random boards for one made to order: fair within half a point,
// about 12 rolls long, and won at the goal in a third of its games or more. The
// last condition matters, since a board is fair if nobody can reach its goal.
//
// The game is limited because in a short unlimited one, going first gives A an
// edge of a few points. Swapping seats between games cures that.
func ExampleGame_Length_design() {
	random := rand.New(rand.NewPCG(1, 2))
	for {
		cells := make([]byte, 8+random.IntN(12))
		for i := range cells {
			cells[i] = "--<XX#"[random.IntN(6)]
		}
		game, err := dicerace.NewGame(dicerace.MustParse(">"+string(cells)+"$"), 7)
		if err != nil {
			log.Fatal(err)
		}
		odds, err := game.Odds(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		length, err := game.Length(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		if math.Abs(odds.A-odds.B) <= 0.005 && math.Abs(length.Mean()-12) <= 0.3 && length.AtGoal >= 1.0/3 {
			fmt.Println(game.Board(), "with", game.RollsEach(), "rolls each")
			fmt.Printf("A %.1f%%, B %.1f%%, %.1f rolls, %.0f%% at the goal\n",
				100*odds.A, 100*odds.B, length.Mean(), 100*length.AtGoal)
			return
		}
	}
	// Output:
	// >-XX<X#-##-#<$ with 7 rolls each
	// A 42.6%, B 42.1%, 12.3 rolls, 34% at the goal
}
