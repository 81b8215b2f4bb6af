package bench

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"simdesk/app"
	"simdesk/app/carrier/onelink"
	"simdesk/app/domain/schedule"
	"simdesk/app/work/pollcontrol"
)

const (
	// With this latency and concurrency, waiting for the carrier is all that limits a worker.
	carrierLatency  = 500 * time.Millisecond
	highConcurrency = 1000
)

// Scaling is how long the same readings took from a slow carrier, with one worker and with two.
type Scaling struct {
	Size
	OneWorkerSeconds  float64 `json:"one_worker_seconds"`
	TwoWorkersSeconds float64 `json:"two_workers_seconds"`
}

// Workers times a sweep of readings twice. The second worker shares the process, but only the database with the first.
func (r *Rig) Workers(ctx context.Context) (result Scaling, err error) {
	if err := r.generate(ctx, shape{}); err != nil {
		return result, err
	}
	// A carrier that takes one card a call.
	if err := r.moveAccounts(ctx, accounts, onelink.Adapter); err != nil {
		return result, err
	}
	if err := r.liftBudgets(ctx); err != nil {
		return result, err
	}
	if err := pollcontrol.SetConcurrency(ctx, r.DB, actor, map[schedule.Kind]int64{schedule.Usage: highConcurrency}); err != nil {
		return result, err
	}
	if result.OneWorkerSeconds, err = r.timeWorkers(ctx, r.App); err != nil {
		return result, err
	}
	result.TwoWorkersSeconds, err = r.timeWorkers(ctx, r.App, app.New(r.DB, r.Accounts.Box, r.Log))
	result.Size = r.size(r.Due)
	return result, err
}

// timeWorkers has the counters that rise do so by one reading's worth for every worker, and each due card be read exactly once.
func (r *Rig) timeWorkers(ctx context.Context, workers ...*app.App) (seconds float64, err error) {
	n := int64(len(workers))
	slow := r.slowCarrier(carrierLatency)
	slow.risenBytes *= n
	work := r.Work
	defer func() { r.Work = work }()
	r.Work = func(ctx context.Context, _ *app.App) error {
		group, ctx := errgroup.WithContext(ctx)
		for _, worker := range workers {
			worker.Poller.Gateways = slow
			group.Go(func() error { return work(ctx, worker) })
		}
		return group.Wait()
	}
	r.say("Reading %d cards, workers: %d", r.Due, n)
	due := r.noon.Add(time.Duration(n) * 10 * time.Minute)
	if seconds, err = r.timeReadings(ctx, sample(r.Fleet, r.Due, 0), due, slow.risenBytes); err != nil {
		return 0, err
	}
	const read = "select coalesce(sum(succeeded + failed), 0) from timings where span_seconds = 3600 and kind = ?"
	return seconds, r.expect(ctx, "readings were taken", n*r.Due, read, schedule.Usage)
}
