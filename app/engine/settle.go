package engine

import (
	"slices"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
)

// settle derives everything that follows from a holder's packages: levels,
// alerts, its cards' holds, and when it is next due. Running it again changes nothing.
func (c *Change) settle(h *holder) {
	h.DueAt = h.packages.AwaitedDate(c.Now)
	for _, u := range h.packages {
		u.Check(c.rules.WarningPercent)
		h.DueAt = clock.Earliest(h.DueAt, u.DueAt())
	}
	supply := supplyOf(h.packages)
	for _, u := range h.packages {
		c.alertOnLevel(u, supply)
	}
	if supply != hold.NoSupply {
		h.LapsedAt = time.Time{}
	}

	setQuota := false
	for _, card := range h.cards {
		before := card.Holds
		h.DueAt = clock.Earliest(h.DueAt, card.Settle(supply, c.accountOf(card.Card).Grace(), c.Now))
		for _, kind := range []hold.Hold{hold.Quota, hold.NoPackage} {
			if before.Has(kind) != card.Holds.Has(kind) {
				c.recordHold(h, card, kind)
			}
		}
		setQuota = setQuota || !before.Has(hold.Quota) && card.Holds.Has(hold.Quota)
		c.alertOnCommand(card)
	}
	if setQuota && h.cause != nil && h.cause.rise != nil {
		c.countQuotaStop(h)
	}

	h.EndsAt, h.EndingCards = time.Time{}, 0
	if !h.queueUnseen {
		h.Queued = h.packages.Continues()
	}
	allRetired := len(h.cards) > 0 && !slices.ContainsFunc(h.cards, func(card *card) bool { return !card.IsRetired() })
	if main := h.packages.Main(); main != nil && !allRetired {
		h.EndsAt, h.EndingCards = main.EndsAt, len(h.cards)
	}
}

// countQuotaStop tells the brake that a reading has left a holder with no data. A device's cards at other
// carriers are stopped by the same figure, so it counts on their accounts too.
func (c *Change) countQuotaStop(h *holder) {
	c.activityOn(h.cause.AccountID).Rises[*h.cause.rise] = h.ID
	for _, card := range h.cards {
		if activity := c.activityOn(card.AccountID); card.AccountID != h.cause.AccountID {
			activity.Rises = append(activity.Rises, h.ID)
		}
	}
}

func supplyOf(packages subscription.Queue) hold.Supply {
	if packages.Main() == nil {
		if packages.Paid() {
			return hold.Ample
		}
		return hold.NoSupply
	}
	supply := hold.Spent
	for _, u := range packages {
		if u.Current() && u.Level == subscription.Normal {
			return hold.Ample
		}
		if u.Current() && u.Level == subscription.Warning {
			supply = hold.Low
		}
	}
	return supply
}

// alertOnLevel warns each time that usage reaches the threshold from below, and alerts each time
// that a package fills. Both resolve when the holder has data to spare again.
func (c *Change) alertOnLevel(u *subscription.PackageUsage, supply hold.Supply) {
	cause := alert.Cause{Kind: u.OpenAlert, SubjectID: u.HolderID, UsageID: u.ID}
	var reached alert.Kind
	switch {
	case !u.Current():
	case u.Level == subscription.Exceeded:
		reached = alert.UsageExceeded
	case u.Level == subscription.Warning:
		reached = alert.UsageWarning
	}
	if u.OpenAlert != "" && u.OpenAlert != reached {
		c.resolve(cause)
		u.OpenAlert = ""
	}

	cause.Kind = reached
	if reached == alert.UsageWarning && !u.Warned || reached == alert.UsageExceeded && !u.Overrun {
		c.fire(&alert.Alert{Cause: cause, Value: u.UsedBytes, Threshold: u.Terms.LimitBytes})
		u.OpenAlert = reached
	}
	u.Warned = u.Warned || reached == alert.UsageWarning
	u.Overrun = reached == alert.UsageExceeded

	if u.OpenAlert == alert.UsageExceeded && supply.HasRoom() || u.OpenAlert != "" && supply == hold.Ample {
		c.resolve(cause)
		u.OpenAlert = ""
	}
}

func (c *Change) alertOnCommand(card *card) {
	if card.Alarming() == card.alarmed {
		return
	}
	card.alarmed = card.Alarming()
	cause := alert.Cause{Kind: alert.CommandFailed, SubjectID: card.ID}
	if !card.alarmed {
		c.resolve(cause)
		return
	}
	c.fire(&alert.Alert{Cause: cause, Value: int64(card.Failures), Detail: card.LastError})
	entry := c.record(oplog.CommandFailed, card.ID)
	entry.Target, entry.Note = string(card.Failing), card.LastError
}

func (c *Change) recordHold(h *holder, card *card, kind hold.Hold) {
	if !card.Holds.Has(kind) {
		c.record(oplog.HoldLifted, card.ID).Reason = string(kind)
		return
	}
	entry := c.record(oplog.HoldSet, card.ID)
	entry.Reason = string(kind)
	h.testify(entry, h.cause)
	if kind == hold.NoPackage && !card.IsRetired() {
		c.activityOn(card.AccountID).Lapsed++
	}
}

// testify puts the evidence for a stop on a log entry: the holder's usage
// against its limit, add-ons included, and a card's last reading.
func (h *holder) testify(entry *oplog.Entry, read *card) {
	if main := h.packages.Main(); main != nil {
		entry.UsageID, entry.UsedBytes = main.ID, new(int64)
		unlimited := false
		for _, u := range h.packages.Current() {
			*entry.UsedBytes += u.UsedBytes
			entry.LimitBytes += u.Terms.LimitBytes
			unlimited = unlimited || u.Terms.Unlimited()
		}
		if unlimited {
			entry.LimitBytes = 0
		}
	} else if last := h.packages.LastEnded(); last != nil {
		describe(entry, last)
	}
	if read == nil || read.meter.Now.ReadAt.IsZero() {
		return
	}
	entry.CounterBytes, entry.ReadAt, entry.AmountBytes = new(read.meter.Now.CounterBytes), read.meter.Now.ReadAt, read.charged
	if read.ID != entry.SubjectID {
		entry.Target = read.ICCID
	}
}
