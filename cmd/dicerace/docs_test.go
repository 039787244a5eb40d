package main

import (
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
