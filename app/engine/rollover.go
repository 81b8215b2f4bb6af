package engine

import (
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// catchUp performs a holder's due refill, expiry and activation.
func (c *Change) catchUp(h *holder) {
	h.countShares()
	for _, u := range h.packages {
		if !u.Current() && !u.Owed() {
			continue
		}
		if c.refill(u) {
			c.readAfter(u.PeriodStart, h.cards...)
		}
	}
	c.expireAddOns(h)
	if main := h.packages.Main(); main != nil && !c.Now.Before(main.EndsAt) {
		addFigures(c.record(oplog.Expired, h.ID), main)
		c.end(h, main, subscription.Expired, main.EndsAt)
	}
	c.startByClock(h)
}

// refill moves a package on to its present allowance period, and reports whether that closed one.
func (c *Change) refill(u *subscription.PackageUsage) bool {
	closed := u.Refill(c.Now)
	if closed != nil && closed.UsedBytes > 0 {
		c.periods[periodKey{u.ID, closed.Start.UnixMicro()}] = closed
	}
	if closed != nil && u.IsShared() {
		u.RenewShares(c.holdersByID[u.HolderID].pool.Members)
	}
	return closed != nil
}

// end closes a main package with its add-ons. From that instant the next in
// line is owed; with none that can start, the holder has lapsed.
func (c *Change) end(h *holder, main *subscription.PackageUsage, status subscription.Status, at time.Time) {
	for _, u := range h.packages.Current() {
		u.Status = subscription.Expired
		u.EndsAt = at
	}
	main.Status = status
	if main.ActivatedAt.IsZero() {
		c.resolve(activationAlert(main))
		main.RetryAt = time.Time{}
	}
	main.EndsAt = at

	if next := h.packages.NextAt(at); next != nil && h.mayStart(next) {
		next.StartsAt = at
		next.PeriodStart = at
		return
	}
	h.lapse(at)
}

func (h *holder) lapse(at time.Time) {
	h.LapsedAt = at
	for _, card := range h.cards {
		card.LapsedAt = at
	}
}
