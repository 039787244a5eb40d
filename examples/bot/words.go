package bot

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

// This file holds every sentence that the bot says in a chat. Four methods pass on
// the library's English: step, status, badBoard and damaged. The library's examples
// in Spanish show how to word steps, results and errors from their fields.

// The help for each command follows its name.
const (
	helpNew     = "[rolls each] [board] starts a game"
	helpSolo    = "[rolls each] [board] plays against the bot"
	helpRoll    = "throws the die"
	helpBoard   = "shows where you stand"
	helpOdds    = "says who is likely to win"
	helpMoves   = "[player] says what each roll would do"
	helpRecap   = "[first roll] retells the game"
	helpResign  = "gives up, or withdraws a game that nobody has joined"
	helpRematch = "plays again with the seats swapped"
	helpHelp    = "lists the commands"
)

const (
	botName      = "Dicebot"
	freeSeatName = "(free seat)"
)

// words makes sentences, in which commands have the adapter's prefix.
type words struct{ prefix string }

func (w words) help(commands []Command) []string {
	lines := []string{"Commands:"}
	for _, cmd := range commands {
		lines = append(lines, w.prefix+cmd.Name+" "+cmd.Help+".")
	}
	show := func(cell dicerace.Cell) string { return cell.String() + " " + emojiOf(cell) }
	return append(lines, "A board looks like "+classicBoard,
		fmt.Sprintf("On it, %s slides you back, %s costs a turn, %s sends you to the start, and %s wins.",
			show(dicerace.Back), show(dicerace.Wait), show(dicerace.Portal), show(dicerace.Goal)))
}

// names returns what the players are called. Two of one name are told apart by their pieces.
func (words) names(t *table) dicerace.Names {
	name := func(p dicerace.Player) string {
		switch p {
		case t.botSeat:
			return botName
		case t.freeSeat():
			return freeSeatName
		}
		return t.seat(p).Name
	}
	a, b := name(dicerace.PlayerA), name(dicerace.PlayerB)
	if strings.EqualFold(a, b) {
		return dicerace.Names{A: pieceA + a, B: pieceB + b}
	}
	return dicerace.Names{A: a, B: b}
}

// withPiece returns p's name after their piece.
func (w words) withPiece(t *table, p dicerace.Player) string {
	piece := dicerace.Names{A: pieceA, B: pieceB}.Of(p)
	return piece + " " + strings.TrimPrefix(w.names(t).Of(p), piece)
}

// Beginning a game.

func (w words) newGame(t *table) string { return "A new game: " + w.pairing(t) }

func (w words) rematch(t *table) string { return "A rematch: " + w.pairing(t) }

func (w words) botJoins(t *table) string { return "I take the free seat: " + w.pairing(t) }

func (w words) pairing(t *table) string {
	return fmt.Sprintf("%s against %s.", w.withPiece(t, dicerace.PlayerA), w.withPiece(t, dicerace.PlayerB))
}

// Telling a game.

func (w words) step(t *table, step dicerace.Step) string { return w.names(t).Step(step) }

// status says who rolls next, or how the game ended.
func (w words) status(t *table) string {
	names, turn := w.names(t), t.game.Turn()
	result, over := t.game.Result()
	switch {
	case t.resigned != dicerace.Nobody && t.freeSeat() != dicerace.Nobody:
		return fmt.Sprintf("%s has withdrawn the game.", names.Of(t.resigned))
	case t.resigned != dicerace.Nobody:
		return fmt.Sprintf("%s has resigned, and %s wins.", names.Of(t.resigned), names.Of(t.resigned.Opponent()))
	case over:
		return names.Result(result)
	case turn == t.freeSeat():
		return fmt.Sprintf("The other seat is free: take it with %[1]sroll, or give it to me with %[1]ssolo.", w.prefix)
	case t.game.RollsEach() != dicerace.Unlimited:
		return fmt.Sprintf("It is %s's turn, with %d left to roll.", names.Of(turn), t.game.RollsLeft(turn))
	}
	return fmt.Sprintf("It is %s's turn.", names.Of(turn))
}

func (w words) positions(t *table) string {
	at := t.game.Positions()
	return fmt.Sprintf("%s is on cell %d and %s on cell %d; the goal is cell %d.",
		w.withPiece(t, dicerace.PlayerA), at.A, w.withPiece(t, dicerace.PlayerB), at.B, t.game.Board().Len()-1)
}

