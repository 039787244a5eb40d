package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/dicerace/dicerace"
)

func TestTitlesAndFencesArePassedOver(t *testing.T) {
	games := []string{
		bare,
		labelled,
		strings.TrimPrefix(labelled, "board: "),
		bare + "output: B\nA was lucky.\n",
		"output: B\n" + bare,
		"," + strings.ReplaceAll(bare, "\n", ",\n,"),
	}
	for _, layout := range []string{
		"Game 1\n%s",
		"1\n%s",
		"Club night,,\nSaved 2026-12-01,,\n,,\n%s",
		"Club night\nBoard,Rolls\n%s",
		"Club night\nBoard,4\n%s",
		"> Who wins?\n2026\n%s",
		"Prizes in $\n2026\n%s",
		"> Hello,\n>\n> the fee is 5$\n> who wins?\n%s",
		"--> Race <--\nPrize -> $5, winner -> X\n%s",
		"--&gt; Race &lt;--\n%s",
		"> ## Round 2\n> -- the final\n<b>-1</b> costs $5\n%s",
		"A,B and the rest\n%s",
		"A,A\n%s",
		"A vs B\n%s",
		strings.Repeat("A title\n\n", 20) + "%s",
		"```\n%s```",
		"  ~~~~ c++\n%s  ~~~~\n",
		strings.Repeat("A title\n", 20) + "```text\n%s```\n",
		"```\nGame 1\n%s```\n",
	} {
		for _, game := range games {
			stdin := fmt.Sprintf(layout, game)
			prints(t, stdin, runWith(t, stdin), "A\n")
		}
	}
	prints(t, "an output among bare lines", runWith(t, "Game 1\n>-$\n2\noutput: B\n1\n"), "A\n")
	prints(t, "a fence around the board alone", runWith(t, "```\n>-$\n```\n2\n1\n"), "A\n")
	prints(t, "a fence in an explanation", runWith(t, bare+"output: A\n```\n>-$\n```\nA rolled 2.\n"), "A\n")
}

func TestALineThatHoldsABoardIsNoTitle(t *testing.T) {
	for _, line := range []string{
		"Board 1: >--#<X-$",
		"| board | >-$ |",
		"[12:03] <Fox> try `>$`, for $5",
		"For $5 or $6: >$",
		"It begins >x< and goes on",
		"That was >—O$",
		"Try > - # $",
		"<Fox> try > - # $",
		"&lt;Fox&gt; try &gt;--#-$",
		"Board 1: &gt;&lt;-$",
		"棋盘1：》ー《￥",
		"＞－＃ and so on",
		">-O-$",
		"> $",
		">-",
		",,> - -",
	} {
		for _, game := range []string{bare, labelled} {
			stdin := "Club night\n" + line + "\n" + game
			complains(t, stdin, runWith(t, stdin), 1, "line 2")
		}
	}
	complains(t, "a heading", runWith(t, "Board,see >--$\n"+labelled), 1, "this line holds a board")
}

func TestAWrappedBoardIsBlamedOnItsFirstHalf(t *testing.T) {
	for _, halves := range []string{">-----\n---$\n", ">-----\n>---$\n", ">-\n-------$\n", "board: >-----\n---$\n"} {
		for _, rolls := range []string{"4,1\n3,6\n", "A: 4,1\nB: 3,6\n"} {
			got := runWith(t, halves+rolls)
			complains(t, halves+rolls, got, 1, "the board on line 1: ")
			complains(t, halves+rolls, got, 1, "the board must end with $")
		}
	}
}

func TestWhatIsNoTitle(t *testing.T) {
	const (
		tooLong     = "line 21: the input has more than 20 lines of title"
		rollsFollow = " (line 2 has bare rolls, so this line is no title: give the board, then a row for each player)"
		holdsBoard  = " (this line holds a board, so it is no title: give one game, with its whole board alone on one line)"
	)
	longest := strings.Repeat("A title\n", 20)
	for _, c := range []struct{ why, stdin, words string }{
		{"21 lines", longest + "More\n" + bare, tooLong},
		{"far more lines", longest + longest + labelled, tooLong},
		{"text below the longest title and its game", longest + bare + "1 more", "line 24 follows a game"},
		{"headings below the longest title", longest + ">$\nFox\n1\nOwl\n2", "line 22 seems to be a heading"},
		{"text below a fence", "```\n" + bare + "```\n1 more", "line 6 follows a game"},
		{"text beside a fence", bare + "``` and 1 more", "line 4 follows a game"},
		{"a second game in its own fence", "```\n" + bare + "```\n```\n" + bare + "```", "line 7 repeats the board on line 2"},
		{"a fence in an explanation's game", bare + "output: A\n```\n>-$\n```\n1\n2\n", "line 6 repeats the board on line 1"},
		{"a fence between its lists", bare + "output: A\n>-$\n1\n~~~ text\n2\n", "line 5 repeats the board on line 1"},
		{"a second game below its own title", "One\n" + labelled + "Two\n" + labelled, "line 6 repeats the board on line 2"},
		{"a label before a fence", "board: ```\n" + labelled, "the board on line 1: character 9:"},
		{"a title with a board", "Race on >--$\n" + bare, holdsBoard},
		{"a game whose board has a fault", "Race\n--$\n2,6\n4,5\n" + bare, "the board on line 2: character 1:"},
		{"such a game in a sheet", ",--$\n,2,6\n,4,5\n" + labelled, rollsFollow},
		{"a game with a fault in each line", "> -O- $\n26\n45\n" + bare, rollsFollow},
		{"the same after a margin", ",> -O- $\n,26\n,45\n" + bare, rollsFollow},
		{"the same without spaces", ",>-O-$\n,26\n,45\n>-$\n2\n1", "the board on line 1: character 4: unexpected 'O'"},
		{"a sheet with a fault in each row", "board,--$\nA,9\nB,9\n" + labelled, "A's rolls on line 2: character 3:"},
		{"a number below a heading", "Board,Roll 1\n1\n" + bare, rollsFollow},
		{"a board with a fault above labelled rolls", "board,--$\nA,1\nB,2", "the board on line 1: character 7:"},
		{"a row with a fault below a title", "Race\nA,9\nboard,>$\nB,1", "A's rolls on line 2: character 3:"},
		{"a heading above half a game", "Board,Roll 1\n>$\nA,1", "the input lacks B's rolls"},
		{"faults in the board and in A's rolls", "--$\n9\n1", "the board on line 1: character 1:"},
		{"no board and no rolls", "Race\n--$\n9\n9", "the board on line 2: character 1:"},
		{"a game that is cut off", "Race\n>$\n1", "the input lacks B's rolls"},
	} {
		complains(t, c.why, runWith(t, c.stdin), 1, c.words)
	}
	if got := runWith(t, ">-O-$\n2,6\n4,5"); strings.Contains(got.Stderr, "title") {
		t.Errorf("the error %q speaks of a title, for which three lines have no room", got.Stderr)
	}
}

