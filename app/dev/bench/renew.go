package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
)

// Renewals is how long it took to renew the Due holders, each way. The workers' start is included.
type Renewals struct {
	Size
	PreviewSeconds   float64 `json:"preview_seconds"`
	BatchSeconds     float64 `json:"batch_seconds"`
	VoidSeconds      float64 `json:"void_seconds"`
	SwitchSeconds    float64 `json:"switch_on_seconds"`
	AutomaticSeconds float64 `json:"automatic_seconds"`
}

// renewalRun is the holders that Renew works on, each with one of its cards.
type renewalRun struct {
	*Rig
	holderIDs []int64
	iccids    []string
	result    Renewals
}

// Renew times a batch that renews holders with nothing queued, the voiding of its orders, and their automatic renewal.
func (r *Rig) Renew(ctx context.Context) (Renewals, error) {
	r.startClock()
	if err := r.generate(ctx, shape{LedgerDays: shortLedgerDays, ChecksFrom: r.monthEnd}); err != nil {
		return Renewals{}, err
	}
	r.Poller.Gateways = r.freeCarrier()
	run := &renewalRun{Rig: r}
	err := r.DB.NewRaw(`select id, (select min(iccid) from cards where holder_id = holders.id) from holders
		where ends_at is not null and not queued order by id limit ?`, batch.MaxList).Scan(ctx, &run.holderIDs, &run.iccids)
	if err != nil {
		return Renewals{}, fmt.Errorf("list the holders with nothing queued: %w", err)
	}
	err = store.InOrder(
		func() error { return r.parkAccountWork(ctx) },
		func() error { return run.byHand(ctx) },
		func() error { return run.automatically(ctx) },
	)
	run.result.Size = r.size(int64(len(run.holderIDs)))
	return run.result, err
}

func (r *renewalRun) byHand(ctx context.Context) (err error) {
	request := batch.Request{Action: batch.Renew, ICCIDs: r.iccids}
	r.say("Renewing %d holders in a batch", len(r.iccids))
	began := time.Now()
	if _, err := r.Batches.Preview(ctx, staff.Operator, request); err != nil {
		return err
	}
	r.result.PreviewSeconds = time.Since(began).Seconds()

	var renewed *batch.Batch
	r.result.BatchSeconds, err = r.timeBatch(ctx, func() (err error) {
		renewed, err = r.Batches.Start(ctx, actor, staff.Operator, request)
		return err
	})
	if err != nil {
		return err
	}
	if err := r.expectQueued(ctx, len(r.holderIDs)); err != nil {
		return err
	}
	r.say("Voiding their orders")
	r.result.VoidSeconds, err = r.timeBatch(ctx, func() error {
		_, err := r.Batches.Void(ctx, actor, renewed.ID, "benchmark")
		return err
	})
	if err != nil {
		return err
	}
	return r.expectQueued(ctx, 0)
}

// automatically has the packages end in four days, and goes to when all of tomorrow's tries are due at once.
func (r *renewalRun) automatically(ctx context.Context) (err error) {
	if err := r.endPackages(ctx, r.holderIDs, clock.Day(r.midnight, 3), 0); err != nil {
		return err
	}
	r.say("Renewing them automatically")
	r.result.SwitchSeconds, err = r.timeBatch(ctx, func() error {
		_, err := r.Batches.Start(ctx, actor, staff.Operator, batch.Request{Action: batch.AutoRenew, Params: batch.Params{AutoRenew: new(true)}, ICCIDs: r.iccids})
		return err
	})
	if err != nil {
		return err
	}
	noon := r.noon.AddDate(0, 0, 1)
	r.clock.set(noon)
	if r.result.AutomaticSeconds, err = r.timeWork(ctx, engine.RenewalsDue(r.DB, noon)); err != nil {
		return err
	}
	return r.expectQueued(ctx, len(r.holderIDs))
}

// timeBatch returns the seconds from a batch's request until it has finished.
func (r *renewalRun) timeBatch(ctx context.Context, start func() error) (float64, error) {
	began := time.Now()
	if err := start(); err != nil {
		return 0, err
	}
	starting := time.Since(began).Seconds()
	working, err := r.timeWork(ctx, r.DB.NewSelect().Table("batches").ColumnExpr("1").Where("finished_at is null"))
	return starting + working, err
}

// timeWork runs the workers until a query selects nothing.
func (r *renewalRun) timeWork(ctx context.Context, left *bun.SelectQuery) (seconds float64, err error) {
	began := time.Now()
	err = r.working(ctx, func(ctx context.Context) error {
		err := r.untilNone(ctx, left)
		seconds = time.Since(began).Seconds()
		return err
	})
	return seconds, err
}

func (r *renewalRun) expectQueued(ctx context.Context, want int) error {
	return r.expect(ctx, "renewals wait", int64(want), "select count(*) from package_usages where holder_id = any(?) and status = 0", store.IDs(r.holderIDs))
}
