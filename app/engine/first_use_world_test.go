package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/volume"
	"simdesk/app/work/verify"
)

// boxed is a world on 10 March that sells BOX: 30 days and 1,000 MB, with 1 MB of test data, within 90 days.
type boxed struct {
	*apptest.World
	card string
}

func newBoxed(t *testing.T) boxed {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	w.Sell(apptest.FirstUse(apptest.Days("BOX", 30, 1000), 1, 90), apptest.Days("PLAIN", 30, 1000), apptest.AddOn("EXTRA", 100))
	return boxed{w, w.AddCard()}
}

// goToWithReset moves into a later month, in which the card's counter starts from zero.
func (w boxed) goToWithReset(now string) {
	w.Clock.Set(apptest.Time(now))
	w.Read(w.card, 0)
}

func (w boxed) first() *subscription.PackageUsage { return w.Packages(w.card)[0] }

func (w boxed) requireWaiting(testMB float64) {
	w.T.Helper()
	u := w.first()
	require.True(w.T, u.AwaitsFirstUse())
	require.Equal(w.T, subscription.Pending, u.Status)
	require.Zero(w.T, u.UsedBytes)
	require.InDelta(w.T, testMB, volume.ToMB(u.TestUsedBytes), 0.001)
	require.Empty(w.T, w.Card(w.card).Holds.List())
	w.requireConsistent()
}

func (w boxed) requireRunning(until string, usedMB float64) {
	w.T.Helper()
	u := w.first()
	require.True(w.T, u.Current())
	require.Equal(w.T, apptest.Time(until+" 23:59:59"), u.ExpiresAt())
	require.InDelta(w.T, usedMB, volume.ToMB(u.UsedBytes), 0.001)
	w.requireConsistent()
}

func (w boxed) requireConsistent() {
	w.T.Helper()
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { assert.Fail(w.T, f.String()) })
	require.NoError(w.T, err)
}

func (w boxed) nextReadingIn() time.Duration {
	var due time.Time
	require.NoError(w.T, w.DB.NewRaw("select due_at from calls where card_id = ? and kind = ? and batch_id = 0", w.Card(w.card).ID, schedule.Usage).Scan(w.Ctx, &due))
	return due.Sub(w.Clock.Now())
}
