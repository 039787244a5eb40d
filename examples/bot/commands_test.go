package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

// The machine checks what each command does. The tests here check how that is told.

func TestAWholeGame(t *testing.T) {
	const wait = "If nobody moves for 2 min, you can replace the game with !new."
	converse(t, newTestBot(t, 3, 5, 4), []exchange{
		{"fox", "!roll", "There is no game here yet. Start a game with !new or !solo."},
		{"fox", "!NEW `>--x-<--$`", "🔴 fox against 🔵 (free seat). 🟣⬜⬜⏳⬜⏪⬜⬜🏁 It is fox's turn. Anybody else can take the free seat with !join."},
		{"fox", "!recap", "Nobody has rolled."},
		{"fox", "!join", "You are in this game already, fox. It is fox's turn. Throw the die with !roll."},
		{"fox", " !roll \u200b", "🔵⬜⬜🔴⬜⏪⬜⬜🏁 The game is waiting for a second player. fox can give me the free seat with !solo"},
		{"fox", "!roll", "Not now, fox. The game is waiting for a second player. You can withdraw the game with !resign, or play me with !solo."},
		{"owl", "!solo", "A game is on. The game is waiting for a second player. Take the free seat with !join. " + wait},
		{"owl", "!roll 2d20+3", `Nothing has changed, owl: the command "roll" counts only with nothing after it.`},
		{"owl", "!roll", "owl joins: 🔴 fox against 🔵 owl. owl rolls 5 and moves from 0 to 5, then slides back to 4. fox misses a turn."},
		{"fox", "!roll", "Not now, fox. It is owl's turn."},
		{"hen", "!roll", "Both seats are taken, hen. It is owl's turn. " + wait},
		{"hen", "!resign", "You are not in this game, hen."},
		{"hen", "!rematch", "A game is on. It is owl's turn. " + wait},
		{"hen", "!board", "🔴 fox is on cell 3 and 🔵 owl on cell 4; the goal is cell 8."},
		{"owl", "!roll", "owl wins! 🏠⬜⬜🔴⬜⏪⬜⬜🔵 To play again, a player can use !rematch, and anybody can use !new."},
		{"hen", "!recap", "Rolls 1 to 3 of 3: fox rolls 3"},
		{"fox", "!roll", "The game is over. owl wins by reaching the goal. Play again with !rematch or !new."},
		{"hen", "!rematch", "Only the last game's players can ask for a rematch. Start a game with !new or !solo."},
	})
}

// Both games reach the same picture with fox to roll.
func TestTheBoardTellsOfATurnToBeMissed(t *testing.T) {
	const positions = "🏠⬜⬜🔵🔴⬜⬜⬜⬜🏁 🔴 fox is on cell 4 and 🔵 owl on cell 3; the goal is cell 9. "
	for _, c := range []struct {
		rolls   []int
		rollers string
		want    string
	}{
		{[]int{2, 2, 2, 1}, "fox owl fox owl", "owl is on a waiting cell, and will miss a turn. It is fox's turn."},
		{[]int{3, 1, 2, 1}, "fox owl owl fox", "It is fox's turn."},
	} {
		b := newTestBot(t, c.rolls...)
		converse(t, b, []exchange{{"fox", "!new >--X-----$", "A new game"}, {"owl", "!join", "owl joins"}})
		for name := range strings.FieldsSeq(c.rollers) {
			converse(t, b, []exchange{{name, "!roll", name + " rolls"}})
		}
		check.Equal(t, "the board", textOf(say(t, b, "hen", "!board")), positions+c.want)

		converse(t, b, []exchange{{"owl", "!resign", "owl has resigned"}})
		check.Equal(t, "a turn is missed after the end", strings.Contains(textOf(say(t, b, "hen", "!board")), "miss"), false)
	}
}

