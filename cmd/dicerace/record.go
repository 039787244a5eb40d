package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
)

// This file serves the record of a game that was really played. People stop rolling when
// somebody wins, so its lists are often unequal. They also make slips, and write down missed turns.

// A record has each player's rolls.
type record struct{ a, b []int }

// play takes lists that are equal, or are the whole record of a won game. With an
// error, the result still has the trace of the steps that could be played.
func (r record) play(board dicerace.Board, trace bool) (dicerace.Result, error) {
	if len(r.a) == len(r.b) {
		var option dicerace.Option
		if trace {
			option = dicerace.WithTrace()
		}
		return dicerace.Simulate(board, r.a, r.b, option)
	}
	// A record does not say whether the rolls were limited. Most games have no limit, so the steps and
	// the error are those of such a game, unless only a limit explains the record or lets the game end.
	result, err := r.replay(board, dicerace.Unlimited, trace)
	if err != nil {
		limited, limitedErr := r.replay(board, max(len(r.a), len(r.b)), trace)
		if limitedErr == nil || !board.Finishable() {
			return limited, limitedErr
		}
	}
	return result, err
}

// replay plays unequal lists in turn, and fails unless their last roll ends the game.
func (r record) replay(board dicerace.Board, rollsEach int, trace bool) (dicerace.Result, error) {
	game, err := dicerace.NewGame(board, rollsEach)
	if err != nil {
		return dicerace.Result{}, err
	}
	var steps dicerace.Trace
	if trace {
		steps = make(dicerace.Trace, 0, len(r.a)+len(r.b))
	}
	unused := r
	for !game.Over() {
		rolls := unused.rollsOf(game.Turn())
		if len(*rolls) == 0 {
			break
		}
		step, err := game.Play(game.Turn(), (*rolls)[0])
		if err != nil {
			return dicerace.Result{}, err
		}
		*rolls = (*rolls)[1:]
		if trace {
			steps = append(steps, step)
		}
	}
	result, _ := game.Result()
	result.Trace = steps
	return result, r.checkEnd(game, unused)
}

func (r *record) rollsOf(player dicerace.Player) *[]int {
	if player == dicerace.PlayerA {
		return &r.a
	}
	return &r.b
}

// checkEnd refuses a replay that stopped before the end of the game, or left rolls unused. It never
// advises adding or deleting rolls to make the lists fit, because after a slip that gives another game.
func (r record) checkEnd(game dicerace.Game, unused record) error {
	var fault string
	switch result, isOver := game.Result(); {
	case !isOver:
		fault = fmt.Sprintf("%v must roll but has no roll left, with A on cell %d and B on cell %d, and nobody has reached the goal; "+
			"unless the game was broken off, a roll may be miscopied or left out", game.Turn(), game.Positions().A, game.Positions().B)
	case len(unused.a)+len(unused.b) > 0:
		// The game has ended at the goal, because any other end takes equally many rolls of each player.
		used := len(*r.rollsOf(result.Winner)) - len(*unused.rollsOf(result.Winner))
		fault = fmt.Sprintf("%v reaches the goal with roll %d of their list, which leaves %s unused; "+
			"a roll may be miscopied, left out or written twice", result.Winner, used, unused.inWords())
	default:
		return nil
	}
	return fmt.Errorf("the rolls are not the whole record of a won game (A has %d and B has %d): %s, "+
		"so compare the steps that -trace prints with the game as it was played", len(r.a), len(r.b), fault)
}

// inWords counts the rolls of each player who has any.
func (r record) inWords() string {
	var counts []string
	for _, player := range []dicerace.Player{dicerace.PlayerA, dicerace.PlayerB} {
		if count := len(*r.rollsOf(player)); count > 0 {
			counts = append(counts, fmt.Sprintf("%d of %v's rolls", count, player))
		}
	}
	return strings.Join(counts, " and ")
}

// missedTurnMark matches a text that begins with a dash, a 0 or an X, if that stands alone among rolls.
var missedTurnMark = regexp.MustCompile(`^([\p{Pd}−ーｰ]+|[0０xXｘＸ×])($|[\s\pZ\p{Cf}\p{Pe}` + typedSeparators + `])`)

// mayBeMissedTurn reports whether the fault in a player's rolls is an empty cell or a mark. Neither
// is passed over, because it may as well stand for a roll that was forgotten.
func (p part) mayBeMissedTurn(err error) bool {
	var fault *dicerace.ParseError
	return p.label.isPlayer() && errors.As(err, &fault) &&
		(fault.Code == dicerace.CodeMissingRoll || missedTurnMark.MatchString(p.text[fault.Offset:]))
}

// hasNoRolls reports whether a list was given, but is empty. B's is, if A wins with the first roll.
func (p part) hasNoRolls() bool {
	var fault *dicerace.ParseError
	return p.label.isPlayer() && errors.As(p.fault(), &fault) && fault.Code == dicerace.CodeEmpty
}

// isEmptyRowOfB reports whether one of a sheet's three rows is B's label and nothing else. Its empty cells have been
// trimmed as padding, so no separator is left to tell a label in any words from a sentence such as "B rolled six".
func (p part) isEmptyRowOfB(rows []part) bool {
	rowOfA := slices.IndexFunc(rows, func(row part) bool { return row.label == rollsALabel && row.labelFillsCell })
	if player, _ := playerNamedIn(p.row); player != rollsBLabel || rowOfA == -1 || len(rows) != len(gameLabels) {
		return false
	}
	words, wordsOfA := plainFormOf(p.row), plainFormOf(rows[rowOfA].labelWords)
	isWordedLikeA := strings.ReplaceAll(words, "b", "a") == strings.ReplaceAll(wordsOfA, "b", "a")
	return isWordedLikeA || labelNamed(words) == rollsBLabel || numberedPlayer.MatchString(words) || strings.HasSuffix(words, "(b)")
}
