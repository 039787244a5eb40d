package dicerace_test

import (
	"fmt"
	"testing"

	"github.com/dicerace/dicerace"
)

func TestPlayers(t *testing.T) {
	var names, opponents string
	for _, p := range []dicerace.Player{0, dicerace.PlayerA, dicerace.PlayerB, 3} {
		names += fmt.Sprint(p, ",")
		opponents += fmt.Sprint(p.Opponent(), ",")
	}
	equal(t, "names", names, "0,A,B,Player(3),")
	equal(t, "opponents", opponents, "0,B,A,0,")
}
