package main

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestLengthOfALimitedGame(t *testing.T) {
	prints(t, "6 rolls each", runWith(t, "", "-length", "-rolls", "6", classic), `mean          11.306219924 rolls by both players
median        12
0.9 quantile  12
goal reached  0.446816808 (44.68% of games)

    rolls  games
      6-7   1.7% #
        8   2.8% ##
        9   6.9% #####
       10   9.0% #######
       11  10.9% ########
       12  68.7% ##################################################
`)
}

func TestLengthOfAnUnlimitedGame(t *testing.T) {
	const want = "mean          15.182762793 rolls by both players\nmedian        13\n0.9 quantile  24\ngoal reached  1.000000000"
	if got := runWith(t, "", "-length", classic).Stdout; !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s\nwant it to begin:\n%s", got, want)
	}
}

func TestChartFitsAScreenAndHoldsEveryGame(t *testing.T) {
	for _, args := range [][]string{
		{">$"},
		{classic},
		{">#####-#####-$"},
		{">" + strings.Repeat("-X", 200) + "$"},
		{"-rolls", "1000", ">#####-#####-#####-#####-$"},
		{"-rolls", "3", ">######$"},
	} {
		output := runWith(t, "", append([]string{"-length"}, args...)...).Stdout
		_, chart, _ := strings.Cut(output, "rolls  games\n")
		total := 0.0
		for line := range strings.Lines(chart) {
			var label string
			var percent float64
			if _, err := fmt.Sscanf(line, "%s %f%%", &label, &percent); err != nil || len(line) > 80 {
				t.Errorf("%v: the line %q is too long or no bar: %v", args, line, err)
			}
			total += percent
		}
		if lines := strings.Count(output, "\n"); lines > 23 || math.Abs(total-100) > 0.05*mostBars {
			t.Errorf("%v: %d lines that hold %.1f%% of games; want at most 23 that hold all:\n%s", args, lines, total, output)
		}
	}
}