func TestRemarksBelowAGameArePassedOver(t *testing.T) {
	for _, game := range []string{bare, labelled, strings.ReplaceAll(labelled, "kid-", "Player ")} {
		for _, remarks := range []string{"Thanks!", "Winner: B", "Winner,B,,", "Player A: well done\n¡Gracias!", "谢谢", "Thanks\noutput: A\n3 rolls"} {
			prints(t, game+remarks, runWith(t, game+remarks), "A\n")
		}
		for rest, words := range map[string]string{
			"and then 1":      "line 4 follows a game",
			"and then ３":      "line 4 follows a game",
			"---$":            "line 4 follows a game",
			"Thanks\n1,2":     "line 5 follows a game",
			"Next: >-X-$":     "line 4 repeats the board",
			"B: well done":    "line 4 repeats B's rolls",
			"Player B: 1,2,3": "line 4 repeats B's rolls on line 3",
		} {
			complains(t, game+rest, runWith(t, game+rest), 1, words)
		}
	}
	complains(t, "inside the game", runWith(t, "board: >$\nA: 1\nand then\nB: 1"), 1, "line 3 seems to be a heading")
}

func TestTextAroundAGame(t *testing.T) {
	const file, game, place = "board: " + shortBoard + "\nA: 2,6\nB: 4,5\n", shortBoard + "[2 6] [4 5]", " line "
	for _, c := range []struct {
		text                      string
		above, below, belowOutput verdict
	}{
		{"Club night", read, read, read},
		{"Game 2", read, refused, read},
		{"-----", read, refused, read},
		{"Played on >--$", refused, refused, read},
		{"Board: first draft", refused, refused, refused},
		{"Board,Roll 1", read, refused, read},
		{"A: Fox", refused, refused, read},
		{"A: 3", refused, refused, refused},
		{"Team A: 3", read, refused, read},
		{"Team A: 3\nTeam B: 4", refused, refused, read},
		{"3\nClub night", read, refused, read},
		{"Club night\n3", refused, refused, read},
		{">--$\nFox: 3\nOwl: 4", refused, refused, refused},
	} {
		hasVerdict(t, c.text+"\n"+file, c.above, game, place)
		hasVerdict(t, file+c.text, c.below, game, place)
		hasVerdict(t, file+"output:\n"+c.text, c.belowOutput, game, place)
	}
}

func TestATitleHasAtMostOneMiB(t *testing.T) {
	const tooLarge = ": the input has more than 1 MiB of title"
	half := strings.Repeat("a", 1<<19)
	prints(t, "the most", runWith(t, half+"\n"+half+"\n"+bare), "A\n")
	complains(t, "a byte more", runWith(t, half+"\n"+half+"a\n"+bare), 1, "line 2"+tooLarge)
	complains(t, "in one line", runWith(t, half+half+"a\n"+bare), 1, "line 1"+tooLarge)
	prints(t, "a longer board", runWith(t, "Race\n>"+strings.Repeat("- ", 999_998)+"$\n2\n1"), "A\n")
}

func TestOutlinesHaveTheCellsOfTheLibrary(t *testing.T) {
	for r := range unicode.MaxRune + 1 {
		board, err := dicerace.Parse(">" + string(r) + "$")
		fault := new(dicerace.ParseError)
		errors.As(err, &fault)
		want := r
		switch {
		case unicode.IsSpace(r):
			want = ' '
		case board.Len() == 3:
			want = '-'
		case fault.Code == dicerace.CodeSecondStart:
			want = '>'
		case fault.Code == dicerace.CodeAfterGoal:
			want = '$'
		}
		if got := outlineOf(r); got != want {
			t.Errorf("outlineOf(%U) = %q, want %q", r, got, want)
		}
	}
}

// BenchmarkTitle reads the longest game below one line of title, and below twenty that fill the title.
func BenchmarkTitle(b *testing.B) {
	rolls := strings.Repeat(",1", 1_000_000)
	line := "Player" + strings.Repeat(", Roll", 8_000) + "\n"
	for _, count := range []int{1, mostTitleLines} {
		timeReading(b, fmt.Sprint(count, "-lines"), strings.Repeat(line, count)+">$\nA"+rolls+"\nB"+rolls)
	}
}
