package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

func TestAConnectionThroughPgBouncerHasEverySetting(t *testing.T) {
	t.Parallel()
	zone, err := time.LoadLocation("Asia/Shanghai")
	require.NoError(t, err)
	url := storetest.ThroughPgBouncer(t, storetest.URL(t))

	// The second time, PgBouncer hands out connections that it has reset.
	for range 2 {
		db, err := store.Open(t.Context(), url, clock.Wall{Zone: zone})
		require.NoError(t, err)
		for name, want := range map[string]string{
			"jit": "off", "max_parallel_workers_per_gather": "0", "random_page_cost": "1.1", "bytea_output": "hex",
			"idle_in_transaction_session_timeout": "15s", "timezone": "Asia/Shanghai", "application_name": "simdesk",
		} {
			var got string
			require.NoError(t, db.NewRaw("select current_setting(?)", name).Scan(t.Context(), &got))
			assert.Equal(t, want, got, name)
		}
		db.Close()
	}
}
