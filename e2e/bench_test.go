package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

// Each benchmark checks its own outcome, and fails rather than print a figure for a wrong one.
func TestBenchmarksRunOnASmallFleet(t *testing.T) {
	t.Parallel()
	// All runs poll, rollover, pages and month-end.
	for name, figures := range map[string][]string{
		"all":        {"poll.ratio", "poll.times_floor", "rollover.ratio", "pages.backlog_slowest_ms", "month_end.resumes", "month_end.lapses"},
		"poll":       {"ratio", "http_seconds"},
		"workers":    {"two_workers_seconds"},
		"upkeep":     {"folded_entries"},
		"self-check": {"busy_night_seconds"},
		"pool":       {"times_single", "hold_seconds", "lift_seconds", "page_ms"},
		"leak":       {"ratio"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			printed := program.Env{"DATABASE_URL=" + storetest.URL(t)}.Run(t, "bench", name, "--fleet", "200", "--due", "50", "--runs", "1", "--short-ledger", "--json")
			for _, figure := range figures {
				assert.Positive(t, numberAt(t, json.RawMessage(printed), figure), figure)
			}
		})
	}
}

// numberAt follows keys that are joined by dots.
func numberAt(t *testing.T, value json.RawMessage, path string) (number float64) {
	t.Helper()
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(value, &object))
		value = object[key]
	}
	require.NoError(t, json.Unmarshal(value, &number), path)
	return number
}
