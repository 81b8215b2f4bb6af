package engine

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// awaitFirstUse has a package wait where it would have started.
func (c *Change) awaitFirstUse(h *holder, u *subscription.PackageUsage) {
	u.AwaitFirstUse(c.Now)
	c.noteWaiting(h, u)
}

// noteWaiting logs that a package has begun to wait, and has its cards read: their test data counts from those readings.
func (c *Change) noteWaiting(h *holder, u *subscription.PackageUsage) {
	c.recordWaiting(oplog.AwaitsFirstUse, u)
	c.noteDormant(h)
	for _, card := range h.cards {
		posted := c.Now.Add(c.accountOf(card.Card).Billing().Lag)
		c.hasten(card.Card, schedule.Usage, schedule.Turn{At: posted, Class: schedule.Fresh, Why: schedule.JustOrdered})
	}
	c.writes.beganWaiting = append(c.writes.beganWaiting, h.ID)
}

func (c *Change) recordWaiting(event oplog.Type, u *subscription.PackageUsage) {
	entry := c.record(event, u.HolderID)
	entry.UsageID = u.ID
	entry.Until = u.SilentUntil()
}

// saveMarksBeforeWaiting dates a mark of this very instant before the wait that has just begun. Where the
// clock stands still, as in a sandbox, what the counter has gained since would otherwise count as first use.
func (c *Change) saveMarksBeforeWaiting() error {
	if len(c.writes.beganWaiting) == 0 {
		return nil
	}
	_, err := c.Tx.ExecContext(c.ctx, `update meters set marked_at = ?0 where marked_at > ?0 and card_id = any(array(
		select id from cards where holder_id = any(?1) union all select id from cards where pool_id = any(?1)))`,
		c.Now.Add(-time.Microsecond), store.IDs(c.writes.beganWaiting))
	if err != nil {
		return fmt.Errorf("date the marks of %d holders that wait for first use: %w", len(c.writes.beganWaiting), err)
	}
	return nil
}

// endSilentPeriod starts a package that has waited as long as it may. It counts from that midnight, however late the workers are.
func (c *Change) endSilentPeriod(h *holder, u *subscription.PackageUsage) {
	if !c.Now.Before(u.StartsBy) {
		c.recordWaiting(oplog.SilentPeriodEnded, u)
		c.startWaiting(h, u, u.StartsBy)
	}
}

func (c *Change) startWaiting(h *holder, u *subscription.PackageUsage, from time.Time) {
	c.start(h, u, from)
	c.readAsUsual(h)
}

// readAsUsual ends the slow reading of a holder whose package no longer waits.
func (c *Change) readAsUsual(h *holder) {
	for _, card := range h.cards {
		c.hasten(card.Card, schedule.Usage, schedule.Turn{Class: schedule.Routine})
	}
}

// cancelWaiting takes away a package that waits for first use. The holder has lapsed, unless another takes its place.
func (c *Change) cancelWaiting(h *holder, u *subscription.PackageUsage) {
	u.Status = subscription.Cancelled
	u.EndsAt = c.Now
	h.lapse(c.Now)
	c.readAsUsual(h)
}

// Start starts a package that waits for first use or for its date, on a holder with nothing current.
// Repeating it is harmless.
func (e *Engine) Start(ctx context.Context, actor oplog.Actor, usageID int64, reason string) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		return c.startByHand(h, u, reason)
	})
}

func (c *Change) startByHand(h *holder, u *subscription.PackageUsage, reason string) error {
	reason, err := c.requireReason(reason)
	switch {
	case err != nil:
		return err
	case u.Current():
		return nil
	case !h.packages.MayStartByHand(u):
		return fault.Conflict("error.not_waiting")
	case !h.mayStart(u):
		return fault.Conflict("error.next_needs_real_name")
	}
	c.recordAction(oplog.StartedByHand, h.ID, reason).UsageID = u.ID
	u.DropDates()
	c.startWaiting(h, u, c.Now)
	c.insistOnStart(u)
	return nil
}
