package engine

import (
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/clock"
)

func (h *holder) mayStart(u *subscription.PackageUsage) bool {
	return u.Owed() || u.AwaitsFirstUse() || !u.Terms.RequiresRealName || h.verified()
}

// dueToStart returns the package that is first in line if its turn has come, or nil.
func (c *Change) dueToStart(h *holder) *subscription.PackageUsage {
	next := h.packages.NextAt(c.Now)
	if next == nil || h.packages.Main() != nil || !h.mayStart(next) {
		return nil
	}
	awaitsRetry := next.RetriesSpent() || next.RetryAt.After(c.Now)
	if awaitsRetry {
		return nil
	}
	return next
}

// startByClock starts the package whose time has come. One that waited for its
// date counts from that date, however late the workers are.
func (c *Change) startByClock(h *holder) {
	next := c.dueToStart(h)
	switch {
	case next == nil:
		return
	case next.ShouldAwaitFirstUse():
		c.awaitFirstUse(h, next)
		return
	case next.AwaitsFirstUse():
		c.endSilentPeriod(h, next)
		return
	}
	handOver := next.Owed()
	from := c.Now
	if !next.NotBefore.IsZero() {
		from = clock.Latest(next.NotBefore, h.LapsedAt)
	}
	c.start(h, next, from)
	if handOver && next.Current() {
		c.timeHandOver(next)
	}
}

// startNext starts the package whose turn the event has brought, or has it wait for first use.
func (c *Change) startNext(h *holder) {
	switch next := c.dueToStart(h); {
	case next == nil || next.AwaitsFirstUse():
	case next.ShouldAwaitFirstUse():
		c.awaitFirstUse(h, next)
	default:
		c.start(h, next, c.Now)
		c.insistOnStart(next)
	}
}

// insistOnStart makes a person's action stand or fall with the activation that it has just tried.
func (c *Change) insistOnStart(u *subscription.PackageUsage) {
	if !u.Current() && c.request.actor != oplog.System {
		c.writes.missedActivation = u
	}
}

// start activates a package, or records why it cannot. Metering counts it
// from an instant, unless it is already owed from its predecessor's end.
func (c *Change) start(h *holder, u *subscription.PackageUsage, from time.Time) {
	if !u.Owed() {
		u.StartsAt = from
		u.PeriodStart = from
	}
	c.noteDormant(h)
	if c.request.activationFailure != nil {
		c.failActivation(h, u)
		return
	}
	c.activate(h, u)
}

func (c *Change) activate(h *holder, u *subscription.PackageUsage) {
	if u.Attempts > 0 {
		c.resolve(activationAlert(u))
	}
	u.Status = subscription.Active
	u.ActivatedAt = c.Now
	u.EndsAt = u.EndFrom(c.Now)
	u.Attempts = 0
	u.RetryAt = time.Time{}
	u.LastError = ""
	c.refill(u)
	entry := c.record(oplog.Activated, h.ID)
	entry.UsageID = u.ID
	entry.Until = u.ExpiresAt()
	c.readAfter(u.PeriodStart, h.cards...)
}

func (c *Change) timeHandOver(u *subscription.PackageUsage) {
	delay := c.Now.Sub(u.StartsAt)
	c.Timings.Add(timing.Activation, 0, delay, true)
	if delay > c.alertRules.LateAfter()+c.alertRules[alert.ActivationDelay].Duration() {
		c.fire(c.alertRules.Late(delay))
	}
}

// noteDormant remembers, as a package starts, which cards have been stopped for
// lack of one since their billing cycle began: all of that cycle's traffic is this package's.
func (c *Change) noteDormant(h *holder) {
	for _, card := range h.cards {
		if !card.Holds.Has(hold.NoPackage) || card.LapsedAt.IsZero() || card.Network != hold.NetworkStopped {
			continue
		}
		on := c.accountOf(card.Card)
		if cycle := on.Billing().CycleAt(c.Now); !card.LapsedAt.Add(on.Grace()).After(cycle) {
			card.DormantCycle = cycle
		}
	}
}
