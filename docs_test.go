package dicerace_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// codeBlocks returns the text of each fenced block in some pages, by language.
func codeBlocks(pages ...string) map[string][]string {
	blocks := map[string][]string{}
	fenced := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(readAll(pages), -1) {
		blocks[match[1]] = append(blocks[match[1]], match[2])
	}
	return blocks
}

func filesLike(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		names = append(names, must(filepath.Glob(pattern))...)
	}
	return names
}

func readAll(names []string) (text string) {
	for _, name := range names {
		text += string(must(os.ReadFile(name)))
	}
	return text
}

// The page on bots quotes the examples module, which importers do not get. That module's tests check the page.
func TestDocsQuoteWhatTestsRun(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	tested := squeeze(readAll(filesLike("example*_test.go", "testdata/v1/*")))
	isAboutBots := func(page string) bool { return page == filepath.Join("docs", "bots.md") }
	blocks := codeBlocks(slices.DeleteFunc(filesLike("*.md", "docs/*.md"), isAboutBots)...)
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

func TestReadmeProgramInAModuleOfItsOwn(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("needs the go command, and time to build")
	}
	blocks, dir := codeBlocks("README.md"), t.TempDir()
	requirements := strings.Replace(blocks["gomod"][0], "../dicerace", strconv.Quote(must(os.Getwd())), 1)
	files := map[string]string{
		"go.mod":  "module newcomer\ngo 1.24\n" + requirements,
		"main.go": blocks["go"][0],
	}
	for name, text := range files {
		equal(t, "writing "+name, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600), nil)
	}

	var stderr strings.Builder
	cmd := exec.Command("go", "run", ".")
	cmd.Dir, cmd.Stderr = dir, &stderr
	// The tester's settings are for another module. An empty GOFLAGS would not override one from go env -w.
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=-mod=readonly", "GOPROXY=off")
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, output, &stderr)
	}
	equal(t, "output", string(output), "A <nil>\n")
}
