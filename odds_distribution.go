package dicerace

import "slices"

// A distribution holds a chance for each whole number, such as a cell or a count
// of rolls. It stores only a range outside which they are all zero, so work on it
// does not grow with the board. The zero distribution is empty.
type distribution struct {
	first   int // the number whose chance is chances[0]
	chances []float64
	total   float64 // of the chances, kept up as they change
}

// end returns the number after the last one that is stored.
func (d *distribution) end() int { return d.first + len(d.chances) }

func (d *distribution) isEmpty() bool { return len(d.chances) == 0 }

// reset empties d, and keeps its memory for the next use.
func (d *distribution) reset() {
	d.chances = d.chances[:0]
	d.total = 0
}

// resetTo makes d hold count zeros from the number first on, and returns them.
// Whoever adds to them must add to the total too.
func (d *distribution) resetTo(first, count int) []float64 {
	d.reset()
	d.first = first
	d.appendZeros(count)
	return d.chances
}

func (d *distribution) copyFrom(other *distribution) {
	*d = distribution{first: other.first, chances: append(d.chances[:0], other.chances...), total: other.total}
}

func (d *distribution) at(n int) float64 {
	if n < d.first || n >= d.end() {
		return 0
	}
	return d.chances[n-d.first]
}

// span returns the chances of the numbers from first up to end, and widens d to
// hold them. Whoever adds to them must add to the total too.
func (d *distribution) span(first, end int) []float64 {
	if d.isEmpty() {
		d.first = first
	}
	if missing := d.first - first; missing > 0 {
		d.appendZeros(missing)
		copy(d.chances[missing:], d.chances)
		clear(d.chances[:missing])
		d.first = first
	}
	if missing := end - d.end(); missing > 0 {
		d.appendZeros(missing)
	}
	return d.chances[first-d.first : end-d.first]
}

func (d *distribution) appendZeros(count int) {
	length := len(d.chances)
	if length+count > cap(d.chances) {
		// Doubling makes the hardest games allocate nearly a third less than append does.
		d.chances = append(make([]float64, 0, 2*(length+count)), d.chances...)
	}
	d.chances = d.chances[:length+count]
	clear(d.chances[length:])
}

// add adds to the chance of n.
func (d *distribution) add(n int, chance float64) {
	if chance == 0 {
		return // storing it would only widen d
	}
	d.span(n, n+1)[0] += chance
	d.total += chance
}

// addAll adds to d each chance of other.
func (d *distribution) addAll(other *distribution) {
	for i, chance := range other.chances {
		d.add(other.first+i, chance)
	}
}

// addSums adds to d the chances of the sum of two independent numbers.
func (d *distribution) addSums(x, y *distribution) {
	if x.total*y.total == 0 {
		return
	}
	sums := d.span(x.first+y.first, x.end()+y.end()-1)
	for i, chanceX := range x.chances {
		shifted := sums[i:][:len(y.chances)]
		for j, chanceY := range y.chances {
			shifted[j] += chanceX * chanceY
		}
	}
	d.total += x.total * y.total
}

// trim drops chances from both ends of d. Those at each end add up to less than
// half of mayDrop.
func (d *distribution) trim(mayDrop float64) {
	limit := mayDrop / 2
	d.trimEnd(limit)
	count, dropped := 0, 0.0
	for count < len(d.chances) && dropped+d.chances[count] < limit {
		dropped += d.chances[count]
		count++
	}
	if count > 0 {
		d.chances = slices.Delete(d.chances, 0, count)
		d.first += count
		d.total -= dropped
	}
	if d.isEmpty() {
		d.reset()
	}
}

// trimEnd drops the highest numbers, as long as their chances add up to less than limit.
func (d *distribution) trimEnd(limit float64) {
	length, dropped := len(d.chances), 0.0
	for length > 0 && dropped+d.chances[length-1] < limit {
		dropped += d.chances[length-1]
		length--
	}
	d.chances = d.chances[:length]
	d.total -= dropped
}

// scaledToOne returns the chance of each number from 0 on, scaled so that they sum
// to 1. It adds them up afresh, so that no rounding can leave one above 1.
func (d *distribution) scaledToOne() []float64 {
	sum := 0.0
	for _, chance := range d.chances {
		sum += chance
	}
	scaled := make([]float64, d.end())
	for n := range scaled {
		scaled[n] = d.at(n) / sum
	}
	return scaled
}
