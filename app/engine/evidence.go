package engine

import (
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/clock"
)

// addEvidence puts the evidence for a stop on a log entry: the holder's usage
// against its limit, add-ons included, and a card's last reading.
func (h *holder) addEvidence(entry *oplog.Entry, read *card) {
	if main := h.packages.Main(); main != nil {
		sum := h.packages.SumCurrent()
		entry.UsageID = main.ID
		entry.UsedBytes = new(sum.UsedBytes)
		entry.LimitBytes = sum.LimitBytes
	} else if last := h.packages.LastEnded(); last != nil {
		addFigures(entry, last)
	}
	if read == nil || read.meter.Now.ReadAt.IsZero() {
		return
	}
	entry.CounterBytes = new(read.meter.Now.CounterBytes)
	entry.ReadAt = read.meter.Now.ReadAt
	entry.AmountBytes = read.charged
	if read.ID != entry.SubjectID {
		entry.Target = read.ICCID
	}
}

// addFigures puts a package's figures on a log entry.
func addFigures(entry *oplog.Entry, u *subscription.PackageUsage) {
	entry.UsageID = u.ID
	entry.UsedBytes = new(u.UsedBytes)
	entry.LimitBytes = u.Terms.LimitBytes
}

// attachEvidence completes the log entries of stops and resumes with the
// package and the reading behind them.
func (c *Change) attachEvidence() error {
	var (
		cards  []*card
		lapsed []int64
		since  time.Time
	)
	for _, entry := range c.writes.commandEntries {
		card := c.cards[entry.SubjectID]
		cards = append(cards, card)
		if !card.LapsedAt.IsZero() {
			lapsed = append(lapsed, card.PayerID())
			since = clock.Earliest(since, card.LapsedAt)
		}
	}
	if err := c.loadMeters(cards); err != nil {
		return err
	}
	if err := c.loadEnded(lapsed, since.Add(-time.Microsecond), nil); err != nil {
		return err
	}
	for i, entry := range c.writes.commandEntries {
		c.addCardEvidence(entry, cards[i])
		c.afterCommit(func() { c.reportCommand(entry, cards[i].Card) })
	}
	return nil
}

func (c *Change) reportCommand(entry *oplog.Entry, card *fleet.Card) {
	log := c.engine.log.With("iccid", card.ICCID, "holder_id", card.HolderID)
	if u := c.usages[entry.UsageID].Now; u != nil {
		log = log.With("usage_id", u.ID, "package", u.Terms.Code)
	}
	if entry.Type == oplog.Stopped {
		log.Warn("card stopped", "reason", entry.Reason)
	} else {
		log.Info("card resumed")
	}
}
