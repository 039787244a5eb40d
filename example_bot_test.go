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
	Game  dicerace.Game // in JSON, its saved line
	Users [3]string     // by Player; a seat goes to the first who rolls for it
	Seen  []string      // the latest message IDs
}

type bot struct {
	mu     sync.Mutex // handlers run concurrently; guards all below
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
	t.Seen = append(t.Seen[max(0, len(t.Seen)-99):], messageID)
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
	if t.Game.Over() { // as the zero Game is
		t.Users = [3]string{}
		if t.Game, err = dicerace.NewGame(dicerace.MustParse(">-X<X-#-X-$"), 10); err != nil {
			return "", err
		}
	}
	turn := t.Game.Turn()
	if t.Users[turn] == "" && t.Users[turn.Opponent()] != user {
		t.Users[turn] = user
	}
	if t.Users[turn] != user {
		return fmt.Sprintf("It is %v's turn, %s.", turn, user), nil
	}
	step, err := t.Game.Play(turn, 1+dice.IntN(6))
	if err != nil {
		return "", err
	}
	// A step's words include missed turns. The code block keeps # and > from being markup.
	reply = fmt.Sprintf("%v\n```\n%v\n```", step, t.Game)
	if result, over := t.Game.Result(); over && result.Winner == dicerace.Nobody {
		reply += "\nIt is a draw."
	} else if over {
		reply += fmt.Sprintf("\nWell played, %s!", t.Users[result.Winner])
	}
	return reply, nil
}

// A chat bot with a game in each channel. Call onRoll from a Discord, Telegram
// or Slack handler, and send what it returns.
func Example_bot() {
	dice := rand.New(rand.NewPCG(1, 189)) // a real bot seeds with rand.Uint64()
	store := map[string][]byte{}
	for _, messages := range [][][3]string{
		{{"#games", "m1", "@red"}, {"#games", "m2", "@red"}, {"#games", "m3", "@blue"}, {"#lobby", "m4", "@blue"}},
		// After a restart, m3 is delivered again.
		{{"#games", "m3", "@blue"}, {"#games", "m5", "@blue"}},
	} {
		b, err := startBot(dice, store)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("(started with %d saved games)\n", len(store))
		for _, m := range messages {
			if reply, err := b.onRoll(m[0], m[1], m[2]); err != nil {
				log.Print(err)
			} else if reply != "" {
				fmt.Println(m[0], reply)
			}
		}
	}
	// Output:
	// (started with 0 saved games)
	// #games A rolls 3 and moves from 0 to 3, then slides back to 2, a waiting cell.
	// ```
	// B-A<X-#-X-$
	// ```
	// #games It is B's turn, @red.
	// #games B rolls 5 and moves from 0 to 5. A misses a turn.
	// ```
	// >-A<XB#-X-$
	// ```
	// #lobby A rolls 1 and moves from 0 to 1.
	// ```
	// BAX<X-#-X-$
	// ```
	// (started with 2 saved games)
	// #games B rolls 5 and moves from 5 to 10, the goal. B wins!
	// ```
	// >-A<X-#-X-$B
	// ```
	// Well played, @blue!
}
