package monitor_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/work/monitor"
)

// look moves the clock on and runs the monitor alone, as when the workers are stuck.
func look(w *apptest.World, after time.Duration) {
	w.Clock.Set(w.Clock.Now().Add(after))
	require.NoError(w.T, monitor.Run(w.Ctx, w.DB))
}

func open(w *apptest.World, kind alert.Kind) (alerts []*alert.Alert) {
	for _, a := range w.Alerts(kind) {
		if a.ResolvedAt.IsZero() {
			alerts = append(alerts, a)
		}
	}
	return alerts
}

func TestBacklogOfActivations(t *testing.T) {
	w := apptest.New(t, "2026-03-31 23:59")
	w.Sell(apptest.Months("month", 1, 1000))
	for _, card := range w.AddCards("mobile", 3) {
		w.Order(card, "month", "month")
	}
	w.EditRule(alert.Backlog, func(r *alert.Rule) { r.Threshold = 3 })
	look(w, 2*time.Minute)
	assert.Empty(t, w.Alerts(alert.ActivationDelay))
	look(w, time.Second)
	assert.Len(t, open(w, alert.ActivationDelay), 1)
	assert.Empty(t, w.Alerts(alert.Backlog), "three are not more than three")

	w.EditRule(alert.Backlog, func(r *alert.Rule) { r.Threshold = 2 })
	look(w, 0)
	look(w, time.Minute)
	require.Len(t, w.Alerts(alert.Backlog), 1)
	assert.Equal(t, int64(3), w.Alerts(alert.Backlog)[0].Value)
	w.Settle()
	assert.Empty(t, open(w, alert.Backlog))
	assert.Empty(t, open(w, alert.ActivationDelay))
}

func TestStopsThatAreOnlyObservedAreNoBacklog(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.EditRule(alert.Backlog, func(r *alert.Rule) { r.Threshold = 0 })
	w.Sell(apptest.Months("month", 1, 1000))
	card := w.AddCard()
	w.Order(card, "month")
	require.NoError(t, carrieraccount.Observe(w.Ctx, w.DB, apptest.Staff, "mobile"))
	w.Read(card, 1200)
	look(w, 5*time.Minute)
	assert.Empty(t, w.Alerts(alert.Backlog))

	require.NoError(t, carrieraccount.Enforce(w.Ctx, w.DB, apptest.Staff, "mobile"))
	look(w, 0)
	require.Len(t, open(w, alert.Backlog), 1)
	assert.Equal(t, "command", w.Alerts(alert.Backlog)[0].Topic)
}

func TestFailureRateNeedsMoreThanAFewCards(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("cisco", "cisco")
	cards := w.AddCards("cisco", 25)
	fail := func(failing bool, cards ...string) {
		for _, card := range cards {
			w.AtCarrier(card, simulator.Edit{Failing: &failing})
		}
	}
	fail(true, cards[0])
	for range 4 {
		w.Wait(time.Hour)
	}
	assert.Zero(t, w.Number("select count(*) from alerts"), "one failing card is no alert about the fleet")

	fail(true, cards...)
	w.Wait(time.Hour)
	alerts := open(w, alert.FailureRate)
	require.Len(t, alerts, 1)
	assert.Equal(t, []any{"usage", int64(25), int64(25)}, []any{alerts[0].Topic, alerts[0].Value, alerts[0].Threshold})

	fail(false, cards[2:]...)
	w.Wait(20 * time.Minute)
	assert.Len(t, open(w, alert.FailureRate), 1, "2 of 25 is still over 5%")
	fail(false, cards...)
	w.Wait(20 * time.Minute)
	assert.Empty(t, open(w, alert.FailureRate))
	assert.Len(t, w.Alerts(alert.FailureRate), 1)
}

func TestStaleReadingsGoByTheRealInterval(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	short := w.AddAccount("short", "cisco")
	w.AddCards("mobile", 2)
	w.AddCards("short", 2)
	// At one call a second, a pass over so many cards takes more than ten hours.
	w.Exec("update accounts set calls_per_second = 1 where id = ?0; insert into card_counts values (?0, 'running', 36000)", short.ID)

	look(w, 2*time.Hour)
	assert.Empty(t, w.Alerts(alert.StaleReadings))
	look(w, time.Second)
	alerts := w.Alerts(alert.StaleReadings)
	require.Len(t, alerts, 1)
	assert.NotEqual(t, short.ID, alerts[0].AccountID)
	assert.Equal(t, []int64{2, 3600}, []int64{alerts[0].Value, alerts[0].Threshold})

	look(w, 8*time.Hour)
	assert.Len(t, w.Alerts(alert.StaleReadings), 1)
	look(w, 6*time.Hour)
	assert.Len(t, open(w, alert.StaleReadings), 2)
	w.Exec("update accounts set calls_per_second = 100000")
	w.Settle()
	assert.Empty(t, open(w, alert.StaleReadings))
}

func TestABreachMustPersist(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.EditRule(alert.StaleReadings, func(r *alert.Rule) { r.DurationMinutes, r.Severity = 10, alert.Critical })
	w.AddCard()
	look(w, 3*time.Hour)
	look(w, 9*time.Minute)
	w.Settle()
	look(w, 3*time.Hour)
	look(w, 9*time.Minute)
	assert.Empty(t, w.Alerts(alert.StaleReadings), "a recovery starts the count afresh")

	look(w, time.Minute)
	require.Len(t, open(w, alert.StaleReadings), 1)
	assert.Equal(t, alert.Critical, w.Alerts(alert.StaleReadings)[0].Severity)
	w.EditRule(alert.StaleReadings, func(r *alert.Rule) { r.Enabled = false })
	look(w, time.Hour)
	assert.Empty(t, open(w, alert.StaleReadings))
}
