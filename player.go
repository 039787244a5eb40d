package dicerace

import "fmt"

// A Player is one of the two racers, or Nobody.
type Player uint8

// The players print as 0, A and B.
const (
	Nobody  Player = iota // wins a draw, and has the turn once a game is over
	PlayerA               // rolls first
	PlayerB               // rolls second
)

// Opponent returns the other player, or Nobody if p is neither A nor B.
func (p Player) Opponent() Player {
	switch p {
	case PlayerA:
		return PlayerB
	case PlayerB:
		return PlayerA
	}
	return Nobody
}

// String returns "A", "B", or "0" for Nobody.
func (p Player) String() string {
	switch p {
	case Nobody:
		return "0"
	case PlayerA:
		return "A"
	case PlayerB:
		return "B"
	}
	return fmt.Sprintf("Player(%d)", uint8(p))
}

// playerNamed returns the player who prints as name, if there is one.
func playerNamed(name []byte) (Player, bool) {
	for _, p := range []Player{Nobody, PlayerA, PlayerB} {
		if string(name) == p.String() {
			return p, true
		}
	}
	return Nobody, false
}

// Positions holds the cell that each player stands on, counted from 0.
// The package never reports a position past the goal.
type Positions struct {
	A int `json:"a"`
	B int `json:"b"`
}
