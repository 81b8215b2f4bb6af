package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
)

// breakActivation makes the database refuse to start one package, until mend is called.
func breakActivation(w *apptest.World, usageID int64) (mend func()) {
	w.Exec(fmt.Sprintf("alter table package_usages add constraint broken check (id <> %d or status not in (1, 2)) not valid", usageID))
	return func() { w.Exec("alter table package_usages drop constraint broken") }
}

func TestHandOverStartsTheNextPackageWithNoStop(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000", "M1000")
	w.GoTo("2026-02-28 23:59:59")
	require.Equal(t, []subscription.Status{subscription.Active, subscription.Pending}, w.Statuses(card))
	w.GoTo("2026-03-01 00:00:10")

	next := w.Packages(card)[1]
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.Equal(t, apptest.Time("2026-03-01 00:00:10"), next.ActivatedAt)
	assert.Equal(t, apptest.Time("2026-03-01"), next.StartsAt)
	assert.Equal(t, apptest.Time("2026-03-31 23:59:59"), next.ExpiresAt())
	assert.Zero(t, w.Simulated(card).StopCalls)
	assert.Empty(t, w.Alerts(alert.ActivationDelay))
}

func TestLapseStopsTheCardAndARenewalResumesIt(t *testing.T) {
	w, card := start(t, "2026-02-10")
	ended := w.Order(card, "M1000")
	w.GoTo("2026-03-01 00:00:10")

	assert.Equal(t, []subscription.Status{subscription.Expired}, w.Statuses(card))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(card).Holds.List())
	assert.True(t, w.Simulated(card).Stopped)
	assert.Equal(t, ended, w.Entries(oplog.Stopped)[0].UsageID)

	w.GoTo("2026-03-05")
	w.Order(card, "M1000")
	assert.Empty(t, w.Card(card).Holds.List())
	assert.False(t, w.Simulated(card).Stopped)
}

func TestHandOverResumesACardThatWasOverItsLimit(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000", "M1000")
	w.Read(card, 1000)
	w.GoTo("2026-03-01 00:00:10")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.Equal(t, hold.NetworkRunning, w.Card(card).Network)
	assert.False(t, w.Simulated(card).Stopped)
	assert.NotZero(t, w.Alerts(alert.UsageExceeded)[0].ResolvedAt)
}

func TestLateHandOverRaisesOneAlertForAllAndResolvesIt(t *testing.T) {
	w, card := start(t, "2026-02-10")
	other := w.AddCard()
	w.Order(card, "M1000", "M1000")
	w.Order(other, "M1000", "M1000")
	w.GoTo("2026-03-01 00:10")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	late := w.Alerts(alert.ActivationDelay)
	require.Len(t, late, 1)
	assert.Equal(t, alert.Critical, late[0].Severity)
	assert.EqualValues(t, 600, late[0].Value)
	assert.NotZero(t, late[0].ResolvedAt)
}

func TestLongOutageCostsTheCustomerNoQueuedPackage(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000", "M1000", "M1000")
	w.GoTo("2026-06-15")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Pending}, w.Statuses(card))
	assert.Equal(t, apptest.Time("2026-06-30 23:59:59"), w.Packages(card)[1].ExpiresAt())
}

func TestOrderPerformsTheDueRolloverFirst(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000")
	w.Clock.Set(apptest.Time("2026-03-01 00:00:01"))
	w.Order(card, "M1000")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.Zero(t, w.Simulated(card).StopCalls)
}

func TestConcurrentSweepsActivateOnce(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000", "M1000", "M1000")
	w.Clock.Set(apptest.Time("2026-03-01 00:00:10"))
	together(t, 6, func(int) error { _, err := w.Engine.Sweep(w.Ctx); return err })

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Pending}, w.Statuses(card))
	assert.Len(t, w.Entries(oplog.Activated), 2)
}

