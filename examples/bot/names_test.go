package bot

import "testing"

func TestNamesInSentences(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"שרה", "أحمد", "\u2068שרה\u2069 53.2%, \u2068أحمد\u2069 46.8%."},
		{"\u2069שרה\u202e", "Bob\n\x01!", "\u2068שרה\u2069 53.2%, Bob  ! 46.8%."},
		{"", "Bob", "(no name) 53.2%, Bob 46.8%."},
		{" \u200b\u3164", "\u2800", "🔴(no name) 53.2%, 🔵(no name) 46.8%."},
		{"Ana", "ａｎａ", "🔴Ana 53.2%, 🔵ａｎａ 46.8%."},
	} {
		converse(t, newTestBot(t), []exchange{
			{"1=" + c.a, "!new", "A new game"}, {"2=" + c.b, "!join", "joins"}, {"3", "!odds", "The odds: " + c.want},
		})
	}
}

func TestAPlayerIsFoundByTheNameAsTyped(t *testing.T) {
	converse(t, newTestBot(t, 1), []exchange{
		{"1=שרה", "!new", "A new game"},
		{"1=שרה", "!roll", "rolls 1"},
		{"2=J\u2024Zoe\u0308", "!join", "joins"},
		{"3", "!moves שרה", "From cell 1"},
		{"3", "!moves j.zoë", "From cell 0"},
		{"3", "!moves 🔴", "From cell 1"},
	})
}
