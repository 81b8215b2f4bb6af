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
	t.Parallel()
	w := apptest.New(t, "2026-06-20")
	r := &Rig{App: app.New(storetest.Open(t, clock.Wall{Zone: apptest.Zone}), w.Accounts.Box, w.Log), Fleet: 400, Progress: io.Discard}
	const indexes = "select (select count(*) from pg_index) + (select count(*) from pg_constraint)"
	require.NoError(t, r.generate(t.Context(), shape{StoppedPercent: monthEndStoppedPercent, LedgerDays: 70}))

	_, err := verify.Fleet(t.Context(), r.DB, func(f verify.Finding) { t.Error(f) })
	require.NoError(t, err)
	require.NoError(t, r.expect(t.Context(), "indexes and constraints", w.Number(indexes), indexes))
	_, err = r.DB.ExecContext(t.Context(), "update safety_pass set requested = true")
	require.NoError(t, err)
	_, err = r.Engine.SafetyStep(t.Context())
	require.NoError(t, err)
	assert.Contains(t, w.Logged(), `"holders":410,"corrected":0`)
}

func TestEachRunTakesOtherCardsOfTheSameMix(t *testing.T) {
	taken := make(map[int64]bool)
	for turn := range int64(10) {
		var daily, crossing, inDevices int
		for _, id := range sample(20_000, 1000, turn) {
			assert.False(t, taken[id])
			taken[id] = true
			if usesDataDaily(id) {
				daily++
			}
			if profileOf(id, 1).Low {
				crossing++
			}
			if id%10 == 1 {
				inDevices++
			}
		}
		assert.Equal(t, []int{400, 10, 100}, []int{daily, crossing, inDevices})
	}
}

func TestAPageWithTheWrongCardsIsRefused(t *testing.T) {
	even := lists(func(id int64) bool { return id%2 == 0 })
	require.NoError(t, even(iccidOf(2), 0))
	require.ErrorContains(t, even(iccidOf(2)+" "+iccidOf(3), 0), iccidOf(3))
	require.ErrorContains(t, even("Nothing found", 0), "no card")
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
