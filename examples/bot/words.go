package bot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dicerace/dicerace"
)

// This file holds every sentence that the bot says in a chat. Four methods pass on
// the library's English: step, state, badBoard and damaged. The library's examples
// in Spanish show how to word steps, results and errors from their fields.

// The help for each command follows its name.
const (
	helpNew     = "[rolls each] [board] starts a game, or replaces a silent one"
	helpSolo    = "[rolls each] [board] plays against the bot, which takes a free seat"
	helpJoin    = "takes the free seat"
	helpRoll    = "throws the die"
	helpBoard   = "shows where you stand"
	helpOdds    = "says who is likely to win"
	helpMoves   = "[player] says what each roll would do"
	helpRecap   = "[first roll] retells the game"
	helpResign  = "gives up, or withdraws a game in which your opponent has not rolled"
	helpRematch = "plays again with the seats swapped"
	helpHelp    = "lists the commands"
)

const (
	botName      = "Dicebot"
	freeSeatName = "(free seat)"
	blankName    = "(no name)"
)

// words makes sentences, in which commands have the adapter's prefix.
type words struct{ prefix string }

func (w words) help(commands []Command) []string {
	lines := []string{
		"This is a dice race for two: take turns to roll, and be the first to reach the goal.",
		fmt.Sprintf("Start a game with %[1]snew, and anybody else can join it with %[1]sjoin.", w.prefix),
		"Commands:",
	}
	for _, cmd := range commands {
		lines = append(lines, w.prefix+cmd.Name+" "+cmd.Help+".")
	}
	show := func(cell dicerace.Cell) string { return cell.String() + " " + emojiOf(cell) }
	return append(lines,
		fmt.Sprintf("The players are %s and %s, or %s when they share a cell.", pieceA, pieceB, bothPieces),
		"A board looks like "+classicBoard,
		fmt.Sprintf("On it, %s is the start, %s slides you back, %s costs a turn, %s sends you to the start, and %s wins.",
			show(dicerace.Start), show(dicerace.Back), show(dicerace.Wait), show(dicerace.Portal), show(dicerace.Goal)))
}

func (words) name(user User) string { return isolated(cmp.Or(plainName(user.Name), blankName)) }

