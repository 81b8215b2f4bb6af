package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/riverqueue/river"
	"github.com/uptrace/bun"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/query/report"
	"simdesk/app/work/batch"
	"simdesk/app/work/importer"
	"simdesk/app/work/monitor"
	"simdesk/app/work/notify"
	"simdesk/app/work/poll"
	"simdesk/app/work/pollcontrol"
	"simdesk/app/work/retention"
	"simdesk/app/work/verify"
)

// Overlap is how many batches of one kind run at once, so that some compute while others wait for the database or the disk.
const Overlap = poll.Overlap

// Due returns a job for each kind of work that the tables say is due, or under
// way. Work that is paused, braked or only observed is not due.
func (a *App) Due(ctx context.Context) (jobs []river.JobArgs, err error) {
	// One snapshot, so that work which begets more is seen before or after, and never between.
	err = a.DB.Snapshot(ctx, func(tx bun.Tx) error {
		now := a.DB.Clock.Now()
		for _, probe := range []struct {
			job river.JobArgs
			due *bun.SelectQuery
		}{
			{engine.SweepJob{}, engine.SweepDue(tx, now)},
			{engine.SafetyJob{}, engine.SafetyDue(tx, now)},
			{importer.Job{}, importer.Due(tx, now)},
			{report.Job{}, report.Due(tx)},
			{pollcontrol.RescheduleJob{}, pollcontrol.RescheduleDue(tx)},
			{brake.RereadJob{}, brake.RereadDue(tx)},
			{retention.Job{}, retention.Due(tx, now)},
		} {
			due, err := probe.due.Exists(ctx)
			if err != nil {
				return err
			}
			if due {
				jobs = append(jobs, probe.job)
			}
		}

		batches, err := batch.Due(ctx, tx)
		if err != nil {
			return err
		}
		for _, job := range batches {
			jobs = append(jobs, job)
		}

		channels, err := notify.Due(ctx, tx, now)
		if err != nil {
			return err
		}
		for _, job := range channels {
			jobs = append(jobs, job)
		}

		lanes, err := callbudget.OpenLanes(ctx, tx, now)
		for _, lane := range lanes {
			if job := (schedule.Job{AccountID: lane.AccountID}); !slices.Contains(jobs, river.JobArgs(job)) {
				jobs = append(jobs, job)
			}
		}
		return err
	})
	return jobs, err
}

// Step does one batch of a job's work, and reports whether there may be more.
// Every step is safe to repeat, and to run beside another.
func (a *App) Step(ctx context.Context, job river.JobArgs) (more bool, err error) {
	switch job := job.(type) {
	case engine.SweepJob:
		return a.Engine.Sweep(ctx)
	case engine.SafetyJob:
		return a.Engine.SafetyStep(ctx)
	case schedule.Job:
		return a.Poller.Step(ctx, job.AccountID)
	case importer.Job:
		return a.Imports.Step(ctx)
	case batch.Job:
		return a.Batches.Step(ctx, job.BatchID)
	case pollcontrol.RescheduleJob:
		return pollcontrol.Reschedule(ctx, a.DB)
	case brake.RereadJob:
		return brake.Reread(ctx, a.DB)
	case report.Job:
		return report.Step(ctx, a.DB)
	case verify.Job:
		return verify.Step(ctx, a.DB, a.Log)
	case notify.Job:
		return a.Notifier.Step(ctx, job.ChannelID)
	case retention.Job:
		return retention.Step(ctx, a.DB)
	case monitor.Job:
		return false, monitor.Run(ctx, a.DB)
	default:
		return false, fmt.Errorf("no work is known for a job of kind %s", job.Kind())
	}
}

// Dispatch enqueues the jobs that are due, and returns them. A job is left out
// while a twin waits for a worker; one that is running does not count, since
// it may have died.
func (a *App) Dispatch(ctx context.Context) ([]river.JobArgs, error) {
	due, err := a.Due(ctx)
	if err != nil {
		return nil, err
	}
	var inserts []river.InsertManyParams
	for _, job := range due {
		waiting, err := a.DB.NewSelect().Table("river_job").
			Where("state = 'available' and kind = ? and args = ?::jsonb", job.Kind(), job).Exists(ctx)
		if err != nil {
			return nil, err
		}
		if !waiting {
			inserts = append(inserts, slices.Repeat([]river.InsertManyParams{{Args: job}}, Overlap)...)
		}
	}
	if len(inserts) > 0 {
		_, err = a.DB.Jobs.InsertMany(ctx, inserts)
	}
	return due, err
}
