package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/dev/bench/baseline"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// mostOverHTTP is how many cards are read again through the simulator.
const mostOverHTTP = 10_000

// Readings is a Sweep of readings, after which HTTPCards were read through the simulator in HTTPSeconds.
type Readings struct {
	Sweep
	HTTPCards   int64   `json:"http_cards"`
	HTTPSeconds float64 `json:"http_seconds"`
}

// Poll times readings until each is charged and checked, and any stop is queued: first with
// a carrier that costs nothing, then through the simulator over HTTP.
func (r *Rig) Poll(ctx context.Context) (result Readings, err error) {
	if err := r.generate(ctx, shape{}); err != nil {
		return result, err
	}
	if result.Sweep, err = r.poll(ctx); err != nil {
		return result, err
	}
	cardIDs := sample(r.Fleet, r.Due, 0)[:min(r.Due, mostOverHTTP)]
	result.HTTPCards = int64(len(cardIDs))
	result.HTTPSeconds, err = r.pollOverHTTP(ctx, cardIDs)
	return result, err
}

func (r *Rig) poll(ctx context.Context) (Sweep, error) {
	r.Poller.Gateways = r.freeCarrier()
	due := r.noon.Add(10 * time.Minute)
	return r.compare(ctx, r.Fleet, r.Due, baseline.Readings{Rises: usesDataDaily}, func(turn int64) (float64, error) {
		return r.timeReadings(ctx, sample(r.Fleet, r.Due, turn), due, readingBytes)
	})
}

func (r *Rig) pollOverHTTP(ctx context.Context, cardIDs []int64) (seconds float64, err error) {
	carriers, err := sandbox.StartCarriers(r.App, simulator.NewMemory())
	if err != nil {
		return 0, err
	}
	defer carriers.Close()
	if err := r.liftBudgets(ctx); err != nil {
		return 0, err
	}
	counters := r.freeCarrier()
	counters.risenBytes *= 2
	for _, id := range cardIDs {
		atCarrier := simulator.Edit{UsageBytes: new(counters.counter(id)), Stopped: new(profileOf(id, r.shape.StoppedPercent).Spent)}
		if _, err := carriers.Set(ctx, iccidOf(id), atCarrier); err != nil {
			return 0, err
		}
	}
	r.Poller.Gateways = r.Accounts
	r.say("Reading %d cards over HTTP", len(cardIDs))
	return r.timeReadings(ctx, cardIDs, r.noon.Add(20*time.Minute), counters.risenBytes)
}

// timeReadings makes some cards' readings come due at an instant, goes there, and checks what they charged.
func (r *Rig) timeReadings(ctx context.Context, cardIDs []int64, due time.Time, risenBytes int64) (seconds float64, err error) {
	_, err = r.DB.ExecContext(ctx, "update calls set due_at = ?, class = ? where kind = ? and card_id = any(?)", due, schedule.Routine, schedule.Usage, store.IDs(cardIDs))
	if err != nil {
		return 0, fmt.Errorf("make %d readings due: %w", len(cardIDs), err)
	}
	if err := r.rest(ctx, "calls"); err != nil {
		return 0, err
	}
	if seconds, err = r.timedAt(ctx, due, r.DB.NewSelect().ColumnExpr("1").Where("(?) <= ?", r.firstReading(), due)); err != nil {
		return 0, err
	}
	return seconds, r.expectRead(ctx, cardIDs, due, risenBytes)
}

// firstReading selects when the next routine reading is due, on any account.
func (r *Rig) firstReading() *bun.SelectQuery {
	first := r.DB.NewSelect().Table("calls").Column("due_at").
		Where("account_id = accounts.id and kind = ? and class = ?", schedule.Usage, schedule.Routine).Order("due_at").Limit(1)
	return r.DB.NewSelect().Table("accounts").ColumnExpr("min((?))", first)
}

// expectRead checks the meters, ledger, balances and stops of cards that were read since an instant.
func (r *Rig) expectRead(ctx context.Context, cardIDs []int64, since time.Time, risenBytes int64) error {
	counters := r.freeCarrier()
	counters.risenBytes = risenBytes
	var bytes, crossed int64
	for _, id := range cardIDs {
		bytes += counters.counter(id)
		if profileOf(id, 0).Low {
			crossed++
		}
	}
	ids := store.IDs(cardIDs)
	return store.InOrder(
		func() error {
			return r.expect(ctx, "marks are confirmed", int64(len(cardIDs)), "select count(*) from meters where card_id = any(?) and marked_at >= ?", ids, since)
		},
		func() error {
			return r.expect(ctx, "bytes are on the ledger", bytes,
				"select coalesce(sum(bytes), 0) from usage_entries where card_id = any(?) and day >= ?", ids, clock.Month(since, 0))
		},
		func() error {
			return r.expect(ctx, "balances differ from their cards' marks", 0, `
				select count(*) from package_usages usage
				where holder_id = any(array(select holder_id from cards where id = any(?))) and status in (1, 2)
					and used_bytes <> (select sum(mark_bytes) from cards join meters on card_id = id where holder_id = usage.holder_id)`, ids)
		},
		func() error {
			return r.expect(ctx, "stops are queued", crossed, "select count(*) from calls where card_id = any(?) and kind = ? and class = ?",
				ids, schedule.Command, schedule.StopForQuota)
		},
	)
}
