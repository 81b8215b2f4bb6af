package engine

import (
	"cmp"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
)

// pendingReading is a reading that has been applied to a copy of its card's meter, and the brake's decision on it.
type pendingReading struct {
	Reading
	card     *card
	after    meter.Meter
	verdict  meter.Verdict
	figure   brake.Figure
	doubt    *brake.Doubt
	decision brake.Decision
}

// decideReadings works out what each reading would do, and has its account's brake decide on it. It changes no meter.
func (c *Change) decideReadings(readings []Reading) ([]*pendingReading, error) {
	now := brake.RealTime()
	pending := make([]*pendingReading, len(readings))
	byAccount := make(map[int64][]*pendingReading)
	adds := make(map[int64]int64) // By holder: the cards of a device can use up its data between them.
	for i, r := range readings {
		card := c.cards[r.Card.ID]
		billing := c.accountOf(r.Card).Billing()
		t := &pendingReading{Reading: r, card: card, after: *card.meter.Now}
		t.verdict = t.after.Apply(r.Reading, billing, c.owesCycle(card, r.At))
		t.figure = brake.Figure{
			Meter: card.meter.Now, Reading: r.Reading, Billing: billing, AskedAt: cmp.Or(r.AskedAt, now), AddsBytes: t.verdict.Adds(),
		}
		adds[card.HolderID] += t.figure.AddsBytes
		pending[i] = t
		byAccount[card.AccountID] = append(byAccount[card.AccountID], t)
	}
	for _, t := range pending {
		if t.figure.AddsBytes > 0 {
			t.figure.Warns, t.figure.Stops = c.wouldFill(c.holderOf(t.Card), adds[t.Card.HolderID])
		}
	}
	for accountID, pending := range byAccount {
		c.activityOn(accountID).DecidedAt = now
		if err := c.decideOnAccount(accountID, pending); err != nil {
			return nil, err
		}
	}
	return pending, nil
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
	limit := h.packages.SumCurrent().LimitBytes
	return left-bytes <= limit/100*(100-c.rules.WarningPercent), left <= bytes
}

func (c *Change) decideOnAccount(accountID int64, pending []*pendingReading) error {
	b, err := brake.Load(c.ctx, c.Tx, accountID)
	if err != nil {
		return err
	}
	var suspectIDs []int64
	for _, t := range pending {
		t.doubt = &b.Doubt
		t.decision = b.Decide(t.figure)
		if t.decision == brake.Suspect {
			suspectIDs = append(suspectIDs, t.card.ID)
		}
	}
	if len(suspectIDs) == 0 {
		return nil
	}
	if hasWitness, err := b.HasWitness(c.ctx, c.Tx, suspectIDs); hasWitness || err != nil {
		return err
	}
	for _, t := range pending {
		if t.decision == brake.Suspect {
			t.decision = brake.Believe
		}
	}
	return nil
}

// setAside keeps a reading off the ledger. It returns the credit for a leap that is undone, if there is one.
func (c *Change) setAside(t *pendingReading, now time.Time) (verdict meter.Verdict) {
	m := t.card.meter.Now
	since := now
	switch t.decision {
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
