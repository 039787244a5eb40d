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
	if p != PlayerA && p != PlayerB {
		return Nobody
	}
	return PlayerA + PlayerB - p
}

// String returns "A", "B", or "0" for Nobody.
func (p Player) String() string {
	if p > PlayerB {
		return fmt.Sprintf("Player(%d)", uint8(p))
	}
	return "0AB"[p : p+1]
}

// MarshalText returns the text of [Player.String]. It fails for an undefined value.
func (p Player) MarshalText() ([]byte, error) {
	if p > PlayerB {
		return nil, fmt.Errorf("dicerace: %v is not a player", p)
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads "A", "B" or "0". On an error p is unchanged.
func (p *Player) UnmarshalText(text []byte) error {
	for player := range PlayerB + 1 {
		if string(text) == player.String() {
			*p = player
			return nil
		}
	}
	return fmt.Errorf("dicerace: %.12q is not a player: want A, B or 0", text)
}

// Positions holds the cell that each player stands on, counted from 0.
// The package never reports a position past the goal.
type Positions struct {
	A int `json:"a"`
	B int `json:"b"`
}
