package bot

import (
	"context"
	"strings"
	"unicode"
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
	takesNothing bool // text after it shows that it is mere talk, or meant for another bot
}

// A stage is what a command needs of the chat's game.
type stage int

const (
	nothing stage = iota
	anyGame
	runningGame
)

func commands() []command {
	return []command{
		{Command: Command{"new", helpNew}, run: (*Bot).newGame, changesTable: true},
		{Command: Command{"solo", helpSolo}, run: (*Bot).playSolo, changesTable: true},
		{Command: Command{"join", helpJoin}, run: (*Bot).join, needs: runningGame, changesTable: true, takesNothing: true},
		{Command: Command{"roll", helpRoll}, run: (*Bot).roll, needs: runningGame, changesTable: true, takesNothing: true},
		{Command: Command{"board", helpBoard}, run: (*Bot).showBoard, needs: anyGame},
		{Command: Command{"odds", helpOdds}, run: (*Bot).showOdds, needs: runningGame},
		{Command: Command{"moves", helpMoves}, run: (*Bot).showMoves, needs: runningGame},
		{Command: Command{"recap", helpRecap}, run: (*Bot).recap, needs: anyGame},
		{Command: Command{"resign", helpResign}, run: (*Bot).resign, needs: runningGame, changesTable: true, takesNothing: true},
		{Command: Command{"rematch", helpRematch}, run: (*Bot).rematch, needs: anyGame, changesTable: true, takesNothing: true},
		{Command: Command{"help", helpHelp}, run: (*Bot).help},
	}
}

// findCommand makes a request of a message that begins with a command.
func (b *Bot) findCommand(m Message) (r request, ok bool) {
	text, ok := strings.CutPrefix(strings.TrimSpace(m.Text), b.say.prefix)
	if !ok {
		return request{}, false
	}
	name, argument := cutWord(text)
	for _, cmd := range commands() {
		if strings.EqualFold(name, cmd.Name) {
			return request{Message: m, command: cmd, argument: argument}, true
		}
	}
	return request{}, false
}

// cutWord splits text at its first white space. A rest that does not show counts as none.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	switch {
	case end == -1:
		return text, ""
	case isBlank(text[end:]):
		return text[:end], ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}