func TestFailingActivationIsRetriedThreeTimesThenWaitsForAPerson(t *testing.T) {
	w, card := start(t, "2026-02-10")
	next := w.Order(card, "M1000", "M1000")
	mend := breakActivation(w, next)

	w.GoTo("2026-03-01 00:00:05")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Pending}, w.Statuses(card), "the expiry commits alone")
	for attempts := 1; attempts <= 3; attempts++ {
		w.Wait(9 * time.Second)
		require.Equal(t, attempts, w.Packages(card)[1].Attempts)
		require.Empty(t, w.Alerts(alert.ActivationFailed))
		w.Wait(time.Second)
	}
	w.Wait(2 * time.Hour)
	w.Read(card, 30)

	failed := w.Packages(card)[1]
	assert.True(t, failed.RetriesSpent())
	assert.Equal(t, 4, failed.Attempts)
	assert.Contains(t, failed.LastError, "broken")
	require.Len(t, w.Alerts(alert.ActivationFailed), 1)
	assert.Empty(t, w.Alerts(alert.ActivationDelay))
	assert.Contains(t, w.Logged(), fmt.Sprintf(`"level":"ERROR","msg":"activation failed","usage_id":%d`, next))
	assert.Zero(t, w.Simulated(card).StopCalls, "the customer has paid")

	apptest.Refused(t, w.Engine.RetryActivation(w.Ctx, apptest.Staff, next), "error.activation_failed")
	mend()
	require.NoError(t, w.Engine.RetryActivation(w.Ctx, apptest.Staff, next))
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.Equal(t, []float64{0, 30}, w.UsedMB(card), "it was in force from its predecessor's end")
	assert.NotZero(t, w.Alerts(alert.ActivationFailed)[0].ResolvedAt)
}

func TestCancellingAFailedActivationLeavesTheCardWithNoPackage(t *testing.T) {
	w, card := start(t, "2026-02-10")
	next := w.Order(card, "M1000", "M1000")
	breakActivation(w, next)
	w.GoTo("2026-03-01 00:00:05")

	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, next))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(card).Holds.List())
}

func TestOrderWhoseOwnActivationFailsStoresNothing(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Exec("alter table package_usages add constraint broken check (status <> 1)")

	_, err := order(w, card, "M1000", "")
	apptest.Refused(t, err, "error.activation_failed")
	assert.Empty(t, w.Packages(card))
}

func TestPersonWhoCannotGetTheLockIsToldToTryAgain(t *testing.T) {
	w, card := start(t, "2026-02-10")
	tx, err := w.DB.BeginTx(w.Ctx, nil)
	require.NoError(t, err)
	_, err = tx.ExecContext(w.Ctx, "select from holders for update")
	require.NoError(t, err)

	_, err = order(w, card, "M1000", "")
	require.NoError(t, tx.Rollback())
	apptest.Refused(t, err, "error.holder_busy")
}

func TestGracePeriodPutsOffTheNoPackageHold(t *testing.T) {
	w, _ := start(t, "2026-02-10")
	w.AddAccount("lenient", "onelink", func(d *carrieraccount.Draft) { d.GraceSeconds = 24 * 3600 })
	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "lenient"))
	card := w.AddCards("lenient", 1)[0]
	w.Order(card, "M1000")

	w.GoTo("2026-03-01 23:59:59")
	assert.Empty(t, w.Card(card).Holds.List())
	w.Wait(time.Second)
	assert.True(t, w.Simulated(card).Stopped)
}

func TestReadingLeavesAQueueAsItIsAndHandsOverOneThatIsDue(t *testing.T) {
	w := apptest.New(t, "2026-02-28 23:00")
	w.Sell(apptest.Months("M1000", 1, 1000))
	card := w.AddCard()
	w.Order(card, "M1000", "M1000")
	w.Poller.AccountWork = nil // The day-end sweep and the groups would take the step.
	const queued = "select count(*) from holders where queued"
	read := func(at string) {
		w.Clock.Set(apptest.Time(at))
		w.Exec("update calls set due_at = ? where kind = 'usage'", w.Clock.Now())
		_, err := w.Poller.Step(w.Ctx, 1)
		require.NoError(t, err)
		require.Equal(t, w.Clock.Now(), w.Card(card).Meter.ReadAt)
	}

	read("2026-02-28 23:30")
	assert.EqualValues(t, 1, w.Number(queued))
	read("2026-03-01 00:00")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.Zero(t, w.Number(queued))
}
