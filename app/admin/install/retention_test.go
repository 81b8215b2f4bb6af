package install_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/work/retention"
)

func TestAnUpgradeKeepsCycleTotalsAndKnowsWhatIsFolded(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	url, _ := load(t, "testdata/schema-15.sql")
	conn, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	_, err = conn.Exec(ctx, `update clean_ups set kinds = jsonb_set(kinds, '{usage,removed}', '5') where id = 1`)
	require.NoError(t, err)
	require.NoError(t, conn.Close(ctx))

	require.NoError(t, store.Migrate(ctx, url))
	db, err := store.Open(ctx, url, clock.Wall{Zone: time.UTC})
	require.NoError(t, err)
	defer db.Close()

	policy, err := retention.Load(ctx, db)
	require.NoError(t, err)
	assert.EqualValues(t, retention.MaxDays, policy.CyclesDays)
	horizon, err := meter.LoadHorizon(ctx, db)
	require.NoError(t, err)
	assert.WithinDuration(t, apptest.Time("2025-02-01"), horizon.FoldedBefore, 0)
	runs, err := retention.Runs(ctx, db, store.PageRequest{})
	require.NoError(t, err)
	assert.Len(t, runs.Items[0].Kinds, len(retention.Kinds))
}
