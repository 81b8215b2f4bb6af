package engine

import (
	"context"
	"slices"
	"time"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// adjustment is what a figure for a whole cycle that has ended charges or, below zero, credits.
type adjustment struct {
	lockedFigure
	total *meter.CycleTotal
	bytes int64
	// carried is set when the cycle's reset had not been seen.
	carried bool
	// moved is as in meter.Verdict.
	moved int64
}

// ApplyClosings settles a cycle for at most BatchSize cards with their closing figures, which are not in doubt
// as a whole. A card is settled once. It returns the cards whose figures were withheld, and those left out, as OnCards does.
func (e *Engine) ApplyClosings(ctx context.Context, on *carrieraccount.Account, cycle time.Time, figures []Figure, trust brake.Trust,
) (withheld map[int64]bool, left map[int64]error, err error) {
	withheld = make(map[int64]bool)
	left, err = e.onFigures(ctx, on, cycle, figures, func(c *Change, locked []lockedFigure) error {
		if err := c.endCycle(on, cycle, locked); err != nil {
			return err
		}
		adds := make(map[int64]int64) // By holder: the cards of a device can use up its data between them.
		settled, err := c.moveTotals(on, cycle, locked, func(total *meter.CycleTotal, f lockedFigure) bool {
			if !total.Takes(f.Bytes) {
				return false
			}
			charge := meter.Verdict{Charge: total.Adjustment(f.Bytes), From: total.LastMark(on.Billing())}
			withheld[f.CardID] = trust.Withholds(total, f.Bytes, on.Billing(), c.lateChargeStops(f.card, charge, adds[f.card.PayerID()]))
			if withheld[f.CardID] {
				total.Withheld = true
				return false
			}
			adds[f.card.PayerID()] += charge.Charge
			total.SettledAt = c.Now
			return true
		})
		if err != nil {
			return err
		}
		if err := c.dropLastCycles(on, cycle, settled); err != nil {
			return err
		}
		adjustments := withoutZeros(settled)
		for _, a := range adjustments {
			entry := c.record(oplog.CycleSettled, a.CardID)
			entry.CounterBytes = new(a.Bytes)
			entry.ReadAt = on.Billing().EndOf(cycle).Add(-time.Second)
			entry.AmountBytes = a.bytes
		}
		if err := c.adjust(on, cycle, settled, trust == brake.Vouched); err != nil {
			return err
		}
		for _, a := range adjustments {
			a.card.charged = 0 // A hold's evidence must not lay it on the card's last reading, which is of another cycle.
		}
		return nil
	})
	return withheld, left, err
}

// lateChargeStops reports whether a charge falls in the present allowance period, and leaves no data there on top of others.
func (c *Change) lateChargeStops(card *card, charge meter.Verdict, others int64) bool {
	packages := c.holderOf(card.Card).packages
	main := packages.Main()
	inPresentPeriod := packages.WaitingAt(charge.From) != nil || main != nil && !charge.From.Before(main.PeriodStart)
	return inPresentPeriod && c.effectOf(card, charge, others+charge.Charge).Stops
}

func withoutZeros(all []adjustment) []adjustment {
	return slices.DeleteFunc(slices.Clone(all), func(a adjustment) bool { return a.bytes == 0 })
}

// raiseEndedCycles charges what the day-end figures of a cycle's last day add, on cards that have been
// read in the next cycle already. They are not final, so they credit nothing and settle nothing.
func (c *Change) raiseEndedCycles(on *carrieraccount.Account, cycle time.Time, figures []lockedFigure) error {
	adjustments, err := c.moveTotals(on, cycle, figures, func(total *meter.CycleTotal, f lockedFigure) bool {
		return total.Takes(f.Bytes) && f.Bytes > total.CountedBytes() && !meter.IsLeap(total.CountedBytes(), f.Bytes)
	})
	if err != nil {
		return err
	}
	return c.adjust(on, cycle, adjustments, false)
}

// endCycle moves on the meters that have not been read since a cycle ended, and stores their totals at once.
func (c *Change) endCycle(on *carrieraccount.Account, cycle time.Time, figures []lockedFigure) error {
	for _, f := range figures {
		m := f.card.meter.Now
		stillInCycle := f.card.AccountID == on.ID && !m.ReadAt.IsZero() && !m.CycleStart.After(cycle)
		if stillInCycle && (f.Bytes > 0 || m.MarkBytes == 0) {
			before := *m
			m.AdvanceTo(meter.CycleAfter(cycle, 1), on.Billing())
			c.closeCycles(f.card, &before)
		}
	}
	totals := c.writes.cycleTotals
	c.writes.cycleTotals = nil
	return meter.CloseCycles(c.ctx, c.Tx, totals)
}

// moveTotals makes each figure its cycle's counter, where the total takes it, and returns those totals' adjustments.
func (c *Change) moveTotals(on *carrieraccount.Account, cycle time.Time, figures []lockedFigure,
	takes func(*meter.CycleTotal, lockedFigure) bool,
) (adjustments []adjustment, err error) {
	if len(figures) == 0 {
		return nil, nil
	}
	byCard := make(map[int64]lockedFigure, len(figures))
	ids := make([]int64, len(figures))
	for i, f := range figures {
		byCard[f.CardID] = f
		ids[i] = f.CardID
	}
	rows, err := store.LoadAll[meter.CycleTotal](c.ctx, c.bulk, "where account_id = $1 and cycle_start = $2 and card_id = any($3) order by card_id", on.ID, cycle, ids)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		total := row.Now
		f := byCard[total.CardID]
		if sameNumber := total.MSISDN == "" || total.MSISDN == f.Keys.MSISDN; !sameNumber || !takes(total, f) {
			continue
		}
		a := adjustment{lockedFigure: f, total: total, bytes: total.MoveTo(f.Bytes), carried: row.Was.CarriedBytes > 0}
		a.moved = total.TakeBackdated()
		adjustments = append(adjustments, a)
	}
	return adjustments, store.UpdateAll(c.ctx, c.Tx, rows)
}

