package meter

import (
	"cmp"
	"slices"
	"time"

	"simdesk/app/platform/clock"
)

const (
	// A closing figure is far from its mark at under one part in farBelow of it, or over farAbove times what its pace leads to.
	farBelow = 2
	farAbove = 2
	// mostStretch bounds how many times its mark an early mark's pace is taken to lead to.
	mostStretch = 25
)

// CountedBytes is what the cycle charged, and what a first reading left uncharged.
func (t *CycleTotal) CountedBytes() int64 { return t.CounterBytes - t.CarriedBytes }

// Takes reports whether a closing figure can settle the cycle. Zero against a positive mark is no figure.
func (t *CycleTotal) Takes(closingBytes int64) bool {
	return t.SettledAt.IsZero() && !t.LeftEarly && (closingBytes > 0 || t.CounterBytes == 0)
}

// Adjustment is what a closing figure charges or, below zero, credits. No credit exceeds what the cycle charged.
func (t *CycleTotal) Adjustment(closingBytes int64) int64 {
	return max(closingBytes-t.CountedBytes(), -t.ChargedBytes)
}

// MoveTo makes a figure for the whole cycle its counter, and returns the Adjustment.
func (t *CycleTotal) MoveTo(closingBytes int64) int64 {
	adjustment := t.Adjustment(closingBytes)
	t.CounterBytes = closingBytes
	t.CarriedBytes = 0
	t.ChargedBytes += adjustment
	return adjustment
}

// LastMark is the instant within the cycle at which its counter was last confirmed.
func (t *CycleTotal) LastMark(billing Billing) time.Time {
	return clock.Latest(billing.StartOf(t.CycleStart), clock.Earliest(t.MarkedAt, lastInstantBefore(billing.EndOf(t.CycleStart))))
}

// LastDay is the ledger's day for what a closing figure charges.
func (t *CycleTotal) LastDay(billing Billing) time.Time {
	return clock.Day(lastInstantBefore(billing.EndOf(t.CycleStart)), 0)
}

// Baseline is what a closing figure is compared with: the mark or, if that is zero, the last cycle's.
func (t *CycleTotal) Baseline() int64 { return cmp.Or(t.CounterBytes, t.LastCycleMarkBytes) }

// LeapsTo reports whether a closing figure may be in another unit than its Baseline.
func (t *CycleTotal) LeapsTo(closingBytes int64) bool {
	return IsLeap(t.Baseline(), closingBytes) && closingBytes-t.Baseline() >= WitnessBytes
}

// FarFrom reports whether a closing figure is further from the mark than the rest
// of the cycle explains. With no mark, only a leap from the last cycle's is far.
func (t *CycleTotal) FarFrom(closingBytes int64, billing Billing) bool {
	if t.CounterBytes == 0 {
		return t.Baseline() >= WitnessBytes && t.LeapsTo(closingBytes)
	}
	start := billing.StartOf(t.CycleStart)
	stretch := min(mostStretch, billing.EndOf(t.CycleStart).Sub(start).Hours()/t.LastMark(billing).Sub(start).Hours())
	tooHigh := float64(closingBytes) > farAbove*stretch*float64(t.CounterBytes) && closingBytes-t.CounterBytes >= WitnessBytes
	return tooHigh || closingBytes*farBelow < t.CountedBytes()
}

// DropLastCycle follows the settling of the cycle before the meter's, whose closing figure now pays for all
// of its traffic. What this cycle charged for that is credited, and the rest belongs on its own packages.
func (m *Meter) DropLastCycle(closingBytes int64, billing Billing) (verdict Verdict) {
	carried := m.CarriedBytes()
	fellSince := m.CounterBytes > 0 && m.CounterBytes < m.LastCycleMarkBytes && m.CounterBytes != closingBytes
	switch {
	case carried == 0 || m.InheritedBytes > 0:
	case fellSince: // That was the reset, too late or too slight to be taken for one.
		return m.reset(Reading{Bytes: m.CounterBytes, At: m.ReadAt}, billing.StartOf(m.CycleStart))
	case m.MarkBytes <= max(closingBytes, carried): // If it was this cycle's after all, a later reading charges it.
		verdict.Credit = m.CycleBytes
		m.MarkedAt = time.Time{}
		m.DayEndAt = time.Time{}
		m.AdvanceTo(m.CycleStart, billing)
	default:
		verdict.Credit = max(0, closingBytes-carried)
		m.CycleBytes -= verdict.Credit
	}
	verdict.Moved = m.takeBackdated()
	return verdict
}

// Corrections are those by staff that a closing figure might repeat, oldest first. Where it would, it takes
// their place: the card is charged or credited in full, and the correction shrinks by as much. So the
// ledger has what the carrier billed, and no correction is allowed for twice, by another card or cycle.
type Corrections []*Entry

// Of keeps the corrections of the allowance period that an entry counts against.
func (all Corrections) Of(e Entry) Corrections {
	isAddOn := e.Layer > 0 && !e.Layer.Overage()
	return slices.DeleteFunc(slices.Clone(all), func(correction *Entry) bool {
		return correction.UsageID != e.UsageID || !isAddOn && !correction.PeriodStart.Equal(e.PeriodStart)
	})
}

// Since keeps the corrections made on a day or later.
func (all Corrections) Since(day time.Time) Corrections {
	return slices.DeleteFunc(slices.Clone(all), func(correction *Entry) bool { return correction.Day.Before(day) })
}

// Withdraw shrinks the corrections by as much of an adjustment as they have made already, newest first.
// It returns the entries that do so on the ledger, and the part of the adjustment that they had not made.
func (all Corrections) Withdraw(adjustment int64) (parts []Entry, rest int64) {
	var net int64
	for _, correction := range all {
		net += correction.Bytes
	}
	made := overlap(net, adjustment)
	rest = adjustment - made
	for _, correction := range slices.Backward(all) {
		if bytes := overlap(correction.Bytes, made); bytes != 0 {
			made -= bytes
			correction.Bytes -= bytes
			part := *correction
			part.Bytes = -bytes
			parts = append(parts, part)
		}
	}
	return parts, rest
}

// overlap is the smaller of two amounts with the same sign, and otherwise zero.
func overlap(a, b int64) int64 { return max(0, min(a, b)) + min(0, max(a, b)) }

// TakeBack returns the entries that make a closing figure's credit, given the cycle's charges on the ledger.
// It follows MoveTo. The corrections that it withdraws come first, so that no balance passes below zero.
func (t *CycleTotal) TakeBack(credit int64, charges []Entry, corrections Corrections) (parts []Entry) {
	// Where a correction spared an earlier credit, the ledger kept the charge, and that much of the correction is spent.
	spent := t.ChargedBytes + credit
	for _, charge := range charges {
		spent -= charge.Bytes
	}
	spent = min(0, spent)
	for _, part := range TakeBack(credit, charges) {
		own := corrections.Of(part)
		_, spent = own.Withdraw(spent)
		part.Bytes = -part.Bytes
		withdrawn, _ := own.Withdraw(part.Bytes)
		parts = append(append(parts, withdrawn...), part)
	}
	return parts
}