func TestLeaving(t *testing.T) {
	converse(t, newTestBot(t, 1, 1, 2, 1), []exchange{
		{"fox", "!new", "A new game"},
		{"fox", "!resign", "fox has withdrawn the game. To play again"},
		{"fox", "!new", "It is fox's turn."},
		{"fox", "!roll", "fox rolls 1"},
		{"owl", "!join", "owl joins: 🔴 fox against 🔵 owl. It is owl's turn."},
		{"owl", "!resign", "owl has resigned, and fox wins."},
		{"fox", "!rematch", "A rematch: 🔴 owl against 🔵 fox."},
		{"fox", "!resign", "fox has withdrawn the game."},
		{"owl", "!new", "A new game"},
		{"owl", "!roll", "owl rolls 1"},
		{"owl", "!solo", "I take the other seat: 🔴 owl against 🔵 Dicebot. Dicebot rolls 2"},
		{"owl", "!resign", "owl has resigned, and Dicebot wins."},
		{"owl", "!rematch", "A rematch: 🔴 Dicebot against 🔵 owl."},
	})
}

func TestAPlayerWhoWantsAnotherGameIsToldToResign(t *testing.T) {
	const refusal = "A game is on. It is fox's turn. Throw the die with !roll. For another game, finish this one or leave it with !resign."
	for name, c := range map[string]struct {
		before []exchange
		want   string
	}{
		"against the bot":  {[]exchange{{"fox", "!solo", "A new game"}, {"fox", "!roll", "Dicebot rolls"}}, refusal},
		"against a person": {[]exchange{{"fox", "!new", "A new game"}, {"owl", "!join", "owl joins"}}, refusal},
		"with a free seat": {[]exchange{{"fox", "!new", "A new game"}}, refusal + " To play this one against me, use !solo."},
	} {
		for _, command := range []string{"!new", "!solo 6", "!rematch"} {
			b := newTestBot(t, 1, 1, 1)
			converse(t, b, c.before)
			check.Equal(t, command+" "+name, textOf(say(t, b, "fox", command)), c.want)
			say(t, b, "fox", "!resign")
			check.Equal(t, command+" is refused after resigning "+name, say(t, b, "fox", command).Refused, false)
		}
	}
}

func TestAPlayerWhoseOpponentHasGoneNeedNotConcede(t *testing.T) {
	const situation = "A game is on. It is Bob's turn. "
	b, now := newTestBot(t, 2, 1, 6), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	b.now = func() time.Time { return now }
	converse(t, b, []exchange{{"Ann", "!new", "A new game"}, {"Ann", "!roll", "Ann rolls"}, {"Bob", "!roll", "Bob rolls"}, {"Ann", "!roll", "Ann rolls"}})
	for _, command := range []string{"!new", "!solo", "!rematch"} {
		check.Equal(t, command, textOf(say(t, b, "Ann", command)), situation+"For another game, finish this one or leave it with !resign. "+
			"If nobody moves for 2 min, you can replace the game with !new.")
	}
	now = now.Add(2 * time.Minute)
	for _, player := range []string{"Ann", "Bob"} {
		check.Equal(t, player+" asks for a rematch of a silent game", textOf(say(t, b, player, "!rematch")),
			situation+"The game here has gone silent, so anybody can replace it with !new.")
	}
	converse(t, b, []exchange{{"Ann", "!new", "The last game had gone silent, so this one replaces it."}})
}

func TestSoloTakesNoSeatFromAPerson(t *testing.T) {
	b := newTestBot(t, 1)
	converse(t, b, []exchange{
		{"fox", "!new", "A new game"},
		{"owl", "!join", "owl joins"},
		{"owl", "!solo", "A game is on."},
		{"fox", "!roll", "fox rolls 1"},
		{"fox", "!solo", "A game is on."},
	})
	check.Equal(t, "an impatient roll", textOf(say(t, b, "fox", "!roll")), "Not now, fox. It is owl's turn.")
	converse(t, b, []exchange{
		{"owl", "!resign", "owl has resigned"},
		{"fox", "!rematch", "A rematch"},
		{"fox", "!solo", "A game is on."},
		{"owl", "!solo", "A game is on."},
	})
}

