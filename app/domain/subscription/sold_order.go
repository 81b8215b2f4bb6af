package subscription

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/domain/catalog"
)

// phase is where a sold main package stands by its own dates. They are in the order of a queue.
type phase int

const (
	phaseEnded phase = iota
	phaseRunning
	phaseUndated
	phaseAhead
)

func (s *Sold) phase(now time.Time) phase {
	switch {
	case s.ended(now):
		return phaseEnded
	case s.ActivatedAt.After(now):
		return phaseAhead
	case !s.ActivatedAt.IsZero():
		return phaseRunning
	case s.ExpiresAt.IsZero():
		return phaseUndated
	// With only an end, it has started if it was used, or could not otherwise end so soon.
	case s.used() > 0 || !s.Terms.End(now).Before(s.end()):
		return phaseRunning
	default:
		return phaseAhead
	}
}

func (s *Sold) used() int64 {
	if s.UsedBytes == nil {
		return 0
	}
	return *s.UsedBytes
}

// sortSold puts packages in the order bought, and the main ones among them in the order in which they run.
func sortSold(sold []*Sold, now time.Time) {
	slices.SortStableFunc(sold, func(a, b *Sold) int {
		return cmp.Or(a.OrderedAt(now).Compare(b.OrderedAt(now)), a.ActivatedAt.Compare(b.ActivatedAt), a.end().Compare(b.end()), cmp.Compare(b.used(), a.used()))
	})
	mains := slices.DeleteFunc(slices.Clone(sold), func(s *Sold) bool { return s.Terms.Type != catalog.Main })
	slices.SortStableFunc(mains, func(a, b *Sold) int {
		return cmp.Or(cmp.Compare(a.phase(now), b.phase(now)), a.dateInPhase(now).Compare(b.dateInPhase(now)))
	})
	for i, s := range sold {
		if s.Terms.Type == catalog.Main {
			sold[i] = mains[0]
			mains = mains[1:]
		}
	}
}

// dateInPhase orders the packages of one phase. It is zero where the order bought decides.
func (s *Sold) dateInPhase(now time.Time) time.Time {
	switch s.phase(now) {
	case phaseEnded:
		return s.end()
	case phaseAhead:
		return cmp.Or(s.ActivatedAt, s.ExpiresAt)
	default:
		return time.Time{}
	}
}
