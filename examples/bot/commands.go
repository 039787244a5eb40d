package bot

import (
	"context"
	"errors"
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

	// abandonedAfter is how long a silent game keeps its chat from a new one.
	abandonedAfter = 15 * time.Minute

	// mostStepsTold is how many rolls one reply tells, so that it floods no chat.
	mostStepsTold = 6

	oddsDeadline = 2 * time.Second
)

// A Command is an entry for a menu of commands. Its name has no prefix.
type Command struct{ Name, Help string }

// Commands lists what users can ask for.
func Commands() []Command {
	var list []Command
	for _, cmd := range commands() {
		list = append(list, cmd.Command)
	}
	return list
}

// A command is a Command and how to run it.
type command struct {
	Command
	run          func(*Bot, context.Context, request) (lines []string, err error)
	needs        stage
	changesTable bool
}

// A stage is what a command needs of the chat's game.
type stage int

const (
	nothing stage = iota
	anyGame
	runningGame
)

// A request is a message, the text after its command, and its chat's table.
type request struct {
	Message
	argument string
	*table
}

func commands() []command {
	return []command{
		{Command: Command{"new", helpNew}, run: (*Bot).newGame, changesTable: true},
		{Command: Command{"solo", helpSolo}, run: (*Bot).playSolo, changesTable: true},
		{Command: Command{"roll", helpRoll}, run: (*Bot).roll, needs: runningGame, changesTable: true},
		{Command: Command{"board", helpBoard}, run: (*Bot).showBoard, needs: anyGame},
		{Command: Command{"odds", helpOdds}, run: (*Bot).showOdds, needs: runningGame},
		{Command: Command{"moves", helpMoves}, run: (*Bot).showMoves, needs: runningGame},
		{Command: Command{"recap", helpRecap}, run: (*Bot).recap, needs: anyGame},
		{Command: Command{"resign", helpResign}, run: (*Bot).resign, needs: runningGame, changesTable: true},
		{Command: Command{"rematch", helpRematch}, run: (*Bot).rematch, needs: anyGame, changesTable: true},
		{Command: Command{"help", helpHelp}, run: (*Bot).help},
	}
}

// checkStage refuses a command for which the chat has no game, or none that is running.
func (b *Bot) checkStage(cmd command, t *table) error {
	switch {
	case cmd.needs != nothing && t.game.IsZero():
		return refusal(b.say.noGame())
	case cmd.needs == runningGame && !t.isRunning():
		return refusal(b.say.gameOver(t))
	}
	return nil
}

func (b *Bot) newGame(_ context.Context, r request) ([]string, error) {
	player := r.playerOf(r.From)
	if r.isRunning() && b.untilAbandoned(r.table) > 0 {
		return nil, refusal(b.say.gameIsOn(r.table, player, b.untilAbandoned(r.table)))
	}
	game, err := b.typedGame(r.argument)
	if err != nil {
		return nil, err
	}
	// Going first is an edge, so whoever had it in the last game gives it up.
	if player == dicerace.PlayerA {
		r.start(game, User{}, r.From)
	} else {
		r.start(game, r.From, User{})
	}
	if r.Solo {
		r.botSeat = r.freeSeat()
	}
	return b.carryOn(r.table, b.say.newGame(r.table))
}

// untilAbandoned returns how much longer a game may be silent before anybody can replace it.
func (b *Bot) untilAbandoned(t *table) time.Duration {
	return t.changed.Add(abandonedAfter).Sub(b.now())
}

// typedGame starts a game from the argument of the command new.
func (b *Bot) typedGame(argument string) (dicerace.Game, error) {
	rollsEach := dicerace.Unlimited
	if word, rest := cutWord(argument); word != "" && strings.Trim(word, "0123456789") == "" {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > mostRolls {
			return dicerace.Game{}, refusal(b.say.badRollsEach())
		}
		rollsEach, argument = number, rest
	}
	if argument == "" {
		argument = classicBoard
	}
	board, err := dicerace.Parse(argument)
	if fault, ok := errors.AsType[*dicerace.ParseError](err); ok {
		return dicerace.Game{}, refusal(b.say.badBoard(fault))
	}
	if rollsEach == dicerace.Unlimited && board.MeanSoloRolls() > mostRolls {
		return dicerace.Game{}, refusal(b.say.boardTooHard(board))
	}
	return dicerace.NewGame(board, rollsEach)
}

// playSolo seats the bot in the sender's game if nobody has joined it, and otherwise
// starts a new one against the bot.
func (b *Bot) playSolo(ctx context.Context, r request) ([]string, error) {
	isWaiting := r.isRunning() && r.freeSeat() != dicerace.Nobody && r.playerOf(r.From) != dicerace.Nobody
	if !isWaiting || r.argument != "" {
		r.Solo = true
		return b.newGame(ctx, r)
	}
	r.botSeat = r.freeSeat()
	return b.carryOn(r.table, b.say.botJoins(r.table))
}

