package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	allowed      []string // the kinds of update that the latest poll asked for; nil for all
	polls        int      // how many have begun
	hasWebhook   bool
	minute       time.Duration   // of the rate limits, which a test may not have time to wait out
	movedTo      map[int64]int64 // the groups that have become supergroups
	threadOf     map[int]int     // by message ID
	pressedAt    map[string]time.Time
	menu         []models.BotCommand
	sent         map[int64][]sentMessage // by chat
	notices      map[string]*string      // by press; nil until it is answered
	refuse       func(call) *failure     // may be nil, and may return nil
}

type update struct {
	id         int64
	kind, body string
}

type call struct {
	method string
	chat   int64
}

type sentMessage struct {
	chat            int64
	topic           int
	thread, replyTo int
	text, button    string
	links           []string // the mentions, commands, links and tags that Telegram would find
	at              time.Time
}

// A failure is the answer to a call that is refused.
type failure struct {
	Code        int              `json:"error_code"`
	Description string           `json:"description"`
	Parameters  map[string]int64 `json:"parameters,omitempty"`
}

func newStandIn(t *testing.T) *standIn {
	s := &standIn{
		t: t, nextID: 5000, minute: time.Second,
		sent: map[int64][]sentMessage{}, notices: map[string]*string{},
		movedTo: map[int64]int64{}, threadOf: map[int]int{}, pressedAt: map[string]time.Time{},
	}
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
	var poll int
	s.locked(func() { result, failed = s.serve(r); poll = s.polls })
	// A long poll may end early, and here all do.
	for end := time.Now().Add(50 * time.Millisecond); result == "[]" && time.Now().Before(end); {
		time.Sleep(time.Millisecond)
		s.locked(func() { result, failed = s.updatesFor(poll, number(r, "offset")) })
	}
	switch {
	case failed == nil:
		fmt.Fprintf(w, `{"ok":true,"result":%s}`, result)
	case failed.Code == http.StatusBadGateway:
		// The error page of a proxy may name the path more than once.
		page := fmt.Sprintf("<html><title>%[1]s</title>no way to %[1]s</html>", r.URL.Path)
		http.Error(w, page, failed.Code)
	default:
		w.WriteHeader(failed.Code)
		fmt.Fprint(w, inJSON(failed))
	}
}

func (s *standIn) serve(r *http.Request) (result string, failed *failure) {
	s.requests++
	method, ok := strings.CutPrefix(r.URL.Path, "/bot"+testToken+"/")
	if !regexp.MustCompile(`^/bot\d+:`).MatchString(r.URL.Path) {
		return "", &failure{Code: http.StatusMisdirectedRequest, Description: "Misdirected Request: unallowed token specified"}
	}
	if !ok {
		return "", &failure{Code: http.StatusUnauthorized, Description: "Unauthorized"}
	}
	if err := r.ParseMultipartForm(1 << 20); err != nil && r.ContentLength > 0 {
		return "", &failure{Code: http.StatusBadRequest} // the bot was killed while it sent
	}
	if failed := s.refusal(call{method, number(r, "chat_id")}, r.FormValue("callback_query_id")); failed != nil {
		return "", failed
	}
	fault := "unknown method"
	switch method {
	case "getMe":
		return inJSON(models.User{ID: 4242, IsBot: true, Username: botName}), nil
	case "getUpdates":
		return s.getUpdates(r)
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

// refusal returns how a call fails through no fault in its form, or nil.
func (s *standIn) refusal(c call, press string) *failure {
	if s.refuse != nil {
		if failed := s.refuse(c); failed != nil {
			return failed
		}
	}
	switch to := s.movedTo[c.chat]; {
	case press != "" && time.Since(s.pressedAt[press]) > 15*time.Second:
		return &failure{Code: http.StatusBadRequest, Description: "Bad Request: query is too old"}
	case c.method != "sendMessage":
		return nil
	case to != 0:
		return &failure{Code: http.StatusBadRequest, Parameters: map[string]int64{"migrate_to_chat_id": to}}
	case c.chat < 0 && sentWithin(s.minute, s.sent[c.chat]) >= 20:
		return tooManyRequests(int64(s.minute / time.Second))
	case sentWithin(s.minute/60, slices.Concat(slices.Collect(maps.Values(s.sent))...)) >= 30:
		return tooManyRequests(1)
	}
	return nil
}

func tooManyRequests(seconds int64) *failure {
	return &failure{Code: http.StatusTooManyRequests, Parameters: map[string]int64{"retry_after": seconds}}
}

func sentWithin(period time.Duration, sent []sentMessage) (count int) {
	for _, m := range sent {
		if time.Since(m.at) < period {
			count++
		}
	}
	return count
}

// getUpdates begins a poll, which confirms the updates below its offset.
func (s *standIn) getUpdates(r *http.Request) (result string, failed *failure) {
	if s.hasWebhook {
		return "", &failure{Code: http.StatusConflict, Description: "Conflict: can't use getUpdates method while webhook is active"}
	}
	if err := decode(r, "allowed_updates", &s.allowed); err != nil {
		s.t.Error(err)
	}
	offset := number(r, "offset")
	if !s.losesOffsets {
		s.unconfirmed = slices.DeleteFunc(s.unconfirmed, func(u update) bool { return u.id < offset })
	}
	s.polls++
	return s.updatesFor(s.polls, offset)
}

func (s *standIn) updatesFor(poll int, offset int64) (result string, failed *failure) {
	if poll != s.polls {
		return "", &failure{Code: http.StatusConflict, Description: "Conflict: terminated by other getUpdates request"}
	}
	var batch []string
	for _, u := range s.unconfirmed {
		if isAllowed := s.allowed == nil || slices.Contains(s.allowed, u.kind); isAllowed && u.id >= offset && len(batch) < 100 {
			batch = append(batch, fmt.Sprintf(`{"update_id":%d,%q:%s}`, u.id, u.kind, u.body))
		}
	}
	return "[" + strings.Join(batch, ",") + "]", nil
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
	var entities []models.MessageEntity
	var replyTo models.ReplyParameters
	var preview models.LinkPreviewOptions
	if errors.Join(decode(r, "entities", &entities), decode(r, "reply_parameters", &replyTo), decode(r, "link_preview_options", &preview)) != nil {
		return "bad JSON"
	}
	m.replyTo, m.thread, m.links = replyTo.MessageID, s.threadOf[replyTo.MessageID], linksIn(m.text, entities)
	switch {
	case preview.IsDisabled == nil || !*preview.IsDisabled:
		return "link previews are on"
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

// linksIn returns what Telegram would make live in a plain text. It passes over code.
func linksIn(text string, entities []models.MessageEntity) []string {
	units := utf16.Encode([]rune(text))
	for _, entity := range entities {
		if entity.Type == models.MessageEntityTypeCode {
			clear(units[entity.Offset:][:entity.Length])
		}
	}
	return regexp.MustCompile(`[@/#$]\w+|\w+\.\pL{2,}`).FindAllString(string(utf16.Decode(units)), -1)
}

// decode reads a field that holds JSON, if the request has it.
func decode[T any](r *http.Request, field string, value *T) error {
	if r.FormValue(field) == "" {
		return nil
	}
	return json.Unmarshal([]byte(r.FormValue(field)), value)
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