// names returns what the players are called. Two of one name are told apart by their pieces.
func (w words) names(t *table) dicerace.Names {
	name := func(p dicerace.Player) string {
		switch p {
		case t.botSeat:
			return botName
		case t.freeSeat():
			return freeSeatName
		}
		return w.name(*t.seat(p))
	}
	a, b := name(dicerace.PlayerA), name(dicerace.PlayerB)
	if isSameName(a, b) {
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

func (w words) botJoins(t *table) string { return "I take the other seat: " + w.pairing(t) }

func (w words) joins(r request) string { return w.name(r.From) + " joins: " + w.pairing(r.table) }

func (words) replaced() string { return "The last game had gone silent, so this one replaces it." }

func (w words) pairing(t *table) string {
	return fmt.Sprintf("%s against %s.", w.withPiece(t, dicerace.PlayerA), w.withPiece(t, dicerace.PlayerB))
}

// Telling a game.

func (w words) step(t *table, step dicerace.Step) string { return w.names(t).Step(step) }

// state says who rolls next, or how the game ended. It gives no advice.
func (w words) state(t *table) string {
	names, turn := w.names(t), t.game.Turn()
	result, over := t.game.Result()
	switch {
	case t.game.IsZero():
		return "There is no game here yet."
	case t.isWithdrawn():
		return fmt.Sprintf("%s has withdrawn the game.", names.Of(t.resigned))
	case t.resigned != dicerace.Nobody:
		return fmt.Sprintf("%s has resigned, and %s wins.", names.Of(t.resigned), names.Of(t.resigned.Opponent()))
	case over:
		return names.Result(result)
	case turn == t.freeSeat():
		return "The game is waiting for a second player."
	case t.game.RollsEach() != dicerace.Unlimited:
		return fmt.Sprintf("It is %s's turn, with %d left to roll.", names.Of(turn), t.game.RollsLeft(turn))
	}
	return fmt.Sprintf("It is %s's turn.", names.Of(turn))
}

// status is the state with advice for a whole chat, which says who can follow it.
func (w words) status(t *table) string {
	switch free := t.freeSeat(); {
	case !t.isRunning():
		return sentences(w.state(t), w.playAgain())
	case free == t.game.Turn():
		return sentences(w.state(t), fmt.Sprintf("%[2]s can give me the free seat with %[1]ssolo, or anybody else can take it with %[1]sroll.",
			w.prefix, w.names(t).Of(free.Opponent())))
	case free != dicerace.Nobody:
		return sentences(w.state(t), fmt.Sprintf("Anybody else can take the free seat with %sjoin.", w.prefix))
	}
	return w.state(t)
}

// silent ends every reply in a chat whose game has gone silent.
func (w words) silent() string {
	return fmt.Sprintf("The game here has gone silent, so anybody can replace it with %snew.", w.prefix)
}

func (w words) playAgain() string {
	return fmt.Sprintf("To play again, a player can use %[1]srematch, and anybody can use %[1]snew.", w.prefix)
}

func (w words) positions(t *table) string {
	at := t.game.Positions()
	return fmt.Sprintf("%s is on cell %d and %s on cell %d; the goal is cell %d.",
		w.withPiece(t, dicerace.PlayerA), at.A, w.withPiece(t, dicerace.PlayerB), at.B, t.game.Board().Len()-1)
}

func (w words) waiting(t *table, p dicerace.Player) string {
	return fmt.Sprintf("%s is on a waiting cell, and will miss a turn.", w.names(t).Of(p))
}

func (w words) odds(t *table, odds dicerace.Odds) string {
	names := w.names(t)
	text := fmt.Sprintf("The odds: %s %s, %s %s", names.A, w.percent(odds.A), names.B, w.percent(odds.B))
	if odds.Draw > 0 {
		text += ", a draw " + w.percent(odds.Draw)
	}
	return text + "."
}

// percent never calls an outcome certain, because Odds may give 0 for a very unlikely one.
func (words) percent(chance float64) string {
	switch {
	case chance > 0.999:
		return "over 99.9%"
	case chance < 0.001:
		return "under 0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*chance)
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

// readOn says "type", because a tap on a command may send it without its argument.
func (w words) readOn(nextRoll int) string {
	return fmt.Sprintf("To read on, type %srecap %d.", w.prefix, nextRoll)
}

func (words) repliesLeftOut() string { return "Some replies are left out here, but no move is." }

// movesLeftOut promises only the latest game, because the store keeps no other.
func (w words) movesLeftOut() string {
	return fmt.Sprintf("Some moves are left out here; %srecap retells the latest game.", w.prefix)
}

// Advising the sender. These name only commands that the sender can use at once,
// except in a sentence that begins with "If".

// advice says how the game stands, and what the sender can do about it.
func (w words) advice(r request) string {
	return sentences(w.state(r.table), w.howToPlay(r), w.howToLeave(r))
}

// howToPlay is empty if the sender can only wait.
func (w words) howToPlay(r request) string {
	switch {
	case !r.isRunning() && r.sender() == dicerace.Nobody:
		return fmt.Sprintf("Start a game with %[1]snew or %[1]ssolo.", w.prefix)
	case !r.isRunning():
		return fmt.Sprintf("Play again with %[1]srematch or %[1]snew.", w.prefix)
	case r.mayJoin(r.From):
		return fmt.Sprintf("Take the free seat with %sjoin.", w.prefix)
	case r.sender() == r.game.Turn():
		return fmt.Sprintf("Throw the die with %sroll.", w.prefix)
	}
	return ""
}

// howToLeave is empty if the sender has an opponent, who may just have sat down.
func (w words) howToLeave(r request) string {
	if !r.lacksOpponent(r.From) {
		return ""
	}
	return fmt.Sprintf("You can withdraw the game with %[1]sresign, or play me with %[1]ssolo.", w.prefix)
}

// howToGetAnotherGame is for a running game that has not gone silent.
func (w words) howToGetAnotherGame(r request) string {
	finishOrResign := fmt.Sprintf("For another game, finish this one or leave it with %sresign.", w.prefix)
	switch {
	case r.sender() == dicerace.Nobody:
		return w.howLongToWait(r)
	case r.lacksOpponent(r.From):
		return sentences(finishOrResign, fmt.Sprintf("To play this one against me, use %ssolo.", w.prefix))
	case r.sender() != r.game.Turn():
		// The opponent may have gone, and resigning could make them the winner.
		return sentences(finishOrResign, w.howLongToWait(r))
	}
	return finishOrResign
}

// howLongToWait is for a sender who cannot move in a running game. It is empty once
// the game has gone silent.
func (w words) howLongToWait(r request) string {
	if r.isSilent(r.now) {
		return ""
	}
	minutes := math.Ceil(r.silentFrom().Sub(r.now).Minutes())
	return fmt.Sprintf("If nobody moves for %.0f min, you can replace the game with %snew.", minutes, w.prefix)
}

// Refusing.

func (w words) strayArgument(r request) string {
	return fmt.Sprintf("Nothing has changed, %s: the command %q counts only with nothing after it.", w.name(r.From), r.command.Name)
}

func (w words) gameOver(r request) string { return sentences("The game is over.", w.advice(r)) }

// gameIsOn gives no advice on a silent game, because the reply then ends by advising new.
func (w words) gameIsOn(r request) string {
	situation := sentences("A game is on.", w.state(r.table))
	if r.isSilent(r.now) {
		return situation
	}
	return sentences(situation, w.howToPlay(r), w.howToGetAnotherGame(r))
}

func (w words) cannotJoin(r request) string {
	if r.sender() == dicerace.Nobody {
		return sentences(fmt.Sprintf("Both seats are taken, %s.", w.name(r.From)), w.advice(r), w.howLongToWait(r))
	}
	return sentences(fmt.Sprintf("You are in this game already, %s.", w.name(r.From)), w.advice(r))
}

func (w words) resignIsForPlayers(r request) string {
	return sentences(fmt.Sprintf("You are not in this game, %s.", w.name(r.From)), w.advice(r), w.howLongToWait(r))
}

func (w words) rematchIsForPlayers(r request) string {
	return sentences("Only the last game's players can ask for a rematch.", w.howToPlay(r))
}

func (w words) notYourTurn(r request) string {
	if r.sender() == dicerace.Nobody {
		return w.cannotJoin(r)
	}
	return sentences(fmt.Sprintf("Not now, %s.", w.name(r.From)), w.advice(r))
}

// oldButton points to no newer button, because that one may not have been sent yet.
func (w words) oldButton(r request) string {
	return sentences("That button is out of date.", w.state(r.table), w.howToPlay(r))
}

// usageOfNew serves solo too, which takes the same arguments.
func (w words) usageOfNew(r request) string {
	return fmt.Sprintf(`Type %[1]s alone, or with a number of rolls each, a board or both, as in "%[1]s 6 >--X-<--$". `+
		"It takes no names or other words.", w.prefix+r.command.Name)
}

func (words) badRollsEach() string { return fmt.Sprintf("Choose from 1 to %d rolls each.", mostRolls) }

// badBoard can pass the error on, since it repeats too little input to carry markup.
func (words) badBoard(fault *dicerace.ParseError) string { return "That is no board: " + fault.Msg }

func (w words) boardTooHard(r request, board dicerace.Board) string {
	cause := "Nobody can reach the goal of that board."
	if mean := board.MeanSoloRolls(); mean < 1e9 {
		cause = fmt.Sprintf("That board takes too long: %.0f rolls on average.", mean)
	} else if board.Finishable() {
		cause = "That board takes too long: over a billion rolls on average."
	}
	return fmt.Sprintf("%s To limit the game, type %s%s 20 and then the board.", cause, w.prefix, r.command.Name)
}

// oddsTooSlow does not blame the game, because other odds may have used up the time.
func (words) oddsTooSlow() string { return "The odds would take too long to work out." }

func (w words) nameAPlayer(t *table) string {
	return fmt.Sprintf("Name %s or %s.", w.names(t).A, w.names(t).B)
}

func (words) nameARoll(count int) string { return fmt.Sprintf("Name a roll from 1 to %d.", count) }

// Faults that are not the user's.

func (words) failure() string { return "Something went wrong, and nothing has changed." }

func (words) damaged(cause damage) string {
	return fmt.Sprintf("The saved game of this chat is damaged, and has been set aside (%v).", cause)
}

// sentences joins those of its arguments that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
