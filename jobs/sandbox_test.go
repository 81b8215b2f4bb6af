package jobs_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/job"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
	"simdesk/jobs/jobstest"
)

const start = "2026-03-10 10:00"

type world struct {
	*apptest.World
	*sandbox.Sandbox
}

func newWorld(t *testing.T, now time.Time) world {
	t.Helper()
	t.Parallel()
	w := apptest.New(t, start)
	return world{w, jobstest.StartSandbox(t, w.App, now)}
}

func (w world) settle() {
	w.T.Helper()
	require.NoError(w.T, w.Sandbox.Settle(w.Ctx))
}

func (w world) add(accountCode string) string {
	w.T.Helper()
	iccid := w.NextICCID()
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: iccid, MSISDN: "144" + iccid[10:], Account: accountCode})
	require.NoError(w.T, err)
	return iccid
}

func (w world) use(iccid string, mb float64) {
	w.T.Helper()
	_, err := w.SetCard(w.Ctx, iccid, sandbox.Edit{UsageMB: &mb})
	require.NoError(w.T, err)
}

func (w world) atCarrier(iccid string) simulator.Card {
	w.T.Helper()
	card, err := w.Sandbox.Card(w.Ctx, iccid)
	require.NoError(w.T, err)
	return card
}

func (w world) counterMB(iccid string) float64 { return volume.ToMB(w.atCarrier(iccid).UsageBytes) }

func TestSettleWaitsForFollowUpWorkOnEveryAccount(t *testing.T) {
	w := newWorld(t, apptest.Time(start))
	w.Sell(apptest.Months("M", 1, 100))
	var cards []string
	for _, code := range []string{"mobile", "unicom", "telecom", "cisco"} {
		iccid := w.add(code)
		for range 2 {
			_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(iccid), PackageCode: "M"})
			require.NoError(t, err)
		}
		cards = append(cards, iccid)
	}
	w.settle()
	for _, iccid := range cards {
		w.use(iccid, 150)
	}

	require.NoError(t, w.Advance(w.Ctx, time.Hour))
	w.settle()
	for _, iccid := range cards {
		assert.True(t, w.atCarrier(iccid).Stopped, iccid)
	}
	require.NoError(t, w.NextMonth(w.Ctx))
	w.settle()
	for _, iccid := range cards {
		card := w.atCarrier(iccid)
		assert.Equal(t, []any{false, 1, 1}, []any{card.Stopped, card.StopCalls, card.ResumeCalls}, iccid)
	}
}

func TestSettleNamesWhatRemains(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, start)
	idle, err := sandbox.Open(w.Ctx, w.App, sandbox.Plan{})
	require.NoError(t, err)
	defer idle.Close()
	unsettled, _ := errors.AsType[*sandbox.UnsettledError](idle.SettleWithin(w.Ctx, 0))
	require.NotNil(t, unsettled)
	assert.Contains(t, unsettled.Remaining, job.SafetyPass{}.Kind())
}

func TestAnOutageIsNotWaitedForAndItsEndIs(t *testing.T) {
	w := newWorld(t, apptest.Time(start))
	require.NoError(t, w.SetFaults(w.Ctx, "cisco", simulator.Faults{Outage: true}))
	w.add("cisco")
	w.settle()
	assert.Zero(t, w.Number("select count(read_at) from meters"))

	require.NoError(t, w.SetFaults(w.Ctx, "cisco", simulator.Faults{}))
	require.NoError(t, w.Advance(w.Ctx, time.Hour))
	w.settle()
	assert.EqualValues(t, 1, w.Number("select count(read_at) from meters"))
}

