package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"simdesk/app"
)

// shift is how long one job goes on taking batches before it hands over to a new one.
const shift = 30 * time.Second

// register has jobs of one type worked a batch at a time, until none is left or running ends.
func register[T river.JobArgs](running context.Context, workers *river.Workers, a *app.App) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		for end := time.Now().Add(shift); time.Now().Before(end); {
			more, err := a.Step(ctx, job.Args)
			if err != nil {
				a.Log.Error("job failed", "kind", job.Kind, "error", err)
			}
			if !more || err != nil || running.Err() != nil {
				return err
			}
		}
		_, err := a.DB.Jobs.Insert(ctx, job.Args, nil)
		return err
	}))
}

// quiet keeps River's own routine messages out of the log.
func quiet(log *slog.Logger) *slog.Logger { return slog.New(warnings{log.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
