package engine

import (
	"context"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// StartNext ends a current main package early, so that the next in line starts now.
// Naming the package that ends makes a repeated request harmless.
func (e *Engine) StartNext(ctx context.Context, actor oplog.Actor, currentID int64, reason string) error {
	return e.onUsage(ctx, actor, currentID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		return c.endEarly(h, u, reason)
	})
}

func (c *Change) endEarly(h *holder, main *subscription.PackageUsage, reason string) error {
	reason, err := c.requireReason(reason)
	switch next := h.packages.Next(); {
	case err != nil:
		return err
	case next != nil && !h.mayStart(next):
		return fault.Conflict("error.next_needs_real_name")
	case main == nil || main != h.packages.Main():
		return fault.Conflict("error.not_current")
	case next == nil:
		return fault.Conflict("error.nothing_queued")
	}
	addFigures(c.recordAction(oplog.EndedEarly, h.ID, reason), main)
	h.packages.Next().DropDates() // A person's wish outranks them.
	c.end(h, main, subscription.Expired, c.Now)
	c.startNext(h)
	return nil
}

// RetryActivation tries once more to start a package whose activation has failed.
func (e *Engine) RetryActivation(ctx context.Context, actor oplog.Actor, usageID int64) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		if u.Current() {
			return nil
		}
		if !u.Owed() {
			return fault.Conflict("error.nothing_to_activate")
		}
		c.recordAction(oplog.ActivationRetried, h.ID, "").UsageID = u.ID
		u.Attempts = min(u.Attempts, subscription.ActivationRetries)
		u.RetryAt = time.Time{}
		c.startNext(h)
		return nil
	})
}
