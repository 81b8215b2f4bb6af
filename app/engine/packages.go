package engine

import (
	"context"
	"fmt"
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
		c.withdraw(h, u)
		return nil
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
		addFigures(c.recordAction(oplog.Voided, h.ID, reason), u)
		c.withdraw(h, u)
		return nil
	})
}

func (c *Change) withdraw(h *holder, u *subscription.PackageUsage) {
	switch {
	case u.IsMain() && (u.Current() || u.Owed()):
		c.end(h, u, subscription.Cancelled, c.Now)
	case u.Current():
		u.Status = subscription.Cancelled
		u.EndsAt = c.Now
	default:
		u.Status = subscription.Cancelled
	}
	c.startNext(h)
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
			return fault.Conflict("error.not_pending")
		}
		c.recordAction(oplog.ActivationRetried, h.ID, "").UsageID = u.ID
		u.Attempts = min(u.Attempts, subscription.ActivationRetries)
		u.RetryAt = time.Time{}
		c.startNext(h)
		return nil
	})
}

func (e *Engine) onUsage(ctx context.Context, actor oplog.Actor, usageID int64, work func(*Change, *holder, *subscription.PackageUsage) error) error {
	holderID, err := subscription.HolderOf(ctx, e.db, usageID)
	if err != nil {
		return err
	}
	doing := fmt.Sprintf("change package usage %d", usageID)
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersByID(holderID), work: func(c *Change) error {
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
