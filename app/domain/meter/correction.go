package meter

import (
	"cmp"
	"slices"
	"time"
)

// PaceWindow is how far back a figure can still show in a card's pace.
const PaceWindow = 5 * paceMemory

// allowance is the ledger of one package's allowance period, oldest first.
type allowance struct {
	days        []*Traffic
	corrections []Entry
}

// add takes in an entry. Entries must come in the order of byDayAndCard.
func (a *allowance) add(e Entry) {
	if e.Layer == Correction {
		a.corrections = append(a.corrections, e)
		return
	}
	if n := len(a.days); n > 0 {
		if last := a.days[n-1]; last.CardID == e.CardID && last.Day.Equal(e.Day) && !last.opening {
			last.Bytes += e.Bytes
			return
		}
	}
	a.days = append(a.days, &Traffic{CardID: e.CardID, UsageID: e.UsageID, Day: e.Day, Bytes: e.Bytes, opening: e.Layer == Opening})
}

// corrected applies the corrections in turn. The days then add up to the period's balance.
func (a *allowance) corrected() []*Traffic {
	for _, correction := range a.corrections {
		if correction.Bytes < 0 {
			a.lower(correction)
		} else {
			a.raise(correction)
		}
	}
	return a.days
}

// lower takes a correction off the days up to its own. Later days bear what a credit has left those unable to.
func (a *allowance) lower(correction Entry) {
	earlier := slices.DeleteFunc(slices.Clone(a.days), func(t *Traffic) bool { return t.Day.After(correction.Day) })
	left := takeFromLargest(earlier, -correction.Bytes)
	takeFromLargest(slices.Clone(a.days), left)
}

// raise first gives back what earlier corrections took. The rest stands on the correction's own day.
func (a *allowance) raise(correction Entry) {
	left := correction.Bytes
	for _, t := range a.days {
		back := min(left, max(0, -t.CorrectedBytes))
		t.move(back)
		left -= back
	}
	added := &Traffic{CardID: correction.CardID, UsageID: correction.UsageID, Day: correction.Day}
	added.move(left)
	a.days = append(a.days, added)
}

// takeFromLargest takes bytes off the fewest days that can bear them, in proportion,
// since a false figure stands out by its size. It returns what they could not bear.
func takeFromLargest(days []*Traffic, bytes int64) (left int64) {
	slices.SortStableFunc(days, func(a, b *Traffic) int { return cmp.Compare(b.Bytes, a.Bytes) })
	var bearing int
	var total int64
	for bearing < len(days) && total < bytes && days[bearing].Bytes > 0 {
		total += days[bearing].Bytes
		bearing++
	}
	keep := max(0, total-bytes)
	left = max(0, bytes-total)
	for _, t := range days[:bearing] {
		share := scale(keep, t.Bytes, total)
		keep -= share
		total -= t.Bytes
		t.move(share - t.Bytes)
	}
	return left
}

func (t *Traffic) move(bytes int64) {
	t.Bytes += bytes
	t.CorrectedBytes += bytes
}

// scale returns bytes × part ÷ whole, where the product could overflow.
func scale(bytes, part, whole int64) int64 {
	return int64(float64(bytes) * (float64(part) / float64(whole)))
}

// Unlearn slows the meter's pace by as much as a correction has lowered its
// card's busiest day, given the recent traffic before and after.
func (m *Meter) Unlearn(before, after []Traffic) {
	was := busiestDay(before, m.CardID)
	now := busiestDay(after, m.CardID)
	if now < was {
		m.PeakPerHour = scale(m.PeakPerHour, now, was)
		m.RecentPerHour = scale(m.RecentPerHour, now, was)
	}
}

func busiestDay(traffic []Traffic, cardID int64) (most int64) {
	days := make(map[time.Time]int64)
	for _, t := range traffic {
		if t.CardID == cardID {
			days[t.Day.UTC()] += t.Bytes
			most = max(most, days[t.Day.UTC()])
		}
	}
	return most
}
