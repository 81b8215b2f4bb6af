// Package jobstest makes a test's database a sandbox, with real workers.
package jobstest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/sandbox"
	"simdesk/jobs"
)

// StartSandbox makes a sandbox of an app, and works its jobs until
// the test ends. The clock stands at now, or runs if that is zero.
func StartSandbox(t testing.TB, a *app.App, now time.Time) *sandbox.Sandbox {
	t.Helper()
	s, err := sandbox.Open(t.Context(), a, sandbox.Plan{Now: now})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	var workers sync.WaitGroup
	workers.Go(func() {
		if err := jobs.Run(ctx, a); ctx.Err() == nil {
			assert.NoError(t, err)
		}
	})
	t.Cleanup(func() {
		stop()
		workers.Wait()
		s.Close()
	})
	return s
}
