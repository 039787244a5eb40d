package dicerace_test

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/dicerace/dicerace"
)

// A table is one channel's game, and what the bot must remember beside it.
type table struct {
	Game  dicerace.Game  // in JSON, its saved line
	Names dicerace.Names // a seat goes to the first user who rolls for it
	Seen  []string       // the latest message IDs
}

type bot struct {
	mu     sync.Mutex // handlers run concurrently; it guards the fields below
	dice   *rand.Rand
	tables map[string]table
	store  map[string][]byte // stands for a database
}

func startBot(dice *rand.Rand, store map[string][]byte) (*bot, error) {
	b := &bot{dice: dice, tables: map[string]table{}, store: store}
	for channel, record := range store {
		var t table
		if err := json.Unmarshal(record, &t); err != nil {
			return nil, fmt.Errorf("channel %s: %w", channel, err)
		}
		b.tables[channel] = t
	}
	return b, nil
}

// onRoll handles a "/roll" message. An empty reply is not to be sent.
func (b *bot) onRoll(channel, messageID, user string) (reply string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tables[channel] // a copy, so an error leaves the table as it was
	// The same player may well be next again, so only the ID shows a repeat.
	if slices.Contains(t.Seen, messageID) {
		return "", nil
	}
	t.Seen = append(t.Seen, messageID)
	if len(t.Seen) > 100 {
		t.Seen = t.Seen[1:]
	}
	if reply, err = t.roll(user, b.dice); err != nil {
		return "", err
	}
	record, err := json.Marshal(t)
	if err != nil {
		return "", err
	}
	b.store[channel], b.tables[channel] = record, t
	return reply, nil
}

func (t *table) roll(user string, dice *rand.Rand) (reply string, err error) {
	if t.Game.Over() { // the zero Game of a new channel counts as over too
		t.Names = dicerace.Names{}
		if t.Game, err = dicerace.NewGame(dicerace.MustParse(">-X<X-#-X-$"), 10); err != nil {
			return "", err
		}
	}
	turn := t.Game.Turn()
	seat, otherSeat := &t.Names.A, &t.Names.B
	if turn == dicerace.PlayerB {
		seat, otherSeat = otherSeat, seat
	}
	if *seat == "" && *otherSeat != user {
		*seat = user
	}
	if *seat != user {
		return fmt.Sprintf("It is %s's turn, %s.", t.Names.Of(turn), user), nil
	}
	step, err := t.Game.Play(turn, 1+dice.IntN(6))
	if err != nil {
		return "", err
	}
	// A step's words include missed turns. The code block keeps # and > from being markup.
	reply = fmt.Sprintf("%s\n```\n%v\n```", t.Names.Step(step), t.Game)
	if result, over := t.Game.Result(); over {
		reply += "\n" + t.Names.Result(result)
	}
	return reply, nil
}

// The core of a chat bot with a game in each channel. Call onRoll from a Discord,
// Telegram or Slack handler, and send what it returns. The repository has a
// whole bot in its examples folder, for IRC and Telegram.
func Example_bot() {
	type message struct{ channel, id, user string }
	beforeRestart := []message{
		{"#games", "m1", "@red"},
		{"#games", "m2", "@red"},
		{"#games", "m3", "@blue"},
		{"#lobby", "m4", "@blue"},
	}
	afterRestart := []message{
		{"#games", "m3", "@blue"}, // delivered a second time
		{"#games", "m5", "@blue"},
	}
	dice := rand.New(rand.NewPCG(1, 189)) // a real bot seeds with rand.Uint64()
	store := map[string][]byte{}
	for _, messages := range [][]message{beforeRestart, afterRestart} {
		b, err := startBot(dice, store)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("(started with %d saved games)\n", len(store))
		for _, m := range messages {
			reply, err := b.onRoll(m.channel, m.id, m.user)
			if err != nil {
				log.Print(err)
			} else if reply != "" {
				fmt.Println(m.channel, reply)
			}
		}
	}
	// Output:
	// (started with 0 saved games)
	// #games @red rolls 3 and moves from 0 to 3, then slides back to 2, a waiting cell.
	// ```
	// B-A<X-#-X-$
	// ```
	// #games It is B's turn, @red.
	// #games @blue rolls 5 and moves from 0 to 5. @red misses a turn.
	// ```
	// >-A<XB#-X-$
	// ```
	// #lobby @blue rolls 1 and moves from 0 to 1.
	// ```
	// BAX<X-#-X-$
	// ```
	// (started with 2 saved games)
	// #games @blue rolls 5 and moves from 5 to 10, the goal. @blue wins!
	// ```
	// >-A<X-#-X-$B
	// ```
	// @blue wins by reaching the goal.
}
