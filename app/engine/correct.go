package engine

import (
	"context"

	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
)

// Correct sets the usage of a package's latest allowance period. The difference is one more ledger entry.
func (e *Engine) Correct(ctx context.Context, actor oplog.Actor, usageID int64, usedMB float64, reason string) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		used, err := volume.FromMB("used_mb", usedMB)
		if err != nil {
			return err
		}
		reason, err := c.requireReason(reason)
		if err != nil {
			return err
		}
		if u.ActivatedAt.IsZero() {
			return fault.Conflict("error.never_started")
		}
		correction := meter.Entry{
			CardID: h.ID, Day: clock.Day(c.Now, 0), UsageID: u.ID, PeriodStart: u.PeriodStart,
			Layer: meter.Correction, Bytes: used - u.UsedBytes, CustomerID: h.CustomerID,
		}
		entry := c.recordAction(oplog.Corrected, h.ID, reason)
		entry.AmountBytes = c.book(correction)
		addFigures(entry, u)
		if h.pool != nil {
			return nil // It names no member whose pace could follow.
		}
		return c.unlearnPace(h, correction)
	})
}

// unlearnPace keeps a figure that was corrected away from having the holder's cards read early.
func (c *Change) unlearnPace(h *holder, correction meter.Entry) error {
	recent := meter.Excerpt{
		HolderIDs: []int64{h.ID}, From: c.Now.Add(-meter.PaceWindow), Until: clock.Day(c.Now, 1), Correcting: correction.UsageID,
	}
	entries, err := recent.Load(c.ctx, c.Tx)
	if err != nil {
		return err
	}
	if err := c.loadMeters(h.cards); err != nil {
		return err
	}
	before := recent.Traffic(entries)
	after := recent.Traffic(append(entries, correction))
	for _, card := range h.cards {
		card.meter.Now.Unlearn(before, after)
	}
	return nil
}
