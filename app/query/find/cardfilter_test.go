package find_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func TestWorkListsHoldOnlyWhatNeedsAPerson(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("watching", "onelink")
	realName := apptest.Months("named", 1, 100)
	realName.RequiresRealName = true
	w.Sell(apptest.Days("two", 2, 100), apptest.Days("five", 5, 100), apptest.Months("year", 12, 100), realName)
	var (
		kept, retired         = w.AddCard(), w.AddCard()
		low, lowAndStopped    = w.AddCard(), w.AddCard()
		exempt, stock         = w.AddCard(), w.AddCard()
		lapsed, lapsedAndLost = w.AddCard(), w.AddCard()
		observed              = w.AddCards("watching", 2)
	)
	w.AtCarrier("89860400000000000011", simulator.Edit{RealName: new(false)})
	awaitingName := w.AddCard()
	w.AddDevice("D-1", kept, retired)
	w.Order("D-1", "five")
	w.OrderForAll([]string{low, lowAndStopped, exempt, observed[0]}, "year")
	w.OrderForAll([]string{lapsed, lapsedAndLost, awaitingName, observed[1]}, "two")
	w.Order(awaitingName, "named")
	w.Read(low, 96)
	w.Read(lowAndStopped, 96)
	w.Read(exempt, 120)
	w.Read(observed[0], 120)
	w.Do(retired, engine.Retire("broken"))
	w.Do(lowAndStopped, engine.Stop("stolen"))
	w.Do(lapsedAndLost, engine.Stop("lost"))
	w.Do(exempt, engine.Exempt("renewal agreed", apptest.Time("2026-04-01")))
	w.GoTo("2026-03-12 01:00")

	for text, want := range map[string][]string{
		"list=ending_7":                           {kept},
		"list=near_limit":                         {low},
		"list=over_limit":                         {observed[0]},
		"list=lapsed":                             {observed[1], lapsed},
		"list=lapsed&account=mobile":              {lapsed},
		"list=unpackaged":                         {observed[1], stock},
		"unsent_stop=quota":                       {observed[0]},
		"unsent_stop=no_package&account=watching": {observed[1]},
	} {
		assert.Equal(t, want, listed(w, t, text), text)
	}
	assert.NotContains(t, listed(w, t, "state=in_service"), retired)

	w.Order(lapsed, "year")
	assert.Equal(t, []string{observed[1]}, listed(w, t, "list=lapsed"))
}

func TestCardsByPackageExpiryAndUsage(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100), apptest.Days("five", 5, 100), apptest.Months("year", 12, 100), apptest.AddOn("extra", 50))
	c := w.AddCards("mobile", 7)
	_, err := w.Engine.AddDevice(w.Ctx, apptest.Staff, engine.DeviceDraft{DeviceNo: "D-1", Customer: "Maker", ICCIDs: c[:3]})
	require.NoError(t, err)
	w.Assign("Other", c[4])
	w.Do(c[6], engine.EditCard(fleet.Details{Customer: "maker"}))
	w.Order("D-1", "month", "extra", "extra")
	w.Order(c[3], "year")
	w.Order(c[5], "five", "year")
	w.Order(c[6], "month")
	w.Read(c[0], 20)
	w.Read(c[3], 21)
	w.Read(c[5], 19)

	for text, want := range map[string][]string{
		"package=month":           {c[2], c[1], c[0], c[6]},
		"package=extra":           {c[2], c[1], c[0]},
		"package=year":            {c[3]},
		"expires_to=2026-03-14":   {c[5]},
		"expires_to=2026-03-13":   nil,
		"expires_from=2026-04-01": {c[3]},
		"expires_from=2026-03-31&expires_to=2026-03-31": {c[6], c[0], c[1], c[2]},
		"sort=expiry":                {c[5], c[6], c[0], c[1], c[2], c[3], c[4]},
		"sort=usage":                 {c[3], c[2], c[1], c[0], c[5], c[6], c[4]},
		"sort=usage&list=ending_30":  {c[2], c[1], c[0], c[6]},
		"sort=expiry&account=mobile": {c[5], c[6], c[0], c[1], c[2], c[3], c[4]},
		"customer=Maker":             {c[6], c[2], c[1], c[0]},
		"customer=other":             {c[4]},
	} {
		assert.Equal(t, want, listed(w, t, text), text)
	}

	orders, err := find.Orders(w.Ctx, w.DB, customer.Everyone, find.OrderFilter{Subject: find.Subject{ICCID: c[3][14:]}}, store.PageRequest{})
	require.NoError(t, err)
	assert.Equal(t, c[3], orders.Items[0].ICCID)
}

func TestCardsByDaysIdleAndStopped(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-01 10:00")
	w.Sell(apptest.Months("year", 12, 100))
	c := w.AddCards("mobile", 5)
	silent, quiet, busy, unread, retired := c[0], c[1], c[2], c[3], c[4]
	w.OrderForAll(c, "year")
	w.Do(silent, engine.Stop("unpaid"))
	w.Do(retired, engine.Retire("broken"))
	w.GoTo("2026-03-03 10:00")
	w.Read(quiet, 1)
	w.Do(quiet, engine.Stop("unpaid"))
	w.AtCarrier(unread, simulator.Edit{Failing: new(true)})
	w.GoTo("2026-03-11 10:00")
	added := w.AddCard()

	assert.Equal(t, []string{silent, busy, quiet}, listed(w, t, "idle_days=7"), "%s is new, and %s has gone unread", added, unread)
	assert.Equal(t, []string{silent, busy}, listed(w, t, "idle_days=8"))
	w.Read(busy, 1)
	assert.Equal(t, []string{silent}, listed(w, t, "idle_days=8"), "traffic counts before the next pass")
	w.Wait(time.Minute)
	assert.Empty(t, listed(w, t, "idle_days=11"))
	assert.Equal(t, []string{silent, quiet}, listed(w, t, "stopped_days=8"))
	assert.Equal(t, []string{silent}, listed(w, t, "stopped_days=9"))
}
