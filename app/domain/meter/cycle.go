package meter

import (
	"cmp"
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// ClosableCycles is how many of the latest closed cycles are still settled after downtime.
// The ledger's days are kept for at least as long.
const ClosableCycles = 2

// beginCycle moves the meter into a later cycle. The mark stands until the counter is seen to have reset.
func (m *Meter) beginCycle(cycle time.Time, billing Billing) {
	m.CycleStart = cycle
	m.CycleBytes = 0
	m.LastCycleMarkBytes = m.MarkBytes
	m.ResetSeen = false
	m.MarkNamed = false
	m.InheritedBytes = 0
	m.BackdatedBytes = 0
	m.Below = 0
	m.Agreeing = 0
	m.Credits = nil
	if calendarChanged := !m.MarkedAt.Before(billing.StartOf(cycle)); calendarChanged {
		m.InheritedBytes = m.MarkBytes
	}
}

// AdvanceTo moves the meter into a later cycle without a reading, so that the mark counts from that cycle's start.
func (m *Meter) AdvanceTo(cycle time.Time, billing Billing) {
	m.beginCycle(cycle, billing)
	m.forgetLeap()
	if start := billing.StartOf(cycle); m.MarkedAt.Before(start) {
		m.MarkBytes = 0
		m.MarkedAt = start
		m.MarkNamed = true
	}
}

func (m *Meter) nearLastCycle(counter int64) bool {
	gap := counter - m.LastCycleMarkBytes
	return 10*max(gap, -gap) <= m.LastCycleMarkBytes
}

// showsReset reports whether a live counter is nearer to a named mark than to that mark on top of the last cycle's, and is no echo.
func (m *Meter) showsReset(counter int64) bool {
	return !m.nearLastCycle(counter) && (counter < m.LastCycleMarkBytes || 2*(counter-m.MarkBytes) < m.LastCycleMarkBytes)
}

// mayIncludeLastCycle reports whether the live counter may have yet to reset, beside a named mark. Past
// the usual time for that, it must still stand a whole last cycle above a mark that is followed closely.
func (m *Meter) mayIncludeLastCycle(r, previous Reading, start time.Time) bool {
	if r.At.Sub(start) <= lateResetWindow {
		return !m.showsReset(r.Bytes)
	}
	followed := !previous.At.Before(start) && r.At.Sub(previous.At) <= dayEndsExpectedFor
	return r.Bytes == m.LastCycleMarkBytes || followed && r.Bytes >= m.LastCycleMarkBytes+m.MarkBytes
}

// riseAboveLastCycle charges the least that a counter can mean while it may still include the last cycle's.
func (m *Meter) riseAboveLastCycle(r Reading, billing Billing) Verdict {
	r.Bytes -= m.LastCycleMarkBytes
	if r.Bytes <= m.MarkBytes {
		return Verdict{}
	}
	return m.rise(r, billing)
}

// CarriedBytes is the part of the mark that is taken to be the last cycle's, since no reset was seen.
func (m *Meter) CarriedBytes() int64 {
	if m.ResetSeen || m.MarkNamed || m.LastCycleMarkBytes == 0 {
		return 0
	}
	return max(0, m.MarkBytes-m.CycleBytes-m.InheritedBytes)
}

// countedBytes is the cycle's traffic so far: what it charged, and what a first reading left uncharged.
func (m *Meter) countedBytes() int64 { return m.MarkBytes - m.CarriedBytes() }

// CycleTotal is where a card's counter stood when a billing cycle ended, or the card left the account.
type CycleTotal struct {
	bun.BaseModel `bun:"table:cycle_totals,alias:total"`

	AccountID    int64     `bun:",pk"`
	CycleStart   time.Time `bun:",pk"`
	CardID       int64     `bun:",pk"`
	CounterBytes int64
	ChargedBytes int64
	// CarriedBytes of the counter were taken to be the cycle before's.
	CarriedBytes int64
	// BackdatedBytes and LastCycleMarkBytes are the meter's.
	BackdatedBytes     int64
	LastCycleMarkBytes int64
	// MarkedAt is when the counter was last confirmed. Zero stands for the cycle's end.
	MarkedAt time.Time `bun:",nullzero"`
	// MSISDN is the number whose counter it is, where the carrier knows cards by number.
	MSISDN string `bun:"msisdn,nullzero"`
	// LeftEarly is set when the card left before the cycle's end. A closing figure could then include traffic that was charged elsewhere.
	LeftEarly bool
	// Withheld is set once the card has had a closing figure that was too doubtful to apply.
	Withheld bool
	// Unanswered is set on a total with no mark, while the last call for its closing figure has failed.
	Unanswered bool
	// SettledAt is when the carrier's closing figure became the counter.
	SettledAt time.Time `bun:",nullzero"`
}

// Total returns the meter's cycle as it stands, or nil if the card was never read.
func (m *Meter) Total(accountID int64) *CycleTotal {
	if m.ReadAt.IsZero() {
		return nil
	}
	return &CycleTotal{
		AccountID: accountID, CycleStart: m.CycleStart, CardID: m.CardID, CounterBytes: m.MarkBytes, ChargedBytes: m.CycleBytes,
		CarriedBytes: m.CarriedBytes(), MarkedAt: clock.Latest(m.MarkedAt, m.DayEndAt),
		BackdatedBytes: m.BackdatedBytes, LastCycleMarkBytes: m.LastCycleMarkBytes,
	}
}

// TotalsBefore returns the totals that the meter leaves behind on its way into a cycle: its
// own, and an empty one for each cycle without a reading that a closing figure could still settle.
func (m *Meter) TotalsBefore(cycle time.Time, accountID int64, billing Billing) (totals []*CycleTotal) {
	if m.ReadAt.IsZero() || !cycle.After(m.CycleStart) {
		return nil
	}
	totals = append(totals, m.Total(accountID))
	for back := 1; back <= ClosableCycles+1; back++ {
		skipped := CycleAfter(cycle, -back)
		if !skipped.After(m.CycleStart) || !billing.StartOf(skipped).After(m.MarkedAt) {
			break
		}
		totals = append(totals, &CycleTotal{
			AccountID: accountID, CycleStart: skipped, CardID: m.CardID, MarkedAt: billing.StartOf(skipped),
			LastCycleMarkBytes: cmp.Or(m.MarkBytes, m.LastCycleMarkBytes),
		})
	}
	return totals
}

// CloseCycles stores totals. A card that returns to an account within a cycle adds to its total there.
func CloseCycles(ctx context.Context, tx bun.Tx, totals []*CycleTotal) error {
	return store.InsertAll(ctx, tx, totals, `on conflict (account_id, cycle_start, card_id) do update
		set counter_bytes = excluded.counter_bytes, charged_bytes = cycle_totals.charged_bytes + excluded.charged_bytes,
			carried_bytes = excluded.carried_bytes, marked_at = excluded.marked_at, msisdn = excluded.msisdn, left_early = excluded.left_early`)
}
