package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/go-telegram/bot/models"
	"github.com/dicerace/dicerace/examples/internal/check"
	"github.com/dicerace/dicerace/examples/internal/testserver"
)

const (
	testSecret = "not-a-real_secret"
	testToken  = "4242:" + testSecret
	botName    = "dice_test_bot"
)

// A standIn plays the part of the Bot API on loopback. It fails the test if the bot
// sends what the reference does not allow.
type standIn struct {
	t      *testing.T
	server *httptest.Server

	mu           sync.Mutex
	requests     int
	nextID       int64
	unconfirmed  []update // every poll gets these, until one has a higher offset
	losesOffsets bool     // as if the bot were killed before each next poll
	menu         []models.BotCommand
	sent         map[int64][]sentMessage // by chat
	notices      map[string]*string      // by press; nil until it is answered
	refuse       func(call) *failure     // may be nil, and may return nil
}

type update struct {
	id   int64
	body string // its JSON fields other than the ID
}

type call struct {
	method string
	chat   int64
}

type sentMessage struct {
	chat         int64
	topic        int
	text, button string
	entities     []models.MessageEntity
	at           time.Time
}

// A failure is the answer to a call that is refused.
type failure struct {
	Code        int              `json:"error_code"`
	Description string           `json:"description"`
	Parameters  map[string]int64 `json:"parameters,omitempty"`
}

func newStandIn(t *testing.T) *standIn {
	s := &standIn{t: t, nextID: 5000, sent: map[int64][]sentMessage{}, notices: map[string]*string{}}
	s.listen(testserver.Host + ":0")
	return s
}

func (s *standIn) listen(address string) {
	listener, err := net.Listen("tcp", address)
	check.NoError(s.t, err)
	s.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: s}}
	s.server.Start()
	s.t.Cleanup(s.server.Close)
}

// locked runs f while no request is being served.
func (s *standIn) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// await waits until a condition on the stand-in's fields holds.
func (s *standIn) await(what string, condition func() bool) {
	s.t.Helper()
	testserver.Eventually(s.t, what, func() (holds bool) {
		s.locked(func() { holds = condition() })
		return holds
	})
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var result string
	var failed *failure
	s.locked(func() { result, failed = s.serve(r) })
	switch {
	case failed == nil:
		if result == "[]" {
			time.Sleep(5 * time.Millisecond) // a long poll may end early, and here all do
		}
		fmt.Fprintf(w, `{"ok":true,"result":%s}`, result)
	case failed.Code == http.StatusBadGateway:
		http.Error(w, "<html>no way to "+r.URL.Path+"</html>", failed.Code) // as a proxy would
	default:
		w.WriteHeader(failed.Code)
		fmt.Fprint(w, inJSON(failed))
	}
}

func (s *standIn) serve(r *http.Request) (result string, failed *failure) {
	s.requests++
	method, ok := strings.CutPrefix(r.URL.Path, "/bot"+testToken+"/")
	if !ok {
		return "", &failure{Code: http.StatusUnauthorized, Description: "Unauthorized"}
	}
	if err := r.ParseMultipartForm(1 << 20); err != nil && r.ContentLength > 0 {
		return "", &failure{Code: http.StatusBadRequest} // the bot was killed while it sent
	}
	if s.refuse != nil {
		if failed := s.refuse(call{method, number(r, "chat_id")}); failed != nil {
			return "", failed
		}
	}
	fault := "unknown method"
	switch method {
	case "getMe":
		return inJSON(models.User{ID: 4242, IsBot: true, Username: botName}), nil
	case "getUpdates":
		return s.getUpdates(number(r, "offset")), nil
	case "setMyCommands":
		result, fault = "true", s.setMyCommands(r)
	case "sendMessage":
		result, fault = `{"message_id":1}`, s.sendMessage(r)
	case "answerCallbackQuery":
		result, fault = "true", s.answerCallbackQuery(r)
	}
	if fault != "" {
		s.t.Errorf("%s: %s: %v", method, fault, r.Form)
		return "", &failure{Code: http.StatusBadRequest, Description: "Bad Request: " + fault}
	}
	return result, nil
}

func (s *standIn) getUpdates(offset int64) string {
	isConfirmed := func(u update) bool { return u.id < offset }
	if !s.losesOffsets {
		s.unconfirmed = slices.DeleteFunc(s.unconfirmed, isConfirmed)
	}
	var batch []string
	for _, u := range s.unconfirmed {
		if !isConfirmed(u) && len(batch) < 100 {
			batch = append(batch, fmt.Sprintf(`{"update_id":%d,%s}`, u.id, u.body))
		}
	}
	return "[" + strings.Join(batch, ",") + "]"
}

