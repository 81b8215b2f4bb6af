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

// EndOf returns the instant at which the cycle with a CycleDate ends.
func (b Billing) EndOf(cycleDate time.Time) time.Time { return b.StartOf(CycleAfter(cycleDate, 1)) }

// CycleAfter returns the CycleDate that lies so many cycles after another.
func CycleAfter(cycleDate time.Time, cycles int) time.Time {
	return clock.Day(clock.Month(cycleDate, cycles), cycleDate.Day()-1)
}

// LastClosedCycle returns the CycleDate of the latest cycle whose closing figures are final.
func (b Billing) LastClosedCycle(now time.Time) time.Time {
	return CycleAfter(b.CycleDate(now.Add(-lateResetWindow)), -1)
}

// ClosesAt returns when the closing figures of the cycle with a CycleDate are final.
func (b Billing) ClosesAt(cycleDate time.Time) time.Time {
	return b.EndOf(cycleDate).Add(lateResetWindow)
}

// Midnight returns the start of the carrier's day that lies offset days after an instant's.
func (b Billing) Midnight(at time.Time, offset int) time.Time {
	return clock.Day(at.In(cmp.Or(b.Zone, at.Location())), offset).In(at.Location())
}

// CycleAt returns the start of the billing cycle that includes an instant.
func (b Billing) CycleAt(at time.Time) time.Time { return b.StartOf(b.CycleDate(at)) }
