package bot

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
)

func TestAWholeGame(t *testing.T) {
	converse(t, newTestBot(t, 3, 5, 4), []exchange{
		{"fox", "!roll", "There is no game here yet."},
		{"fox", "!NEW `>--x-<--$`", "🔴 fox against 🔵 (free seat). 🟣⬜⬜⏳⬜⏪⬜⬜🏁 It is fox's turn."},
		{"fox", "!recap", "Nobody has rolled."},
		{"owl", "!roll", "Not now, owl. It is fox's turn."},
		{"fox", " !roll ", "fox rolls 3 and moves from 0 to 3, a waiting cell. 🔵⬜⬜🔴⬜⏪⬜⬜🏁 The other seat is free"},
		{"fox", "!roll", "Not now, fox."},
		{"owl", "!roll", "owl rolls 5 and moves from 0 to 5, then slides back to 4. fox misses a turn."},
		{"hen", "!roll", "Not now, hen. It is owl's turn."},
		{"hen", "!new", "A game is on."},
		{"hen", "!resign", "You are not in this game"},
		{"fox", "!rematch", "The game is not over."},
		{"hen", "!board", "🔴 fox is on cell 3 and 🔵 owl on cell 4; the goal is cell 8."},
		{"owl", "!roll", "owl wins!"},
		{"hen", "!recap", "Rolls 1 to 3 of 3: fox rolls 3"},
		{"fox", "!roll", "The game is over. owl wins by reaching the goal."},
		{"fox", "!odds", "The game is over."},
		{"fox", "!moves", "The game is over."},
		{"fox", "!resign", "The game is over."},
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

func TestOnlyPlayersResign(t *testing.T) {
	b := newTestBot(t, 1)
	converse(t, b, []exchange{
		{"fox", "!new", "A new game"},
		{"fox", "!roll", "The other seat is free"},
		{"hen", "!resign", "You are not in this game, hen. If it stays silent for another 15 min, anybody may replace it"},
		{"hen", "!board", "🔵 (free seat) on cell 0"},
		{"fox", "!new", "Nobody has joined it, so you can withdraw it with !resign."},
	})
	check.Equal(t, "a bystander is told to resign", strings.Contains(textOf(say(t, b, "hen", "!new")), "resign"), false)
	check.Equal(t, "withdrawing", say(t, b, "fox", "!resign").Lines, []string{"fox has withdrawn the game."})
	converse(t, b, []exchange{{"hen", "!new", "A new game"}})
}

func TestSolo(t *testing.T) {
	converse(t, newTestBot(t, 1, 2, 1, 1, 6, 3), []exchange{
		{"fox", "!solo >X-----$", "A new game: 🔴 fox against 🔵 Dicebot. 🟣⏳⬜⬜⬜⬜⬜🏁 It is fox's turn."},
		{"fox", "!roll", "fox rolls 1 and moves from 0 to 1, a waiting cell. " +
			"Dicebot rolls 2 and moves from 0 to 2. fox misses a turn. Dicebot rolls 1 and moves from 2 to 3. 🏠🔴⬜🔵⬜⬜⬜🏁 It is fox's turn."},
		{"Dicebot", "!roll", "Not now"},
		{"fox", "!solo", "A game is on. Finish it, or !resign."},
		{"fox", "!roll", "Dicebot wins!"},
		{"fox", "!rematch", "🔴 Dicebot against 🔵 fox. Dicebot rolls 3 and moves from 0 to 3."},
		{"fox", "!resign", "fox has resigned, and Dicebot wins."},
	})
}

func TestTheBotTakesAFreeSeat(t *testing.T) {
	converse(t, newTestBot(t, 1, 2), []exchange{
		{"fox", "!new", "A new game"},
		{"fox", "!roll", "give it to me with !solo"},
		{"hen", "!solo", "A game is on."},
		{"fox", "!solo 5", "you can withdraw it"},
		{"fox", "!solo", "I take the free seat: 🔴 fox against 🔵 Dicebot. Dicebot rolls 2"},
	})
}

func TestALongRunOfTheBotIsCutShort(t *testing.T) {
	// The bot waits after every roll, so it has ten left when fox has none.
	rolls := slices.Concat(slices.Repeat([]int{1, 2, 1}, 10), slices.Repeat([]int{1}, 20))
	b := newTestBot(t, rolls...)
	say(t, b, "fox", "!solo 20 >#"+strings.Repeat("X", 60)+"$")
	var last Reply
	for range 20 {
		last = say(t, b, "fox", "!roll")
	}
	check.Equal(t, "steps told", strings.Count(textOf(last), " rolls 1"), 1+mostStepsTold)
	check.Contains(t, "the last reply", textOf(last), "Go on with !recap 37.")
	check.Contains(t, "the last reply", textOf(last), "Dicebot wins by being further along")
}

func TestSeatsSwapBetweenGames(t *testing.T) {
	converse(t, newTestBot(t, 1, 1, 1), []exchange{
		{"fox", "!new 5 >---$", "It is fox's turn"},
		{"fox", "!roll", "fox rolls"},
		{"owl", "!roll", "owl rolls"},
		{"owl", "!resign", "owl has resigned, and fox wins."},
		{"hen", "!rematch", "Only the last game's players"},
		{"fox", "!rematch", "🔴 owl against 🔵 fox. 🟣⬜⬜⬜🏁 It is owl's turn, with 5 left"},
		{"fox", "!resign", "fox has resigned, and owl wins."},
		{"owl", "!new", "🔴 (free seat) against 🔵 owl."},
		{"fox", "!roll", "fox rolls 1"},
	})
}

func TestAnAbandonedGameGivesWay(t *testing.T) {
	b, start := newTestBot(t), time.Now()
	say(t, b, "fox", "!new")
	b.now = func() time.Time { return start.Add(14*time.Minute + 30*time.Second) }
	converse(t, b, []exchange{
		{"fox=Fox", "!board", "Fox's turn"}, // only play keeps a game alive
		{"hen", "!new", "A game is on. If it stays silent for another 1 min, anybody may replace it with !new."},
	})
	b.now = func() time.Time { return start.Add(15*time.Minute + 30*time.Second) }
	converse(t, b, []exchange{{"hen", "!resign", "It has gone silent"}, {"hen", "!new", "🔴 hen against"}})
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
		{"fox", "!new 0", "from 1 to 200 rolls"},
		{"fox", "!new 201 >$", "from 1 to 200 rolls"},
		{"fox", "!new " + strings.Repeat("9", 30), "from 1 to 200 rolls"},
		{"fox", "!board", "There is no game"},
		{"fox", "!new 200 " + forEver, "A new game"},
		{"fox", "!resign", "withdrawn"},
		{"fox", "!new >" + strings.Repeat("-", 697) + "$", "A new game"},
	})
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
		{"fox", "!recap 1", "owl rolls 1 and moves from 2 to 3. Go on with !recap 7."},
		{"fox", "!recap 8", "Rolls 8 to 8 of 8: owl rolls 1 and moves from 3 to 4. It is fox's turn."},
		{"fox", "!recap 0", "Name a roll from 1 to 8."},
		{"fox", "!recap last", "Name a roll from 1 to 8."},
		{"fox", "!recap 3", "Rolls 3 to 8 of 8:"},
		{"fox", "!recap 2", "Go on with !recap 8."},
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

func TestHelpNamesEveryCommand(t *testing.T) {
	b := newTestBot(t)
	for _, cmd := range Commands() {
		converse(t, b, []exchange{{"fox", "!help", "!" + cmd.Name + " "}})
	}
}
