package dicerace_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// codeBlocks returns the text of each fenced block in the docs, by language.
func codeBlocks() map[string][]string {
	blocks := map[string][]string{}
	fenced := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(readAll("*.md", "docs/*.md"), -1) {
		blocks[match[1]] = append(blocks[match[1]], match[2])
	}
	return blocks
}

func readAll(patterns ...string) (text string) {
	for _, pattern := range patterns {
		for _, name := range must(filepath.Glob(pattern)) {
			text += string(must(os.ReadFile(name)))
		}
	}
	return text
}

func TestDocsQuoteWhatTestsRun(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	tested := squeeze(readAll("example*_test.go", "examples/*/*_test.go", "testdata/v1/*"))
	blocks := codeBlocks()
	for _, language := range []string{"go", "json", "text"} {
		if len(blocks[language]) == 0 {
			t.Errorf("found no %s blocks in the docs", language)
		}
		for _, block := range blocks[language] {
			if !strings.HasPrefix(block, "package main") && !strings.Contains(tested, squeeze(block)) {
				t.Errorf("no example or golden file holds:\n%s", block)
			}
		}
	}
}

func shell(t *testing.T, dir, command string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs a shell, and time to build")
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	return string(must(cmd.Output()))
}

func TestDocsCommands(t *testing.T) {
	blocks := codeBlocks()
	replay, _, _ := strings.Cut(blocks["sh"][0], "\n")
	if got, want := shell(t, ".", replay), "A wins!\nA\n"; !strings.HasSuffix(got, want) {
		t.Errorf("%s printed %q, want it to end with %q", replay, got, want)
	}
	for _, block := range blocks["console"] {
		command, output, _ := strings.Cut(strings.TrimPrefix(block, "$ "), "\n")
		equal(t, command, shell(t, ".", command), output)
	}
}

func TestReadmeProgramInAModuleOfItsOwn(t *testing.T) {
	blocks, dir := codeBlocks(), t.TempDir()
	requirements := strings.Replace(blocks["gomod"][0], "../dicerace", strconv.Quote(must(os.Getwd())), 1)
	files := map[string]string{
		"go.mod":  "module newcomer\ngo 1.24\n" + requirements,
		"main.go": blocks["go"][0],
	}
	for name, text := range files {
		equal(t, "writing "+name, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600), nil)
	}
	equal(t, "output", shell(t, dir, "go run ."), "A <nil>\n")
}