func TestHowLongAGameKeepsItsChat(t *testing.T) {
	for name, c := range map[string]struct {
		commands string // each begins with its sender
		dice     []int
		minutes  time.Duration
	}{
		"a free seat":         {"A new, A roll", []int{1}, 2},
		"an unplayed rematch": {"A new >$, B join, A roll, A rematch", []int{1}, 2},
		"a long solo game":    {"A solo, A roll, A roll, A roll", []int{1, 1, 1, 1, 1, 1}, 2},
		"two rolls and one":   {"A new, A roll, B roll, A roll", []int{1, 1, 1}, 2},
		"one roll and two":    {"A new >X-----$, A roll, B roll, B roll", []int{1, 2, 1}, 2},
		"three rolls and one": {"A new >X-----$, A roll, B roll, A roll, A roll", []int{2, 1, 1, 1}, 2},
		"two rolls each":      {"A new, A roll, B roll, A roll, B roll", []int{1, 1, 1, 1}, 15},
	} {
		t.Run(name, func(t *testing.T) {
			b, now := newTestBot(t, c.dice...), time.Now().Truncate(time.Second)
			b.now = func() time.Time { return now }
			for command := range strings.SplitSeq(c.commands, ", ") {
				who, text := cutWord(command)
				check.Equal(t, command+" is refused", say(t, b, who, "!"+text).Refused, false)
			}
			converse(t, b, []exchange{{"C", "!new", fmt.Sprintf("If nobody moves for %d min,", c.minutes)}})
			now = now.Add(c.minutes*time.Minute - time.Second)
			converse(t, b, []exchange{{"C", "!new", "If nobody moves for 1 min,"}})
			now = now.Add(time.Second)
			converse(t, b, []exchange{{"C", "!new", "The last game had gone silent, so this one replaces it."}})
		})
	}
}

func TestASilentGameCanBePlayedOn(t *testing.T) {
	const silent = "The game here has gone silent, so anybody can replace it with !new."
	b := newTestBot(t, 1, 1)
	converse(t, b, []exchange{{"fox", "!new", "A new game"}, {"fox", "!roll", "fox rolls"}})
	b.now = func() time.Time { return time.Now().Add(10 * time.Hour) }
	converse(t, b, []exchange{
		{"owl", "!board", "anybody else can take it with !roll. " + silent},
		{"owl", "!recap", silent},
		{"owl", "!roll", "owl rolls 1"},
		{"hen", "!new", "If nobody moves for 2 min,"},
	})
}

func TestAGameThatEndsOnRolls(t *testing.T) {
	converse(t, newTestBot(t, 1, 2, 1, 1), []exchange{
		{"fox", "!new 2", "with 2 left to roll"},
		{"fox", "!roll", "fox rolls 1"},
		{"owl", "!roll", "It is fox's turn, with 1 left to roll."},
		{"fox", "!roll", "It is owl's turn, with 1 left to roll."},
		{"owl", "!roll", "owl wins by being further along"},
		{"fox", "!recap", "owl wins by being further along"},
	})
}

func TestTheWinnerIsNamedOnce(t *testing.T) {
	b := newTestBot(t, 1, 6)
	converse(t, b, []exchange{{"fox", "!new >--$", "A new game"}, {"fox", "!roll", "fox rolls"}})
	for _, command := range []string{"!roll", "!recap", "!board"} {
		text := textOf(say(t, b, "owl", command))
		check.Equal(t, "wins in "+text, strings.Count(text, "wins"), 1)
	}
}

func TestSolo(t *testing.T) {
	converse(t, newTestBot(t, 1, 2, 1, 1, 6, 3), []exchange{
		{"fox", "!solo >X-----$", "A new game: 🔴 fox against 🔵 Dicebot. 🟣⏳⬜⬜⬜⬜⬜🏁 It is fox's turn."},
		{"fox", "!roll", "fox rolls 1 and moves from 0 to 1, a waiting cell. " +
			"Dicebot rolls 2 and moves from 0 to 2. fox misses a turn. Dicebot rolls 1 and moves from 2 to 3. 🏠🔴⬜🔵⬜⬜⬜🏁 It is fox's turn."},
		{"fox", "!roll", "Dicebot wins!"},
	})
}

