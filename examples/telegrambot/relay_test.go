package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

// storedGame reads the one game in a file, as another program would while the bot runs.
func storedGame(t *testing.T, file string) (game dicerace.Game, rolls []int) {
	check.NoError(t, game.Scan(testserver.Query(t, file, `SELECT game FROM games`)))
	check.NoError(t, json.Unmarshal([]byte(testserver.Query(t, file, `SELECT rolls FROM games`)), &rolls))
	return game, rolls
}

func TestAWholeGameByButtonWithAKill(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	s.locked(func() { s.losesOffsets = true }) // so the restarted bot gets every update again
	process := s.startBot(testToken, file)
	anas := map[dicerace.Player]models.User{dicerace.PlayerA: {ID: 1, FirstName: "Ana"}, dicerace.PlayerB: {ID: 2, FirstName: "Ana"}}

	board := dicerace.MustParse(">" + strings.Repeat("-X<", 15) + "#--$") // too long to end before the kill
	s.ask(group, anas[dicerace.PlayerA], "/new "+board.String())
	latest := s.ask(group, anas[dicerace.PlayerB], "/join")
	told, err := dicerace.NewGame(board, dicerace.Unlimited)
	check.NoError(t, err)
	var toldRolls []int
	for !told.Over() {
		turn := told.Turn()
		if told.Moves() == 5 {
			process.Stop(os.Kill)
		}
		wrong := s.press(latest, anas[turn.Opponent()])
		first, second := s.press(latest, anas[turn]), s.press(latest, anas[turn])
		if told.Moves() == 5 {
			process = s.startBot(testToken, file)
		}
		check.Contains(t, "the other player's notice", s.notice(wrong), "Not now, Ana.")
		check.Equal(t, "the notice of a roll", s.notice(first), "")
		check.Contains(t, "the notice of a double tap", s.notice(second), "out of date")

		latest = s.message(group.chat, 2+told.Moves())
		words := regexp.MustCompile(`^\S*Ana rolls (\d) and (moves from \d+ to \d+)`).FindStringSubmatch(latest.text)
		step, err := told.Play(turn, int(words[1][0]-'0'))
		check.NoError(t, err)
		check.Contains(t, "the step", step.String(), words[2])
		toldRolls = append(toldRolls, step.Roll)
	}
	check.Contains(t, "the last message", latest.text, "Ana wins!")
	check.Equal(t, "the last button", latest.button, "")
	check.Equal(t, "messages in the group", len(s.messages(group.chat)), 2+len(toldRolls))
	agreesWithTheStore(t, file, told, toldRolls)
}

func agreesWithTheStore(t *testing.T, file string, told dicerace.Game, toldRolls []int) {
	stored, storedRolls := storedGame(t, file)
	replayed, err := dicerace.NewGame(stored.Board(), stored.RollsEach())
	check.NoError(t, err)
	_, err = replayed.PlayAll(storedRolls)
	check.NoError(t, err)
	check.Equal(t, "the rolls stored", storedRolls, toldRolls)
	check.Equal(t, "the game told, stored and replayed is the same", told == stored && stored == replayed, true)
}

func TestADoubleTapIsOneRollWhenThePlayerIsNextAgain(t *testing.T) {
	s, _ := start(t)
	// Whenever only one player ends on an X, the other rolls twice.
	s.ask(group, fox, "/new 200 >X-X-X-######$")
	latest := s.ask(group, owl, "/join")
	for count := 2; latest.button != ""; count++ {
		mover := owl
		if strings.Contains(latest.text, "It is Fox's turn") {
			mover = fox
		}
		s.press(latest, mover)
		check.Contains(t, "the second tap", s.notice(s.press(latest, mover)), "out of date")
		latest = s.message(group.chat, count)
		if strings.Contains(latest.text, "It is "+mover.FirstName+"'s turn") {
			return
		}
	}
	t.Fatal("nobody rolled twice in a row")
}

