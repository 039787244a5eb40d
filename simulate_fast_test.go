package dicerace

import "testing"

// Both ways of playing give the same results, so only this shows which is taken.
func TestWhichGamesArePlayedSideBySide(t *testing.T) {
	for _, c := range []struct {
		rollsEach, goal int
		want            bool
	}{
		{6, 18, true},
		{6, 17, false},
		{63, 20, false},
		{64, 20, true},
	} {
		if got := suitsSideBySide(c.rollsEach, c.goal); got != c.want {
			t.Errorf("suitsSideBySide(%d, %d) = %v, want %v", c.rollsEach, c.goal, got, c.want)
		}
	}
}

func TestSideBySideGivesUpOnlyWhenItMust(t *testing.T) {
	board := MustParse(">-X#--$")
	for _, c := range []struct {
		a, b []int
		want Positions
		ok   bool
	}{
		{[]int{2, 3}, []int{3, 1}, Positions{A: 5, B: 1}, true},
		{[]int{2, 4}, []int{1, 1}, Positions{}, false},
		{[]int{1, 1}, []int{2, 4}, Positions{}, false},
		{[]int{1, 1}, []int{1, 0}, Positions{}, false},
	} {
		if got, ok := playSideBySide(board.landings, board.goal(), c.a, c.b); got != c.want || ok != c.ok {
			t.Errorf("%v against %v: got %+v, %v; want %+v, %v", c.a, c.b, got, ok, c.want, c.ok)
		}
	}
}
