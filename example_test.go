package dicerace_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
)

func Example() {
	board := dicerace.MustParse(">---#<---X---<X<--#-$")
	result, err := dicerace.Simulate(board, []int{3, 6, 6, 5, 2, 1}, []int{4, 5, 3, 5, 5, 5})
	if err != nil {
		log.Fatal(err)
	}
	if result.Winner == dicerace.Nobody {
		fmt.Println("a draw after", result.Moves, "rolls")
	} else {
		fmt.Println(result.Winner, "wins after", result.Moves, "rolls")
	}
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

	for _, rollsB := range [][]int{{4, 4}, {3, 3}, {1, 1}} {
		result, err := dicerace.Simulate(board, []int{1, 1}, rollsB)
		switch {
		case err != nil:
			log.Fatal(err)
		case result.ReachedGoal:
			fmt.Println(result.Winner, "wins by reaching the goal")
		case result.Winner == dicerace.Nobody:
			fmt.Printf("the rolls run out in a draw, at %+v\n", result.Positions)
		default:
			fmt.Printf("the rolls run out, and %v wins at %+v\n", result.Winner, result.Positions)
		}
	}

	_, err := dicerace.Simulate(board, []int{1, 1}, []int{3, 7})
	fmt.Println(errors.Is(err, dicerace.ErrRoll), err)
	// Output:
	// B wins by reaching the goal
	// the rolls run out, and B wins at {A:2 B:6}
	// the rolls run out in a draw, at {A:2 B:2}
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
	// B-A#<-X<--$  B rolls 4 and moves from 0 to 4, and a portal sends them back to the start.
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

// A 4 makes the same Step on the first two boards. Only the board shows that the
// player slid into the portal on one, and landed on it on the other.
func ExampleStep() {
	for _, text := range []string{">-#<<-$", ">---#-$", ">-X<<-$"} {
		board := dicerace.MustParse(text)
		game, err := dicerace.NewGame(board, dicerace.Unlimited)
		if err != nil {
			log.Fatal(err)
		}
		step, err := game.Play(dicerace.PlayerA, 4)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v  %v lands on cell %d", board, step.Player, step.Landed)
		if board.At(step.Landed) == dicerace.Back {
			fmt.Print(", slides back")
		}
		switch step.Effect {
		case dicerace.Portal:
			fmt.Println(" and takes a portal to the start.")
		case dicerace.Wait:
			fmt.Printf(" and waits on cell %d.\n", step.To)
		case dicerace.Goal:
			fmt.Println(" and wins.")
		default:
			fmt.Printf(" and stops on cell %d.\n", step.To)
		}
	}
	// Output:
	// >-#<<-$  A lands on cell 4, slides back and takes a portal to the start.
	// >---#-$  A lands on cell 4 and takes a portal to the start.
	// >-X<<-$  A lands on cell 4, slides back and waits on cell 2.
}

// The fields of a Step and a Result hold all that it takes to tell a game in
// another language. These three games meet every event and every ending.
func ExampleStep_spanish() {
	board, names := dicerace.MustParse(">-X<#-$"), dicerace.Names{A: "Rojo", B: "Azul"}
	for _, rolls := range [][2][]int{{{3, 4}, {4, 1}}, {{1}, {2}}, {{5}, {5}}} {
		result, err := dicerace.Simulate(board, rolls[0], rolls[1], dicerace.WithTrace())
		if err != nil {
			log.Fatal(err)
		}
		for _, step := range result.Trace {
			fmt.Printf("%s saca un %d", names.Of(step.Player), step.Roll)
			switch {
			case step.Effect == dicerace.Goal:
				fmt.Print(" y llega a la meta")
			case step.Effect == dicerace.Portal:
				fmt.Print(" y acaba en un portal, que lo devuelve a la salida")
			case step.To != step.Landed:
				fmt.Printf(" y resbala de la casilla %d a la %d", step.Landed, step.To)
			default:
				fmt.Printf(" y avanza a la casilla %d", step.To)
			}
			if step.Effect == dicerace.Wait {
				fmt.Print(", que es de espera")
			}
			if step.MissedA {
				fmt.Printf(". %s pierde un turno", names.A)
			}
			if step.MissedB {
				fmt.Printf(". %s pierde un turno", names.B)
			}
			fmt.Println(".")
		}
		switch {
		case result.ReachedGoal:
			fmt.Printf("¡Gana %s!\n", names.Of(result.Winner))
		case result.Winner != dicerace.Nobody:
			fmt.Printf("Se acaban las tiradas y gana %s, que va por delante.\n", names.Of(result.Winner))
		default:
			fmt.Println("Se acaban las tiradas y hay empate.")
		}
	}
	// Output:
	// Rojo saca un 3 y resbala de la casilla 3 a la 2, que es de espera.
	// Azul saca un 4 y acaba en un portal, que lo devuelve a la salida. Rojo pierde un turno.
	// Azul saca un 1 y avanza a la casilla 1.
	// Rojo saca un 4 y llega a la meta.
	// ¡Gana Rojo!
	// Rojo saca un 1 y avanza a la casilla 1.
	// Azul saca un 2 y avanza a la casilla 2, que es de espera.
	// Se acaban las tiradas y gana Azul, que va por delante.
	// Rojo saca un 5 y avanza a la casilla 5.
	// Azul saca un 5 y avanza a la casilla 5.
	// Se acaban las tiradas y hay empate.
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
	remarks := map[dicerace.Cell]string{
		dicerace.Wait:   ", and costs a turn",
		dicerace.Portal: ", by way of a portal",
		dicerace.Goal:   ", and wins",
	}
	for roll := 1; roll <= 6; roll++ {
		to, effect, err := board.Move(0, roll)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("a %d ends on cell %d%s\n", roll, to, remarks[effect])
	}
	// Output:
	// a 1 ends on cell 1
	// a 2 ends on cell 2, and costs a turn
	// a 3 ends on cell 2, and costs a turn
	// a 4 ends on cell 0, by way of a portal
	// a 5 ends on cell 5
	// a 6 ends on cell 6, and wins
}

// A designer can see which cells matter. This follows one player's chances roll by
// roll, and charts how many times in a race they come to rest on each cell.
func ExampleBoard_Move_visits() {
	board := dicerace.MustParse(">--X<-#--<$")
	goal := board.Len() - 1
	visits := make([]float64, board.Len())
	chances := make([]float64, board.Len()) // of standing on each cell after the latest roll
	chances[0] = 1
	for range 1000 { // enough rolls for nearly every race on this board to end
		next := make([]float64, board.Len())
		for from, chance := range chances[:goal] {
			for roll := 1; roll <= 6 && chance > 0; roll++ {
				to, _, err := board.Move(from, roll)
				if err != nil {
					log.Fatal(err)
				}
				next[to] += chance / 6
				visits[to] += chance / 6
			}
		}
		chances = next
	}
	for cell, count := range visits {
		bar := strings.Repeat("█", int(math.Round(20*count)))
		fmt.Printf("%v %-20s %.2f\n", board.At(cell), bar, count)
	}
	// Output:
	// > ████████████         0.59
	// - █████                0.26
	// - ██████               0.31
	// X █████████████████    0.86
	// <                      0.00
	// - ██████████           0.50
	// #                      0.00
	// - ██████               0.32
	// - ███████████████      0.74
	// <                      0.00
	// $ ████████████████████ 1.00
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

// These two games have the same picture and the same turn, but only in the first
// does B still have a turn to miss.
func ExampleGame_Waiting() {
	for _, rolls := range [][]int{{2, 2, 2, 1}, {3, 1, 2, 1}} {
		game, err := dicerace.NewGame(dicerace.MustParse(">--X-----$"), dicerace.Unlimited)
		if err != nil {
			log.Fatal(err)
		}
		if _, err := game.PlayAll(rolls); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v  %v to roll; B is waiting: %t\n", game, game.Turn(), game.Waiting(dicerace.PlayerB))
	}
	// Output:
	// >--BA----$  A to roll; B is waiting: true
	// >--BA----$  A to roll; B is waiting: false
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

// A Game can be a field of your own struct. Give the field a name: an embedded Game
// would take over the encoding of the whole struct.
func ExampleGame_inAStruct() {
	type match struct {
		Channel string        `json:"channel"`
		Game    dicerace.Game `json:"game"`
	}
	game, err := dicerace.NewGame(dicerace.MustParse(">--X-#--$"), 6)
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(match{Channel: "#games", Game: game})
	if err != nil {
		log.Fatal(err)
	}

	var restored match
	if err := json.Unmarshal(data, &restored); err != nil {
		log.Fatal(err)
	}
	fmt.Println(restored.Channel, restored.Game, restored.Game == game)
	// Output: #games >--X-#--$ true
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
func ExampleGame_Length_design() {
	const rollsEach, tries = 7, 10_000
	random := rand.New(rand.NewPCG(1, 2))
	for range tries {
		cells := make([]byte, 8+random.IntN(12))
		for i := range cells {
			cells[i] = "--<XX#"[random.IntN(6)]
		}
		board := dicerace.MustParse(">" + string(cells) + "$")
		if !board.Finishable() {
			continue
		}
		game, err := dicerace.NewGame(board, rollsEach)
		if err != nil {
			log.Fatal(err)
		}
		length, lengthErr := game.Length(context.Background())
		odds, oddsErr := game.Odds(context.Background())
		if lengthErr != nil || oddsErr != nil {
			continue // the game is too large or too long to work out
		}
		if math.Abs(odds.A-odds.B) <= 0.005 && math.Abs(length.Mean()-12) <= 0.3 && length.AtGoal >= 1.0/3 {
			fmt.Println(board)
			fmt.Printf("A %.1f%%, B %.1f%%, %.1f rolls, %.0f%% at the goal\n",
				100*odds.A, 100*odds.B, length.Mean(), 100*length.AtGoal)
			return
		}
	}
	fmt.Println("No board fits. Loosen a condition, or try more boards.")
	// Output:
	// >-XX<X#-##-#<$
	// A 42.6%, B 42.1%, 12.3 rolls, 34% at the goal
}
