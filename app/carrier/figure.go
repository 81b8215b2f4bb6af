package carrier

import (
	"context"
	"time"
)

// DayEndReader reads usage up to the last midnight (日终用量).
type DayEndReader interface {
	// DayEnds reads at most DayEndsPerCall cards, and answers for each, in
	// order, for DayEndPeriod(now). A carrier that has not finished yesterday
	// does not say so: it answers with an older figure, or none.
	DayEnds(ctx context.Context, cards []Card, now time.Time) []Figure
}

// ClosingReader reads the final usage of a billing cycle that has ended (账期结算用量).
type ClosingReader interface {
	// Closings reads at most ClosingsPerCall cards, and answers for each, in
	// order. The cycle's times must be in the account's cycle zone, since
	// carriers name a cycle by its dates.
	Closings(ctx context.Context, cards []Card, cycle Period) []Figure
}

// Period includes its start and excludes its end.
type Period struct {
	Start time.Time
	End   time.Time
}

// Figure is one card's traffic in a period that has ended.
type Figure struct {
	// Period starts with the billing cycle that the figure belongs to, and ends
	// at the instant that the figure holds for. Unlike a Counter, a figure is
	// asked for by its month or cycle, so a late reset cannot confuse it.
	Period Period
	Bytes  int64
	// Found is false, with no Err, when the carrier answered with a blank or
	// left the card out. OneLink writes both 0 and nothing as a blank.
	Found bool
	// Err is set when the call failed, or the card's part of the reply is unreadable.
	Err error
}

// DayEndPeriod is what a day-end figure covers at that time: from the start of
// yesterday's month to the last midnight, in China. On the 1st, that is the
// whole of the month before.
func DayEndPeriod(now time.Time) Period {
	year, month, day := now.In(China).Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, China)
	yesterday := midnight.AddDate(0, 0, -1)
	return Period{Start: yesterday.AddDate(0, 0, 1-yesterday.Day()), End: midnight}
}
