package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dicerace/dicerace"
)

func TestAWholeGame(t *testing.T) {
	converse(t, newTestBot(t, 3, 5, 4), []exchange{
		{"fox", "!roll", "There is no game here yet."},
		{"fox", "!NEW `>--x-<--$`", "🔴 fox against 🔵 B. 🟣⬜⬜⏳⬜⏪⬜⬜🏁 It is fox's turn."},
		{"fox", "!recap", "Nobody has rolled."},
		{"owl", "!roll", "Not now, owl. It is fox's turn."},
		{"FOX", " !roll ", "fox rolls 3 and moves from 0 to 3, a waiting cell. 🔵⬜⬜🔴⬜⏪⬜⬜🏁 The other seat is free"},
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
	converse(t, newTestBot(t, 1, 2), []exchange{
		{"fox", "!new 1", "with 1 left to roll"},
		{"fox", "!roll", "fox rolls 1"},
		{"owl", "!roll", "owl wins by being further along"},
		{"fox", "!recap", "owl wins by being further along"},
	})
}

func TestSeatsSwapBetweenGames(t *testing.T) {
	converse(t, newTestBot(t, 1, 1), []exchange{
		{"fox", "!new 5 >---$", "It is fox's turn"},
		{"fox", "!roll", "fox rolls"},
		{"owl", "!resign", "owl has resigned, and fox wins."},
		{"hen", "!rematch", "Only the last game's players"},
		{"fox", "!rematch", "🔴 owl against 🔵 fox. 🟣⬜⬜⬜🏁 It is owl's turn, with 5 left"},
		{"fox", "!resign", "fox has resigned, and owl wins."},
		{"owl", "!new", "🔴 A against 🔵 owl."},
		{"fox", "!roll", "fox rolls 1"},
	})
}

func TestAnAbandonedGameGivesWay(t *testing.T) {
	b := newTestBot(t)
	converse(t, b, []exchange{{"fox", "!new", "A new game"}, {"hen", "!new", "A game is on."}})
	silent, err := b.store.load(t.Context(), "#games")
	succeeds(t, err)
	silent.changed = silent.changed.Add(-abandonedAfter)
	succeeds(t, b.store.save(t.Context(), "#games", silent))
	converse(t, b, []exchange{{"hen", "!new", "🔴 hen against"}})
}

func TestNewRefuses(t *testing.T) {
	forEver := ">" + strings.Repeat("#####-", 10) + "$"
	converse(t, newTestBot(t), []exchange{
		{"fox", "!new " + forEver, "takes too long: 72559411 rolls on average"},
		{"fox", "!new >######$", "Nobody can reach the goal"},
		{"fox", "!new >-@everyone$", "That is no board: character 3: unexpected '@':"},
		{"fox", "!new 0", "from 1 to 200 rolls"},
		{"fox", "!new 201 >$", "from 1 to 200 rolls"},
		{"fox", "!new " + strings.Repeat("9", 30), "from 1 to 200 rolls"},
		{"fox", "!board", "There is no game"},
		{"fox", "!new 200 " + forEver, "A new game"},
	})
}

func TestMoves(t *testing.T) {
	converse(t, newTestBot(t, 1), []exchange{
		{"fox", "!new >-X<#-$", "A new game"},
		{"fox", "!moves", "From cell 0, each roll takes fox to: " +
			"1 → cell 1 ⬜, 2 → cell 2 ⏳, 3 → cell 2 ⏳, 4 → cell 0 🌀, 5 → cell 5 ⬜, 6 → cell 6 🏁"},
		{"fox", "!roll", "fox rolls 1"},
		{"owl", "!moves", "From cell 0, each roll takes B to"},
		{"owl", "!moves Fox", "From cell 1, each roll takes fox to: 1 → cell 2 ⏳"},
		{"owl", "!moves a", "From cell 1"},
		{"owl", "!moves @everyone", "Name fox or B."},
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
		{"fox", "!recap 9", "Name a roll from 1 to 8."},
	})
}

func TestOdds(t *testing.T) {
	b := newTestBot(t)
	converse(t, b, []exchange{
		{"fox", "!new", "A new game"},
		{"fox", "!odds", "The odds: fox 53.2%, B 46.8%."},
		{"fox", "!resign", "resigned"},
		{"owl", "!new 6", "A new game"},
		{"owl", "!odds", "The odds: owl 48.1%, B 46.4%, a draw 5.5%."},
	})
	b.oddsDeadline = time.Millisecond
	b.odds = func(game dicerace.Game, ctx context.Context) (dicerace.Odds, error) {
		<-ctx.Done()
		return game.Odds(ctx)
	}
	converse(t, b, []exchange{{"owl", "!odds", "take too long"}})
}

func TestHelpNamesEveryCommand(t *testing.T) {
	b := newTestBot(t)
	for _, cmd := range commands() {
		converse(t, b, []exchange{{"fox", "!help", "!" + cmd.name + " "}})
	}
}

func TestOtherTalkGetsNoReply(t *testing.T) {
	b := newTestBot(t)
	for _, text := range []string{"", "roll", "!", "!weather", "!rolling", "say !roll"} {
		answer, err := b.respond(t.Context(), message{channel: "#games", user: "fox", text: text})
		succeeds(t, err)
		equal(t, fmt.Sprintf("reply to %q", text), answer, nil)
	}
}

func TestNamesAreNeverSQL(t *testing.T) {
	const user = "x'); DROP TABLE tables; --"
	converse(t, newTestBot(t, 1), []exchange{{user, "!new", user}, {user, "!roll", user + " rolls 1"}})
}

func TestARollThatCannotBeStoredIsNotTold(t *testing.T) {
	b := newTestBot(t, 1)
	converse(t, b, []exchange{{"fox", "!new", "A new game"}})
	_, err := b.store.db.Exec(`PRAGMA query_only = ON`)
	succeeds(t, err)

	answer, err := b.respond(t.Context(), message{channel: "#games", user: "fox", text: "!roll"})
	contains(t, "error", fmt.Sprint(err), "saving the game of #games")
	equal(t, "reply", answer, nil)
	converse(t, b, []exchange{{"fox", "!recap", "Nobody has rolled."}})
}