// dropLastCycles keeps the end of a cycle from being charged twice, where the next has charged it on a counter that reset late.
func (c *Change) dropLastCycles(on *carrieraccount.Account, cycle time.Time, settled []adjustment) error {
	next := meter.CycleAfter(cycle, 1)
	var bills []bill
	var moves []adjustment
	for _, a := range settled {
		if m := a.card.meter.Now; a.card.AccountID == on.ID && m.CycleStart.Equal(next) {
			verdict := m.DropLastCycle(a.Bytes, on.Billing())
			bills = append(bills, bill{card: a.card, Verdict: verdict, payer: c.holderAt(a.card, verdict.From, a.past), falseFigure: verdict.Charge == 0})
			moves = append(moves, adjustment{lockedFigure: a.lockedFigure, moved: verdict.Moved})
		}
	}
	if err := c.post(bills); err != nil {
		return err
	}
	return c.moveBackdated(on.Billing(), next, moves)
}

// adjust puts adjustments on the ledger. A charge goes to the packages in force at the
// cycle's last mark, on its last day, and a credit comes off the cycle's newest charges.
func (c *Change) adjust(on *carrieraccount.Account, cycle time.Time, all []adjustment, accepted bool) error {
	if err := c.moveBackdated(on.Billing(), cycle, all); err != nil {
		return err
	}
	adjustments := withoutZeros(all)
	if len(adjustments) == 0 {
		return nil
	}
	billing := on.Billing()
	ledger, err := c.loadCycleLedger(adjustments, billing, cycle)
	if err != nil {
		return err
	}
	bills := make([]bill, len(adjustments))
	for i, a := range adjustments {
		from := a.total.LastMark(billing)
		if a.card.IsRetired() { // Its last reading may have come after its packages had moved on.
			from = clock.Earliest(from, a.card.RetiredAt.Add(-time.Microsecond))
		}
		bills[i] = bill{card: a.card, payer: c.holderAt(a.card, from, a.past), day: a.total.LastDay(billing)}
		if a.bytes > 0 {
			bills[i].Verdict = meter.Verdict{Charge: a.bytes, From: from, Reset: a.total.CounterBytes == a.bytes}
		} else {
			bills[i].refund = a.total.TakeBack(-a.bytes, ledger.charges[a.CardID], ledger.correctionsOf(a))
		}
	}
	if err := c.loadPast(bills); err != nil {
		return err
	}
	for i, b := range bills {
		for _, part := range slices.Concat(b.refund, ledger.repeatedBy(adjustments[i], b)) {
			c.book(part)
		}
		c.noteUnmetered(b.card, c.charge(b))
		c.noteCharge(b.card, b.Verdict, accepted)
	}
	return c.undoFalseStarts(bills)
}
