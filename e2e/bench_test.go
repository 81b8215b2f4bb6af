package e2e

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

// Each benchmark checks its own outcome, and fails rather than print a figure for a wrong one.
func TestBenchmarksRunOnASmallFleet(t *testing.T) {
	t.Parallel()
	for name, figure := range map[string]string{
		"rollover": "seconds", "poll": "seconds", "workers": "two_workers_seconds",
		"upkeep": "folded_entries", "leak": "ratio", "pages": "p95_ms",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			printed := program.Env{"DATABASE_URL=" + storetest.URL(t)}.Run(t, "bench", name, "--fleet", "200", "--due", "10", "--json")
			var result map[string]json.RawMessage
			require.NoError(t, json.Unmarshal([]byte(printed), &result))
			var value float64
			require.NoError(t, json.Unmarshal(result[figure], &value))
			assert.Positive(t, value)
		})
	}
}
