package jobs

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"simdesk/app"
	"simdesk/app/platform/health"
	"simdesk/app/platform/jobqueue"
)

// maxRunTime is how long one job goes on taking batches before it hands over to a new one.
const maxRunTime = 30 * time.Second

// register has jobs of one type worked a batch at a time, until none is left or running ends.
func register[T jobqueue.Job](running context.Context, workers *river.Workers, a *app.App) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		for end := time.Now().Add(maxRunTime); time.Now().Before(end); {
			more, err := a.Step(ctx, job.Args)
			if err != nil {
				a.Log.Error("job failed", "kind", job.Kind, "error", err)
				a.DB.Health.CountError(health.Job, err)
			}
			if !more || err != nil || running.Err() != nil {
				return err
			}
		}
		err := jobqueue.Add(ctx, a.DB, job.Args)
		a.DB.Health.CountError(health.Job, err)
		return err
	}))
}

// countPanics counts the failures that a job cannot report itself. River logs them.
type countPanics struct{ tracker *health.Tracker }

func (countPanics) HandleError(context.Context, *rivertype.JobRow, error) *river.ErrorHandlerResult {
	return nil
}

func (c countPanics) HandlePanic(_ context.Context, job *rivertype.JobRow, _ any, _ string) *river.ErrorHandlerResult {
	c.tracker.CountError(health.Job, errors.New("a job of kind "+job.Kind+" panicked"))
	return nil
}

// quiet keeps River's own routine messages out of the log.
func quiet(log *slog.Logger) *slog.Logger { return slog.New(warnings{log.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
