package carrier

import (
	"context"
	"strings"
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

// LastDay is the start of the period's last day.
func (p Period) LastDay() time.Time { return p.End.AddDate(0, 0, -1) }

// StartsAround reports whether a carrier's timestamp, which begins with a date
// in any time zone, names the start of this period.
func (p Period) StartsAround(timestamp string) bool {
	date, err := time.Parse(time.DateOnly, timestamp[:min(len(timestamp), len(time.DateOnly))])
	return err == nil && p.Start.Sub(date).Abs() < 48*time.Hour
}

// Figure is one card's traffic in a period that has ended.
type Figure struct {
	// Period starts with the billing cycle that the figure belongs to, and ends
	// at the instant that the figure holds for. Unlike a Counter, a figure is
	// asked for by its month or cycle, so a late reset cannot confuse it.
	Period Period
	Bytes  int64
	// Found is false, with no Err, when the carrier answered with a blank or
	// left the card out.
	Found bool
	// Blank is set when the carrier listed the card with no amount, which is how
	// OneLink and Cisco write both 0 and nothing.
	Blank bool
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

// Figure reads the amount in a reply's field.
func (c Client) Figure(field, amount string, unit Unit) Figure {
	if strings.TrimSpace(amount) == "" {
		return Figure{Blank: true}
	}
	used, err := ParseBytes(amount, unit)
	if err != nil {
		return Figure{Err: c.Unreadable("%s %s: %v", field, amount, err)}
	}
	return Figure{Bytes: used, Found: true}
}

// EachFigure answers for each card in turn, and gives every answer its period.
func EachFigure(cards []Card, period Period, read func(Card) Figure) []Figure {
	figures := make([]Figure, len(cards))
	for i, card := range cards {
		figures[i] = read(card)
		figures[i].Period = period
	}
	return figures
}
