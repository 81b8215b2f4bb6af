package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

// orderFor orders a package for a day, and returns what that did to it.
func (w boxed) orderFor(day, code string) engine.PackageOutcome {
	w.T.Helper()
	o, err := w.Engine.Perform(func(e *engine.Engine) error {
		_, err := e.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(w.card), PackageCode: code, StartOn: day})
		return err
	}, nil)
	require.NoError(w.T, err)
	w.Settle()
	return o.Packages[0]
}

func TestMonthBoughtOnThe30thStartsOnThe1st(t *testing.T) {
	w := newBoxed(t)
	w.Sell(apptest.Months("MONTH", 1, 1000))
	w.GoTo("2026-03-30 15:00")
	ordered := w.orderFor("2026-04-01", "MONTH")
	assert.Equal(t, subscription.Slot{Start: apptest.Time("2026-04-01"), End: apptest.Time("2026-05-01")}, ordered.Slot)
	assert.True(t, ordered.GapFromNow)
	w.GoTo("2026-03-31 23:59:59")
	assert.Equal(t, subscription.Pending, w.first().Status)

	w.GoTo("2026-04-01")
	w.requireRunning("2026-04-30", 0)
}

func TestOrderForADaySaysWhenItLeavesAGap(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "PLAIN")
	assert.Zero(t, w.orderFor("2026-04-01", "PLAIN").GapFrom, "it queues past its day")
	assert.Zero(t, w.orderFor("2026-05-09", "PLAIN").GapFrom, "it follows at once")
	late := w.orderFor("2026-06-10", "PLAIN")
	assert.Equal(t, apptest.Time("2026-06-08"), late.GapFrom)
	assert.False(t, late.GapFromNow)

	for _, day := range []string{"2026-04-09", "2026-05-09", "2026-06-08"} {
		assert.Empty(t, w.Card(w.card).Holds.List())
		w.GoTo(day)
	}
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(w.card).Holds.List())
	w.GoTo("2026-06-10")
	assert.Empty(t, w.Card(w.card).Holds.List())
	w.requireConsistent()
}

func TestNamedDayOutranksFirstUseAndStaffOutrankTheDay(t *testing.T) {
	w := newBoxed(t)
	w.orderFor("2026-03-12", "BOX")
	w.GoTo("2026-03-12")
	w.requireRunning("2026-04-10", 0)

	w.card = w.AddCard()
	assert.Equal(t, engine.Starts, w.orderFor("2026-03-12", "BOX").Effect)

	w.card = w.AddCard()
	w.orderFor("2026-05-01", "BOX")
	require.NoError(t, w.Engine.Start(w.Ctx, apptest.Staff, w.first().ID, "installed early"))
	w.requireRunning("2026-04-10", 0)
}

func TestBadDayIsRefusedAndOrdersNothing(t *testing.T) {
	w := newBoxed(t)
	w.Order(w.card, "PLAIN")
	for key, r := range map[string]engine.OrderRequest{
		"error.start_on_past":    {PackageCode: "PLAIN", StartOn: "2026-03-09"},
		"error.start_on_far":     {PackageCode: "PLAIN", StartOn: "2062-04-01"},
		"error.start_on_format":  {PackageCode: "PLAIN", StartOn: "2026-04-31"},
		"error.start_on_and_now": {PackageCode: "PLAIN", StartOn: "2026-04-01", StartNow: true, Reason: "asked"},
		"error.not_for_addon":    {PackageCode: "EXTRA", StartOn: "2026-04-01"},
	} {
		r.Target = apptest.Target(w.card)
		_, err := w.Engine.Order(w.Ctx, apptest.Staff, r)
		assert.Equal(t, "start_on", apptest.Refused(t, err, key).Field)
	}
	assert.Len(t, w.Packages(w.card), 1)
}

func TestOrderForADayCanBeRepeatedOnceThatDayHasPassed(t *testing.T) {
	w := newBoxed(t)
	r := engine.OrderRequest{Target: apptest.Target(w.card), PackageCode: "PLAIN", StartOn: "2026-03-11", Key: "once"}
	for range 2 {
		_, err := w.Engine.Order(w.Ctx, apptest.Staff, r)
		require.NoError(t, err)
		w.GoTo("2026-03-13")
	}
	assert.Len(t, w.Packages(w.card), 1)
}

func TestAddOnCanEndAtTheNextRefill(t *testing.T) {
	w := newBoxed(t)
	forPeriod := apptest.AddOn("THIS-MONTH", 50)
	forPeriod.EndsWith = catalog.WithPeriod
	w.Sell(apptest.Months("YEAR", 12, 100), forPeriod)
	w.Order(w.card, "YEAR", "THIS-MONTH", "EXTRA")
	w.Read(w.card, 120)
	assert.Equal(t, apptest.Time("2026-03-31 23:59:59"), w.Packages(w.card)[1].ExpiresAt())

	w.Use(w.card, 130)
	w.GoTo("2026-04-01")
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Expired, subscription.Active}, w.Statuses(w.card))
	assert.Equal(t, []float64{0, 30, 0}, w.UsedMB(w.card), "March's last traffic still goes to it")
	assert.Len(t, w.Entries(oplog.Expired), 1)
	w.goToWithReset("2026-04-02")
	w.GoTo("2026-04-10")
	w.Read(w.card, 110)
	assert.InDelta(t, 10, w.UsedMB(w.card)[2], 0, "April's goes to the add-on that lasts")
	w.requireConsistent()

	w.card = w.AddCard()
	w.Order(w.card, "PLAIN", "THIS-MONTH")
	assert.Equal(t, w.first().EndsAt, w.Packages(w.card)[1].EndsAt, "with no refill, it ends with its package")
}

func TestKeyOfAnOrderStandsForItsDayToo(t *testing.T) {
	w := newBoxed(t)
	order := func(key, day string) (*subscription.Order, error) {
		return w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(w.card), PackageCode: "PLAIN", Key: key, StartOn: day})
	}
	repeat := func(first *subscription.Order) {
		again, err := order("dated", "2026-04-01")
		require.NoError(t, err)
		assert.Equal(t, first.OrderNo, again.OrderNo)
	}
	first, err := order("dated", "2026-04-01")
	require.NoError(t, err)
	repeat(first)
	for _, other := range []string{"2026-05-01", ""} {
		_, err = order("dated", other)
		require.ErrorIs(t, err, billing.ErrKeyReused)
	}

	w.GoTo("2026-03-11")
	require.NoError(t, w.Engine.Start(w.Ctx, apptest.Staff, first.UsageID, "needed sooner"))
	_, err = order("undated", "")
	require.NoError(t, err)
	_, err = order("undated", "2026-04-01")
	require.ErrorIs(t, err, billing.ErrKeyReused)
	w.GoTo("2026-06-01")
	repeat(first)
}
