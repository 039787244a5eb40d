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

	// mostBytesInReply is how much text is sure to fit those lines, with room to spare
	// for a long channel name and for the gaps that wrapping leaves.
	mostBytesInReply = 900

	// lineGuard goes before a line that would begin with the prefix of commands, since
	// another bot would take that line for one. No prefix begins like it.
	lineGuard = "… "
)

// ircLines wraps a reply into a few lines that fit a message to the channel.
// Control characters become spaces, so no text can begin a second IRC line, a
// CTCP request or a formatting code.
func ircLines(channel, prefix string, reply []string) []string {
	room := ircLineBytes - senderBytes - len("PRIVMSG "+channel+" :\r\n")
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

	var lines []string
	for word := range strings.FieldsFuncSeq(strings.Join(reply, " "), isGap) {
		last := len(lines) - 1
		switch {
		case last >= 0 && len(lines[last])+len(" ")+len(word) <= room:
			lines[last] += " " + word
		case len(lines) < mostLinesInReply:
			if strings.HasPrefix(word, prefix) {
				word = lineGuard + word
			}
			lines = append(lines, ircmsg.TruncateUTF8Safe(word, room))
		default:
			lines[last] = ircmsg.TruncateUTF8Safe(lines[last], room-len("…")) + "…"
			return lines
		}
	}
	return lines
}

// joinLists packs channels into as few JOIN lines as they fit, because a server may
// count each line towards a flood.
func joinLists(channels []string) (lists []string) {
	const room = ircLineBytes - len("JOIN \r\n")
	for _, channel := range channels {
		if last := len(lists) - 1; last >= 0 && len(lists[last])+len(",")+len(channel) <= room {
			lists[last] += "," + channel
		} else {
			lists = append(lists, channel)
		}
	}
	return lists
}
