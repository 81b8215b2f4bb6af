package clock_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/clock"
)

func TestADayBeginsAtItsFirstInstant(t *testing.T) {
	for _, c := range []struct{ name, zone, date, want string }{
		{"an ordinary day", "Asia/Shanghai", "2026-03-31", "2026-03-31T00:00:00+08:00"},
		{"no midnight, in the west", "America/Santiago", "2026-09-06", "2026-09-06T01:00:00-03:00"},
		{"no midnight, in the east", "Asia/Beirut", "2026-03-29", "2026-03-29T01:00:00+03:00"},
		{"two midnights, in the west", "America/Havana", "2026-11-01", "2026-11-01T00:00:00-04:00"},
		{"two midnights, in the east", "Asia/Amman", "2021-10-29", "2021-10-29T00:00:00+03:00"},
		{"after a repeated hour", "America/Santiago", "2026-04-05", "2026-04-05T00:00:00-04:00"},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		start, err := clock.Parse(time.DateOnly, c.date, zone)
		require.NoError(t, err)
		assert.Equal(t, c.want, start.Format(time.RFC3339), c.name)
		assert.Equal(t, c.want, clock.Day(start.Add(12*time.Hour), 0).Format(time.RFC3339), c.name)
		assert.Equal(t, c.want, clock.Day(start.Add(-time.Second), 1).Format(time.RFC3339), c.name)
	}
}
