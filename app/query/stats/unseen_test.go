package stats_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/query/stats"
)

func TestTheLongestUnseenCountsCardsThatWaitForFirstUse(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.AddAccount("unicom", "unicom")
	waits := apptest.Days("boxed", 30, 100)
	waits.StartOnFirstUse = true
	w.Sell(waits)
	card := w.AddCards("unicom", 1)[0]
	unseen := func() (seconds float64) {
		snapshot, err := stats.Take(w.Ctx, w.DB)
		require.NoError(t, err)
		for _, a := range snapshot.Accounts {
			if a.Code == "unicom" {
				seconds = a.Unseen.Seconds
			}
		}
		return seconds
	}
	assert.InDelta(t, time.Hour.Seconds(), unseen(), 1)
	w.Order(card, "boxed")
	assert.InDelta(t, (24 * time.Hour).Seconds(), unseen(), 1)
}
