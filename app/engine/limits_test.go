package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/settings"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func TestLevelsOfAPackageWithALimitOf1000(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		used               float64
		level              subscription.Level
		status             subscription.Status
		warnings, exceeded int
	}{
		{800, subscription.Normal, subscription.Active, 0, 0},
		{949.99, subscription.Normal, subscription.Active, 0, 0},
		{950, subscription.Warning, subscription.Active, 1, 0},
		{1000, subscription.Exceeded, subscription.Exhausted, 0, 1},
		{1200, subscription.Exceeded, subscription.Exhausted, 0, 1},
	} {
		t.Run(fmt.Sprint(c.used), func(t *testing.T) {
			w, card := start(t, "2026-03-10")
			w.Order(card, "M1000")
			w.Read(card, c.used, c.used)

			assert.Equal(t, c.level, w.Packages(card)[0].Level)
			assert.Equal(t, c.status, w.Packages(card)[0].Status)
			assert.Len(t, w.Alerts(alert.UsageWarning), c.warnings)
			assert.Len(t, w.Alerts(alert.UsageExceeded), c.exceeded)
			assert.Equal(t, c.level == subscription.Exceeded, w.Simulated(card).Stopped)
		})
	}
}

func TestCardIsStoppedAtTheLimitNotTheAllowance(t *testing.T) {
	w, card := start(t, "2026-03-10")
	lower := apptest.Months("LOWER", 1, 1000)
	lower.LimitMB = new(900.0)
	w.Sell(lower)
	w.Order(card, "LOWER")
	w.Read(card, 900)

	assert.True(t, w.Simulated(card).Stopped)
}

func TestUnlimitedPackageSkipsTheCheckAndSaysSo(t *testing.T) {
	w, card := start(t, "2026-03-10")
	unlimited := apptest.Months("ALL", 1, 0)
	unlimited.AllowanceMB, unlimited.Unlimited = nil, true
	w.Sell(unlimited)
	w.Order(card, "ALL")
	w.Read(card, 5_000_000)

	assert.Equal(t, subscription.Normal, w.Packages(card)[0].Level)
	assert.False(t, w.Simulated(card).Stopped)
	assert.Contains(t, w.Logged(), "package check skipped: unlimited")
}

func TestWarningFiresOnceUntilUsageIsUnderItsThresholdAgain(t *testing.T) {
	w, card := start(t, "2026-03-10")
	usage := w.Order(card, "Q1000")
	w.Read(card, 950, 970)
	for range 3 {
		w.Wait(time.Minute)
		w.Read(card, 600)
	}
	require.Equal(t, []float64{600}, w.UsedMB(card))
	w.Wait(time.Minute)
	w.Read(card, 965)
	assert.Len(t, w.Alerts(alert.UsageWarning), 2, "after a credit")

	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usage, 955, "goodwill"))
	w.Read(card, 968)
	assert.Len(t, w.Alerts(alert.UsageWarning), 2, "it stayed over the threshold")

	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usage, 100, "goodwill"))
	w.Read(card, 1830)
	require.Equal(t, subscription.Warning, w.Packages(card)[0].Level)
	assert.Len(t, w.Alerts(alert.UsageWarning), 3, "after a correction")

	w.GoTo("2026-04-01 00:00:10")
	w.Read(card, 970)
	assert.Len(t, w.Alerts(alert.UsageWarning), 4, "after a refill")
}

func TestRefillReturnsAnExhaustedPackageToActive(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "Q1000")
	w.Read(card, 1100)
	w.GoTo("2026-04-01 00:00:10")

	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
	assert.Equal(t, []float64{0}, w.UsedMB(card))
	assert.False(t, w.Simulated(card).Stopped)
}

func TestAddOnResolvesTheAlertAndFullAgainFiresAnew(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 1000)
	w.Order(card, "A500")
	require.NotZero(t, w.Alerts(alert.UsageExceeded)[0].ResolvedAt)
	w.Read(card, 1500)

	alerts := w.Alerts(alert.UsageExceeded)
	require.Len(t, alerts, 2)
	assert.Zero(t, alerts[1].ResolvedAt)
}

func TestCorrectionIsOneMoreEntryAndLiftsTheHold(t *testing.T) {
	w, card := start(t, "2026-03-10")
	usage := w.Order(card, "M1000")
	w.Read(card, 1200)
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usage, 700, "disputed"))
	w.Read(card, 1210)

	assert.Equal(t, []float64{710}, w.UsedMB(card))
	assert.Empty(t, w.Card(card).Holds.List())
	assert.Equal(t, -500*volume.MB, w.Entries(oplog.Corrected)[0].AmountBytes)
	assert.EqualValues(t, 3, w.Number("select count(*) from usage_entries"), "included, overage and the correction")
}

func TestCheckByHandIsLoggedAtInfoAndAScheduledOneIsNot(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Wait(time.Hour)
	assert.NotContains(t, w.Logged(), "package check started")
	assert.Contains(t, w.Logged(), "package check batch")

	w.Wait(time.Minute)
	w.Do(card, engine.CheckPackages)
	assert.Contains(t, w.Logged(), "package check started")
	assert.Contains(t, w.Logged(), `"package":"M1000","type":"formal","used_bytes":0,"limit_bytes":1048576000,"exceeded":false,"duration"`)
	h := w.Card(card).Holder
	assert.Equal(t, w.Clock.Now(), h.CheckedAt(h.Packages[0]))
}

func TestDeviceWithNoCardsIsAWarningInTheLog(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	w.AddDevice("EMPTY")
	w.Order("EMPTY", "M1000")
	w.Wait(time.Hour)

	assert.Contains(t, w.Logged(), `"level":"WARN","msg":"device has no cards`)
}

func TestSafetyPassMendsWhatIsWrongAndRewritesNothingElse(t *testing.T) {
	w, wrong := start(t, "2026-03-10")
	healthy := w.AddCard()
	usage := w.Order(wrong, "M1000")
	w.Order(healthy, "M1000")
	w.Read(wrong, 1200)
	w.Read(healthy, 960)
	w.Exec("update package_usages set status = 1, level = 'normal' where id = ?", usage)
	w.Exec("update cards set holds = 0 where iccid = ?", wrong)
	const versions = `select c.xmin::text::bigint + u.xmin::text::bigint + h.xmin::text::bigint + h.xmax::text::bigint
		from cards c join holders h using (id) join package_usages u on u.holder_id = h.id where iccid = ?`
	before := w.Number(versions, healthy)

	w.Clock.Set(w.Clock.Now().Add(time.Hour))
	more, err := w.Engine.SafetyStep(w.Ctx)
	require.NoError(t, err)

	assert.False(t, more)
	assert.Equal(t, []subscription.Status{subscription.Exhausted}, w.Statuses(wrong))
	assert.True(t, w.Card(wrong).Holds.Has(hold.Quota))
	assert.Equal(t, before, w.Number(versions, healthy), "neither written nor locked")
	h := w.Card(healthy).Holder
	assert.Equal(t, w.Clock.Now(), h.CheckedAt(h.Packages[0]))
}

func TestNewWarningLevelReachesEveryPackageWithNoReading(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 800)
	rules, err := settings.Load(w.Ctx, w.DB)
	require.NoError(t, err)
	rules.WarningPercent = 80
	require.NoError(t, settings.Save(w.Ctx, w.DB, apptest.Staff, rules))
	w.Settle()

	assert.Equal(t, subscription.Warning, w.Packages(card)[0].Level)
}
