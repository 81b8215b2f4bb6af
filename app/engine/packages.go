package engine

import (
	"context"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// Cancel takes a pending package out of the queue. It is kept, as cancelled.
func (e *Engine) Cancel(ctx context.Context, actor oplog.Actor, usageID int64) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		if u.Status != subscription.Pending {
			return fault.Conflict("error.not_pending")
		}
		c.recordAction(oplog.Cancelled, h.ID, "").UsageID = u.ID
		return c.withdraw(h, u)
	})
}

// Void takes back a mistaken order, pending or current. The next package starts in its place.
func (e *Engine) Void(ctx context.Context, actor oplog.Actor, usageID int64, reason string) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		reason, err := requireReason(reason)
		if err != nil {
			return err
		}
		if u.Status >= subscription.Expired {
			return fault.Conflict("error.already_ended")
		}
		describe(c.recordAction(oplog.Voided, h.ID, reason), u)
		return c.withdraw(h, u)
	})
}

func (c *Change) withdraw(h *holder, u *subscription.PackageUsage) error {
	switch {
	case u.IsMain() && (u.Current() || u.Owed()):
		c.end(h, u, subscription.Cancelled, c.Now)
	case u.Current():
		u.Status, u.EndsAt = subscription.Cancelled, c.Now
	default:
		u.Status = subscription.Cancelled
	}
	return c.startNext(h)
}

// StartNext ends a current main package early, so that the next in line starts now.
// Naming the package that ends makes a repeated request harmless.
func (e *Engine) StartNext(ctx context.Context, actor oplog.Actor, currentID int64, reason string) error {
	return e.onUsage(ctx, actor, currentID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		return c.endEarly(h, u, reason)
	})
}

func (c *Change) endEarly(h *holder, main *subscription.PackageUsage, reason string) error {
	reason, err := requireReason(reason)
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
	describe(c.recordAction(oplog.EndedEarly, h.ID, reason), main)
	h.packages.Next().DropDates() // A person's wish outranks them.
	c.end(h, main, subscription.Expired, c.Now)
	return c.startNext(h)
}

// RetryActivation tries once more to start a package whose activation has failed.
func (e *Engine) RetryActivation(ctx context.Context, actor oplog.Actor, usageID int64) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		if u.Current() {
			return nil
		}
		if !u.Owed() {
			return fault.Conflict("error.not_pending")
		}
		c.recordAction(oplog.ActivationRetried, h.ID, "").UsageID = u.ID
		u.Attempts, u.RetryAt = min(u.Attempts, subscription.ActivationRetries), time.Time{}
		return c.startNext(h)
	})
}

func (e *Engine) onUsage(ctx context.Context, actor oplog.Actor, usageID int64, work func(*Change, *holder, *subscription.PackageUsage) error) error {
	holderID, err := subscription.HolderOf(ctx, e.db, usageID)
	if err != nil {
		return err
	}
	return e.forPerson(ctx, request{actor: actor, lock: holdersByID(holderID), work: func(c *Change) error {
		if err := c.loadEnded(nil, time.Time{}, []int64{usageID}); err != nil {
			return err
		}
		u := c.usages[usageID].Now
		if u == nil {
			return errBusy // It moved to a new SIM while we waited.
		}
		return work(c, c.holdersByID[holderID], u)
	}})
}

func requireReason(typed string) (string, error) {
	return fault.RequiredLine("reason", typed, oplog.MaxNote)
}
