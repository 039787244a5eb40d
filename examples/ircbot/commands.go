package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dicerace/dicerace"
)

const (
	classicBoard = ">---#<---X---<X<--#-$"
	dieFaces     = 6

	// mostRolls is the most that a game may ask of each player. An unlimited game
	// is held to it on average.
	mostRolls = 200

	// abandonedAfter is how long a silent game keeps its channel from a new one.
	abandonedAfter = 15 * time.Minute

	// recapSteps is how many rolls one recap tells, so that it floods no channel.
	recapSteps = 6
)

// A command is one thing that a user can ask for.
type command struct {
	name         string
	help         string // follows the name in the reply to !help
	run          func(*bot, context.Context, request) (reply, error)
	needsGame    bool
	changesTable bool
}

// A request is a command's table, its sender and the text after its name.
type request struct {
	*table
	user     string
	argument string
}

func commands() []command {
	return []command{
		{name: "new", help: "[rolls each] [board] starts a game", run: (*bot).newGame, changesTable: true},
		{name: "roll", help: "throws the die", run: (*bot).roll, needsGame: true, changesTable: true},
		{name: "board", help: "shows where you stand", run: (*bot).showBoard, needsGame: true},
		{name: "odds", help: "says who is likely to win", run: (*bot).showOdds, needsGame: true},
		{name: "moves", help: "[player] says what each roll would do", run: (*bot).showMoves, needsGame: true},
		{name: "recap", help: "[first roll] retells the game", run: (*bot).recap, needsGame: true},
		{name: "resign", help: "gives up", run: (*bot).resign, needsGame: true, changesTable: true},
		{name: "rematch", help: "plays again with the seats swapped", run: (*bot).rematch, needsGame: true, changesTable: true},
		{name: "help", help: "shows this", run: (*bot).help},
	}
}

func (b *bot) newGame(_ context.Context, r request) (reply, error) {
	if r.isRunning() && time.Since(r.changed) < abandonedAfter {
		return nil, refusal("A game is on. Finish it, or !resign. " + r.status())
	}
	game, err := typedGame(r.argument)
	if err != nil {
		return nil, err
	}
	// Going first is an edge, so whoever had it in the last game gives it up.
	names := dicerace.Names{A: r.user}
	if r.playerOf(r.user) == dicerace.PlayerA {
		names = dicerace.Names{B: r.user}
	}
	*r.table = table{game: game, names: names}
	return reply{"A new game: " + legend(r.names), picture(r.game), r.status()}, nil
}

// typedGame starts a game from the argument of !new.
func typedGame(argument string) (dicerace.Game, error) {
	rollsEach := dicerace.Unlimited
	if word, rest := cutWord(argument); word != "" && strings.Trim(word, "0123456789") == "" {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > mostRolls {
			return dicerace.Game{}, refusal(fmt.Sprintf("Choose from 1 to %d rolls each.", mostRolls))
		}
		rollsEach, argument = number, rest
	}
	if argument == "" {
		argument = classicBoard
	}
	board, err := dicerace.Parse(argument)
	if fault, ok := errors.AsType[*dicerace.ParseError](err); ok {
		// The library's errors repeat too little of their input to carry markup.
		return dicerace.Game{}, refusal("That is no board: " + fault.Msg)
	}
	if rollsEach == dicerace.Unlimited {
		const advice = " Limit the game, as in !new 20 followed by the board."
		if !board.Finishable() {
			return dicerace.Game{}, refusal("Nobody can reach the goal of that board." + advice)
		}
		if mean := board.MeanSoloRolls(); mean > mostRolls {
			tooLong := fmt.Sprintf("That board takes too long: %.9g rolls on average.", math.Round(mean))
			return dicerace.Game{}, refusal(tooLong + advice)
		}
	}
	return dicerace.NewGame(board, rollsEach)
}

func (b *bot) rematch(_ context.Context, r request) (reply, error) {
	if r.isRunning() {
		return nil, refusal("The game is not over. " + r.status())
	}
	if r.playerOf(r.user) == dicerace.Nobody {
		return nil, refusal("Only the last game's players can ask for a rematch. Start your own with !new.")
	}
	game, err := dicerace.NewGame(r.game.Board(), r.game.RollsEach())
	if err != nil {
		return nil, err
	}
	*r.table = table{game: game, names: dicerace.Names{A: r.names.B, B: r.names.A}}
	return reply{"A rematch: " + legend(r.names), picture(r.game), r.status()}, nil
}

