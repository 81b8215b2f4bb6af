package bench

import (
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
	"simdesk/app/work/verify"
)

func TestGeneratedFleetIsAsTheEngineWouldLeaveIt(t *testing.T) {
	w := apptest.New(t, "2026-06-20")
	r := &Rig{App: app.New(storetest.Open(t, clock.Wall{Zone: apptest.Zone}), w.Accounts.Box, w.Log), Fleet: 400, Progress: io.Discard}
	const indexes = "select (select count(*) from pg_index) + (select count(*) from pg_constraint)"
	midnight := r.startClock()
	require.NoError(t, r.generate(t.Context(), shape{endingEvery: 20, lastEnding: 400, endsAt: midnight, queuedEvery: 3, lived: true, checksFrom: midnight}))

	_, err := verify.Fleet(t.Context(), r.DB, func(f verify.Finding) { t.Error(f) })
	require.NoError(t, err)
	require.NoError(t, r.expect(t.Context(), "indexes and constraints", w.Number(indexes), indexes))
	_, err = r.DB.ExecContext(t.Context(), "update safety_pass set requested = true")
	require.NoError(t, err)
	_, err = r.Engine.SafetyStep(t.Context())
	require.NoError(t, err)
	assert.Contains(t, w.Logged(), `"holders":410,"corrected":0`)
}

func TestScratchDatabaseIsDroppedAlsoAfterAFailure(t *testing.T) {
	var scratch string
	err := WithScratch(t.Context(), storetest.URL(t), func(url string) error {
		scratch = url
		return context.Canceled
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.ErrorContains(t, store.Migrate(t.Context(), scratch), "does not exist")
}
