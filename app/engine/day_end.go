package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// Day is what an account's day-end figures have in common.
type Day struct {
	Account  *carrieraccount.Account
	Midnight time.Time
	// Complete is set once the carrier is known to have counted the whole day.
	Complete bool
	// Delay is how late the account's call budget makes its routine readings.
	Delay time.Duration
}

// dayEnd returns a card's figure, if it has one. A blank is zero only on a complete day, and says nothing of a stopped
// card: its mark must stay where it was, for a reset counter to go to the package that brings it back.
func (d Day) dayEnd(f Figure, stopped bool) (_ meter.DayEnd, found bool) {
	return meter.DayEnd{Bytes: f.Bytes, Midnight: d.Midnight, Complete: d.Complete}, f.Bytes > 0 || (f.Found || f.Blank) && d.Complete && !stopped
}

// ApplyDayEnds charges at most BatchSize day-end figures, unless together they are doubtful. It returns
// how they compare with their marks, and the cards that were left out, as OnCards does. It is safe to repeat.
func (e *Engine) ApplyDayEnds(ctx context.Context, day Day, figures []Figure) (compared brake.Comparisons, left map[int64]error, err error) {
	var rest []Figure
	err = e.db.BulkTx(ctx, func(tx store.BulkTx) (err error) {
		compared, rest, err = confirmUnchanged(ctx, tx, day, figures)
		return err
	})
	if err != nil {
		return nil, nil, fmt.Errorf("compare %d day-end figures with their marks: %w", len(figures), err)
	}
	cycle := meter.DayEnd{Midnight: day.Midnight}.Cycle(day.Account.Billing())
	left, err = e.onFigures(ctx, day.Account, cycle, rest, func(c *Change, locked []lockedFigure) error { return c.applyDayEnds(day, cycle, locked) })
	return compared, left, err
}

// confirmUnchanged stores the figures that charge nothing, with no holder locked and one narrow
// write, and returns the rest. It waits for no meter, so it cannot deadlock with a change.
func confirmUnchanged(ctx context.Context, tx store.BulkTx, day Day, figures []Figure) (compared brake.Comparisons, rest []Figure, err error) {
	b, err := brake.Load(ctx, tx.Tx, day.Account.ID)
	if err != nil {
		return nil, nil, err
	}
	rows, err := store.LoadAll[meter.Meter](ctx, tx, "where card_id = any($1) for no key update skip locked", cardIDsOf(figures))
	if err != nil {
		return nil, nil, err
	}
	meters := make(map[int64]store.Edit[meter.Meter], len(rows))
	for _, row := range rows {
		meters[row.Now.CardID] = row
	}
	billing := day.Account.Billing()
	var confirmed []store.Edit[meter.Meter]
	for _, f := range figures {
		row, locked := meters[f.CardID]
		if !locked {
			rest = append(rest, f)
			continue
		}
		dayEnd, found := day.dayEnd(f, f.Stopped)
		if comparison, isWitness := b.CompareDayEnd(row.Now, dayEnd, billing); isWitness {
			compared = append(compared, comparison)
		}
		switch {
		case b.WithholdsDayEnd(row.Now):
		case found && !confirms(row, dayEnd, billing), row.Now.MissedDayEnd(day.Midnight, billing):
			rest = append(rest, f)
		default:
			confirmed = append(confirmed, row)
		}
	}
	if compared.Doubtful() && !b.DayEnds.Accepts(day.Midnight) {
		return compared, nil, nil
	}
	return compared, rest, store.UpdateAll(ctx, tx.Tx, confirmed)
}

// confirms applies a figure to a meter, and reports whether that concerns no ledger, package or other cycle.
func confirms(row store.Edit[meter.Meter], f meter.DayEnd, billing meter.Billing) bool {
	if !f.Cycle(billing).Equal(row.Now.CycleStart) {
		return false
	}
	verdict := row.Now.ApplyDayEnd(f, billing)
	return verdict.Adds() == 0 && verdict.Moved == 0 && row.Now.MarkBytes == row.Was.MarkBytes
}

// pendingDayEnd is a figure that has been applied to a copy of its card's meter.
type pendingDayEnd struct {
	lockedFigure
	dayEnd  meter.DayEnd
	after   meter.Meter
	verdict meter.Verdict
}

