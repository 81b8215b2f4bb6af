package monitor_test

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/health"
	"simdesk/app/work/monitor"
	"simdesk/app/work/notify"
	"simdesk/app/work/notify/notifytest"
	"simdesk/views/alerting"
)

type world struct {
	*apptest.World
	receiver *notifytest.Receiver
}

func newWorld(t *testing.T) world {
	w := world{apptest.New(t, "2026-03-10 10:00"), notifytest.New(t, alertchannel.Webhook)}
	w.Notifier.Reach, w.Notifier.Word = notify.Loopback, alerting.Word
	_, err := w.Notifier.Add(w.Ctx, apptest.Staff, w.receiver.Draft())
	require.NoError(t, err)
	w.look(0)
	return w
}

// look has the business clock stand in for real time.
func (w world) look(after time.Duration) []notifytest.Message {
	w.Clock.Set(w.Clock.Now().Add(after))
	w.Watchdog.Look(w.Ctx, w.Clock.Now())
	return w.receiver.Take()
}

func TestChannelsHearOfADatabaseThatCanStoreNoAlert(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	second := &monitor.Watchdog{DB: w.DB, Notifier: w.Notifier, Log: w.Log}
	mend := w.MakeReadOnly()
	w.DB.Health.CountError(health.Request, errors.New("an order failed"))
	assert.Empty(t, w.look(0))
	second.Look(w.Ctx, w.Clock.Now())

	w.receiver.Answer(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	refused := w.look(monitor.Patience)
	require.Len(t, refused, 1)
	assert.Contains(t, refused[0].Text, "[Critical] Database cannot be written × 1\n- The database is read-only")
	assert.Empty(t, w.look(5*time.Second))
	w.receiver.Answer(nil)
	assert.Equal(t, refused, w.look(5*time.Second), "it is tried again")
	assert.Empty(t, w.look(10*time.Minute), "and told once")
	second.Look(w.Ctx, w.Clock.Now())
	w.receiver.Take()

	mend()
	w.look(0)
	w.look(0)
	second.Look(w.Ctx, w.Clock.Now())
	recorded := w.Alerts(alert.DatabaseUnwritable)
	require.Len(t, recorded, 1, "one alert, however many processes saw it")
	assert.Equal(t, 10*time.Minute+40*time.Second, recorded[0].ResolvedAt.Sub(recorded[0].FiredAt))
	assert.EqualValues(t, 1, w.Number("select sum(count) from internal_errors"), "what was counted meanwhile is saved")
	w.Settle()
	assert.Contains(t, w.receiver.Take()[0].Text, "[Resolved] Database cannot be written")
}

func TestChannelsHearOfADatabaseThatIsAway(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.DB.Close()
	assert.Empty(t, w.look(0))
	told := w.look(monitor.Patience)
	require.Len(t, told, 1)
	assert.Contains(t, told[0].Text, "The database does not answer")
}

func TestNobodyIsToldOfAShortOutageOrWithTheRuleOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	mend := w.FailWrites("database_health", apptest.AnyError)
	w.look(0)
	assert.Empty(t, w.look(monitor.Patience-time.Second))
	mend()
	w.look(time.Second)

	w.Exec("update alert_rules set enabled = false")
	mend = w.FailWrites("database_health", apptest.AnyError)
	w.look(0)
	assert.Empty(t, w.look(time.Hour))
	mend()
	w.look(0)
	assert.Empty(t, w.Alerts(alert.DatabaseUnwritable))
}

func TestAFullDiskThatTheMonitorCouldTellOfIsNotToldTwice(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	mend := w.FailWrites("database_health", apptest.DiskFull)
	w.look(0)
	w.Settle()
	w.Settle()
	assert.Contains(t, w.receiver.Take()[0].Text, "The database's disk is full")
	assert.Empty(t, w.look(monitor.Patience))

	mend()
	w.Settle()
	w.look(0)
	assert.Len(t, w.Alerts(alert.DatabaseUnwritable), 1)
}
