package engine

import (
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// settleRenewal works out when a holder's automatic renewal is next tried, and closes a failure that no longer matters.
func (c *Change) settleRenewal(h *holder) {
	if c.sharesAnothersPackages(h) {
		c.setAutoRenew(h, false)
	}
	if h.pendingNotLoaded {
		return // A reading changes nothing that the renewal goes by.
	}
	wanted := h.AutoRenew && h.renewalSkip() == nil
	if h.RenewalFailing() {
		if wanted && h.awaitsFailedRenewal() {
			return
		}
		c.closeRenewalFailure(h)
	}
	h.RenewAt = time.Time{}
	if main := h.packages.Main(); wanted && main != nil && renewal.LongEnough(main.Terms) && !h.Renewed(main.ID) {
		h.RenewAt = renewal.FirstTry(h.ID, main.EndsAt)
	}
}

// sharesAnothersPackages reports whether the holder is a card that has joined a device or a pool.
func (c *Change) sharesAnothersPackages(h *holder) bool {
	card := c.cards[h.ID]
	return card != nil && card.PayerID() != h.ID
}

// awaitsFailedRenewal reports whether the package whose renewal failed is still the holder's latest, and was not voided.
func (h *holder) awaitsFailedRenewal() bool {
	if main := h.packages.Main(); main != nil {
		return main.ID == h.RenewalUsageID
	}
	failed := h.packages.Find(h.RenewalUsageID)
	return failed == nil || failed.Status != subscription.Cancelled
}

// renewEnded makes the try at a package's end. It comes before the expiry in whichever transaction
// is first to find the holder due, so that however late that is, the renewal follows on with no stop.
func (c *Change) renewEnded() error {
	offers := make(renewalOffers)
	for _, h := range c.holders {
		if h.RenewAt.IsZero() {
			continue
		}
		if main := h.packages.Main(); main != nil && !c.Now.Before(main.EndsAt) {
			if err := c.tryRenewal(h, main, offers); err != nil {
				return err
			}
		}
	}
	return nil
}

// tryRenewal orders a main package again as the system's doing, or records why it cannot.
func (c *Change) tryRenewal(h *holder, main *subscription.PackageUsage, offers renewalOffers) error {
	_, err := offers.find(c, main.Terms.Code)
	if err == nil {
		err = c.asSystem(func() error {
			_, err := c.order(h.ID, main.Terms.Code)
			return err
		})
	}
	if refusal := fault.As(err); refusal != nil {
		c.failRenewal(h, main, renewal.FailureOf(refusal))
		return nil
	}
	if err != nil {
		return err
	}
	c.closeRenewalFailure(h)
	h.RenewalUsageID = main.ID
	h.RenewAt = time.Time{}
	return nil
}

// asSystem does something that had come due, and so is not the doing of whoever asked for the change.
func (c *Change) asSystem(do func() error) error {
	asking := c.request.actor
	c.request.actor = oplog.System
	defer func() { c.request.actor = asking }()
	return do()
}

// failRenewal plans the next try. Only a failure with a new cause is news.
func (c *Change) failRenewal(h *holder, main *subscription.PackageUsage, failure renewal.Failure) {
	h.RenewAt = renewal.NextTry(h.ID, main.EndsAt, c.Now)
	if h.RenewalFailure == failure {
		return
	}
	c.closeRenewalFailure(h)
	h.RenewalUsageID = main.ID
	h.RenewalFailure = failure
	c.fire(&alert.Alert{Cause: h.renewalAlert(), Detail: main.Terms.Name})
	entry := c.record(oplog.RenewalFailed, h.ID)
	entry.UsageID = main.ID
	entry.Reason = string(failure)
	entry.Until = main.ExpiresAt()
}

func (c *Change) closeRenewalFailure(h *holder) {
	if h.RenewalFailing() {
		c.resolve(h.renewalAlert())
		h.RenewalUsageID = 0
		h.RenewalFailure = ""
	}
}

func (h *holder) renewalAlert() alert.Cause {
	return alert.Cause{Kind: alert.RenewalFailed, SubjectID: h.ID, UsageID: h.RenewalUsageID, Topic: string(h.RenewalFailure)}
}

// moveRenewal hands the automatic renewal to the SIM that takes a card's packages. Its alert moves with them.
func moveRenewal(from, to *holder) {
	to.Automatic = from.Automatic
	from.Automatic = renewal.Automatic{}
}