func (b *Bot) rematch(_ context.Context, r request) ([]string, error) {
	if r.isRunning() {
		return nil, refusal(b.say.notOver(r.table))
	}
	if r.playerOf(r.From) == dicerace.Nobody {
		return nil, refusal(b.say.rematchIsForPlayers())
	}
	game, err := dicerace.NewGame(r.game.Board(), r.game.RollsEach())
	if err != nil {
		return nil, err
	}
	botSeat := r.botSeat.Opponent()
	r.start(game, r.b, r.a)
	r.botSeat = botSeat
	return b.carryOn(r.table, b.say.rematch(r.table))
}

func (b *Bot) press(ctx context.Context, r request) ([]string, error) {
	if !r.isRunning() || r.Text != r.awaitedRoll() {
		return nil, refusal(b.say.oldButton())
	}
	return b.roll(ctx, r)
}

func (b *Bot) roll(_ context.Context, r request) ([]string, error) {
	turn := r.game.Turn()
	if r.playerOf(r.From) == dicerace.Nobody && r.freeSeat() == turn {
		*r.seat(turn) = r.From
	}
	if r.playerOf(r.From) != turn {
		return nil, refusal(b.say.notYourTurn(r.table, r.From))
	}
	step, err := r.play(b.throwDie())
	if err != nil {
		return nil, err
	}
	return b.carryOn(r.table, b.say.step(r.table, step))
}

// carryOn plays the rolls that are the bot's own. After the opening line it tells
// them, and then how the game stands.
func (b *Bot) carryOn(t *table, opening string) ([]string, error) {
	firstRoll := len(t.rolls) + 1
	var steps dicerace.Trace
	for t.isRunning() && t.game.Turn() == t.botSeat {
		step, err := t.play(b.throwDie())
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	lines, isWhole := b.tellSteps(t, steps, firstRoll)
	lines = append(append([]string{opening}, lines...), picture(t.game))
	if isWhole && t.endedAtGoal() {
		return lines, nil // the last step names the winner
	}
	return append(lines, b.say.status(t)), nil
}

// tellSteps tells steps that begin with a game's firstRoll, counted from 1. If they
// are too many, it tells some and says how to read on.
func (b *Bot) tellSteps(t *table, steps dicerace.Trace, firstRoll int) (lines []string, isWhole bool) {
	for i, step := range steps {
		if i == mostStepsTold {
			return append(lines, b.say.readOn(firstRoll+i)), false
		}
		lines = append(lines, b.say.step(t, step))
	}
	return lines, true
}

func (b *Bot) resign(_ context.Context, r request) ([]string, error) {
	player := r.playerOf(r.From)
	if player == dicerace.Nobody {
		return nil, refusal(b.say.resignIsForPlayers(r.From, b.untilAbandoned(r.table)))
	}
	r.resigned = player
	return []string{b.say.status(r.table)}, nil
}

func (b *Bot) showBoard(_ context.Context, r request) ([]string, error) {
	return []string{picture(r.game), b.say.positions(r.table), b.say.status(r.table)}, nil
}

func (b *Bot) showOdds(ctx context.Context, r request) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, oddsDeadline)
	defer cancel()
	odds, err := b.odds(r.game, ctx)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, dicerace.ErrTooLarge) {
		return nil, refusal(b.say.oddsTooSlow())
	}
	return []string{b.say.odds(r.table, odds)}, err
}

func (b *Bot) showMoves(_ context.Context, r request) ([]string, error) {
	p := r.game.Turn()
	if r.argument != "" {
		p = b.playerCalled(r.table, r.argument)
	}
	if p == dicerace.Nobody {
		return nil, refusal(b.say.nameAPlayer(r.table))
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
		moves = append(moves, b.say.move(roll, to, effect))
	}
	return []string{b.say.movesFrom(r.table, p, from), strings.Join(moves, ", ")}, nil
}

// playerCalled returns the player who has a name, or else a piece or a letter.
func (b *Bot) playerCalled(t *table, name string) dicerace.Player {
	for _, names := range []dicerace.Names{b.say.names(t), {A: pieceA, B: pieceB}, {}} {
		for _, p := range bothPlayers {
			if strings.EqualFold(names.Of(p), name) {
				return p
			}
		}
	}
	return dicerace.Nobody
}

func (b *Bot) recap(_ context.Context, r request) ([]string, error) {
	_, trace, err := r.replay()
	if err != nil {
		return nil, err
	}
	if len(trace) == 0 {
		return []string{b.say.noRolls(), b.say.status(r.table)}, nil
	}
	first := max(1, len(trace)-mostStepsTold+1)
	if r.argument != "" {
		if first, err = strconv.Atoi(r.argument); err != nil || first < 1 || first > len(trace) {
			return nil, refusal(b.say.nameARoll(len(trace)))
		}
	}
	lines, isWhole := b.tellSteps(r.table, trace[first-1:], first)
	if isWhole && !r.endedAtGoal() { // at the goal, the last step names the winner
		lines = append(lines, b.say.status(r.table))
	}
	heading := b.say.recapHeading(first, min(first+mostStepsTold-1, len(trace)), len(trace))
	return append([]string{heading}, lines...), nil
}

func (b *Bot) help(context.Context, request) ([]string, error) { return b.say.help(Commands()), nil }