func (w words) odds(t *table, odds dicerace.Odds) string {
	names := w.names(t)
	text := fmt.Sprintf("The odds: %s %.1f%%, %s %.1f%%", names.A, 100*odds.A, names.B, 100*odds.B)
	if odds.Draw > 0 {
		text += fmt.Sprintf(", a draw %.1f%%", 100*odds.Draw)
	}
	return text + "."
}

func (w words) movesFrom(t *table, p dicerace.Player, from int) string {
	return fmt.Sprintf("From cell %d, each roll takes %s to:", from, w.names(t).Of(p))
}

func (words) move(roll, to int, effect dicerace.Cell) string {
	return fmt.Sprintf("%d → cell %d %s", roll, to, emojiOf(effect))
}

func (words) noRolls() string { return "Nobody has rolled." }

func (words) recapHeading(first, last, count int) string {
	return fmt.Sprintf("Rolls %d to %d of %d:", first, last, count)
}

func (w words) readOn(nextRoll int) string {
	return fmt.Sprintf("Go on with %srecap %d.", w.prefix, nextRoll)
}

// Refusing.

func (w words) noGame() string {
	return fmt.Sprintf("There is no game here yet. Start one with %[1]snew or %[1]ssolo.", w.prefix)
}

func (w words) gameOver(t *table) string {
	return fmt.Sprintf("The game is over. %s Play again with %[2]srematch or %[2]snew.", w.status(t), w.prefix)
}

func (w words) notOver(t *table) string { return "The game is not over. " + w.status(t) }

// gameIsOn tells a player, or Nobody for anybody else, how to come by a new game.
func (w words) gameIsOn(t *table, asker dicerace.Player, untilAbandoned time.Duration) string {
	advice := fmt.Sprintf("Finish it, or %sresign.", w.prefix)
	if asker == dicerace.Nobody {
		advice = w.whenReplaceable(untilAbandoned)
	} else if t.freeSeat() != dicerace.Nobody {
		advice = fmt.Sprintf("Nobody has joined it, so you can withdraw it with %sresign.", w.prefix)
	}
	return "A game is on. " + advice + " " + w.status(t)
}

func (w words) resignIsForPlayers(user User, untilAbandoned time.Duration) string {
	return fmt.Sprintf("You are not in this game, %s. %s", user.Name, w.whenReplaceable(untilAbandoned))
}

func (w words) whenReplaceable(untilAbandoned time.Duration) string {
	if untilAbandoned <= 0 {
		return fmt.Sprintf("It has gone silent, so anybody may replace it with %snew.", w.prefix)
	}
	return fmt.Sprintf("If it stays silent for another %.0f min, anybody may replace it with %snew.",
		math.Ceil(untilAbandoned.Minutes()), w.prefix)
}

func (w words) rematchIsForPlayers() string {
	return fmt.Sprintf("Only the last game's players can ask for a rematch. Start your own with %snew.", w.prefix)
}

func (w words) notYourTurn(t *table, user User) string {
	return fmt.Sprintf("Not now, %s. %s", user.Name, w.status(t))
}

func (w words) oldButton() string {
	return fmt.Sprintf("That button is out of date. Use the latest, or ask for %sboard.", w.prefix)
}

func (words) badRollsEach() string { return fmt.Sprintf("Choose from 1 to %d rolls each.", mostRolls) }

// badBoard can pass the error on, since it repeats too little input to carry markup.
func (words) badBoard(fault *dicerace.ParseError) string { return "That is no board: " + fault.Msg }

func (w words) boardTooHard(board dicerace.Board) string {
	cause := "Nobody can reach the goal of that board."
	if mean := board.MeanSoloRolls(); mean < 1e9 {
		cause = fmt.Sprintf("That board takes too long: %.0f rolls on average.", mean)
	} else if board.Finishable() {
		cause = "That board takes too long: over a billion rolls on average."
	}
	return fmt.Sprintf("%s Limit the game, as in %snew 20 followed by the board.", cause, w.prefix)
}

func (words) oddsTooSlow() string { return "The odds of this game take too long to work out." }

func (w words) nameAPlayer(t *table) string {
	return fmt.Sprintf("Name %s or %s.", w.names(t).A, w.names(t).B)
}

func (words) nameARoll(count int) string { return fmt.Sprintf("Name a roll from 1 to %d.", count) }

// Faults that are not the user's.

func (words) failure() string { return "Something went wrong, and nothing has changed." }

func (words) damaged(cause damage) string {
	return fmt.Sprintf("The saved game of this chat is damaged, and has been set aside (%v).", cause)
}
