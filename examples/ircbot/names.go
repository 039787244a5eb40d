package main

import (
	"cmp"
	"context"
	"net"
	"slices"
	"strings"

	"github.com/ergochat/irc-go/ircmsg"
	"github.com/dicerace/dicerace/examples/bot"
)

// This file makes the bot's IDs of IRC's names for channels and users.

// chatOf returns the bot's ID for a channel. It has the network in it, so that bots on
// two networks can share a file.
func (r *relay) chatOf(channel string) string {
	host, _, _ := net.SplitHostPort(r.server) // it has been dialled, so it is valid
	return strings.ToLower(cmp.Or(r.conn.ISupport()["NETWORK"], host)) + "/" + fold(r.conn, channel)
}

// eachChannel returns an ID for each of the bot's channels, in their order.
func (r *relay) eachChannel(idOf func(channel string) string) (ids []string) {
	for _, channel := range r.channels {
		ids = append(ids, idOf(channel))
	}
	return ids
}

// takeOverOldGames moves the games that an older file has under a channel's name alone.
// Schema 2 folded that name as the server does, and schema 1 put it in Unicode lower case.
func (r *relay) takeOverOldGames(ircmsg.Message) {
	chats := r.eachChannel(r.chatOf)
	folded := r.eachChannel(func(channel string) string { return fold(r.conn, channel) })
	// This is never dropped, since a command could then start a game in an old one's place.
	r.storeWork.Add(allChats, func(ctx context.Context) {
		for i, old := range folded {
			logError(r.games.MoveChat(ctx, old, chats[i]))
		}
		for i, old := range r.eachChannel(strings.ToLower) {
			if !r.awaitsKnownUser(ctx, old) {
				logError(r.games.MoveChat(ctx, old, chats[i]))
			}
		}
	})
}

// awaitsKnownUser reports whether a chat's game waits for a user who has an ID. Schema 1
// had no IDs, so such a game belongs to the channel of exactly that name.
//
// Package bot shows a game only in a reply, so this asks for the board, which makes no
// move. It asks as a made-up user, because a real one could claim a seat of schema 1.
func (r *relay) awaitsKnownUser(ctx context.Context, chat string) bool {
	reply, err := r.games.Respond(ctx, bot.Message{Chat: chat, From: bot.User{ID: "no nickname"}, Text: r.prefix + "board"})
	logError(err)
	return err != nil || reply.Turn.ID != ""
}

// user returns the user who has a nickname. IRC has no other ID for one.
func (r *relay) user(nick string) bot.User { return bot.User{ID: fold(r.conn, nick), Name: nick} }

func (r *relay) isServed(channel string) bool {
	return slices.ContainsFunc(r.channels, func(served string) bool { return fold(r.conn, served) == fold(r.conn, channel) })
}

func isMe(s server, nick string) bool { return fold(s, nick) == fold(s, s.CurrentNick()) }

// fold returns the one spelling of all the names that the server takes for the same.
func fold(s server, name string) string {
	lastCapital := byte('^') // under rfc1459, the default, [\]^ are the capitals of {|}~
	switch s.ISupport()["CASEMAPPING"] {
	case "ascii":
		lastCapital = 'Z'
	case "strict-rfc1459", "rfc1459-strict":
		lastCapital = ']'
	case "rfc7613", "rfc8265":
		return strings.ToLower(name)
	}
	folded := []byte(name)
	for i, c := range folded {
		if 'A' <= c && c <= lastCapital {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
