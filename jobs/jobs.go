// Package jobs runs the product's background work on River. A job only says
// where to look: the tables say what is due, so a lost job loses nothing.
package jobs

import (
	"context"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"simdesk/app"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/health"
	"simdesk/app/query/report"
	"simdesk/app/query/stats"
	"simdesk/app/work/batch"
	"simdesk/app/work/importer"
	"simdesk/app/work/monitor"
	"simdesk/app/work/notify"
	"simdesk/app/work/pollcontrol"
	"simdesk/app/work/retention"
	"simdesk/app/work/verify"
)

const (
	// lookInterval is how often every worker looks for due work. River's periodic
	// jobs run on the leader alone, and pause while a new one is elected.
	lookInterval = 500 * time.Millisecond
	// drainTimeout is how long batches under way may take to finish at shutdown.
	drainTimeout = 25 * time.Second
	jobTimeout   = 2 * time.Minute
)

// Run works jobs until ctx ends, and then lets the batches under way finish.
func Run(ctx context.Context, a *app.App) error {
	workers := river.NewWorkers()
	register[engine.SweepJob](ctx, workers, a)
	register[engine.SafetyJob](ctx, workers, a)
	register[schedule.Job](ctx, workers, a)
	register[batch.Job](ctx, workers, a)
	register[importer.Job](ctx, workers, a)
	register[pollcontrol.RescheduleJob](ctx, workers, a)
	register[brake.RereadJob](ctx, workers, a)
	register[notify.Job](ctx, workers, a)
	register[retention.Job](ctx, workers, a)
	register[monitor.Job](ctx, workers, a)
	register[report.Job](ctx, workers, a)
	register[verify.Job](ctx, workers, a)

	client, err := river.NewClient(riverpgxv5.New(a.DB.Pool), &river.Config{
		Workers: workers,
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: 8},
			engine.SweepQueue:  {MaxWorkers: app.Overlap},
			batch.Queue:        {MaxWorkers: 3},
			importer.Queue:     {MaxWorkers: app.Overlap},
			notify.Queue:       {MaxWorkers: 20},
			// Leases limit the calls. There are workers to spare, so that a carrier that hangs cannot hold them all.
			schedule.Queue: {MaxWorkers: 200},
		},
		PeriodicJobs: []*river.PeriodicJob{
			every(monitor.Interval, monitor.Job{}),
			every(verify.Interval, verify.Job{}),
		},
		FetchCooldown:               5 * time.Millisecond,
		JobTimeout:                  jobTimeout,
		RescueStuckJobsAfter:        2 * jobTimeout,
		SoftStopTimeout:             drainTimeout,
		CompletedJobRetentionPeriod: 10 * time.Minute,
		// The clean-up removes these, by a setting.
		CancelledJobRetentionPeriod: -1,
		DiscardedJobRetentionPeriod: -1,
		ErrorHandler:                countPanics{a.DB.Health},
		Logger:                      quiet(a.Log),
	})
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil {
		return err
	}
	var heartbeat sync.WaitGroup
	heartbeat.Go(func() { stats.Heartbeat(ctx, a.DB, a.Log) })
	dispatch(ctx, a)
	<-client.Stopped()
	heartbeat.Wait()
	return nil
}

func every(interval time.Duration, job river.JobArgs) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return job, nil }, &river.PeriodicJobOpts{RunOnStart: true})
}

func dispatch(ctx context.Context, a *app.App) {
	for ticks := time.Tick(lookInterval); ; {
		if _, err := a.Dispatch(ctx); err != nil && ctx.Err() == nil {
			a.Log.Error("looking for due work failed", "error", err)
			a.DB.Health.CountError(health.Job, err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
