package engine

import (
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// catchUp performs a holder's due refill, expiry and activation.
func (c *Change) catchUp(h *holder) {
	for _, u := range h.packages {
		if !u.Current() && !u.Owed() {
			continue
		}
		if closed := u.Refill(c.Now); closed != nil {
			if closed.UsedBytes > 0 {
				c.periods[periodKey{u.ID, closed.Start.UnixMicro()}] = closed
			}
			c.readAfter(u.PeriodStart, h.cards...)
		}
	}
	if main := h.packages.Main(); main != nil && !c.Now.Before(main.EndsAt) {
		describe(c.record(oplog.Expired, h.ID), main)
		c.end(h, main, subscription.Expired, main.EndsAt)
	}
	_ = c.startNext(h) // Only an event's own activation is refused.
}

// end closes a main package with its add-ons. From that instant the next in
// line is owed; with none that can start, the holder has lapsed.
func (c *Change) end(h *holder, main *subscription.PackageUsage, status subscription.Status, at time.Time) {
	for _, u := range h.packages.Current() {
		u.Status, u.EndsAt = subscription.Expired, at
	}
	main.Status = status
	if main.ActivatedAt.IsZero() {
		c.resolve(failureOf(main))
		main.RetryAt = time.Time{}
	}
	main.EndsAt = at

	if next := h.packages.NextAt(at); next != nil && h.mayStart(next) {
		next.StartsAt, next.PeriodStart = at, at
		return
	}
	h.LapsedAt = at
	for _, card := range h.cards {
		card.LapsedAt = at
	}
}

func (h *holder) mayStart(u *subscription.PackageUsage) bool {
	return u.Owed() || !u.Terms.RequiresRealName || h.verified()
}

// startNext activates the package that is first in line, if its turn has come.
// It fails only when a person's own action needs an activation that cannot be made.
func (c *Change) startNext(h *holder) error {
	next := h.packages.NextAt(c.Now)
	if next == nil || h.packages.Main() != nil || !h.mayStart(next) || next.RetriesSpent() || next.RetryAt.After(c.Now) {
		return nil
	}
	if c.activationErr != nil && !c.catchingUp && c.actor != oplog.System {
		c.engine.log.Error("activation failed", "usage_id", next.ID, "error", c.activationErr)
		return errActivation
	}

	handOver := next.Owed()
	if !handOver {
		next.StartsAt = c.inForceFrom(h, next)
		next.PeriodStart = next.StartsAt
	}
	c.noteDormant(h)
	if c.activationErr != nil {
		c.failActivation(h, next)
	} else {
		c.activate(h, next)
		if handOver && c.catchingUp {
			c.timeHandOver(next)
		}
	}
	return nil
}

// inForceFrom is when metering starts to count a package that follows no other.
// One whose date has come counts from that date, however late the workers are.
func (c *Change) inForceFrom(h *holder, u *subscription.PackageUsage) time.Time {
	if c.catchingUp && !u.NotBefore.IsZero() {
		return clock.Latest(u.NotBefore, h.LapsedAt)
	}
	return c.Now
}

var errActivation = fault.Conflict("error.activation_failed")

func (c *Change) activate(h *holder, u *subscription.PackageUsage) {
	c.activated = true
	if u.Attempts > 0 {
		c.resolve(failureOf(u))
	}
	u.Status, u.ActivatedAt, u.EndsAt = subscription.Active, c.Now, u.EndFrom(c.Now)
	u.Attempts, u.RetryAt, u.LastError = 0, time.Time{}, ""
	if closed := u.Refill(c.Now); closed != nil && closed.UsedBytes > 0 {
		c.periods[periodKey{u.ID, closed.Start.UnixMicro()}] = closed
	}
	entry := c.record(oplog.Activated, h.ID)
	entry.UsageID, entry.Until = u.ID, u.ExpiresAt()
	c.readAfter(u.PeriodStart, h.cards...)
}

func (c *Change) timeHandOver(u *subscription.PackageUsage) {
	delay := c.Now.Sub(u.StartsAt)
	c.Timings.Add(timing.Activation, 0, delay, true)
	if delay > c.alerting.LateAfter()+c.alerting[alert.ActivationDelay].Duration() {
		c.fire(c.alerting.Late(delay))
	}
}

// failActivation keeps the attempt on the pending row. The customer has paid,
// so the package counts as theirs meanwhile, and no card is stopped.
func (c *Change) failActivation(h *holder, u *subscription.PackageUsage) {
	u.Attempts++
	u.LastError, u.RetryAt = c.activationErr.Error(), c.Now.Add(subscription.ActivationRetryGap)
	c.Timings.Add(timing.Activation, 0, c.Now.Sub(u.StartsAt), false)
	if u.RetriesSpent() {
		u.RetryAt = time.Time{}
		c.fire(&alert.Alert{Cause: failureOf(u), Value: int64(u.Attempts), Detail: u.LastError})
		entry := c.record(oplog.ActivationFailed, h.ID)
		entry.UsageID, entry.Note = u.ID, u.LastError
	}
	c.reports = append(c.reports, func() {
		c.engine.log.Error("activation failed", "usage_id", u.ID, "attempt", u.Attempts, "retries_spent", u.RetriesSpent(), "error", u.LastError)
	})
}

func failureOf(u *subscription.PackageUsage) alert.Cause {
	return alert.Cause{Kind: alert.ActivationFailed, SubjectID: u.HolderID, UsageID: u.ID}
}

// noteDormant remembers, as a package starts, which cards have been stopped for
// lack of one since their billing cycle began: all of that cycle's traffic is this package's.
func (c *Change) noteDormant(h *holder) {
	for _, card := range h.cards {
		if !card.Holds.Has(hold.NoPackage) || card.Network != hold.NetworkStopped {
			continue
		}
		on := c.accountOf(card.Card)
		if cycle := on.Billing().CycleAt(c.Now); !card.LapsedAt.Add(on.Grace()).After(cycle) {
			card.DormantCycle = cycle
		}
	}
}

// describe puts a package's figures on a log entry.
func describe(entry *oplog.Entry, u *subscription.PackageUsage) {
	entry.UsageID, entry.UsedBytes, entry.LimitBytes = u.ID, new(u.UsedBytes), u.Terms.LimitBytes
}
