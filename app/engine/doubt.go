package engine

import (
	"cmp"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
)

// trial is a reading that has been applied to a copy of its card's meter, and the brake's ruling on it.
type trial struct {
	Reading
	card    *card
	after   meter.Meter
	verdict meter.Verdict
	figure  brake.Figure
	doubt   *brake.Doubt
	ruling  brake.Ruling
}

// try works out what each reading would do, and has its account's brake rule on it. It changes no meter.
func (c *Change) try(readings []Reading) ([]*trial, error) {
	now := brake.RealTime()
	trials := make([]*trial, len(readings))
	byAccount := make(map[int64][]*trial)
	adds := make(map[int64]int64) // By holder: the cards of a device can use up its data between them.
	for i, r := range readings {
		card, billing := c.cards[r.Card.ID], c.accountOf(r.Card).Billing()
		t := &trial{Reading: r, card: card, after: *card.meter.Now}
		t.verdict = t.after.Apply(r.Reading, billing, c.owesCycle(card, r.At))
		t.figure = brake.Figure{
			Meter: card.meter.Now, Reading: r.Reading, Billing: billing, AskedAt: cmp.Or(r.AskedAt, now), AddsBytes: t.verdict.Adds(),
		}
		adds[card.HolderID] += t.figure.AddsBytes
		trials[i] = t
		byAccount[card.AccountID] = append(byAccount[card.AccountID], t)
	}
	for _, t := range trials {
		if t.figure.AddsBytes > 0 {
			t.figure.Warns, t.figure.Stops = c.wouldFill(c.holderOf(t.Card), adds[t.Card.HolderID])
		}
	}
	for accountID, trials := range byAccount {
		c.activityOn(accountID).RuledAt = now
		if err := c.rule(accountID, trials); err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// owesCycle reports whether a card's first reading counts in full: it came with a package that
// was imported without an opening balance, and which has run for the whole cycle.
func (c *Change) owesCycle(card *card, at time.Time) bool {
	main := c.holderOf(card.Card).packages.Main()
	return main != nil && main.ID == card.meter.Now.OwesUsageID && !main.StartsAt.After(c.accountOf(card.Card).Billing().CycleAt(at))
}

// wouldFill reports whether a charge would take a holder that has data left to the warning level, and to its limit.
func (c *Change) wouldFill(h *holder, bytes int64) (warns, stops bool) {
	left, unlimited := h.packages.Left()
	if unlimited || left == 0 {
		return false, false
	}
	var limit int64
	for _, u := range h.packages {
		if u.Current() {
			limit += u.Terms.LimitBytes
		}
	}
	return left-bytes <= limit/100*(100-c.rules.WarningPercent), left <= bytes
}

func (c *Change) rule(accountID int64, trials []*trial) error {
	b, err := brake.Load(c.ctx, c.Tx, accountID)
	if err != nil {
		return err
	}
	var suspectIDs []int64
	for _, t := range trials {
		t.doubt, t.ruling = &b.Doubt, b.Rule(t.figure)
		if t.ruling == brake.Suspect {
			suspectIDs = append(suspectIDs, t.card.ID)
		}
	}
	if len(suspectIDs) == 0 {
		return nil
	}
	if hasWitness, err := b.HasWitness(c.ctx, c.Tx, suspectIDs); hasWitness || err != nil {
		return err
	}
	for _, t := range trials {
		if t.ruling == brake.Suspect {
			t.ruling = brake.Believe
		}
	}
	return nil
}

// setAside keeps a reading off the ledger. It returns the credit for a leap that is undone, if there is one.
func (c *Change) setAside(t *trial, now time.Time) (verdict meter.Verdict) {
	m := t.card.meter.Now
	since := now
	switch t.ruling {
	case brake.StillSuspect:
		since = m.SetAsideAt
	case brake.Undo:
		verdict = m.UndoLeap()
	case brake.Suspect:
		entry := c.record(oplog.SetAside, t.card.ID)
		entry.CounterBytes, entry.ReadAt, entry.AmountBytes = new(t.Bytes), t.At, m.MarkBytes
	default:
	}
	m.SetAside(t.Reading.Reading, since)
	return verdict
}
