package baseline

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"golang.org/x/sync/errgroup"
)

const (
	jobWorkers = 50
	setWorkers = 2
)

// Design does all the work that is due, and returns how long that took.
type Design func(context.Context, *pgxpool.Pool, Work) (time.Duration, error)

type item struct{ CardID int64 }

func (item) Kind() string { return "item" }

// JobPerItem enqueues a River job for each due card, all in one COPY. The time ends
// with the last job's work, before River has recorded it as completed.
func JobPerItem(ctx context.Context, db *pgxpool.Pool, work Work) (took time.Duration, err error) {
	if _, err := db.Exec(ctx, "truncate river_job"); err != nil {
		return 0, err
	}
	awaited, stopAwaiting := context.WithCancel(ctx)
	defer stopAwaiting()
	outcomes := make(chan error, 100*jobWorkers)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[item]) error {
		select {
		case outcomes <- work.doOne(ctx, db, job.Args.CardID):
		case <-awaited.Done():
		}
		return nil
	}))
	client, err := river.NewClient(riverpgxv5.New(db), &river.Config{
		Workers: workers, Logger: slog.New(slog.DiscardHandler), FetchCooldown: time.Millisecond,
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: jobWorkers}},
	})
	if err != nil {
		return 0, err
	}
	if err := client.Start(ctx); err != nil {
		return 0, err
	}
	began := time.Now()
	err = enqueueAndAwait(ctx, db, client, work, outcomes)
	took = time.Since(began)
	stopAwaiting()
	return took, errors.Join(err, client.Stop(ctx))
}

func enqueueAndAwait[Tx any](ctx context.Context, db *pgxpool.Pool, client *river.Client[Tx], work Work, outcomes <-chan error) error {
	cardIDs, err := work.claimAll(ctx, db)
	if err != nil {
		return err
	}
	jobs := make([]river.InsertManyParams, len(cardIDs))
	for i, id := range cardIDs {
		jobs[i].Args = item{id}
	}
	if _, err := client.InsertManyFast(ctx, jobs); err != nil {
		return err
	}
	for range jobs {
		select {
		case err := <-outcomes:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// SetBased has two connections do one batch after another, with no queue and no rules.
func SetBased(ctx context.Context, db *pgxpool.Pool, work Work) (time.Duration, error) {
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for range setWorkers {
		group.Go(func() error {
			for {
				if done, err := work.doBatch(ctx, db); done == 0 || err != nil {
					return err
				}
			}
		})
	}
	err := group.Wait()
	return time.Since(began), err
}
