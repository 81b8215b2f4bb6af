package engine

import (
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// expireAddOns ends the add-ons that a refill has ended. The others end with their main package.
func (c *Change) expireAddOns(h *holder) {
	for _, u := range h.packages {
		if u.Current() && u.Terms.EndsWithPeriod && !c.Now.Before(u.EndsAt) && u.EndsAt.Before(h.packages.Main().EndsAt) {
			addFigures(c.record(oplog.Expired, h.ID), u)
			u.Status = subscription.Expired
		}
	}
}
