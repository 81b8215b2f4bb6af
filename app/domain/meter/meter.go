// Package meter turns a carrier's counter into charges, and keeps the ledger.
// Its rules take a card's meter and a reading, and say what the ledger owes.
package meter

import (
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
)

const (
	// lateResetWindow is how long into a billing cycle a carrier may still show the last one's counter.
	lateResetWindow = 72 * time.Hour
	// readingsToBelieve is how many agreeing readings move the mark down.
	readingsToBelieve = 3
)

// Meter is what we know of one card's counter.
type Meter struct {
	bun.BaseModel `bun:"table:meters,alias:meter"`

	CardID int64 `bun:",pk"`
	// ReadAt and CounterBytes are the last reading applied. ReadAt is zero on a card never read.
	ReadAt       time.Time `bun:",nullzero"`
	CounterBytes int64
	// MarkBytes is the counter as we believe it, last set or confirmed at MarkedAt.
	MarkBytes int64
	MarkedAt  time.Time `bun:",nullzero"`
	// CycleStart is the billing cycle's CycleDate, and CycleBytes what it has charged, less its credits.
	CycleStart         time.Time `bun:",nullzero"`
	CycleBytes         int64
	LastCycleMarkBytes int64
	ResetSeen          bool
	// MarkNamed is set once a figure that names its cycle has made the mark count from this cycle's start.
	MarkNamed bool
	// InheritedBytes is the part of the mark that was counted elsewhere: on the SIM
	// that had the number before, or in a cycle of the account's earlier calendar.
	InheritedBytes int64
	// BackdatedBytes of CycleBytes went to the packages in force before the cycle began, since the mark was that old.
	BackdatedBytes int64
	// DayEndAt is the latest midnight for which a complete day-end figure showed that the mark lacks nothing.
	DayEndAt time.Time `bun:",nullzero"`
	// Below counts the readings in a row under the mark, and Agreeing the
	// latest of them that are above zero and do not fall.
	Below    int
	Agreeing int
	Credits  []Credit `bun:",nullzero,type:jsonb"`
	// UnmeteredBytes is how much of ReadAt's day could not be billed.
	UnmeteredBytes int64
	// OwesUsageID is an imported package without an opening balance, to which a first reading may count in full.
	OwesUsageID int64 `bun:",nullzero"`
	Pace
	Leaps
}

// Credit remembers what was given back when the mark moved down from OldMark.
type Credit struct {
	OldMark int64 `json:"old_mark"`
	// Parts are the amounts taken off the ledger, newest charge first.
	Parts []Entry `json:"parts"`
}

// Reading is a counter at an instant.
type Reading struct {
	Bytes int64
	At    time.Time
}

// Verdict is what a reading does to the ledger: first the credit, then what is
// undone, then the charge.
type Verdict struct {
	// Credit comes off this cycle's charges, newest first.
	Credit int64
	// Undoable asks for the credit's parts to be passed to Meter.Remember.
	Undoable bool
	// Undo are parts of earlier credits that go back on the ledger.
	Undo []Entry
	// Charge goes to the packages in force at From.
	Charge int64
	From   time.Time
	// Moved is how much of the cycle's oldest charges goes to the packages in force at its start. Only a figure that names its cycle moves any.
	Moved int64
	// Reset is set when the reading showed that the counter had returned to zero.
	Reset bool
	// Anomaly is set on the first of a run of readings below the mark.
	Anomaly bool
}

// Adds is how much the verdict puts on the ledger.
func (v Verdict) Adds() int64 {
	bytes := v.Charge
	for _, part := range v.Undo {
		bytes += part.Bytes
	}
	return bytes
}

// Apply moves the meter on by one reading. OwesCycle says that the card's
// package has been in force for the whole cycle and came with no opening
// balance, so that a first reading counts in full.
func (m *Meter) Apply(r Reading, billing Billing, owesCycle bool) Verdict {
	cycle := billing.CycleDate(r.At)
	if m.ReadAt.IsZero() {
		*m = Meter{CardID: m.CardID, ReadAt: r.At, CounterBytes: r.Bytes, CycleStart: cycle}
		m.confirm(r)
		if !owesCycle {
			return Verdict{}
		}
		m.CycleBytes = r.Bytes
		return Verdict{Charge: r.Bytes, From: billing.StartOf(cycle)}
	}
	if r.At.Before(m.ReadAt) {
		return Verdict{}
	}

	previous := Reading{Bytes: m.CounterBytes, At: m.ReadAt}
	m.noteRead(r)
	firstOfCycle := cycle.After(m.CycleStart)
	if firstOfCycle {
		m.beginCycle(cycle, billing)
	}

	start := billing.StartOf(m.CycleStart)
	early := r.At.Sub(start) <= lateResetWindow
	gap := r.Bytes - m.LastCycleMarkBytes
	nearLastCycle := m.nearLastCycle(r.Bytes)
	fellFar := gap < 0 && !nearLastCycle
	if m.MarkNamed && !m.ResetSeen && m.LastCycleMarkBytes > 0 {
		if m.mayIncludeLastCycle(r, previous, start) {
			return m.riseAboveLastCycle(r, billing)
		}
		m.ResetSeen = true
	}
	// A mark from within the cycle means that the account's calendar was changed, and not that the counter reset.
	markIsOlder := m.MarkedAt.Before(start)
	resetSeenLate := !early && firstOfCycle && (fellFar || markIsOlder && gap != 0)
	resetSeenEarly := early && !m.ResetSeen && fellFar
	switch {
	case resetSeenLate, resetSeenEarly:
		return m.reset(r, clock.Earliest(start, r.At))
	case early && m.ResetSeen && nearLastCycle:
		m.Below = 0
		m.Agreeing = 0
		return Verdict{} // It may be a stale echo of the last cycle.
	case r.Bytes >= m.MarkBytes:
		return m.rise(r, billing)
	case r.At.Add(-billing.Lag).Before(m.DayEndAt):
		return Verdict{} // The day-end figure is the later of the two.
	default:
		return m.fall(r, previous)
	}
}

