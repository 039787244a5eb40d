package bot

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dicerace/dicerace"
)

// This file holds the commands that change a game: starting, joining, rolling and leaving.

const (
	classicBoard = ">---#<---X---<X<--#-$"

	// mostRolls is the most that a game may ask of each player. An unlimited game
	// is held to it on average.
	mostRolls = 200
)

func (b *Bot) newGame(_ context.Context, r request) ([]string, error) { return b.startGame(r, r.Solo) }

// playSolo gives the bot the free seat in the sender's game. Otherwise it starts a new
// game against the bot.
func (b *Bot) playSolo(_ context.Context, r request) ([]string, error) {
	if r.argument != "" || !r.lacksOpponent(r.From) {
		return b.startGame(r, true)
	}
	r.seatBot()
	return b.carryOn(r.table, b.say.botJoins(r.table))
}

func (b *Bot) startGame(r request, againstBot bool) ([]string, error) {
	var opening []string
	if r.isRunning() {
		if !r.isSilent(r.Sent) {
			return nil, refusal(b.say.gameIsOn(r))
		}
		opening = append(opening, b.say.replaced())
	}
	game, err := b.typedGame(r)
	if err != nil {
		return nil, err
	}
	// Going first is an edge, so whoever had it in the last game gives it up.
	if r.sender() == dicerace.PlayerA && r.wasPlayedOut() {
		r.start(game, User{}, r.From)
	} else {
		r.start(game, r.From, User{})
	}
	if againstBot {
		r.seatBot()
	}
	return b.carryOn(r.table, append(opening, b.say.newGame(r.table))...)
}

// typedGame starts a game from the argument of new or solo.
func (b *Bot) typedGame(r request) (dicerace.Game, error) {
	rollsEach, boardText := dicerace.Unlimited, r.argument
	if word, rest := cutWord(r.argument); word != "" && strings.Trim(word, "0123456789") == "" {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > mostRolls {
			return dicerace.Game{}, refusal(b.say.badRollsEach())
		}
		rollsEach, boardText = number, rest
	}
	if boardText == "" {
		boardText = classicBoard
	}
	board, err := dicerace.Parse(boardText)
	if fault, ok := errors.AsType[*dicerace.ParseError](err); ok {
		if looksLikeWords(boardText) {
			return dicerace.Game{}, refusal(b.say.usageOfNew(r))
		}
		return dicerace.Game{}, refusal(b.say.badBoard(fault))
	}
	if rollsEach == dicerace.Unlimited && board.MeanSoloRolls() > mostRolls {
		return dicerace.Game{}, refusal(b.say.boardTooHard(r, board))
	}
	return dicerace.NewGame(board, rollsEach)
}

// looksLikeWords reports whether a text that is no board was not meant for one either,
// as with a name or a mention.
func looksLikeWords(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text, "<")) // some services write <@name>
	return first == '@' || unicode.In(first, unicode.Letter, unicode.Digit) && !strings.ContainsAny(text, "<>#$")
}

func (b *Bot) rematch(_ context.Context, r request) ([]string, error) {
	if r.isRunning() {
		return nil, refusal(b.say.gameIsOn(r))
	}
	if r.sender() == dicerace.Nobody {
		return nil, refusal(b.say.rematchIsForPlayers(r))
	}
	game, err := dicerace.NewGame(r.game.Board(), r.game.RollsEach())
	if err != nil {
		return nil, err
	}
	first, second, botSeat := r.a, r.b, r.botSeat
	if r.wasPlayedOut() {
		first, second, botSeat = second, first, botSeat.Opponent()
	}
	r.start(game, first, second)
	r.botSeat = botSeat
	return b.carryOn(r.table, b.say.rematch(r.table))
}

func (b *Bot) join(_ context.Context, r request) ([]string, error) {
	if !r.mayJoin(r.From) {
		return nil, refusal(b.say.cannotJoin(r))
	}
	r.seatUser(r.From)
	return []string{b.say.joins(r), b.say.status(r.table)}, nil
}

// press rolls if the button is the latest. A newcomer learns how to join from any button
// of the game, since the first player may roll just before the press arrives.
func (b *Bot) press(ctx context.Context, r request) ([]string, error) {
	switch {
	case r.mayJoin(r.From) && r.hasButton(r.Text):
		return nil, refusal(b.say.howToPlay(r))
	case !r.isRunning() || r.Text != r.awaitedRoll():
		return nil, refusal(b.say.oldButton(r))
	}
	return b.roll(ctx, r)
}

// roll gives a newcomer the free seat, and throws the die if the sender has the turn.
func (b *Bot) roll(ctx context.Context, r request) ([]string, error) {
	var opening []string
	if r.mayJoin(r.From) {
		if r.freeSeat() != r.game.Turn() {
			return b.join(ctx, r)
		}
		r.seatUser(r.From)
		opening = append(opening, b.say.joins(r))
	}
	if r.sender() != r.game.Turn() {
		return nil, refusal(b.say.notYourTurn(r))
	}
	step, err := r.play(b.throwDie())
	if err != nil {
		return nil, err
	}
	return b.carryOn(r.table, append(opening, b.say.step(r.table, step))...)
}

// carryOn plays the rolls that are the bot's own. After the opening lines it tells
// them, and then how the game stands.
func (b *Bot) carryOn(t *table, opening ...string) ([]string, error) {
	firstRoll := len(t.steps) + 1
	for t.isRunning() && t.game.Turn() == t.botSeat {
		if _, err := t.play(b.throwDie()); err != nil {
			return nil, err
		}
	}
	lines, isWhole := b.tellSteps(t, firstRoll)
	lines = append(append(opening, lines...), picture(t.game))
	if isWhole && t.endedAtGoal() {
		return append(lines, b.say.playAgain()), nil // the last step names the winner
	}
	return append(lines, b.say.status(t)), nil
}

func (b *Bot) resign(_ context.Context, r request) ([]string, error) {
	if r.sender() == dicerace.Nobody {
		return nil, refusal(b.say.resignIsForPlayers(r))
	}
	r.resigned = r.sender()
	return []string{b.say.status(r.table)}, nil
}
