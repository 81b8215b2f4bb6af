package meter

import (
	"time"

	"simdesk/app/platform/volume"
)

const (
	// leapFactor is about half of the 1,000 or 1,024 by which a wrong unit multiplies a counter.
	leapFactor = 500
	// WitnessBytes is the least mark from which real traffic seldom leaps.
	WitnessBytes = volume.MB
	// witnessAge is how long a mark that rose from nothing must stand to show that it is in the usual unit.
	witnessAge = time.Hour
)

// Leaps is what a meter remembers of figures that may be in a wrong unit. SetAsideAt and LeaptAt are real
// times, because they say which came first, also while a sandbox's clock stands still.
type Leaps struct {
	// SetAsideBytes is the latest reading, of SetAsideReadAt, if it was not applied. It has waited since SetAsideAt.
	SetAsideBytes  int64     `bun:",nullzero"`
	SetAsideReadAt time.Time `bun:",nullzero"`
	SetAsideAt     time.Time `bun:",nullzero"`
	// LeaptAt is when the mark last leapt, from LeaptFromBytes. A first reading and a reset leap from zero.
	LeaptAt        time.Time `bun:",nullzero"`
	LeaptFromBytes int64     `bun:",nullzero"`
}

// IsLeap reports whether a counter is so many times another that they may be in different units.
func IsLeap(from, to int64) bool { return to > 0 && to/leapFactor >= from }

// Baseline is what a reading is compared with: the mark, or until the cycle has one above zero, the last cycle's.
func (m *Meter) Baseline(r Reading, billing Billing) int64 {
	if m.MarkBytes > 0 || m.InLaterCycle(r, billing) {
		return m.MarkBytes
	}
	return m.LastCycleMarkBytes
}

// OutpacesLastCycle reports whether a cycle's first rise is a leap from what the last cycle
// had used in as long, or in a day. So early on, even a wrong unit stays below 500 times a whole month.
func (m *Meter) OutpacesLastCycle(r Reading, billing Billing) bool {
	if m.MarkBytes > 0 && !m.InLaterCycle(r, billing) && m.resetIsPast(r, billing) {
		return false
	}
	days := int64(r.At.Sub(billing.CycleAt(r.At))/(24*time.Hour)) + 1
	return IsLeap(m.Baseline(r, billing)/30*days, r.Bytes)
}

// InLaterCycle reports whether a reading is of a later billing cycle than the meter has reached.
func (m *Meter) InLaterCycle(r Reading, billing Billing) bool {
	return billing.CycleDate(r.At).After(m.CycleStart)
}

// Continues reports whether a reading carries on from a mark of its own cycle, and so is in the mark's unit.
func (m *Meter) Continues(r Reading, billing Billing) bool {
	return m.MarkBytes > 0 && r.Bytes >= m.MarkBytes && !IsLeap(m.MarkBytes, r.Bytes) &&
		!m.InLaterCycle(r, billing) && m.resetIsPast(r, billing)
}

// resetIsPast reports whether the counter can no longer be the last cycle's.
func (m *Meter) resetIsPast(r Reading, billing Billing) bool {
	seen := !m.InLaterCycle(r, billing) && (m.ResetSeen || m.LastCycleMarkBytes == 0)
	return seen || r.At.Sub(billing.CycleAt(r.At)) > lateResetWindow
}

// Returned reports whether a counter that had leapt is back in the unit of its mark. A wrong unit can
// pass for that just after a reset, while the counter is small, so a new cycle has to prove more.
func (m *Meter) Returned(r Reading, billing Billing) bool {
	late := r.At.Sub(billing.CycleAt(r.At)) > lateResetWindow
	// A leap that was set aside may have been the last cycle's counter, and then a drop is only its reset.
	dropped := !m.SetAsideReadAt.Before(billing.CycleAt(r.At)) && r.Bytes <= m.SetAsideBytes/100
	mayBeReset := !m.resetIsPast(r, billing) && IsLeap(m.MarkBytes, m.SetAsideBytes)
	switch {
	case r.Bytes == 0:
		return false
	case m.Continues(r, billing):
		return true
	case late:
		return r.Bytes <= 10*m.Baseline(r, billing)
	default:
		return dropped && !mayBeReset
	}
}

// Proven reports whether the mark is known to be in the usual unit, on an account last found sound at a real time.
func (m *Meter) Proven(r Reading, soundAt time.Time) bool {
	return !m.LeaptAt.After(soundAt) || m.LeaptFromBytes == 0 && r.At.Sub(m.MarkedAt) >= witnessAge
}

// NoteApplied follows Apply. It forgets what was set aside, and remembers a leap from the meter as it was before.
func (m *Meter) NoteApplied(before *Meter, verdict Verdict, realTime time.Time) {
	m.SetAsideBytes = 0
	m.SetAsideReadAt = time.Time{}
	m.SetAsideAt = time.Time{}
	m.NoteLeap(before, verdict, realTime)
}

// NoteLeap remembers a leap from the meter as it was before a verdict.
func (m *Meter) NoteLeap(before *Meter, verdict Verdict, realTime time.Time) {
	from := before.MarkBytes
	if verdict.Reset {
		from = 0
	}
	switch {
	case IsLeap(from, m.MarkBytes):
		m.LeaptAt = realTime
		m.LeaptFromBytes = from
	case m.MarkBytes <= m.LeaptFromBytes || !m.CycleStart.Equal(before.CycleStart):
		m.forgetLeap()
	}
}

// SetAside keeps a reading without applying it, as one that has waited since a real time.
func (m *Meter) SetAside(r Reading, since time.Time) {
	if m.MarkBytes > 0 && IsLeap(m.MarkBytes, r.Bytes) {
		m.forgetLeap() // If the unit is wrong now, the mark is from before that.
	}
	m.SetAsideBytes = r.Bytes
	m.SetAsideReadAt = r.At
	m.SetAsideAt = since
	m.Below = 0
	m.Agreeing = 0
}

// LeaptSince reports whether the mark leapt after a real time, and something has been charged on it.
func (m *Meter) LeaptSince(realTime time.Time) bool {
	return m.LeaptAt.After(realTime) && m.CycleBytes > 0
}

// UndoLeap moves the mark back to where it leapt from, or to a first reading that was not
// charged, and returns the credit that follows.
func (m *Meter) UndoLeap() Verdict {
	verdict := m.Rewind(max(m.LeaptFromBytes, m.MarkBytes-m.CycleBytes))
	m.forgetLeap()
	return verdict
}

func (m *Meter) forgetLeap() {
	m.LeaptAt = time.Time{}
	m.LeaptFromBytes = 0
}
