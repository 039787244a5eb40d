package dicerace

// A Step is one roll and all that came of it.
type Step struct {
	Player    Player    `json:"player"`
	Roll      int       `json:"roll"`
	From      int       `json:"from"`      // where the player stood
	Landed    int       `json:"landed"`    // From plus Roll, capped at the goal
	To        int       `json:"to"`        // the position after slides and portals
	Effect    Cell      `json:"effect"`    // the cell that took effect last, so never Back
	Positions Positions `json:"positions"` // where both players stand afterwards

	// MissedA and MissedB say who misses a turn between this roll and the next.
	// If both do, the opponent of Player misses theirs first. Nobody misses a
	// turn once their rolls are gone, or after the last step of a game.
	MissedA bool `json:"missedA"`
	MissedB bool `json:"missedB"`
}

// missed reports whether p misses a turn after the step.
func (s Step) missed(p Player) bool {
	switch p {
	case PlayerA:
		return s.MissedA
	case PlayerB:
		return s.MissedB
	}
	return false
}

// A Trace holds the steps of a game, in the order played.
type Trace []Step

// A Result says how a game ended.
type Result struct {
	Winner      Player    `json:"winner"`         // Nobody on a draw
	ReachedGoal bool      `json:"reachedGoal"`    // false if the rolls ran out first
	Positions   Positions `json:"positions"`      // where the players stand at the end
	Moves       int       `json:"moves"`          // the rolls played by both
	Trace       Trace     `json:"trace,omitzero"` // nil without WithTrace
}
