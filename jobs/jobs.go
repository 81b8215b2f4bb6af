// Package jobs runs the product's background work on River. A job only says
// where to look: the tables say what is due, so a lost job loses nothing.
package jobs

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"simdesk/app"
	"simdesk/app/domain/job"
	"simdesk/app/platform/health"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/query/stats"
	"simdesk/app/work/monitor"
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
	register[job.Rollover](ctx, workers, a)
	register[job.Renew](ctx, workers, a)
	register[job.PoolMembers](ctx, workers, a)
	register[job.SafetyPass](ctx, workers, a)
	register[job.Calls](ctx, workers, a)
	register[job.Batch](ctx, workers, a)
	register[job.Merge](ctx, workers, a)
	register[job.Import](ctx, workers, a)
	register[job.Reschedule](ctx, workers, a)
	register[job.Reread](ctx, workers, a)
	register[job.Notify](ctx, workers, a)
	register[job.Webhooks](ctx, workers, a)
	register[job.EndingPass](ctx, workers, a)
	register[job.CleanUp](ctx, workers, a)
	register[job.Monitor](ctx, workers, a)
	register[job.Report](ctx, workers, a)
	register[job.Verify](ctx, workers, a)

	client, err := river.NewClient(riverpgxv5.New(a.DB.Pool), &river.Config{
		Workers: workers,
		Queues: map[string]river.QueueConfig{
			job.DefaultQueue:  {MaxWorkers: 8},
			job.RolloverQueue: {MaxWorkers: rolloverWorkers()},
			job.PoolQueue:     {MaxWorkers: app.Overlap},
			job.BatchQueue:    {MaxWorkers: 3},
			job.ImportQueue:   {MaxWorkers: app.Overlap},
			job.NotifyQueue:   {MaxWorkers: 20},
			job.WebhookQueue:  {MaxWorkers: 20},
			// Leases limit the calls. There are more workers than needed, so that a carrier that hangs cannot hold them all.
			job.CallsQueue: {MaxWorkers: 200},
		},
		PeriodicJobs: []*river.PeriodicJob{
			every(monitor.Interval, job.Monitor{}),
			every(verify.Interval, job.Verify{}),
		},
		RetryPolicy:                 jobqueue.BackOff{},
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
		return fmt.Errorf("configure the workers: %w", err)
	}
	if err := client.Start(ctx); err != nil {
		return fmt.Errorf("start the workers: %w", err)
	}
	var heartbeat sync.WaitGroup
	heartbeat.Go(func() { stats.Heartbeat(ctx, a.DB, a.Log) })
	dispatch(ctx, a)
	<-client.Stopped()
	heartbeat.Wait()
	return nil
}

func every(interval time.Duration, work jobqueue.Job) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return work, jobqueue.Once(work) }, &river.PeriodicJobOpts{RunOnStart: true})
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

// rolloverWorkers is one for each processor. Hand-overs wait for no carrier, so more would only get in each other's way:
// each must step over the holders that the others have locked.
func rolloverWorkers() int { return min(max(2, runtime.GOMAXPROCS(0)), app.Overlap) }
