package e2e

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

func TestEverythingWorksThroughPgBouncerInSessionMode(t *testing.T) {
	t.Parallel()
	pooled := func() program.Env {
		return program.Env{"DATABASE_URL=" + storetest.ThroughPgBouncer(t, storetest.URL(t))}
	}
	env, dir, file := pooled(), t.TempDir(), filepath.Join(t.TempDir(), "backup")
	demo := env.Demo(t, dir, frozen)
	runOut(demo.API)
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API))
	env.Run(t, "backup", file)
	assert.Contains(t, env.Refusal(t, "key", "rotate", "--data", dir), "stop every process")
	assert.Zero(t, demo.Signal(syscall.SIGTERM))
	assert.NotContains(t, demo.Log(), "ERROR")

	// PgBouncer keeps its connections open, and they must not pass for a process, or hold the migrations' lock.
	env.Run(t, "key", "rotate", "--data", dir)
	env.Run(t, "migrate")

	other := pooled()
	assert.Contains(t, other.Run(t, "restore", file), "Restored 1 cards")
	other.Run(t, "verify")
}
