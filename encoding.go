package dicerace

import "fmt"

// MarshalText returns the text of [Player.String]. It fails for an undefined value.
func (p Player) MarshalText() ([]byte, error) {
	if p > PlayerB {
		return nil, fmt.Errorf("dicerace: %v is not a player", p)
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads "A", "B" or "0". On an error p is unchanged.
func (p *Player) UnmarshalText(text []byte) error {
	player, ok := playerNamed(text)
	if !ok {
		return fmt.Errorf("dicerace: %s is not a player: want A, B or 0", quoteOr(text, "the text"))
	}
	*p = player
	return nil
}

// MarshalText returns the cell's character, or empty text for the zero Cell.
// It fails for an undefined value.
func (c Cell) MarshalText() ([]byte, error) {
	switch {
	case c == 0:
		return []byte{}, nil
	case !isCell(rune(c)):
		return nil, fmt.Errorf("dicerace: %v is not a cell", c)
	}
	return []byte{byte(c)}, nil
}

// UnmarshalText reads what [Cell.MarshalText] writes. On an error c is unchanged.
func (c *Cell) UnmarshalText(text []byte) error {
	switch {
	case len(text) == 0:
		*c = 0
	case len(text) == 1 && isCell(rune(text[0])):
		*c = Cell(text[0])
	default:
		return fmt.Errorf("dicerace: %s is not a cell: want one of %s", quoteOr(text, "the text"), allCells)
	}
	return nil
}

// MarshalText returns the text of [Board.String], which is empty for the zero Board.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.cells), nil }

// UnmarshalText reads text as [Parse] does, but empty text gives the zero Board.
// On an error b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	board, err := Parse(string(text))
	if err != nil {
		return err
	}
	*b = board
	return nil
}

// MarshalText saves the game as one line of ASCII, which every later version
// of the package will load. The zero Game is empty text. It never fails.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.saveLine()), nil }

// UnmarshalText loads exactly what [Game.MarshalText] writes, apart from white
// space around it. It refuses a line that is cut off or contradicts itself, so
// whatever loads plays safely to its end. On an error g is unchanged.
func (g *Game) UnmarshalText(text []byte) error {
	game, err := load(text)
	if err != nil {
		return err
	}
	*g = game
	return nil
}
