package overview

import (
	"slices"
	"time"

	"simdesk/app/platform/clock"
)

const (
	// paceDays is how far back the present pace looks. It needs paceMinimum to say anything.
	paceDays    = 7
	paceMinimum = 6 * time.Hour
)

// Outlook is how much data a holder has left, and how long that will last.
type Outlook struct {
	Unlimited bool
	LeftBytes int64
	// ReadAt is the oldest of its cards' last readings, or zero if none was ever read. Retired cards count only if all are.
	ReadAt time.Time
	// BytesPerDay is the pace of the last week. It is zero when there is too little to go by.
	BytesPerDay int64
	// RunsOutAt is zero if the data would last until RenewsAt, the next refill or end.
	RunsOutAt, RenewsAt time.Time
}

// Outlook works out what is left, from the days of at least the last week.
func (h *Holder) Outlook(days []Day) (o Outlook) {
	o.LeftBytes, o.Unlimited = h.Packages.Left()
	for _, u := range h.Packages.Current() {
		o.RenewsAt = clock.Earliest(o.RenewsAt, u.DueAt())
	}
	if h.Pool != nil {
		return h.poolOutlook(o, days)
	}
	var since, latest time.Time
	for _, card := range h.Cards {
		since = clock.Earliest(since, card.CreatedAt)
		latest = clock.Latest(latest, card.Meter.ReadAt)
		if !card.IsRetired() {
			o.ReadAt = clock.Earliest(o.ReadAt, card.Meter.ReadAt)
		}
	}
	if !slices.ContainsFunc(h.Cards, func(card *Card) bool { return !card.IsRetired() }) {
		o.ReadAt = latest
	}
	since = clock.Latest(since, clock.Day(h.Now, 1-paceDays))
	var used int64
	for _, day := range days {
		if !day.Day.Before(clock.Day(since, 0)) {
			used += day.Bytes - max(0, day.CorrectedBytes) // What staff added was not used on that day.
		}
	}
	span := latest.Sub(since)
	if used <= 0 || span < paceMinimum {
		return o
	}
	o.BytesPerDay = int64(float64(used) * 24 / span.Hours())
	lasts := float64(o.LeftBytes) / float64(used) * float64(span)
	if !o.Unlimited && lasts < float64(o.RenewsAt.Sub(latest)) {
		o.RunsOutAt = latest.Add(time.Duration(lasts))
	}
	return o
}
