package engine

import (
	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// alertOnLevel warns each time that usage reaches the threshold from below, and alerts each time
// that a package fills. Both resolve when the holder has enough data again.
func (c *Change) alertOnLevel(u *subscription.PackageUsage, supply hold.Supply) {
	if u.OpenAlert != u.LevelAlert() {
		c.resolveLevelAlert(u)
	}
	if u.AnnounceLevel() {
		c.fire(&alert.Alert{Cause: u.OpenAlertCause(), Value: u.UsedBytes, Threshold: u.Terms.LimitBytes})
		c.recordLevel(u, supply)
	}
	toppedUp := u.OpenAlert == alert.UsageExceeded && supply.HasDataLeft()
	if toppedUp || supply == hold.Ample {
		c.resolveLevelAlert(u)
	}
}

func (c *Change) resolveLevelAlert(u *subscription.PackageUsage) {
	if u.OpenAlert != "" {
		c.resolve(u.OpenAlertCause())
		u.OpenAlert = ""
	}
}

func (c *Change) alertOnCommand(card *card) {
	if card.Alarming() == card.commandAlertOpen {
		return
	}
	card.commandAlertOpen = card.Alarming()
	cause := alert.Cause{Kind: alert.CommandFailed, SubjectID: card.ID}
	if !card.commandAlertOpen {
		c.resolve(cause)
		return
	}
	c.fire(&alert.Alert{Cause: cause, Value: int64(card.Failures), Detail: card.LastError})
	entry := c.record(oplog.CommandFailed, card.ID)
	entry.Target = string(card.Failing)
	entry.Note = card.LastError
}
