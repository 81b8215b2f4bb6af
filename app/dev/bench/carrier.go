package bench

import (
	"context"
	"sync"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
)

// freeCarrier costs no processor time. Each card is as fleet.sql left it, until it is stopped or resumed.
type freeCarrier struct {
	stoppedPercent int64
	// risenBytes is how far the counter of a card that uses data daily has risen since.
	risenBytes int64
	// wait is the time that each call takes. It may be nil.
	wait func(ctx context.Context, accountID int64)
	// commanded has the state of each card that was stopped or resumed, by its ICCID.
	commanded *sync.Map

	accountID int64
}

// freeCarrier answers at once, with one reading's worth of new traffic.
func (r *Rig) freeCarrier() freeCarrier {
	return freeCarrier{stoppedPercent: r.shape.StoppedPercent, risenBytes: readingBytes, commanded: &r.commanded}
}

// budgetedCarrier makes each call wait for its account's budget, as a real gateway does.
func (r *Rig) budgetedCarrier() freeCarrier {
	budgets := make(map[int64]*carrieraccount.Budget)
	for id := range int64(accounts) {
		budgets[id+1] = carrieraccount.NewBudget(r.DB, id+1)
	}
	f := r.freeCarrier()
	f.wait = func(ctx context.Context, accountID int64) {
		_ = budgets[accountID].Wait(ctx) // It fails only with the database or the context, and then so does the batch.
	}
	return f
}

// slowCarrier takes a time over each call.
func (r *Rig) slowCarrier(latency time.Duration) freeCarrier {
	f := r.freeCarrier()
	f.wait = func(context.Context, int64) { time.Sleep(latency) }
	return f
}

func (f freeCarrier) Gateway(on *carrieraccount.Account) (carrier.Gateway, error) {
	f.accountID = on.ID
	return f, nil
}

func (f freeCarrier) call(ctx context.Context) {
	if f.wait != nil {
		f.wait(ctx, f.accountID)
	}
}

func (f freeCarrier) counter(cardID int64) int64 {
	p := profileOf(cardID, f.stoppedPercent)
	if p.Daily {
		return p.Used + f.risenBytes
	}
	return p.Used
}

func (f freeCarrier) Counters(ctx context.Context, cards []carrier.Card) []carrier.Counter {
	f.call(ctx)
	counters := make([]carrier.Counter, len(cards))
	for i, card := range cards {
		counters[i].Bytes = f.counter(cardOf(card.ICCID))
	}
	return counters
}

func (freeCarrier) Test(context.Context) error { return nil }

func (f freeCarrier) Status(ctx context.Context, card carrier.Card) (carrier.Status, error) {
	f.call(ctx)
	commanded, _ := f.commanded.Load(card.ICCID)
	if status, known := commanded.(carrier.Status); known {
		return status, nil
	}
	if profileOf(cardOf(card.ICCID), f.stoppedPercent).Spent {
		return carrier.Status{State: carrier.Stopped}, nil
	}
	return carrier.Status{State: carrier.Running}, nil
}

func (f freeCarrier) RealName(ctx context.Context, _ carrier.Card) (bool, error) {
	f.call(ctx)
	return true, nil
}

func (f freeCarrier) Stop(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return f.change(ctx, card, carrier.Stopped), nil
}

func (f freeCarrier) Resume(ctx context.Context, card carrier.Card) (carrier.Change, error) {
	return f.change(ctx, card, carrier.Running), nil
}

func (f freeCarrier) change(ctx context.Context, card carrier.Card, to carrier.State) carrier.Change {
	f.call(ctx)
	status := carrier.Status{State: to}
	f.commanded.Store(card.ICCID, status)
	return carrier.Change{Status: status}
}