func (s *standIn) setMyCommands(r *http.Request) (fault string) {
	if json.Unmarshal([]byte(r.FormValue("commands")), &s.menu) != nil {
		return "no list of commands"
	}
	for _, cmd := range s.menu {
		if !regexp.MustCompile(`^[a-z0-9_]{1,32}$`).MatchString(cmd.Command) || cmd.Description == "" || length(cmd.Description) > 256 {
			return "bad command"
		}
	}
	return ""
}

func (s *standIn) sendMessage(r *http.Request) (fault string) {
	m := sentMessage{chat: number(r, "chat_id"), topic: int(number(r, "message_thread_id")), text: r.FormValue("text"), at: time.Now()}
	if markup := r.FormValue("reply_markup"); markup != "" {
		var keyboard models.InlineKeyboardMarkup
		if json.Unmarshal([]byte(markup), &keyboard) != nil || keyboard.InlineKeyboard[0][0].Text != "🎲" {
			return "bad keyboard"
		}
		if m.button = keyboard.InlineKeyboard[0][0].CallbackData; m.button == "" || len(m.button) > 64 {
			return "BUTTON_DATA_INVALID"
		}
	}
	if entities := r.FormValue("entities"); entities != "" && json.Unmarshal([]byte(entities), &m.entities) != nil {
		return "bad entities"
	}
	switch {
	case m.chat == 0:
		return "chat not found"
	case m.text == "" || length(m.text) > 4096:
		return "the text is empty or too long"
	case r.FormValue("parse_mode") != "":
		return "the text is not plain"
	}
	s.sent[m.chat] = append(s.sent[m.chat], m)
	return ""
}

func (s *standIn) answerCallbackQuery(r *http.Request) (fault string) {
	id, text := r.FormValue("callback_query_id"), r.FormValue("text")
	answered, known := s.notices[id]
	if !known || length(text) > 200 {
		return "unknown query, or a text that is too long"
	}
	if answered == nil {
		s.notices[id] = &text
	}
	return ""
}

func length(text string) int { return len(utf16.Encode([]rune(text))) }

func number(r *http.Request, field string) int64 {
	n, _ := strconv.ParseInt(r.FormValue(field), 10, 64) // 0 if it is missing
	return n
}

func inJSON[T any](value T) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// The methods below are what the users of the stand-in do and see.

func (s *standIn) deliver(kind, value string) {
	s.locked(func() {
		s.nextID++
		s.unconfirmed = append(s.unconfirmed, update{s.nextID, fmt.Sprintf("%q:%s", kind, value)})
	})
}

// messageIn returns a message in a place. Groups have negative numbers.
func messageIn(at place, from models.User, text string) models.Message {
	chat := models.Chat{ID: at.chat, Type: models.ChatTypeSupergroup}
	if at.chat > 0 {
		chat.Type = models.ChatTypePrivate
	}
	return models.Message{ID: 1, Date: 1, Chat: chat, From: &from, Text: text, MessageThreadID: at.topic, IsTopicMessage: at.topic != 0}
}

func (s *standIn) say(at place, from models.User, text string) {
	s.deliver("message", inJSON(messageIn(at, from, text)))
}

// ask says something, and returns the next message that the chat gets.
func (s *standIn) ask(at place, from models.User, text string) sentMessage {
	s.t.Helper()
	count := len(s.messages(at.chat))
	s.say(at, from, text)
	return s.message(at.chat, count)
}

func (s *standIn) messages(chat int64) (sent []sentMessage) {
	s.locked(func() { sent = slices.Clone(s.sent[chat]) })
	return sent
}

// message waits for a chat's nth message, counted from 0.
func (s *standIn) message(chat int64, n int) sentMessage {
	s.t.Helper()
	s.await(fmt.Sprint("message ", n, " in chat ", chat), func() bool { return len(s.sent[chat]) > n })
	return s.messages(chat)[n]
}

// press presses the button of a message, and returns the ID of the press.
func (s *standIn) press(m sentMessage, from models.User) (id string) {
	return s.pressOn(inJSON(messageIn(place{m.chat, m.topic}, models.User{}, m.text)), m.button, from)
}

func (s *standIn) pressOn(messageJSON, data string, from models.User) (id string) {
	s.locked(func() {
		id = fmt.Sprint("press-", len(s.notices))
		s.notices[id] = nil
	})
	s.deliver("callback_query", fmt.Sprintf(`{"id":%q,"from":%s,"message":%s,"data":%s}`, id, inJSON(from), messageJSON, inJSON(data)))
	return id
}

// notice waits for the answer to a press.
func (s *standIn) notice(press string) (text string) {
	s.t.Helper()
	s.await("the answer to "+press, func() bool { return s.notices[press] != nil })
	s.locked(func() { text = *s.notices[press] })
	return text
}

// refuseWith has the stand-in ask f about each call, or about none if f is nil.
func (s *standIn) refuseWith(f func(call) *failure) { s.locked(func() { s.refuse = f }) }
