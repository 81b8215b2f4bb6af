package cardgroup

import (
	"math"
	"time"

	"simdesk/app/domain/meter"
)

const (
	// lateReset is how long into a billing cycle a carrier may still show the last one's total.
	lateReset = 72 * time.Hour
	// fallsToBelieve is how many lower totals in a row replace the last, since a carrier's blank reads as zero.
	fallsToBelieve = 3
	// paceMemory is about how far back the pace of a forecast looks. It spans several nights and days.
	paceMemory = 72 * time.Hour
)

// Total is what a group has used in a billing cycle, as the carrier reports it.
type Total struct {
	// ReadAt is zero on a group whose total was never read.
	ReadAt    time.Time `bun:",nullzero"`
	UsedBytes int64
	// CycleStart is the CycleDate of the cycle that UsedBytes belongs to.
	CycleStart time.Time `bun:",nullzero"`
	// Falls counts the totals in a row that were lower, and were not believed.
	Falls int
	// PerHour is its mean pace over the last few days.
	PerHour int64
}

// movement is what a new total did.
type movement int

const (
	grew movement = iota
	restarted
	ignored
)

// move takes in a total.
func (t *Total) move(bytes int64, at time.Time, billing meter.Billing) movement {
	cycle := billing.CycleDate(at)
	elapsed := at.Sub(billing.StartOf(cycle))
	fell := bytes < t.UsedBytes
	newCycle := cycle.After(t.CycleStart) && (fell || t.UsedBytes == 0 || elapsed > lateReset)
	switch {
	case t.ReadAt.IsZero(), fell && !newCycle && t.Falls+1 >= fallsToBelieve:
		*t = Total{ReadAt: at, UsedBytes: bytes, CycleStart: cycle, PerHour: int64(float64(bytes) / max(elapsed, lateReset).Hours())}
		return restarted
	case at.Before(t.ReadAt):
		return ignored
	case newCycle:
		*t = Total{ReadAt: at, UsedBytes: bytes, CycleStart: cycle, PerHour: t.PerHour}
		return restarted
	case fell:
		t.Falls++
		return ignored
	}
	span := max(at.Sub(t.ReadAt), time.Second)
	weight := 1 - math.Exp(-span.Hours()/paceMemory.Hours())
	t.PerHour += int64(weight * (float64(bytes-t.UsedBytes)/span.Hours() - float64(t.PerHour)))
	t.ReadAt = at
	t.UsedBytes = bytes
	t.Falls = 0
	return grew
}
