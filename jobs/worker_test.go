package jobs_test

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/jobs"
)

// startWorker runs River as one more process would: with gateways and a budget of its own.
func startWorker(w *apptest.World) (stop func()) {
	return runWorker(w, app.New(w.DB, w.Accounts.Box, w.Log))
}

// runWorker also has the database signal the end of each attempt, for await.
func runWorker(w *apptest.World, worker *app.App) (stop func()) {
	w.Exec(`
		create or replace function signal_attempt() returns trigger language plpgsql as $$
			begin notify attempt_ended; return null; end $$;
		create or replace trigger signal_attempt after update on river_job for each row
			when (old.state = 'running' and new.state <> 'running') execute function signal_attempt()`)
	ctx, cancel := context.WithCancel(w.Ctx)
	done := make(chan error)
	go func() { done <- jobs.Run(ctx, worker) }()
	stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(w.T, <-done)
	})
	w.T.Cleanup(stop)
	return stop
}

// await returns once a query selects a number. It asks again whenever a job has ended an attempt.
func await(w *apptest.World, want int64, query string, args ...any) {
	w.T.Helper()
	listener, err := pgx.ConnectConfig(w.Ctx, w.DB.Pool.Config().ConnConfig)
	require.NoError(w.T, err)
	defer func() { assert.NoError(w.T, listener.Close(w.Ctx)) }()
	_, err = listener.Exec(w.Ctx, "listen attempt_ended")
	require.NoError(w.T, err)
	for w.Number(query, args...) != want {
		_, err := listener.WaitForNotification(w.Ctx)
		require.NoError(w.T, err)
	}
}
