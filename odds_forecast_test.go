package dicerace

import (
	"fmt"
	"strings"
	"testing"
)

// forecastAfter loads a game and follows it for so many turns, counting rolls.
func forecastAfter(t *testing.T, line string, turns int, negligible float64) *forecast {
	t.Helper()
	game, err := load([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	f := newForecast(&game, true)
	for range turns {
		f.takeTurn(negligible)
	}
	return f
}

func TestLevelPlayersAreWorkedOutOnce(t *testing.T) {
	f := forecastAfter(t, "v1 9 A 0/0 0/0 >--X--#--X--$", 8, negligibleInTurn)
	sameDistribution(t, "B's chances", &f.b.unfinished, &f.a.unfinished)
	if f.b.fewestRolls != 0 {
		t.Errorf("B's own cohorts have reached %d rolls, want them untouched", f.b.fewestRolls)
	}
}

// After 70 turns each player is unfinished with a chance near 1e-6. That is far
// from negligible by itself, but the chance that both are is below 1e-12.
func TestAGameThatIsAllButOverIsDropped(t *testing.T) {
	const line = "v1 unlimited A 0/1 0/0 >####$"
	if open := forecastAfter(t, line, 70, 1e-17).stillOpen(); open < 4e-13 || open > 5e-13 {
		t.Errorf("followed closely, the game is open with %v; want (2/3)^70", open)
	}
	if open := forecastAfter(t, line, 70, 1e-12).stillOpen(); open != 0 {
		t.Errorf("followed loosely, the game is open with %v; want 0", open)
	}
}

func TestOnlyAPlayerFarAheadHasTwoPacks(t *testing.T) {
	line := fmt.Sprintf("v1 999 A %d/99 %d/99 >%s$", farAhead, farAhead+1, strings.Repeat("-", 2*farAhead))
	if f := forecastAfter(t, line, 0, negligibleInTurn); f.a.packs != 1 || f.b.packs != 2 {
		t.Errorf("A has %d packs and B has %d, want 1 and 2", f.a.packs, f.b.packs)
	}
}
