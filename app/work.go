package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/brake"
	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/job"
	"simdesk/app/engine"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/query/report"
	"simdesk/app/work/batch"
	"simdesk/app/work/ending"
	"simdesk/app/work/importer"
	"simdesk/app/work/merge"
	"simdesk/app/work/monitor"
	"simdesk/app/work/notify"
	"simdesk/app/work/poll"
	"simdesk/app/work/pollcontrol"
	"simdesk/app/work/retention"
	"simdesk/app/work/verify"
	"simdesk/app/work/webhooks"
)

// Overlap is how many batches of one kind run at once, so that some compute while others wait for the database or the disk.
const Overlap = poll.Overlap

// Due returns a job for each kind of work that the tables say is due, or under
// way. Work that is paused, braked or only observed is not due.
func (a *App) Due(ctx context.Context) (jobs []jobqueue.Job, err error) {
	now := a.DB.Clock.Now()
	// One snapshot, so that work which begets more is seen before or after, and never between.
	err = a.DB.PreparedSnapshot(ctx, now, func(tx bun.IDB) error {
		jobs, err = dueJobs(ctx, tx, now)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("look for due work: %w", err)
	}
	return jobs, nil
}

// duePasses returns the jobs that take no argument, and are due.
func duePasses(ctx context.Context, tx bun.IDB, now time.Time) (jobs []jobqueue.Job, err error) {
	probes := []struct {
		job jobqueue.Job
		due *bun.SelectQuery
	}{
		{job.Rollover{}, engine.SweepDue(tx, now)},
		{job.Renew{}, engine.RenewalsDue(tx, now)},
		{job.PoolMembers{}, fleet.PoolsDue(tx)},
		{job.SafetyPass{}, engine.SafetyDue(tx, now)},
		{job.Merge{}, customer.MergesDue(tx)},
		{job.Import{}, importer.Due(tx, now)},
		{job.EndingPass{}, ending.Due(tx, now)},
		{job.Webhooks{}, webhooks.Due(tx, now)},
		{job.Report{}, report.Due(tx)},
		{job.Reschedule{}, pollcontrol.RescheduleDue(tx)},
		{job.Reread{}, brake.RereadDue(tx)},
		{job.CleanUp{}, retention.Due(tx, now)},
	}
	all := tx.NewSelect()
	due := make([]bool, len(probes))
	answers := make([]any, len(probes))
	for i, probe := range probes {
		all.ColumnExpr("exists (?)", probe.due)
		answers[i] = &due[i]
	}
	if err := all.Scan(ctx, answers...); err != nil {
		return nil, fmt.Errorf("look for passes that are due: %w", err)
	}
	for i, probe := range probes {
		if due[i] {
			jobs = append(jobs, probe.job)
		}
	}
	return jobs, nil
}

func dueJobs(ctx context.Context, tx bun.IDB, now time.Time) ([]jobqueue.Job, error) {
	jobs, err := duePasses(ctx, tx, now)
	if err != nil {
		return nil, err
	}

	batches, err := batch.Due(ctx, tx)
	if err != nil {
		return nil, err
	}
	for _, due := range batches {
		jobs = append(jobs, due)
	}

	channels, err := notify.Due(ctx, tx, now)
	if err != nil {
		return nil, err
	}
	for _, due := range channels {
		jobs = append(jobs, due)
	}

	lanes, err := callbudget.OpenLanes(ctx, tx, now)
	if err != nil {
		return nil, err
	}
	for _, lane := range lanes {
		var calls jobqueue.Job = job.Calls{AccountID: lane.AccountID}
		if !slices.Contains(jobs, calls) {
			jobs = append(jobs, calls)
		}
	}
	return jobs, nil
}

// Step does one batch of a job's work, and reports whether there may be more.
// Every step is safe to repeat, and to run beside another.
func (a *App) Step(ctx context.Context, work jobqueue.Job) (more bool, err error) {
	switch work.(type) {
	case job.Report, job.Verify, job.EndingPass, job.CleanUp:
		defer a.Engine.GiveWayToPages(ctx)()
	}
	switch work := work.(type) {
	case job.Rollover:
		return a.Engine.Sweep(ctx)
	case job.Renew:
		return a.Engine.RenewStep(ctx)
	case job.PoolMembers:
		return a.Engine.SettleMembers(ctx)
	case job.SafetyPass:
		return a.Engine.SafetyStep(ctx)
	case job.Calls:
		return a.Poller.Step(ctx, work.AccountID)
	case job.Merge:
		return merge.Step(ctx, a.DB)
	case job.Import:
		return a.Imports.Step(ctx)
	case job.Batch:
		return a.Batches.Step(ctx, work.BatchID)
	case job.Reschedule:
		return pollcontrol.Reschedule(ctx, a.DB)
	case job.Reread:
		return a.Engine.DoubtPassStep(ctx)
	case job.Report:
		return report.Step(ctx, a.DB)
	case job.Verify:
		return verify.Step(ctx, a.DB, a.Log)
	case job.EndingPass:
		return ending.Step(ctx, a.DB)
	case job.Webhooks:
		return a.Webhooks.Step(ctx)
	case job.Notify:
		return a.Notifier.Step(ctx, work.ChannelID)
	case job.CleanUp:
		return retention.Step(ctx, a.DB)
	case job.Monitor:
		return false, monitor.Run(ctx, a.DB)
	default:
		return false, fmt.Errorf("no work is known for a job of kind %s", work.Kind())
	}
}

// Dispatch sees to it that jobs are waiting for all the work that is due, and returns that work.
func (a *App) Dispatch(ctx context.Context) ([]jobqueue.Job, error) {
	due, err := a.Due(ctx)
	if err != nil {
		return nil, err
	}
	for _, work := range due {
		if err := jobqueue.Ensure(ctx, a.DB, work, Overlap); err != nil {
			return nil, err
		}
	}
	return due, nil
}
