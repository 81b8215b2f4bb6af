package bench

import (
	"context"
	"sync/atomic"
	"time"

	"simdesk/app/account"
	"simdesk/app/call"
	"simdesk/app/carrier"
	"simdesk/app/engine"
	"simdesk/app/oplog"
	"simdesk/app/poll"
	"simdesk/app/sandbox"
	"simdesk/app/sandbox/simulator"
	"simdesk/app/store"
)

const (
	// readingBytes is what each reading of the poll benchmark adds.
	readingBytes = 512 << 10
	// mostOverHTTP is how many cards are read again through the simulator.
	mostOverHTTP = 10_000
)

// Sweep is how long it took to work off what was due.
type Sweep struct {
	Size
	Seconds float64 `json:"seconds"`
	// HTTPCards were then read through the simulator, in HTTPSeconds.
	HTTPCards   int64   `json:"http_cards,omitempty"`
	HTTPSeconds float64 `json:"http_seconds,omitempty"`
}

// spacing spreads the due cards evenly over the fleet. Those past lastDue are not due.
func (r *Rig) spacing() (every, lastDue int64) {
	every = r.Fleet / r.Due
	return every, every * r.Due
}

// Rollover times month-end, from the start of the first sweep until every successor is committed.
func (r *Rig) Rollover(ctx context.Context) (result Sweep, err error) {
	midnight := r.startClock(12)
	every, lastDue := r.spacing()
	if err := r.generate(ctx, shape{endingEvery: every, lastEnding: lastDue, endsAt: midnight, queuedEvery: 1, checksFrom: midnight.Add(time.Hour)}); err != nil {
		return result, err
	}
	r.Poller.Gateways = freeCarrier{}
	// A minute ahead of midnight, so that what a new hour brings is done before the timing starts.
	r.clock.set(midnight.Add(-time.Minute))
	err = r.atRest(ctx, func(ctx context.Context) (err error) {
		r.say("Handing over %d packages", r.Due)
		r.clock.set(midnight)
		result.Seconds, err = r.timed(ctx, engine.SweepDue(r.DB, midnight))
		return err
	})
	result.Size = r.size(r.Due)
	return result, store.InOrder(
		func() error { return err },
		func() error {
			return r.expect(ctx, "successors are active", r.Due, "select count(*) from package_usages where status = 1 and priority = 2")
		},
		func() error {
			return r.expect(ctx, "log entries", 2*r.Due, "select count(*) from operations where type in (?, ?)", oplog.Expired, oplog.Activated)
		},
		func() error { return r.expect(ctx, "cards are held", 0, "select count(*) from cards where holds <> 0") },
	)
}

// Poll times a sweep of readings until each is charged and checked: first with
// a carrier that costs nothing, then through the simulator over HTTP.
func (r *Rig) Poll(ctx context.Context) (result Sweep, err error) {
	midnight := r.startClock(12)
	every, lastDue := r.spacing()
	if err := r.generate(ctx, shape{endingEvery: 1, endsAt: midnight, queuedEvery: 1, checksFrom: midnight}); err != nil {
		return result, err
	}
	carriers, err := sandbox.StartCarriers(r.App, simulator.NewMemory())
	if err != nil {
		return result, err
	}
	defer carriers.Close()
	gateways := &switchable{free: freeCarrier{added: readingBytes}, overHTTP: r.Accounts}
	r.Poller.Gateways = gateways

	result.HTTPCards = min(r.Due, mostOverHTTP)
	err = r.atRest(ctx, func(ctx context.Context) (err error) {
		r.say("Reading %d cards", r.Due)
		if result.Seconds, err = r.timeReadings(ctx, every, lastDue); err != nil {
			return err
		}
		result.Size = r.size(r.Due)
		if err := r.expectCharged(ctx, r.Due, readingBytes); err != nil {
			return err
		}

		r.say("Reading %d cards over HTTP", result.HTTPCards)
		for i := range result.HTTPCards {
			if _, err := carriers.Set(ctx, iccidOf(every*(i+1)), simulator.Edit{UsageBytes: new(int64(2 * readingBytes))}); err != nil {
				return err
			}
		}
		gateways.switched.Store(true)
		if result.HTTPSeconds, err = r.timeReadings(ctx, every, every*result.HTTPCards); err != nil {
			return err
		}
		return r.expectCharged(ctx, result.HTTPCards, 2*readingBytes)
	})
	return result, err
}

// timeReadings makes some cards' readings come due at once, ten minutes on, and goes there.
func (r *Rig) timeReadings(ctx context.Context, every, last int64) (float64, error) {
	due := r.clock.Now().Add(10 * time.Minute)
	if _, err := r.DB.ExecContext(ctx, "update calls set due_at = ? where kind = ? and card_id % ? = 0 and card_id <= ?", due, call.Usage, every, last); err != nil {
		return 0, err
	}
	if err := r.rest(ctx, "calls"); err != nil {
		return 0, err
	}
	r.clock.set(due)
	first := r.DB.NewSelect().Table("calls").Column("due_at").
		Where("account_id = 1 and kind = ? and class = ?", call.Usage, call.Routine).Order("due_at").Limit(1)
	return r.timed(ctx, r.DB.NewSelect().ColumnExpr("1").Where("(?) <= ?", first, due))
}

func (r *Rig) expectCharged(ctx context.Context, cards, bytes int64) error {
	if err := r.expect(ctx, "packages are charged", cards, "select count(*) from package_usages where used_bytes = ?", bytes); err != nil {
		return err
	}
	return r.expect(ctx, "ledger entries", cards, "select count(*) from usage_entries where bytes = ?", bytes)
}

// switchable is the free carrier until it is switched.
type switchable struct {
	free, overHTTP poll.Gateways
	switched       atomic.Bool
}

func (s *switchable) Gateway(a *account.Account) (carrier.Gateway, error) {
	if s.switched.Load() {
		return s.overHTTP.Gateway(a)
	}
	return s.free.Gateway(a)
}
