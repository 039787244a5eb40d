package main

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/dicerace/dicerace/examples/internal/check"
)

func TestShortRepliesShareALine(t *testing.T) {
	check.Equal(t, "lines", ircLines("#games", "!", []string{"One.", "Two\r\nQUIT :\x01three\x00"}), []string{"One. Two QUIT : three"})
}

func TestLongRepliesAreWrappedAndCut(t *testing.T) {
	words := strings.Repeat("🏁🏁 ", 100)
	check.Equal(t, "words", strings.Fields(strings.Join(ircLines("#games", "!", []string{words}), " ")), strings.Fields(words))

	lines := ircLines("#games", "!", []string{words, words})
	check.Equal(t, "number of lines", len(lines), mostLinesInReply)
	check.Contains(t, "last line", lines[len(lines)-1], "…")
}

func FuzzIRCLines(f *testing.F) {
	f.Add("a\r\nQUIT\x01\u0085")
	f.Add(strings.Repeat("🏁", 500))
	f.Add(strings.Repeat("!roll ", 200))
	f.Add(strings.Repeat("é ", 2000))
	f.Fuzz(func(t *testing.T, text string) {
		lines := ircLines("#games", "!", []string{text})
		if len(lines) > mostLinesInReply {
			t.Fatalf("%q took %d lines, want at most %d", text, len(lines), mostLinesInReply)
		}
		for _, line := range lines {
			size := senderBytes + len("PRIVMSG #games :"+line+"\r\n")
			broken := utf8.ValidString(text) && !utf8.ValidString(line)
			if size > 512 || broken || strings.ContainsFunc(line, unicode.IsControl) || strings.HasPrefix(line, "!") {
				t.Fatalf("%q gave %q, which is %d bytes when relayed; want plain text of at most 512, and no command", text, line, size)
			}
		}
	})
}

func TestJoinListsFillTheirLines(t *testing.T) {
	var channels []string
	for i := range 120 {
		channels = append(channels, fmt.Sprintf("#room%04d", i))
	}
	channels[0] += "-first" // makes the first line exactly full
	lists := joinLists(channels)
	check.Equal(t, "channels", strings.Join(lists, ","), strings.Join(channels, ","))
	check.Equal(t, "lines", len(lists), 3)
	check.Equal(t, "bytes in the first line", len("JOIN "+lists[0]+"\r\n"), 512)
}