func TestAPressPostsNoNewName(t *testing.T) {
	const notice = "Take the free seat with /join."
	s, _ := start(t)
	first := s.ask(group, fox, "/new "+longBoard)
	check.Equal(t, "a newcomer's notice before the first roll", s.notice(s.press(first, owl)), notice)
	check.Equal(t, "the starter's notice", s.notice(s.press(first, fox)), "")
	check.Equal(t, "the button while the free seat has the turn", s.messageWith(group.chat, "Fox rolls").button, "")
	check.Equal(t, "a newcomer's notice after the first roll", s.notice(s.press(first, owl)), notice)

	s.ask(group, fox, "/board")
	for _, m := range s.messages(group.chat) {
		check.Equal(t, "the newcomer is named in "+m.text, strings.Contains(m.text, "Owl"), false)
	}
	joined := s.ask(group, owl, "/join")
	check.Contains(t, "an onlooker's notice", s.notice(s.press(joined, models.User{ID: 77, FirstName: "Hen"})), "Both seats are taken")
	s.press(joined, owl)
	check.Contains(t, "the next message", s.message(group.chat, 4).text, "Owl rolls")
}

func TestOnlyItsOwnCommandsAreAnswered(t *testing.T) {
	s, _ := start(t)
	for _, text := range []string{"hello", "/new@other_bot", "/new@" + botName + "2", "/weather", "/newgame", "say /new", ""} {
		s.say(group, fox, text)
	}
	s.say(group, models.User{ID: 9, IsBot: true, FirstName: "Other"}, "/new")
	s.deliver("edited_message", inJSON(messageIn(group, fox, "/new")))
	forwarded := strings.Replace(inJSON(messageIn(group, fox, "/new")), "{", `{"forward_origin":{"type":"hidden_user","date":1},`, 1)
	s.deliver("message", forwarded)
	forAChannel := messageIn(group, fox, "/new")
	forAChannel.SenderChat = &models.Chat{ID: -7}
	s.deliver("message", inJSON(forAChannel))

	check.Contains(t, "the first reply", s.ask(group, fox, "/board").text, "There is no game here yet. Start a game with /new")
	check.Contains(t, "/start", s.ask(group, fox, "/start@"+botName+" payload").text, "Commands:\n/new")
	check.Equal(t, "a command with its name", s.ask(group, fox, "/NEW@"+strings.ToUpper(botName)+"\n3 >-<$").text,
		"A new game: 🔴 Fox against 🔵 (free seat).\n🟣⬜⏪🏁\nIt is Fox's turn, with 3 left to roll. Anybody else can take the free seat with /join.")
}

func TestAChannelsDirectMessagesAreIgnored(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	s.startBot(testToken, file)
	direct := messageIn(place{chat: -7}, fox, "/new")
	direct.Chat.IsDirectMessages = true
	s.deliver("message", inJSON(direct))
	s.ask(group, fox, "/board") // updates are played in order
	check.Equal(t, "games", testserver.Query(t, file, `SELECT count(*) FROM games`), "0")
	check.Equal(t, "messages sent to that chat", len(s.messages(direct.Chat.ID)), 0)
}

func TestAPrivateGameIsSolo(t *testing.T) {
	s, _ := start(t)
	latest := s.ask(place{chat: fox.ID}, fox, "/new")
	check.Contains(t, "the new game", latest.text, "🔴 Fox against 🔵 Dicebot")
	for count := 1; latest.button != ""; count++ {
		s.press(latest, fox)
		latest = s.message(fox.ID, count)
	}
	check.Contains(t, "the end", latest.text, "wins!")
	check.Contains(t, "other text", s.ask(place{chat: fox.ID}, fox, "hello").text, "Commands:")
}