func TestTheClockOnlyMovesForwardAndIsShared(t *testing.T) {
	w := newWorld(t, apptest.Time(start))
	db := *w.DB
	other := app.New(&db, w.Accounts.Box, w.Log)
	joined, err := sandbox.Join(w.Ctx, other)
	require.NoError(t, err)
	defer joined.Close()

	require.NoError(t, w.MoveClock(w.Ctx, time.Time{}))
	require.NoError(t, w.MoveClock(w.Ctx, apptest.Time(start)))
	assert.Equal(t, "now", apptest.Refused(t, w.MoveClock(w.Ctx, apptest.Time("2026-03-10 09:59")), "error.sandbox_clock_backwards").Field)
	apptest.Refused(t, w.MoveClock(w.Ctx, apptest.Time("9999-01-01")), "error.sandbox_clock_range")
	require.NoError(t, w.MoveClock(w.Ctx, apptest.Time("2026-04-01").UTC()))
	assert.Equal(t, "2026-04-01T00:00:00+08:00", other.DB.Clock.Now().Format(time.RFC3339))
}

func TestCountersResetOnlyAsPromised(t *testing.T) {
	w := newWorld(t, apptest.Time(start))
	mobile, unicom := w.add("mobile"), w.add("unicom")
	w.use(mobile, 10)
	w.use(unicom, 20)
	counters := func() []float64 { return []float64{w.counterMB(mobile), w.counterMB(unicom)} }

	require.NoError(t, w.MoveClock(w.Ctx, apptest.Time("2026-04-28")))
	assert.Equal(t, []float64{10, 20}, counters(), "a card reports what was last set")
	require.NoError(t, w.NextMonth(w.Ctx))
	assert.Equal(t, []float64{0, 20}, counters(), "Unicom's cycle began on the 27th")
	require.NoError(t, w.NextMonth(w.Ctx))
	assert.Equal(t, []float64{0, 0}, counters())
}

func TestSelfRunningCardsUseDataUntilTheirUsageIsSet(t *testing.T) {
	w := newWorld(t, time.Time{})
	require.NoError(t, w.MoveClock(w.Ctx, apptest.Time("2190-03-26")))
	mobile, unicom, pinned := w.add("mobile"), w.add("unicom"), w.add("unicom")
	var paced []simulator.Card
	for _, iccid := range []string{mobile, unicom, pinned} {
		paced = append(paced, simulator.Card{ICCID: iccid, BytesPerHour: volume.MB})
	}
	require.NoError(t, simulator.NewTable(w.DB).Seed(w.Ctx, paced))
	w.use(pinned, 5)

	require.NoError(t, w.MoveClock(w.Ctx, apptest.Time("2190-03-28")))
	assert.Equal(t, []float64{48, 24, 5}, []float64{w.counterMB(mobile), w.counterMB(unicom), w.counterMB(pinned)})
}

func TestAnInterruptedCreationIsDoneAgain(t *testing.T) {
	t.Parallel()
	w, killed := apptest.New(t, start), errors.New("killed")
	_, err := sandbox.Open(w.Ctx, w.App, sandbox.Plan{Fill: func(context.Context, *app.App) error { return killed }})
	require.ErrorIs(t, err, killed)
	_, err = sandbox.Join(w.Ctx, w.App)
	require.ErrorIs(t, err, sandbox.ErrUnfinished)

	box, err := sandbox.Open(w.Ctx, w.App, sandbox.Plan{Now: apptest.Time(start)})
	require.NoError(t, err)
	defer box.Close()
	assert.True(t, w.DB.Clock.Now().Equal(apptest.Time(start)))
	accounts, err := carrieraccount.All(w.Ctx, w.DB)
	require.NoError(t, err)
	var terms [][]any
	for _, a := range accounts {
		terms = append(terms, []any{a.Code, a.Enforcing, int(a.CycleStartDay), int(a.CoolDownSeconds), int(a.LagSeconds)})
	}
	assert.Equal(t, [][]any{{"cisco", true, 1, 0, 0}, {"mobile", true, 1, 180, 0}, {"telecom", true, 1, 0, 0}, {"unicom", true, 27, 0, 0}}, terms)
}