func (c *Change) applyDayEnds(day Day, cycle time.Time, figures []lockedFigure) error {
	b, err := brake.Load(c.ctx, c.Tx, day.Account.ID)
	if err != nil {
		return err
	}
	figures = slices.DeleteFunc(figures, func(f lockedFigure) bool {
		return f.card.AccountID != day.Account.ID || f.card.State == hold.Retired || b.WithholdsDayEnd(f.card.meter.Now)
	})
	pending, adds := c.tryDayEnds(day, figures)

	var bills []bill
	var moves []adjustment
	var ofEndedCycle []lockedFigure
	for _, p := range pending {
		m := p.card.meter.Now
		if effect := c.effectOf(p.card, p.verdict, adds[p.card.PayerID()]); b.SuspectsDayEnd(m, p.dayEnd, day.Account.Billing(), effect) {
			c.hasten(p.card.Card, schedule.Usage, schedule.AfterSuspectDayEnd(effect.Stops, c.Now))
			continue
		}
		if cycle.Before(m.CycleStart) && day.Complete && m.CarriedBytes() == 0 {
			ofEndedCycle = append(ofEndedCycle, p.lockedFigure)
		}
		c.believeDayEnd(p, b.DayEnds.Accepts(day.Midnight))
		moves = append(moves, adjustment{lockedFigure: p.lockedFigure, moved: p.verdict.Moved})
		bills = append(bills, bill{
			card: p.card, Verdict: p.verdict, payer: c.holderAt(p.card, p.verdict.From, p.past), day: clock.Day(p.dayEnd.Reading().At, 0),
		})
	}
	if err := c.post(bills); err != nil {
		return err
	}
	if err := c.moveBackdated(day.Account.Billing(), cycle, moves); err != nil {
		return err
	}
	if err := c.raiseEndedCycles(day.Account, cycle, ofEndedCycle); err != nil {
		return err
	}
	for _, f := range figures {
		c.scheduleAfterDayEnd(day, f.card)
	}
	return nil
}

// tryDayEnds works out what each figure would do, and what they would add to each holder together. It changes no meter.
func (c *Change) tryDayEnds(day Day, figures []lockedFigure) (pending []*pendingDayEnd, adds map[int64]int64) {
	billing := day.Account.Billing()
	adds = make(map[int64]int64)
	for _, f := range figures {
		dayEnd, found := day.dayEnd(f.Figure, f.card.Network == hold.NetworkStopped)
		if !found {
			continue
		}
		p := &pendingDayEnd{lockedFigure: f, dayEnd: dayEnd, after: *f.card.meter.Now}
		if !p.after.ReadAt.IsZero() {
			p.verdict = p.after.ApplyDayEnd(dayEnd, billing)
		} else if f.card.CreatedAt.Before(day.Midnight) { // What it used before it was added is nobody's.
			p.verdict = p.after.ApplyFirstDayEnd(dayEnd, billing, c.owesCycle(f.card, dayEnd.Reading().At))
		}
		adds[f.card.PayerID()] += p.verdict.Adds()
		pending = append(pending, p)
	}
	return pending, adds
}

func (c *Change) believeDayEnd(p *pendingDayEnd, accepted bool) {
	m := p.card.meter.Now
	before := *m
	*m = p.after
	c.closeCycles(p.card, &before)
	if p.verdict.Adds() == 0 {
		return
	}
	m.NoteLeap(&before, p.verdict, brake.RealTime())
	c.noteCharge(p.card, p.verdict, accepted)
	if stoppedAllDay := p.card.NetworkChangedAt.Before(p.verdict.From); stoppedAllDay {
		c.checkIfNotRunning(p.card)
	}
}

// scheduleAfterDayEnd brings a card's live reading forward, if its figure calls for one or could not take the place of one.
func (c *Change) scheduleAfterDayEnd(day Day, card *card) {
	h := c.holderOf(card.Card)
	for _, u := range h.packages {
		begun := u.Current() && !u.PeriodStart.After(day.Midnight)
		if begun && card.meter.Now.MissedDayEnd(u.PeriodStart, day.Account.Billing()) {
			c.readLiveAfter(u.PeriodStart, card)
		}
	}
	if card.charged == 0 || card.Network == hold.NetworkStopped {
		return
	}
	facts := schedule.Reading{Interval: c.intervalsOf(card.Card).Usage, Delay: day.Delay, Risk: c.riskOf(card), Swept: true, Age: c.Now.Sub(day.Midnight)}
	turn, _ := schedule.AfterDayEnd(facts, c.Now)
	if turn = c.soonerInPool(card, turn); turn.Class != schedule.Routine {
		c.hasten(card.Card, schedule.Usage, turn)
	}
}

// noteProbe keeps a live reading that can show when the carrier has counted its day.
func (c *Change) noteProbe(card *card, verdict meter.Verdict) {
	on := c.accountOf(card.Card)
	if probe := card.meter.Now.Probe(verdict, on.ID, on.Billing()); probe != nil && on.Protocol().DayEndsPerCall > 0 {
		c.writes.probes = append(c.writes.probes, probe)
	}
}
