package meter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

const (
	// probeSlots is how many probes an account keeps.
	probeSlots = 16
	// lateInDay is how long before midnight a live reading can serve as a probe.
	lateInDay = 6 * time.Hour
)

// Probe is a card that a live reading, late in a day, showed to have used data on that
// day. Its day-end figure can reach Bytes only once the carrier has counted the day.
type Probe struct {
	bun.BaseModel `bun:"table:day_end_probes,alias:probe"`

	AccountID int64 `bun:",pk"`
	Slot      int64 `bun:",pk"`
	CardID    int64
	Bytes     int64
	ReadAt    time.Time
}

// Probe returns the probe that the live reading behind a verdict makes, or nil.
func (m *Meter) Probe(verdict Verdict, accountID int64, billing Billing) *Probe {
	if verdict.Charge == 0 || m.CarriedBytes() > 0 {
		return nil
	}
	isLate := billing.Midnight(m.ReadAt, 1).Sub(m.ReadAt) <= lateInDay
	if !isLate || verdict.From.Before(billing.Midnight(m.ReadAt, 0)) {
		return nil
	}
	return &Probe{AccountID: accountID, Slot: m.CardID % probeSlots, CardID: m.CardID, Bytes: m.MarkBytes, ReadAt: m.ReadAt}
}

// SaveProbes keeps the latest probe for each slot.
func SaveProbes(ctx context.Context, tx bun.Tx, probes []*Probe) error {
	latest := make(map[[2]int64]*Probe)
	for _, probe := range probes {
		latest[[2]int64{probe.AccountID, probe.Slot}] = probe
	}
	// In the order of their keys, so that two transactions cannot deadlock.
	rows := slices.SortedFunc(maps.Values(latest), func(a, b *Probe) int {
		return cmp.Or(cmp.Compare(a.AccountID, b.AccountID), cmp.Compare(a.Slot, b.Slot))
	})
	return store.InsertAll(ctx, tx, rows, `on conflict (account_id, slot) do update
		set card_id = excluded.card_id, bytes = excluded.bytes, read_at = excluded.read_at where excluded.read_at >= day_end_probes.read_at`)
}

// LoadProbes returns an account's probes for the day that ended at a midnight.
func LoadProbes(ctx context.Context, db bun.IDB, accountID int64, midnight time.Time) (probes []*Probe, err error) {
	err = db.NewSelect().Model(&probes).Where("account_id = ? and read_at >= ? and read_at < ?", accountID, midnight.Add(-lateInDay), midnight).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the probes of account %d: %w", accountID, err)
	}
	return probes, nil
}

// Progress is what the probes' day-end figures show of the carrier's count of a day.
type Progress struct {
	// Answered probes have a figure or a blank. Reached of them show at least what was read live, and in its unit.
	Answered, Reached int
}

// Add takes in a probe's day-end figure.
func (p *Progress) Add(probe *Probe, dayEndBytes int64) {
	p.Answered++
	if dayEndBytes >= probe.Bytes && !IsLeap(probe.Bytes, dayEndBytes) {
		p.Reached++
	}
}

// Complete reports whether the day has been counted. One probe in five may fall short, since its live reading may have been false.
func (p Progress) Complete() bool { return p.Reached > 0 && 5*p.Reached >= 4*p.Answered }
