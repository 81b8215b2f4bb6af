package cardgroup

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/domain/meter"
)

const (
	// A search reads a group in so many waves, of at least leastWave cards, and sums their pace after each.
	waves     = 10
	leastWave = 20
	// culpritPart is the least part of what is unexplained that one card's surplus must be to count.
	// Smaller ones are the usual unevenness, and would add up to explain anything.
	culpritPart = 3
	// While one card has over one part in fastPart of a group's pace, that is summed again after sumAgainAfter.
	fastPart      = 4
	sumAgainAfter = 30 * time.Minute
	// mostExtra, times a group's mean pace, keeps one extraordinary hour from blinding it for days.
	mostExtra = 2
	// SearchesAtOnce is how many groups get a wave of readings together.
	SearchesAtOnce = 2
)

// Member is what a search knows of one card.
type Member struct {
	CardID int64
	// Stopped is set when the card was stopped throughout the time in question.
	Stopped bool
	// SeenAt is the instant of its last figure, which showed SurplusBytes beyond its pace.
	SeenAt        time.Time
	SurplusBytes  int64
	RecentPerHour int64
	PeakPerHour   int64
}

// MemberOf describes a card by its meter. A figure that is set aside until
// witnesses have been read counts as a surplus, since it ends the search as well.
func MemberOf(m *meter.Meter, stopped bool) Member {
	member := Member{
		CardID: m.CardID, Stopped: stopped, SeenAt: m.MarkedAt,
		SurplusBytes: m.SurplusBytes, RecentPerHour: m.RecentPerHour, PeakPerHour: m.PeakPerHour,
	}
	if !m.SetAsideReadAt.IsZero() {
		member.SeenAt = m.SetAsideReadAt
		member.SurplusBytes = m.SetAsideBytes - m.MarkBytes
	}
	return member
}

// Step is what a search does next. With no cards to Read it has ended.
type Step struct {
	Read []int64
	// Found are the cards whose readings have explained the total.
	Found []int64
	// UnexplainedBytes is what is left after every card was read.
	UnexplainedBytes int64
}

// Compare orders searches: first those that may end with no call, and then those with most unexplained.
func (w *Watch) Compare(other *Watch) int {
	stages := []Stage{Summing, Reading}
	return cmp.Or(slices.Index(stages, w.Search)-slices.Index(stages, other.Search), cmp.Compare(other.UnexplainedBytes, w.UnexplainedBytes))
}

// Advance moves a search on, once the cards that it last asked for have been read.
func (w *Watch) Advance(members []Member) Step {
	pace := w.sum(members)
	w.measure()
	culprits, surplus := w.culprits(members)
	left := w.UnexplainedBytes - surplus
	if left < max(worthSearching(int64(len(members))), w.UnexplainedBytes)/2 {
		if w.Search == Summing {
			culprits = nil // They were known before.
		}
		w.explain()
		return Step{Found: culprits}
	}
	if w.Search == Summing {
		w.Search = Reading
		w.UnreadIDs = w.likeliestFirst(members)
	}
	if len(w.UnreadIDs) == 0 {
		w.accept(pace)
		return Step{Found: culprits, UnexplainedBytes: left}
	}
	size := min(len(w.UnreadIDs), max(leastWave, len(members)/waves))
	wave := w.UnreadIDs[:size]
	w.UnreadIDs = w.UnreadIDs[size:]
	return Step{Read: wave}
}

// sum sets the known pace, and returns the cards' own part of it.
func (w *Watch) sum(members []Member) (pace int64) {
	var fastest int64
	for _, m := range members {
		if !m.Stopped {
			pace += m.RecentPerHour
			fastest = max(fastest, m.RecentPerHour)
		}
	}
	w.KnownPerHour = pace + w.ExtraPerHour
	w.SumAgainAt = time.Time{}
	if fastest > max(pace/fastPart, worthSearching(int64(len(members)))) {
		w.SumAgainAt = w.ReadAt.Add(sumAgainAfter)
	}
	return pace
}

// culprits returns the cards that have lately shown a large part of what is unexplained, and their surplus together.
func (w *Watch) culprits(members []Member) (ids []int64, surplus int64) {
	sought := max(w.UnexplainedBytes, worthSearching(int64(len(members))))
	for _, m := range members {
		if m.SeenAt.After(w.ExplainedAt) && m.SurplusBytes > sought/culpritPart {
			ids = append(ids, m.CardID)
			surplus += m.SurplusBytes
		}
	}
	return ids, surplus
}

// likeliestFirst orders the cards by the fastest pace that each has lately shown. After them come
// those that were seen since the total's last reading, and last those that are stopped.
func (w *Watch) likeliestFirst(members []Member) []int64 {
	tier := func(m Member) int {
		switch {
		case m.Stopped:
			return 2
		case m.SeenAt.Before(w.ReadAt):
			return 0
		default:
			return 1
		}
	}
	sorted := slices.SortedFunc(slices.Values(members), func(a, b Member) int {
		return cmp.Or(tier(a)-tier(b), cmp.Compare(b.PeakPerHour, a.PeakPerHour), a.SeenAt.Compare(b.SeenAt), cmp.Compare(a.CardID, b.CardID))
	})
	ids := make([]int64, len(sorted))
	for i, m := range sorted {
		ids[i] = m.CardID
	}
	return ids
}

// accept ends a search that read every card and found no cause: all of them were a little busier,
// or the cause is a card that we do not know. So that it is not searched for again, that pace now counts as known.
func (w *Watch) accept(cardsPerHour int64) {
	observed := w.observedPerHour()
	w.KnownPerHour = int64(observed)
	w.ExtraPerHour = max(0, min(int64(observed/margin)-cardsPerHour, mostExtra*w.PerHour))
	w.explain()
}
