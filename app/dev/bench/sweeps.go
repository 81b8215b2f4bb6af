package bench

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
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
func (r *Rig) Rollover(ctx context.Context) (Sweep, error) {
	midnight := r.startClock()
	every, lastDue := r.spacing()
	if err := r.generate(ctx, shape{endingEvery: every, lastEnding: lastDue, endsAt: midnight, queuedEvery: 1, checksFrom: midnight.Add(time.Hour)}); err != nil {
		return Sweep{}, err
	}
	return r.rollover(ctx, midnight)
}

func (r *Rig) rollover(ctx context.Context, midnight time.Time) (result Sweep, err error) {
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
	const logged = "select count(*) from operations where at >= ? and type = ?"
	return result, store.InOrder(
		func() error { return err },
		func() error {
			return r.expect(ctx, "successors are active", r.Due, "select count(*) from package_usages where status = 1 and priority = 2")
		},
		func() error { return r.expect(ctx, "expiries are logged", r.Due, logged, midnight, oplog.Expired) },
		func() error { return r.expect(ctx, "activations are logged", r.Due, logged, midnight, oplog.Activated) },
		func() error { return r.expect(ctx, "holds were set", 0, logged, midnight, oplog.HoldSet) },
	)
}

// Poll times a sweep of readings until each is charged and checked: first with
// a carrier that costs nothing, then through the simulator over HTTP.
func (r *Rig) Poll(ctx context.Context) (result Sweep, err error) {
	midnight := r.startClock()
	if err := r.generate(ctx, shape{endingEvery: 1, endsAt: midnight, queuedEvery: 1, checksFrom: midnight}); err != nil {
		return result, err
	}
	if result, err = r.poll(ctx); err != nil {
		return result, err
	}

	carriers, err := sandbox.StartCarriers(r.App, simulator.NewMemory())
	if err != nil {
		return result, err
	}
	defer carriers.Close()
	every, _ := r.spacing()
	r.Poller.Gateways = r.Accounts
	result.HTTPCards = min(r.Due, mostOverHTTP)
	for i := range result.HTTPCards {
		if _, err := carriers.Set(ctx, iccidOf(every*(i+1)), simulator.Edit{UsageBytes: new(int64(2 * readingBytes))}); err != nil {
			return result, err
		}
	}
	r.say("Reading %d cards over HTTP", result.HTTPCards)
	if result.HTTPSeconds, err = r.timeReadings(ctx, every, every*result.HTTPCards); err != nil {
		return result, err
	}
	return result, r.expectCharged(ctx, result.HTTPCards, 2*readingBytes)
}

func (r *Rig) poll(ctx context.Context) (result Sweep, err error) {
	every, lastDue := r.spacing()
	r.Poller.Gateways = freeCarrier{added: readingBytes}
	r.say("Reading %d cards", r.Due)
	if result.Seconds, err = r.timeReadings(ctx, every, lastDue); err != nil {
		return result, err
	}
	result.Size = r.size(r.Due)
	return result, r.expectCharged(ctx, r.Due, readingBytes)
}

// timeReadings makes some cards' readings come due at once, ten minutes on, and goes there.
func (r *Rig) timeReadings(ctx context.Context, every, last int64) (seconds float64, err error) {
	due := r.clock.Now().Add(10 * time.Minute)
	if err := r.moveReadings(ctx, every, last, due); err != nil {
		return 0, err
	}
	r.clock.set(due.Add(-time.Minute))
	err = r.atRest(ctx, func(ctx context.Context) (err error) {
		r.clock.set(due)
		seconds, err = r.timed(ctx, r.DB.NewSelect().ColumnExpr("1").Where("(?) <= ?", r.firstReading(), due))
		return err
	})
	return seconds, err
}

// firstReading selects when the next routine reading is due.
func (r *Rig) firstReading() *bun.SelectQuery {
	return r.DB.NewSelect().Table("calls").Column("due_at").
		Where("account_id = 1 and kind = ? and class = ?", schedule.Usage, schedule.Routine).Order("due_at").Limit(1)
}

// moveReadings sets when one card in every so many, up to the last, is next read.
func (r *Rig) moveReadings(ctx context.Context, every, last int64, due time.Time) error {
	_, err := r.DB.ExecContext(ctx, "update calls set due_at = ? where kind = ? and card_id % ? = 0 and card_id <= ?", due, schedule.Usage, every, last)
	if err != nil {
		return err
	}
	return r.rest(ctx, "calls")
}

func (r *Rig) expectCharged(ctx context.Context, cards, bytes int64) error {
	if err := r.expect(ctx, "packages are charged", cards, "select count(*) from package_usages where used_bytes = ?", bytes); err != nil {
		return err
	}
	return r.expect(ctx, "ledger entries", cards, "select count(*) from usage_entries where bytes = ?", bytes)
}