func TestEveryPressIsAnsweredAndNoneIsTrusted(t *testing.T) {
	s, _ := start(t)
	latest := s.ask(group, fox, "/new "+longBoard)
	elsewhere := s.ask(place{chat: -2}, fox, "/new "+longBoard)
	for _, data := range []string{"", "/roll", "/resign", "' OR 1=1 --", latest.button + "0", elsewhere.button} {
		forged := latest
		forged.button = data
		check.Contains(t, data, s.notice(s.press(forged, fox)), "out of date")
	}
	check.Contains(t, "no message", s.notice(s.pressOn("null", latest.button, fox)), "out of date")
	check.Equal(t, "another bot", s.notice(s.press(latest, models.User{ID: fox.ID, IsBot: true})), "")

	inaccessible := fmt.Sprintf(`{"chat":{"id":%d},"message_id":1,"date":0}`, group.chat)
	s.pressOn(inaccessible, latest.button, fox)
	check.Contains(t, "the first roll", s.message(group.chat, 1).text, "and moves from 0")
	s.ask(group, fox, "/resign")
	s.ask(group, fox, "/new "+longBoard)
	check.Contains(t, "a button of the last game", s.notice(s.press(latest, owl)), "out of date")
}

func TestEachTopicHasItsOwnGame(t *testing.T) {
	s, _ := start(t)
	topic := place{chat: group.chat, topic: 7}
	s.ask(group, owl, "/new")
	s.press(s.ask(topic, fox, "/new "+longBoard), fox)
	rolled := s.message(group.chat, 2)
	check.Contains(t, "the roll", rolled.text, "Fox rolls")
	check.Equal(t, "its topic", rolled.topic, 7)
}

func TestAReplyReachesTheThreadOfItsCommand(t *testing.T) {
	s, _ := start(t)
	check.Equal(t, "outside a thread", s.ask(place{chat: group.chat, message: 5}, owl, "/new").replyTo, 0)
	got := s.ask(place{chat: group.chat, thread: 99, message: 100}, fox, "/board")
	check.Contains(t, "the game of the whole chat", got.text, "It is Owl's turn")
	check.Equal(t, "its topic, thread and command", []int{got.topic, got.thread, got.replyTo}, []int{0, 99, 100})

	s.press(s.message(group.chat, 0), owl)
	check.Equal(t, "after a press outside the thread", s.message(group.chat, 2).replyTo, 0)
}

func TestAMessageCountsFromItsDate(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	s.startBot(testToken, file)
	s.ask(group, fox, "/new")
	testserver.Query(t, file, `UPDATE games SET changed = datetime('now', '-20 minutes') RETURNING chat`)
	late := messageIn(group, owl, "/new")
	late.Date -= 19 * 60
	s.deliver("message", inJSON(late))
	check.Contains(t, "reply", s.message(group.chat, 1).text, "A game is on")
}

func TestAGameMovesWithItsGroup(t *testing.T) {
	s, _ := start(t)
	for i, isToldInOld := range []bool{true, false} {
		from, to := place{chat: int64(-10 - i)}, place{chat: group.chat + int64(i)}
		s.refuseWith(failIn(from.chat, tooManyRequests(500))) // so that replies are still waiting when the group moves
		s.say(from, fox, "/new "+longBoard)
		s.say(from, fox, "/roll")
		s.tellOfMove(from, to, isToldInOld)
		check.Contains(t, fmt.Sprint("told in the old group: ", isToldInOld), s.ask(to, owl, "/roll").text, "Owl rolls")
	}
}

func TestAKillLosesNoMoveOfAGroup(t *testing.T) {
	t.Parallel()
	s, file, old := newStandIn(t), newFile(t), place{chat: -5}
	process := s.startBot(testToken, file)
	s.ask(old, fox, "/new "+longBoard)
	unlock := testserver.Lock(t, file)
	s.tellOfMove(old, group, true)
	time.Sleep(300 * time.Millisecond) // time for a poll that must not come
	process.Stop(os.Kill)
	unlock()

	s.startBot(testToken, file)
	check.Contains(t, "reply", s.ask(group, fox, "/roll").text, "Fox rolls")
}