// noteRead makes a reading the last one applied.
func (m *Meter) noteRead(r Reading) {
	if r.At.After(m.ReadAt) && !clock.Day(r.At, 0).Equal(clock.Day(m.ReadAt, 0)) {
		m.UnmeteredBytes = 0
	}
	m.ReadAt = r.At
	m.CounterBytes = r.Bytes
}

// Remember keeps the parts of the credit that Apply has just asked for.
func (m *Meter) Remember(parts []Entry) { m.Credits[len(m.Credits)-1].Parts = parts }

// Rewind moves the mark down from a false figure, forgets the pace that it taught, and returns
// the credit that follows. Should the counter be right after all, the next reading charges it again.
func (m *Meter) Rewind(to int64) Verdict {
	to = min(to, m.MarkBytes)
	credit := min(m.CycleBytes, m.MarkBytes-to)
	m.MarkBytes = to
	m.Below = 0
	m.Agreeing = 0
	m.CycleBytes -= credit
	m.BackdatedBytes = min(m.BackdatedBytes, m.CycleBytes)
	m.Pace = Pace{}
	return Verdict{Credit: credit}
}

func (m *Meter) reset(r Reading, cycleStart time.Time) Verdict {
	verdict := Verdict{Credit: m.CycleBytes, Charge: r.Bytes, From: cycleStart, Reset: true}
	m.CycleBytes = r.Bytes
	m.ResetSeen = true
	m.InheritedBytes = 0
	m.BackdatedBytes = 0
	m.Credits = nil
	m.observe(r.Bytes, r.At.Sub(cycleStart))
	m.confirm(r)
	return verdict
}

func (m *Meter) rise(r Reading, billing Billing) Verdict {
	from := m.ChargedUntil(billing)
	verdict := m.raiseMark(r.Bytes)
	verdict.From = from
	if m.MarkedAt.Before(billing.StartOf(m.CycleStart)) {
		m.BackdatedBytes += verdict.Charge
	}
	m.observe(verdict.Charge, r.At.Sub(m.MarkedAt))
	m.confirm(r)
	return verdict
}

// ChargedUntil is the instant up to which the mark includes the card's traffic. The next charge covers the time since.
func (m *Meter) ChargedUntil(billing Billing) time.Time {
	until := clock.Latest(m.MarkedAt.Add(-billing.Lag), m.DayEndAt)
	if m.MarkNamed {
		return clock.Latest(until, billing.StartOf(m.CycleStart))
	}
	return until
}

// raiseMark undoes the credits that a counter has caught up with, and charges the rest.
func (m *Meter) raiseMark(to int64) Verdict {
	verdict := Verdict{Reset: m.MarkNamed && m.MarkBytes == 0 && to > 0}
	for len(m.Credits) > 0 && to >= m.Credits[len(m.Credits)-1].OldMark {
		credit := m.Credits[len(m.Credits)-1]
		m.Credits = m.Credits[:len(m.Credits)-1]
		left := credit.OldMark - m.MarkBytes
		for _, part := range slices.Backward(credit.Parts) {
			part.Bytes = min(part.Bytes, left)
			if part.Bytes > 0 {
				verdict.Undo = append(verdict.Undo, part)
				m.CycleBytes += part.Bytes
				left -= part.Bytes
			}
		}
		m.MarkBytes = max(m.MarkBytes, credit.OldMark)
	}
	if len(m.Credits) == 0 {
		m.Credits = nil
	}
	verdict.Charge = to - m.MarkBytes
	m.CycleBytes += verdict.Charge
	m.MarkBytes = to
	return verdict
}

func (m *Meter) fall(r, previous Reading) Verdict {
	m.Below++
	switch {
	case r.Bytes == 0:
		m.Agreeing = 0
	case r.Bytes == previous.Bytes && r.At.Equal(previous.At): // The same figure again confirms nothing.
	case r.Bytes < previous.Bytes:
		m.Agreeing = 1
	default:
		m.Agreeing++
	}
	if m.Agreeing < readingsToBelieve {
		return Verdict{Anomaly: m.Below == 1}
	}
	m.Credits = append(slices.Clone(m.Credits), Credit{OldMark: m.MarkBytes})
	verdict := m.Rewind(r.Bytes)
	verdict.Undoable = true
	m.confirm(r)
	return verdict
}

func (m *Meter) confirm(r Reading) {
	m.MarkBytes = r.Bytes
	m.MarkedAt = r.At
	m.Below = 0
	m.Agreeing = 0
}
