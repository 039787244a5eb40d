package main

import (
	"strings"
	"unicode"

	"github.com/ergochat/irc-go/ircmsg"
)

const (
	ircLineBytes = 512

	// senderBytes is room for the ":nick!user@host " that the server puts before
	// each line. It counts towards the limit, and only the server knows its length.
	senderBytes = 120

	mostLinesInReply = 4
)

// ircLines wraps a reply into a few lines that fit a message to the channel.
// Control characters become spaces, so no text can begin a second IRC line, a
// CTCP request or a formatting code.
func ircLines(channel string, reply []string) []string {
	room := ircLineBytes - senderBytes - len("PRIVMSG "+channel+" :\r\n")
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

	var lines []string
	for word := range strings.FieldsFuncSeq(strings.Join(reply, " "), isGap) {
		last := len(lines) - 1
		switch {
		case last >= 0 && len(lines[last])+len(" ")+len(word) <= room:
			lines[last] += " " + word
		case len(lines) < mostLinesInReply:
			lines = append(lines, ircmsg.TruncateUTF8Safe(word, room))
		default:
			lines[last] = ircmsg.TruncateUTF8Safe(lines[last], room-len("…")) + "…"
			return lines
		}
	}
	return lines
}