func TestALongRunOfTheBotIsCutShort(t *testing.T) {
	for waits, ending := range map[int]string{60: "Dicebot wins by being further along", 28: "Dicebot wins by reaching the goal"} {
		// The bot waits after every roll, so it has ten left when fox has none.
		rolls := slices.Concat(slices.Repeat([]int{1, 2, 1}, 10), slices.Repeat([]int{1}, 20))
		b := newTestBot(t, rolls...)
		say(t, b, "fox", "!solo 20 >#"+strings.Repeat("X", waits)+"$")
		var last Reply
		for range 20 {
			last = say(t, b, "fox", "!roll")
		}
		check.Equal(t, "steps told", strings.Count(textOf(last), " rolls 1"), 1+mostStepsTold)
		check.Contains(t, "the last reply", textOf(last), "To read on, type !recap 37.")
		check.Contains(t, "the last reply", textOf(last), ending)
	}
}

func TestNewRefuses(t *testing.T) {
	forEver := ">" + strings.Repeat("#####-", 10) + "$"
	converse(t, newTestBot(t), []exchange{
		{"fox", "!new " + forEver, "takes too long: 72559411 rolls on average"},
		{"fox", "!new >" + strings.Repeat("#####-", 14) + "$", "takes too long: over a billion rolls on average"},
		{"fox", "!new >" + strings.Repeat("#####-", 400) + "$", "takes too long: over a billion rolls on average"},
		{"fox", "!new >" + strings.Repeat("-", 701) + "$", "takes too long: 201 rolls on average"},
		{"fox", "!new >######$", "Nobody can reach the goal"},
		{"fox", "!new >-@everyone$", "That is no board: character 3: unexpected '@':"},
		{"fox", "!solo >######$", "To limit the game, type !solo 20 and then the board."},
		{"fox", "!new x--$", "That is no board"},
		{"fox", "!new 0", "from 1 to 200 rolls"},
		{"fox", "!new 201 >$", "from 1 to 200 rolls"},
		{"fox", "!new " + strings.Repeat("9", 30), "from 1 to 200 rolls"},
		{"fox", "!board", "There is no game"},
		{"fox", "!new 1", "A new game"},
		{"fox", "!resign", "withdrawn"},
		{"fox", "!new 200 " + forEver, "A new game"},
		{"fox", "!resign", "withdrawn"},
		{"fox", "!new >" + strings.Repeat("-", 697) + "$", "A new game"},
	})
}

func TestWordsAfterNewGetItsUsage(t *testing.T) {
	for _, text := range []string{"!new game", "!new 5 rolls", "!new 5rolls", "!solo easy", "!new @bob", "!new <@123>", "!new 5 Xavier"} {
		b := newTestBot(t)
		command, _ := cutWord(text)
		example := command + " 6 >--X-<--$"
		want := "Type " + command + ` alone, or with a number of rolls each, a board or both, as in "` + example + `". It takes no names or other words.`
		for _, isSolo := range []bool{false, true} {
			check.Equal(t, text, textOf(respond(t, b, Message{Chat: chat, From: user("fox"), Text: text, Solo: isSolo})), want)
		}
		converse(t, b, []exchange{{"fox", example, "A new game"}})
	}
}

func TestMoves(t *testing.T) {
	converse(t, newTestBot(t, 1), []exchange{
		{"fox", "!new >-X<#-$", "A new game"},
		{"fox", "!moves", "From cell 0, each roll takes fox to: " +
			"1 → cell 1 ⬜, 2 → cell 2 ⏳, 3 → cell 2 ⏳, 4 → cell 0 🌀, 5 → cell 5 ⬜, 6 → cell 6 🏁"},
		{"fox", "!roll", "fox rolls 1"},
		{"owl", "!moves", "From cell 0, each roll takes (free seat) to"},
		{"owl", "!moves Fox", "From cell 1, each roll takes fox to: 1 → cell 2 ⏳"},
		{"owl", "!moves a", "From cell 1"},
		{"owl", "!moves @everyone", "Name fox or (free seat)."},
	})
}

