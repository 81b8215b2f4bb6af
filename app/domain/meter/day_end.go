package meter

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

const (
	// dayEndsExpectedFor is how long after its last complete figure a card is expected to get the next.
	dayEndsExpectedFor = 48 * time.Hour
	// readOften is how lately a card must have been read live for a midnight to have it read again, which splits
	// its traffic sooner than a figure does. However short the budget, that takes no longer than this.
	readOften = 2 * time.Hour
)

// DayEnd is a card's traffic from the start of a cycle up to a midnight. At a cycle's end it is the whole cycle's.
type DayEnd struct {
	Bytes    int64
	Midnight time.Time
	// Complete is set once the carrier is known to have counted the whole day. Until then Bytes may be too low.
	Complete bool
}

// Reading is the figure as a counter at its day's last instant.
func (f DayEnd) Reading() Reading { return Reading{Bytes: f.Bytes, At: lastInstantBefore(f.Midnight)} }

// Cycle is the CycleDate of the cycle that the figure names.
func (f DayEnd) Cycle(billing Billing) time.Time { return billing.CycleDate(f.Reading().At) }

func lastInstantBefore(end time.Time) time.Time { return end.Add(-time.Microsecond) }

// ApplyDayEnd moves the meter on by a day-end figure. It never credits, and applying it again changes nothing.
// Only a complete one confirms the mark at midnight, and so leaves later traffic to later packages.
func (m *Meter) ApplyDayEnd(f DayEnd, billing Billing) Verdict {
	cycle := f.Cycle(billing)
	if m.ReadAt.IsZero() || f.Midnight.Before(m.DayEndAt) || f.Bytes == 0 && !f.Complete {
		return Verdict{}
	}
	if cycle.After(m.CycleStart) {
		m.AdvanceTo(cycle, billing)
	}
	belowMark := f.Bytes < m.countedBytes() || f.Bytes == 0 && m.MarkBytes > 0
	if belowMark || cycle.Before(m.CycleStart) || m.fellSince(f, billing) {
		if f.Complete && f.Bytes > 0 && !m.ChargedUntil(billing).Before(f.Midnight) {
			m.DayEndAt = f.Midnight
		}
		return Verdict{}
	}

	r := f.Reading()
	verdict := m.raiseByDayEnd(f, billing)
	if r.At.After(m.ReadAt) && (f.Complete || verdict.Adds() > 0) || r.At.Equal(m.ReadAt) {
		m.noteRead(r)
	}
	if f.Complete {
		m.DayEndAt = f.Midnight
		if r.At.After(m.MarkedAt) {
			m.confirm(r)
		}
	}
	return verdict
}

// ApplyFirstDayEnd takes a complete figure as the first reading of a card that was never read. OwesCycle is as for Apply.
func (m *Meter) ApplyFirstDayEnd(f DayEnd, billing Billing, owesCycle bool) Verdict {
	if !f.Complete || f.Bytes == 0 {
		return Verdict{}
	}
	verdict := m.Apply(f.Reading(), billing, owesCycle)
	m.DayEndAt = f.Midnight
	return verdict
}

func (m *Meter) raiseByDayEnd(f DayEnd, billing Billing) Verdict {
	start := billing.StartOf(m.CycleStart)
	from := clock.Latest(m.ChargedUntil(billing), start)
	resetWasMissed := m.CarriedBytes() > 0
	if resetWasMissed {
		m.MarkBytes = m.countedBytes()
		m.MarkNamed = true
		m.Credits = nil
		from = start
	}
	verdict := m.raiseMark(f.Bytes)
	verdict.Moved = m.takeBackdated()
	verdict.From = clock.Earliest(from, f.Reading().At)
	if readSince := !m.ReadAt.Add(-billing.Lag).Before(f.Midnight); resetWasMissed && readSince {
		m.ResetSeen = m.showsReset(m.CounterBytes)
	}
	showsIdleDay := f.Complete && !m.ReadAt.Equal(f.Reading().At)
	if !resetWasMissed && (verdict.Charge > 0 || showsIdleDay) {
		m.observe(verdict.Charge, f.Midnight.Sub(from))
	}
	return verdict
}

// Contradicts reports whether the last live reading includes the figure's whole day, and yet shows less.
func (m *Meter) Contradicts(f DayEnd, billing Billing) bool {
	return !m.ReadAt.Add(-billing.Lag).Before(f.Midnight) && m.CounterBytes < f.Bytes
}

// fellSince reports whether the carrier is taking back, or has taken back, what the figure still includes.
func (m *Meter) fellSince(f DayEnd, billing Billing) bool {
	return (m.Agreeing > 0 || len(m.Credits) > 0) && m.Contradicts(f, billing)
}

// DayEndBaseline is what a figure is compared with: what its cycle has counted
// or, until that is above zero, what the cycle before used in as many days.
func (m *Meter) DayEndBaseline(f DayEnd, billing Billing) int64 {
	cycle := f.Cycle(billing)
	days := int64(f.Midnight.Sub(billing.StartOf(cycle)) / (24 * time.Hour))
	switch {
	case cycle.After(m.CycleStart):
		return m.MarkBytes / 30 * days
	case cycle.Before(m.CycleStart):
		return m.LastCycleMarkBytes
	case m.countedBytes() > 0:
		return m.countedBytes()
	default:
		return m.LastCycleMarkBytes / 30 * days
	}
}

// HasConfirmedMark reports whether a figure's cycle has a mark above zero that the last reading confirmed.
func (m *Meter) HasConfirmedMark(f DayEnd, billing Billing) bool {
	return f.Cycle(billing).Equal(m.CycleStart) && m.countedBytes() > 0 && !m.ReadAt.After(m.MarkedAt)
}

// AwaitsDayEnd reports whether the card's day-end figure is to split its traffic at a midnight, in place of a live reading.
func (m *Meter) AwaitsDayEnd(midnight time.Time) bool {
	expected := !m.DayEndAt.Before(midnight.Add(-dayEndsExpectedFor)) && m.ReadAt.Before(midnight.Add(-readOften))
	return expected || !m.DayEndAt.Before(midnight)
}

// MissedDayEnd reports whether a card that has had day-end figures may have traffic from before an instant that is not charged yet.
func (m *Meter) MissedDayEnd(at time.Time, billing Billing) bool {
	return !m.DayEndAt.IsZero() && m.ChargedUntil(billing).Before(at)
}

// NotAwaitingDayEnd returns those of some cards that need a live reading after a midnight.
func NotAwaitingDayEnd(ctx context.Context, tx store.BulkTx, cardIDs []int64, midnight time.Time) (ids []int64, err error) {
	var m Meter
	err = store.Each(ctx, tx, "select card_id, read_at, day_end_at from meters where card_id = any($1)",
		[]any{cardIDs}, []any{&m.CardID, &m.ReadAt, &m.DayEndAt}, func() {
			if !m.AwaitsDayEnd(midnight) {
				ids = append(ids, m.CardID)
			}
			m = Meter{}
		})
	if err != nil {
		return nil, fmt.Errorf("find which of %d cards get day-end figures: %w", len(cardIDs), err)
	}
	return ids, nil
}