// signalDuring stops a bot while it plays Fox's first roll, and starts another. That one
// plays the roll if the first was too slow to get it.
func signalDuring(s *standIn, roll func(latest sentMessage)) {
	file := newFile(s.t)
	process := s.startBot(testToken, file)
	latest := s.ask(group, fox, "/new "+longBoard)
	unlock := testserver.Lock(s.t, file)
	roll(latest)
	time.Sleep(300 * time.Millisecond) // time for the bot to take the roll up
	process.Signal(syscall.SIGTERM)
	time.Sleep(100 * time.Millisecond)
	unlock()
	process.ExitStatus()
	s.startBot(testToken, file)
}

func TestASignalLetsTheCommandInHandFinish(t *testing.T) {
	t.Parallel()
	s := newStandIn(t)
	signalDuring(s, func(sentMessage) { s.say(group, fox, "/roll") })
	check.Contains(t, "reply", s.message(group.chat, 1).text, "Fox rolls")
}

func TestASignalLetsThePressInHandFinish(t *testing.T) {
	t.Parallel()
	s, press := newStandIn(t), ""
	signalDuring(s, func(latest sentMessage) { press = s.press(latest, fox) })
	check.Equal(t, "the notice", s.notice(press), "")
	check.Contains(t, "reply", s.message(group.chat, 1).text, "Fox rolls")
}

// Every chat is rate-limited, and the bot is stopped amid a backlog of rolls.
func TestStoppingUnderLoadLosesNoCommand(t *testing.T) {
	const chats, stops, rollsPerStop = 10, 3, 300
	for signal, mayLoseEach := range map[os.Signal]int{syscall.SIGTERM: 0, os.Kill: 1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			s, file := newStandIn(t), newFile(t)
			s.locked(func() { s.minute = time.Minute })
			process := s.startBot(testToken, file)
			for chat := range int64(chats) {
				s.ask(place{chat: -1 - chat}, fox, "/solo 200 >######$")
			}
			played := func() (rolls int) {
				_, err := fmt.Sscan(testserver.Query(t, file, `SELECT sum(json_array_length(rolls)) / 2 FROM games`), &rolls)
				check.NoError(t, err)
				return rolls
			}
			for stop := range stops {
				for i := range int64(rollsPerStop) {
					s.say(place{chat: -1 - i%chats}, fox, "/roll")
				}
				moment := stop*rollsPerStop + rand.IntN(rollsPerStop-stops)
				testserver.Eventually(t, "some rolls", func() bool { return played() >= moment })
				process.Stop(signal)
				process = s.startBot(testToken, file)
			}
			s.awaitConfirmed()
			process.Stop(syscall.SIGTERM)
			lost := stops*rollsPerStop - played()
			t.Logf("%d of %d rolls were lost in %d stops", lost, stops*rollsPerStop, stops)
			check.Equal(t, "too many were lost, or some played twice", lost < 0 || lost > stops*mayLoseEach, false)
		})
	}
}

// After a week without updates, the server may begin its IDs anew.
func TestALowerUpdateIDIsNoRepeat(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), newFile(t)
	process := s.startBot(testToken, file)
	s.ask(group, fox, "/new "+longBoard)
	process.Stop(os.Interrupt)

	later := newStandIn(t) // which no last poll of the stopped bot can reach
	later.locked(func() { later.nextID = 17 })
	later.startBot(testToken, file)
	check.Contains(t, "reply", later.ask(group, fox, "/roll").text, "Fox rolls")
}

func TestAFileOfSchema2PlaysOn(t *testing.T) {
	t.Parallel()
	s, file := newStandIn(t), testserver.CopyOfGolden(t, "schema2.sqlite")
	testserver.Query(t, file, `UPDATE games SET chat = '-3', name_b = '@everyone' WHERE chat = '#games' RETURNING chat`)
	s.startBot(testToken, file)
	check.Contains(t, "a solo game", s.ask(place{chat: 7}, models.User{ID: 7, FirstName: "Cy"}, "/roll").text, "and moves from 2")

	got := s.ask(place{chat: -3}, models.User{ID: 1, FirstName: "Ana"}, "/board")
	check.Contains(t, "a name that was stored as typed", got.text, "@everyone")
	check.Equal(t, "links", got.links, nil)
}