func TestRecapComesInParts(t *testing.T) {
	b := newTestBot(t, slices.Repeat([]int{1}, 8)...)
	converse(t, b, []exchange{{"fox", "!new >---------$", "A new game"}})
	converse(t, b, slices.Repeat([]exchange{{"fox", "!roll", "fox rolls"}, {"owl", "!roll", "owl rolls"}}, 4))
	converse(t, b, []exchange{
		{"fox", "!recap", "Rolls 3 to 8 of 8: fox rolls 1 and moves from 1 to 2."},
		{"fox", "!recap 1", "owl rolls 1 and moves from 2 to 3. To read on, type !recap 7."},
		{"fox", "!recap 8", "Rolls 8 to 8 of 8: owl rolls 1 and moves from 3 to 4. It is fox's turn."},
		{"fox", "!recap 0", "Name a roll from 1 to 8."},
		{"fox", "!recap last", "Name a roll from 1 to 8."},
		{"fox", "!recap 3", "Rolls 3 to 8 of 8:"},
		{"fox", "!recap 1", "Rolls 1 to 6 of 8:"},
		{"fox", "!recap 2", "To read on, type !recap 8."},
		{"fox", "!recap 9", "Name a roll from 1 to 8."},
	})
}

func TestOdds(t *testing.T) {
	converse(t, newTestBot(t), []exchange{
		{"fox", "!new", "A new game"},
		{"fox", "!odds", "The odds: fox 53.2%, (free seat) 46.8%."},
		{"fox", "!resign", "withdrawn"},
		{"owl", "!new 6", "A new game"},
		{"owl", "!odds", "The odds: owl 48.1%, (free seat) 46.4%, a draw 5.5%."},
		{"owl", "!resign", "withdrawn"},
		{"owl", "!new 6 >" + strings.Repeat("-", 10_000) + "$", "A new game"},
		{"owl", "!odds", "take too long"},
	})
}

func TestOddsCallNothingCertain(t *testing.T) {
	for chance, want := range map[float64]string{
		0: "under 0.1%", 0.00099: "under 0.1%", 0.001: "0.1%", 0.999: "99.9%", 0.99901: "over 99.9%", 1: "over 99.9%",
	} {
		check.Equal(t, fmt.Sprint(chance), words{}.percent(chance), want)
	}
}

func TestSlowOddsHoldNoLock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, start := newTestBot(t, 1), time.Now()
		b.odds = func(game dicerace.Game, ctx context.Context) (dicerace.Odds, error) {
			converse(t, b, []exchange{{"fox", "!roll", "fox rolls 1"}})
			<-ctx.Done()
			return game.Odds(ctx)
		}
		converse(t, b, []exchange{{"fox", "!new", "A new game"}, {"owl", "!odds", "take too long"}, {"owl", "!recap", "1 of 1"}})
		check.Equal(t, "time taken", time.Since(start), 2*time.Second)
	})
}

func TestOddsKeepToTheCallersDeadline(t *testing.T) {
	for _, slots := range []int{1, 0} { // without a slot, the odds wait as if other chats had them all
		synctest.Test(t, func(t *testing.T) {
			b, start := newTestBot(t), time.Now()
			b.odds, b.oddsSlots = endlessOdds, make(chan struct{}, slots)
			say(t, b, "fox", "!new")
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			reply, err := b.Respond(ctx, Message{Chat: chat, From: user("fox"), Text: "!odds"})
			check.NoError(t, err)
			check.Equal(t, "reply", textOf(reply), "The odds would take too long to work out.")
			check.Equal(t, "time taken", time.Since(start), time.Second)
			check.Equal(t, "slots still taken", len(b.oddsSlots), 0)
		})
	}
}

func TestHelpNamesEveryCommand(t *testing.T) {
	b := newTestBot(t)
	for _, cmd := range Commands() {
		converse(t, b, []exchange{{"fox", "!help", "!" + cmd.Name + " "}})
	}
	help := say(t, b, "fox", "!help")
	check.Contains(t, "the first line", help.Lines[0], "a dice race for two")
	check.Contains(t, "the second line", help.Lines[1], "!join")
	for _, emoji := range "🔴🔵🟣🏠⏪⏳🌀🏁" {
		check.Contains(t, "help", textOf(help), string(emoji))
	}
}
