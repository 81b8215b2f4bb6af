package meter

import (
	"cmp"
	"time"

	"simdesk/app/platform/clock"
)

// Billing is how a carrier account counts. The times that it takes and returns are in the business zone.
type Billing struct {
	// Its counters return to zero as CycleStartDay of each month begins in Zone. A nil Zone is the business zone.
	CycleStartDay int
	Zone          *time.Location
	// Lag is how late it posts traffic.
	Lag time.Duration
}

// CycleDate names the billing cycle that includes an instant by the date on which it starts. Cycles are
// stored under that date's midnight in the business zone, so that they keep their names when Zone changes.
func (b Billing) CycleDate(at time.Time) time.Time {
	date := clock.SameDateIn(at.In(cmp.Or(b.Zone, at.Location())), at.Location())
	months := 0
	if date.Day() < b.CycleStartDay {
		months = -1
	}
	return clock.Day(clock.Month(date, months), b.CycleStartDay-1)
}

// StartOf returns the instant at which the cycle with a CycleDate starts.
func (b Billing) StartOf(cycleDate time.Time) time.Time {
	return clock.SameDateIn(cycleDate, cmp.Or(b.Zone, cycleDate.Location())).In(cycleDate.Location())
}

// CycleAt returns the start of the billing cycle that includes an instant.
func (b Billing) CycleAt(at time.Time) time.Time { return b.StartOf(b.CycleDate(at)) }
