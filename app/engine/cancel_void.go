package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// Cancel takes a pending package out of the queue. It is kept, as cancelled, and refunded.
func (e *Engine) Cancel(ctx context.Context, actor oplog.Actor, usageID int64) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		if u.Status != subscription.Pending {
			return fault.Conflict("error.not_pending")
		}
		if !MayCancel(c.Scope(), u) {
			return errStaffCancels
		}
		if err := c.refundOrders(u, nil); err != nil {
			return err
		}
		c.recordAction(oplog.Cancelled, h.ID, "").UsageID = u.ID
		c.withdraw(h, u)
		return nil
	})
}

// Void takes back a mistaken order, pending or current, and refunds it. The next package starts in its place.
func (e *Engine) Void(ctx context.Context, actor oplog.Actor, usageID int64, reason string) error {
	return e.VoidRefunding(ctx, actor, usageID, reason, nil)
}

// VoidRefunding is Void that refunds only so much of what was paid, or with nil all of it.
func (e *Engine) VoidRefunding(ctx context.Context, actor oplog.Actor, usageID int64, reason string, refundFen *int64) error {
	return e.onUsage(ctx, actor, usageID, func(c *Change, h *holder, u *subscription.PackageUsage) error {
		reason, err := c.requireReason(reason)
		if err != nil {
			return err
		}
		if u.Status >= subscription.Expired {
			return fault.Conflict("error.already_ended")
		}
		return c.voidRefunding(h, u, reason, refundFen)
	})
}

func (c *Change) voidUsage(h *holder, u *subscription.PackageUsage, reason string) error {
	return c.voidRefunding(h, u, reason, nil)
}

func (c *Change) voidRefunding(h *holder, u *subscription.PackageUsage, reason string, refundFen *int64) error {
	if err := c.refundOrders(u, refundFen); err != nil {
		return err
	}
	addFigures(c.recordAction(oplog.Voided, h.ID, reason), u)
	c.withdraw(h, u)
	return nil
}

func (c *Change) withdraw(h *holder, u *subscription.PackageUsage) {
	switch {
	case u.IsMain() && (u.Current() || u.Owed()):
		c.end(h, u, subscription.Cancelled, c.Now)
	case u.AwaitsFirstUse():
		c.cancelWaiting(h, u)
	case u.Current():
		u.Status = subscription.Cancelled
		u.EndsAt = c.Now
	default:
		u.Status = subscription.Cancelled
	}
	c.startNext(h)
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
		if c.checkInScope(holderID) != nil {
			return subscription.UnknownUsage(usageID)
		}
		if u == nil {
			return errBusy // It moved to a new SIM while we waited.
		}
		return work(c, c.holdersByID[holderID], u)
	}})
}

// untypedReason stands in a preview for a reason that is yet to be typed.
const untypedReason = "…"

func (c *Change) requireReason(typed string) (string, error) {
	if c.engine.previewing() && strings.TrimSpace(typed) == "" {
		return untypedReason, nil
	}
	return fault.RequiredLine("reason", typed, oplog.MaxNote)
}
