package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/volume"
	"simdesk/app/work/importer"
)

func TestSoldPackageThatHasNotStartedGoesOnWaiting(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	w.Sell(apptest.FirstUse(apptest.Days("BOX", 30, 1000), 1, 90))
	w.load(importer.Packages, `iccid,package_code,created_at,activated_at,used_mb,沉默期截止
$A,BOX,2026-02-01,,0.5,
$A,BOX,2026-02-02,,,
$B,BOX,2025-02-01,,,2026-04-15
$C,BOX,2025-02-01,,,
`)
	counted := w.Packages(cardA)[0]
	assert.Equal(t, apptest.Time("2026-05-02"), counted.StartsBy, "from its order")
	assert.Equal(t, volume.MB/2, counted.TestUsedBytes)
	assert.False(t, w.Packages(cardA)[1].AwaitsFirstUse())
	assert.Equal(t, apptest.Time("2026-04-16"), w.Packages(cardB).AwaitingFirstUse().StartsBy, "as it was sold")
	assert.True(t, w.Packages(cardC)[0].Current(), "its silent period is over")
	require.Empty(t, w.unsound())

	w.Read(cardA, 0, 3)
	assert.Equal(t, []float64{2.5, 0}, w.UsedMB(cardA))
	require.Empty(t, w.unsound())
}

func TestSoldAddOnEndsWithItsPeriod(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	forPeriod := apptest.AddOn("THIS-MONTH", 50)
	forPeriod.EndsWith = catalog.WithPeriod
	w.Sell(apptest.Months("YEAR", 12, 100), forPeriod)
	w.load(importer.Packages, saleHeader+`$A,YEAR,2026-01-05,2026-01-05,,10
$A,THIS-MONTH,2026-02-20,,,30
$A,THIS-MONTH,2026-03-02,,,5
`)
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Expired, subscription.Active}, w.Statuses(cardA))
	assert.Equal(t, apptest.Time("2026-03-01"), w.Packages(cardA)[1].EndsAt)
	assert.Equal(t, apptest.Time("2026-04-01"), w.Packages(cardA)[2].EndsAt)
	require.Empty(t, w.unsound())
}
