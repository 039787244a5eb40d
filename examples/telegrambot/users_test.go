package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-telegram/bot/models"
)

// This file holds what the users of the stand-in do and see.

func (s *standIn) deliver(kind, value string) {
	s.locked(func() {
		s.nextID++
		s.unconfirmed = append(s.unconfirmed, update{s.nextID, kind, value})
	})
}

// messageIn returns a message in a place. Groups have negative numbers.
func messageIn(at place, from models.User, text string) models.Message {
	chat := models.Chat{ID: at.chat, Type: models.ChatTypeSupergroup}
	if at.chat > 0 {
		chat.Type = models.ChatTypePrivate
	}
	return models.Message{
		ID: at.message, Date: int(time.Now().Unix()), Chat: chat, From: &from, Text: text,
		MessageThreadID: cmp.Or(at.topic, at.thread), IsTopicMessage: at.topic != 0,
	}
}

func (s *standIn) say(at place, from models.User, text string) {
	s.locked(func() { s.threadOf[at.message] = at.thread })
	s.deliver("message", inJSON(messageIn(at, from, text)))
}

// tellOfMove delivers the notice that a group has become a supergroup, in one of the two.
func (s *standIn) tellOfMove(from, to place, isToldInOld bool) {
	notice := messageIn(to, fox, "")
	notice.MigrateFromChatID = from.chat
	if isToldInOld {
		notice = messageIn(from, fox, "")
		notice.MigrateToChatID = to.chat
	}
	s.deliver("message", inJSON(notice))
}

// awaitConfirmed waits until the bot has confirmed every update, and so has played it.
func (s *standIn) awaitConfirmed() {
	s.t.Helper()
	s.await("every update to be confirmed", func() bool { return len(s.unconfirmed) == 0 })
}

// messageWith waits for a chat's first message that has some words.
func (s *standIn) messageWith(chat int64, words string) sentMessage {
	s.t.Helper()
	for n := 0; ; n++ {
		if m := s.message(chat, n); strings.Contains(m.text, words) {
			return m
		}
	}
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
	return s.pressOn(inJSON(messageIn(place{chat: m.chat, topic: m.topic}, models.User{}, m.text)), m.button, from)
}

func (s *standIn) pressOn(messageJSON, data string, from models.User) (id string) {
	s.locked(func() {
		id = fmt.Sprint("press-", len(s.notices))
		s.notices[id], s.pressedAt[id] = nil, time.Now()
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