func (b *bot) roll(_ context.Context, r request) (reply, error) {
	if !r.isRunning() {
		return nil, r.gameOver()
	}
	player := r.sit(r.user)
	if player != r.game.Turn() {
		return nil, refusal("Not now, " + r.user + ". " + r.status())
	}
	step, err := r.game.Play(player, b.throwDie())
	if err != nil {
		return nil, err
	}
	r.rolls = append(r.rolls, step.Roll)
	if step.Effect == dicerace.Goal {
		return reply{r.names.Step(step), picture(r.game)}, nil // the step names the winner
	}
	return reply{r.names.Step(step), picture(r.game), r.status()}, nil
}

func (b *bot) resign(_ context.Context, r request) (reply, error) {
	if !r.isRunning() {
		return nil, r.gameOver()
	}
	r.resigned = r.sit(r.user)
	if r.resigned == dicerace.Nobody {
		return nil, refusal("You are not in this game, " + r.user + ".")
	}
	return reply{r.status()}, nil
}

func (b *bot) showBoard(_ context.Context, r request) (reply, error) {
	at := r.game.Positions()
	places := fmt.Sprintf("%s %s is on cell %d and %s %s on cell %d; the goal is cell %d.",
		pieceA, r.names.Of(dicerace.PlayerA), at.A, pieceB, r.names.Of(dicerace.PlayerB), at.B, r.game.Board().Len()-1)
	return reply{picture(r.game), places, r.status()}, nil
}

func (b *bot) showOdds(ctx context.Context, r request) (reply, error) {
	if !r.isRunning() {
		return nil, r.gameOver()
	}
	ctx, cancel := context.WithTimeout(ctx, b.oddsDeadline)
	defer cancel()
	odds, err := b.odds(r.game, ctx)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, dicerace.ErrTooLarge) {
		return nil, refusal("The odds of this game take too long to work out.")
	}
	if err != nil {
		return nil, err
	}
	words := fmt.Sprintf("The odds: %s %.1f%%, %s %.1f%%",
		r.names.Of(dicerace.PlayerA), 100*odds.A, r.names.Of(dicerace.PlayerB), 100*odds.B)
	if odds.Draw > 0 {
		words += fmt.Sprintf(", a draw %.1f%%", 100*odds.Draw)
	}
	return reply{words + "."}, nil
}

func (b *bot) showMoves(_ context.Context, r request) (reply, error) {
	if !r.isRunning() {
		return nil, r.gameOver()
	}
	p := r.game.Turn()
	if r.argument != "" {
		p = r.playerCalled(r.argument)
	}
	if p == dicerace.Nobody {
		return nil, refusal(fmt.Sprintf("Name %s or %s.", r.names.Of(dicerace.PlayerA), r.names.Of(dicerace.PlayerB)))
	}
	from := r.game.Positions().A
	if p == dicerace.PlayerB {
		from = r.game.Positions().B
	}
	var moves []string
	for roll := 1; roll <= dieFaces; roll++ {
		to, effect, err := r.game.Board().Move(from, roll)
		if err != nil {
			return nil, err
		}
		moves = append(moves, fmt.Sprintf("%d → cell %d %s", roll, to, emojiOf(effect)))
	}
	return reply{fmt.Sprintf("From cell %d, each roll takes %s to:", from, r.names.Of(p)), strings.Join(moves, ", ")}, nil
}

func (b *bot) recap(_ context.Context, r request) (reply, error) {
	trace, err := r.replay()
	if err != nil {
		return nil, err
	}
	if len(trace) == 0 {
		return reply{"Nobody has rolled.", r.status()}, nil
	}
	first := max(1, len(trace)-recapSteps+1)
	if r.argument != "" {
		if first, err = strconv.Atoi(r.argument); err != nil || first < 1 || first > len(trace) {
			return nil, refusal(fmt.Sprintf("Name a roll from 1 to %d.", len(trace)))
		}
	}
	last := min(first+recapSteps-1, len(trace))
	words := reply{fmt.Sprintf("Rolls %d to %d of %d:", first, last, len(trace))}
	for _, step := range trace[first-1 : last] {
		words = append(words, r.names.Step(step))
	}
	if last < len(trace) {
		return append(words, fmt.Sprintf("Go on with !recap %d.", last+1)), nil
	}
	return append(words, r.status()), nil
}

func (b *bot) help(context.Context, request) (reply, error) {
	words := reply{"Commands:"}
	for _, cmd := range commands() {
		words = append(words, commandPrefix+cmd.name+" "+cmd.help+".")
	}
	return append(words, "A board looks like "+classicBoard, "On it, "+cellLegend()), nil
}

func (r request) gameOver() refusal {
	return refusal("The game is over. " + r.status() + " Play again with !rematch or !new.")
}
