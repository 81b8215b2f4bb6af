package bench

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"simdesk/app"
	"simdesk/app/domain/schedule"
	"simdesk/app/work/pollcontrol"
)

const (
	// With this latency and concurrency, waiting for the carrier is all that limits a worker.
	slowCarrier     = 500 * time.Millisecond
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
	midnight := r.startClock()
	if err := r.generate(ctx, shape{endingEvery: 1, endsAt: midnight, queuedEvery: 1, checksFrom: midnight}); err != nil {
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

// timeWorkers has each due card's counter rise to one reading's worth for every worker, and be read exactly once.
func (r *Rig) timeWorkers(ctx context.Context, workers ...*app.App) (seconds float64, err error) {
	n := int64(len(workers))
	work := r.Work
	defer func() { r.Work = work }()
	r.Work = func(ctx context.Context, _ *app.App) error {
		group, ctx := errgroup.WithContext(ctx)
		for _, worker := range workers {
			worker.Poller.Gateways = freeCarrier{added: n * readingBytes, latency: slowCarrier}
			group.Go(func() error { return work(ctx, worker) })
		}
		return group.Wait()
	}
	r.say("Reading %d cards, workers: %d", r.Due, n)
	every, lastDue := r.spacing()
	if seconds, err = r.timeReadings(ctx, every, lastDue); err != nil {
		return 0, err
	}
	const read = "select coalesce(sum(succeeded + failed), 0) from timings where span_seconds = 3600 and kind = ?"
	if err := r.expect(ctx, "readings were taken", n*r.Due, read, schedule.Usage); err != nil {
		return 0, err
	}
	return seconds, r.expectCharged(ctx, r.Due, n*readingBytes)
}
