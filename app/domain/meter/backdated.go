package meter

import (
	"cmp"
	"slices"
)

// takeBackdated returns what is to be moved onto the cycle's own packages, now that it is known to be the cycle's traffic.
func (m *Meter) takeBackdated() int64 {
	bytes := min(m.BackdatedBytes, m.CycleBytes)
	m.BackdatedBytes = 0
	return bytes
}

// TakeBackdated is the same for a cycle that has ended. It follows MoveTo.
func (t *CycleTotal) TakeBackdated() int64 {
	bytes := min(t.BackdatedBytes, t.ChargedBytes)
	t.BackdatedBytes = 0
	return bytes
}

// TakeOldest picks so many bytes of a cycle's oldest charges, less what staff have already corrected away.
func TakeOldest(bytes int64, charges []Entry, corrections Corrections) []Entry {
	var oldest []Entry
	left := bytes
	for _, charge := range slices.SortedFunc(slices.Values(charges), oldestFirst) {
		charge.Bytes = min(charge.Bytes, left)
		left -= charge.Bytes
		oldest = append(oldest, charge)
	}
	for _, correction := range corrections {
		oldest = append(oldest, *correction)
	}
	return TakeBack(bytes, oldest)
}

func oldestFirst(a, b Entry) int {
	return cmp.Or(a.Day.Compare(b.Day), a.PeriodStart.Compare(b.PeriodStart), cmp.Compare(a.Layer, b.Layer))
}
