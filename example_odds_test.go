package dicerace_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/dicerace/dicerace"
)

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
