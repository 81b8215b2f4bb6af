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
		p := &pendingReading{Reading: r, card: card, after: *card.meter.Now}
		p.verdict = p.after.Apply(r.Reading, c.accountOf(r.Card).Billing(), c.owesCycle(card, r.At))
		adds[card.PayerID()] += p.verdict.Adds()
		pending[i] = p
		byAccount[card.AccountID] = append(byAccount[card.AccountID], p)
	}
	for _, p := range pending {
		effect := c.effectOf(p.card, p.verdict, adds[p.card.PayerID()])
		p.figure = brake.NewFigure(p.card.meter.Now, p.Reading.Reading, c.accountOf(p.Card).Billing(), cmp.Or(p.AskedAt, now), effect)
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

// effectOf is what a card's verdict would do to a holder that has data left, and whose cards together add so many bytes.
func (c *Change) effectOf(card *card, verdict meter.Verdict, holderAdds int64) brake.Effect {
	effect := brake.Effect{AddsBytes: verdict.Adds()}
	packages := c.holderOf(card.Card).packages
	if waiting := packages.AwaitingFirstUse(); waiting != nil {
		return c.withCap(c.effectOnWaiting(waiting, card, verdict, holderAdds), card)
	}
	if left, unlimited := packages.Left(); effect.AddsBytes > 0 && !unlimited && left > 0 {
		effect.Warns = left-holderAdds <= packages.SumCurrent().LimitBytes/100*(100-c.settings.WarningPercent)
		effect.Stops = left <= holderAdds
	}
	return c.withCap(effect, card)
}

func (c *Change) decideOnAccount(accountID int64, pending []*pendingReading) error {
	b, err := brake.Load(c.ctx, c.Tx, accountID)
	if err != nil {
		return err
	}
	var suspectIDs []int64
	for _, p := range pending {
		p.doubt = &b.Doubt
		p.decision = b.Decide(p.figure)
		if p.decision == brake.Suspect {
			suspectIDs = append(suspectIDs, p.card.ID)
		}
	}
	if len(suspectIDs) == 0 {
		return nil
	}
	if hasWitness, err := b.HasWitness(c.ctx, c.Tx, suspectIDs); hasWitness || err != nil {
		return err
	}
	for _, p := range pending {
		if p.decision == brake.Suspect {
			p.decision = brake.Believe
		}
	}
	return nil
}

// setAside keeps a reading off the ledger. It returns the credit for a leap that is undone, if there is one.
func (c *Change) setAside(p *pendingReading, now time.Time) (verdict meter.Verdict) {
	m := p.card.meter.Now
	since := now
	switch p.decision {
	case brake.StillSuspect:
		since = m.SetAsideAt
	case brake.Undo:
		verdict = m.UndoLeap()
	case brake.Suspect:
		entry := c.record(oplog.SetAside, p.card.ID)
		entry.CounterBytes = new(p.Bytes)
		entry.ReadAt = p.At
		entry.AmountBytes = m.MarkBytes
	default:
	}
	m.SetAside(p.Reading.Reading, since)
	return verdict
}
