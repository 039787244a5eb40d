package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for the command. Building the real one would take the
// tester's Go settings, and a version of x/text that an importer may never have downloaded.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_DICERACE") != "" {
		main()
	}
	m.Run()
}

// codeBlocks returns the text of each fenced block of one language in the docs, the README's first.
func codeBlocks(t *testing.T, language string) (blocks []string) {
	t.Helper()
	fenced := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	manual, _ := filepath.Glob("../../docs/*.md") // only a bad pattern fails
	for _, page := range append([]string{"../../README.md"}, manual...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range fenced.FindAllStringSubmatch(string(text), -1) {
			blocks = append(blocks, match[1])
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("found no %s blocks in the docs", language)
	}
	return blocks
}

// runInShell returns what a line of the docs prints.
func runInShell(t *testing.T, line string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a shell")
	}
	var stderr strings.Builder
	cmd := exec.Command("sh", "-c", strings.ReplaceAll(line, "go run ./cmd/dicerace", `"$0"`), os.Args[0])
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "RUN_AS_DICERACE=1"), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", line, err, output, &stderr)
	}
	return string(output)
}

func TestDocsFiles(t *testing.T) {
	for _, file := range slices.Concat(codeBlocks(t, "txt"), codeBlocks(t, "csv")) {
		prints(t, file, runWith(t, file), "A\n")
	}
}

// tableRows returns the cells of the table in docs/formats.md that has a heading, without their backticks.
func tableRows(t *testing.T, heading string) (rows [][]string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "\n"+heading+"\n")
	_, rest, _ = strings.Cut(rest, "\n") // the rule below the heading
	table, _, _ := strings.Cut(rest, "\n\n")
	for row := range strings.SplitSeq(table, "\n") {
		if strings.Count(row, "|") != strings.Count(heading, "|") {
			t.Fatalf("cannot run the row %q of the table %q", row, heading)
		}
		rows = append(rows, strings.Split(strings.ReplaceAll(strings.Trim(row, "| "), "`", ""), " | "))
	}
	return rows
}

// hasResult holds an input to a table's word for it. A refusal must have the words, and any other input must give the game.
func hasResult(t *testing.T, stdin, result, game, words string) {
	t.Helper()
	switch result {
	case "refused":
		complains(t, stdin, runWith(t, stdin), 1, words)
	case "read", "misread", "skipped":
		if got, err := gameIn(stdin); err != nil || got != game {
			t.Errorf("%q gave %s, %v; want %s", stdin, got, err, game)
		}
	default:
		t.Errorf("%q has the unknown result %q", stdin, result)
	}
}

func TestDocsTableOfTextAroundAGame(t *testing.T) {
	const game, place = shortBoard + "[2 6] [4 5]", " line "
	file := codeBlocks(t, "txt")[0]
	for _, row := range tableRows(t, "| Text | Above the game | Below the game | Below `output:` |") {
		text := strings.ReplaceAll(row[0], " / ", "\n") + "\n"
		hasResult(t, text+file, row[1], game, place)
		hasResult(t, file+text, row[2], game, place)
		hasResult(t, file+"output:\n"+text, row[3], game, place)
	}
}

// bothRowsLike returns A's row with B's below it, and the game in which all of their values are played.
func bothRowsLike(rowA string) (rows, game string) {
	values := firstNumber.FindAllString(rowA, -1)
	return rowA + "\n" + strings.Replace(rowA, "A", "B", 1), fmt.Sprint(shortBoard, values, values)
}

func TestDocsTableOfHeadings(t *testing.T) {
	for _, row := range tableRows(t, "| Heading | A's row | Above the board | Below the board |") {
		rows, game := bothRowsLike(row[1])
		hasResult(t, row[0]+"\n"+shortBoard+"\n"+rows, row[2], game, "line 1"+notNumbered)
		hasResult(t, shortBoard+"\n"+row[0]+"\n"+rows, row[3], game, "line 2")
	}
}

func TestDocsTableOfTitlesThatLookLikeHeadings(t *testing.T) {
	for _, row := range tableRows(t, "| Line of title | A's row | Result |") {
		rows, game := bothRowsLike(row[1])
		hasResult(t, row[0]+"\n"+shortBoard+"\n"+rows, row[2], game, "line 1"+notNumbered)
	}
}

func TestDocsCommands(t *testing.T) {
	replay, _, _ := strings.Cut(codeBlocks(t, "sh")[0], "\n")
	if got, want := runInShell(t, replay), "A wins!\nA\n"; !strings.HasSuffix(got, want) {
		t.Errorf("%s printed %q, want it to end with %q", replay, got, want)
	}
	for _, block := range codeBlocks(t, "console") {
		line, output, _ := strings.Cut(strings.TrimPrefix(block, "$ "), "\n")
		prints(t, line, outcome{Stdout: runInShell(t, line)}, output)
	}
}
