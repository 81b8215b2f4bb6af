package find_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
)

func query(t *testing.T, text string) url.Values {
	t.Helper()
	values, err := url.ParseQuery(text)
	require.NoError(t, err)
	return values
}

// all follows a list to its end, two rows at a time.
func all[T any](t *testing.T, page func(store.PageRequest) (store.Page[T], error)) (rows []T) {
	t.Helper()
	for request := (store.PageRequest{Size: 2}); ; {
		got, err := page(request)
		require.NoError(t, err)
		rows = append(rows, got.Items...)
		if request.Cursor = got.Next; got.Next == "" {
			return rows
		}
	}
}

// listed returns the ICCIDs that a filter lists, having checked that counting and chunking agree.
func listed(w *apptest.World, t *testing.T, text string) (iccids []string) {
	t.Helper()
	filter, err := find.ParseCardFilter(query(t, text))
	require.NoError(t, err)
	for _, card := range all(t, func(r store.PageRequest) (store.Page[*find.Card], error) {
		return find.Cards(w.Ctx, w.DB, customer.Everyone, filter, r)
	}) {
		iccids = append(iccids, card.ICCID)
	}
	var chunked []string
	for _, card := range all(t, func(r store.PageRequest) (store.Page[find.CardID], error) {
		return find.CardIDs(w.Ctx, w.DB, customer.Everyone, filter, r.Cursor, 2)
	}) {
		chunked = append(chunked, card.ICCID)
	}
	assert.ElementsMatch(t, iccids, chunked, text)
	count, err := find.CountCards(w.Ctx, w.DB, customer.Everyone, filter, find.CountCap)
	require.NoError(t, err)
	assert.Equal(t, find.Count{N: int64(len(iccids))}, count, text)
	return iccids
}

func TestCardFiltersAndWorkLists(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("watching", "onelink")
	w.Sell(apptest.Months("month", 1, 100), apptest.Days("five", 5, 100), apptest.Months("year", 12, 100), apptest.AddOn("extra", 50))
	c, observed := w.AddCards("mobile", 8), w.AddCards("watching", 1)[0]
	w.AddDevice("D-1", c[5], c[6], c[7])
	w.Order(c[0], "month")
	w.Order(c[1], "five")
	w.Order(c[2], "five", "year")
	w.Order(c[3], "year")
	w.Order(c[4], "year")
	w.Order("D-1", "five", "extra")
	w.Order(observed, "year")
	w.Read(c[0], 96)
	w.Read(c[3], 120)
	w.Read(c[5], 30)
	w.Read(observed, 120)
	w.AtCarrier(c[4], simulator.Edit{Stopped: new(true)})
	w.Check(c[4], "status")
	for _, id := range []int64{w.Card(c[1]).ID, w.Card(c[3]).ID, w.Card(c[5]).HolderID} {
		require.NoError(t, fleet.AddTags(w.Ctx, w.DB, customer.Everyone, apptest.Staff, id, "vip"))
	}
	require.NoError(t, w.Engine.Do(w.Ctx, apptest.Staff, c[1], engine.EditCard(fleet.Details{Customer: "Acme?0 O'Neil"})))

	for text, want := range map[string][]string{
		"":                                {observed, c[7], c[6], c[5], c[4], c[3], c[2], c[1], c[0]},
		"state=&account=watching":         {observed},
		"carrier_account=watching":        {observed},
		"state=stopped":                   {c[3]},
		"state=retired":                   nil,
		"hold=quota":                      {observed, c[3]},
		"hold=quota&account=mobile":       {c[3]},
		"tag=vip":                         {c[3], c[1]},
		"tag=vip&state=running":           {c[1]},
		"tag=other":                       nil,
		"customer=ACME?0 o'neil":          {c[1]},
		"customer=acme":                   nil,
		"q=acme&tag=vip":                  {c[1]},
		"q=-":                             nil,
		"device=D-1":                      {c[7], c[6], c[5]},
		"list=paid_stopped":               {c[4]},
		"list=over_limit":                 {observed},
		"list=near_limit":                 {c[0]},
		"list=ending_7":                   {c[1], c[5], c[6], c[7]},
		"list=ending_30":                  {c[1], c[5], c[6], c[7], c[0]},
		"list=ending_30&account=mobile":   {c[1], c[5], c[6], c[7], c[0]},
		"list=ending_30&device=D-1":       {c[5], c[6], c[7]},
		"list=ending_30&account=watching": nil,
		"list=stale":                      nil,
		"list=command_failing":            nil,
	} {
		assert.Equal(t, want, listed(w, t, text), text)
	}

	page, err := find.Cards(w.Ctx, w.DB, customer.Everyone, find.CardFilter{Query: c[5]}, store.PageRequest{})
	require.NoError(t, err)
	row := page.Items[0]
	assert.Equal(t, []string{"D-1", "mobile", "five"}, []string{row.DeviceNo, row.Account.Code, row.Plan.Main.Terms.Name})
	assert.Equal(t, []int64{30 * volume.MB, 150 * volume.MB}, []int64{row.Plan.UsedBytes, row.Plan.LimitBytes})
	assert.WithinDuration(t, w.Clock.Now(), row.ReadAt, 0)

	w.Read(c[0], 99)
	w.AtCarrier(c[2], simulator.Edit{Failing: new(true)})
	w.AtCarrier(c[0], simulator.Edit{Failing: new(true)})
	w.Wait(48 * time.Hour)
	assert.ElementsMatch(t, []string{c[0], c[2]}, listed(w, t, "list=stale"))
	assert.Equal(t, []string{c[0]}, listed(w, t, "list=stale&q="+c[0]))
	w.GoTo("2026-04-01 01:00")
	assert.Equal(t, []string{c[0]}, listed(w, t, "list=command_failing"))
	counts, err := find.CountWorkLists(w.Ctx, w.DB, customer.Everyone)
	require.NoError(t, err)
	assert.Equal(t, find.Count{N: 2}, counts[find.Stale])
}

func TestAFilterThatIsNotUnderstoodIsRefused(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	for text, field := range map[string]string{
		"stat=running": "filter", "state=on": "state", "hold=x": "hold", "list=x": "list", "tag=a&tag=b": "tag", "q=%00": "q",
		"idle_days=0": "idle_days", "stopped_days=week": "stopped_days", "sort=x": "sort", "package=none": "package",
		"expires_from=soon": "expires_from", "expires_from=2026-03-02&expires_to=2026-03-01": "expires_to",
		"account=a&carrier_account=b": "account", "account=nobody": "account", "device=nothing": "device",
	} {
		filter, err := find.ParseCardFilter(query(t, text))
		if err == nil {
			_, err = find.CardIDs(w.Ctx, w.DB, customer.Everyone, filter, "", 10)
		}
		require.ErrorContains(t, err, " "+field, text)
	}
	values := query(t, "account=a&customer=c&device=d&hold=manual&list=stale&q=q&state=running&tag=t")
	filter, err := find.ParseCardFilter(values)
	require.NoError(t, err)
	assert.Equal(t, values, filter.Values())

	_, err = find.ParseOrderFilter(query(t, "from=2026-03-02&to=2026-03-01"))
	apptest.Refused(t, err, "error.period_backwards")
	_, err = find.ParseOperationFilter(query(t, "from=yesterday"))
	apptest.Refused(t, err, "error.not_date")
	_, err = find.ParseAlertFilter(query(t, "open=0"))
	apptest.Refused(t, err, "error.one_of")
}

func TestHistoriesOfACardAndItsDevice(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100), apptest.Months("year", 12, 100))
	c := w.AddCards("mobile", 3)
	w.AddDevice("D-1", c[0], c[1])
	w.Order("D-1", "month")
	w.GoTo("2026-03-11 10:30")
	w.Order(c[2], "month", "year")
	w.Read(c[0], 96, 120)

	orders := func(text string) (got []string) {
		filter, err := find.ParseOrderFilter(query(t, text))
		require.NoError(t, err)
		for _, o := range all(t, func(r store.PageRequest) (store.Page[*find.Order], error) {
			return find.Orders(w.Ctx, w.DB, customer.Everyone, filter, r)
		}) {
			got = append(got, o.ICCID+o.DeviceNo+" "+o.Usage.Terms.Code)
		}
		return got
	}
	assert.Equal(t, []string{c[2] + " year", c[2] + " month", "D-1 month"}, orders(""))
	assert.Equal(t, []string{"D-1 month"}, orders("iccid="+c[1]))
	assert.Equal(t, []string{"D-1 month"}, orders("to=2026-03-10"))
	assert.Equal(t, []string{c[2] + " month"}, orders("package=month&from=2026-03-11T10:30&to=2026-03-11T10:30"))
	assert.Equal(t, []string{c[2] + " year"}, orders("status=0"))

	alerts := func(filter find.AlertFilter) (got []string) {
		for _, a := range all(t, func(r store.PageRequest) (store.Page[*find.Alert], error) {
			return find.Alerts(w.Ctx, w.DB, customer.Everyone, filter, r)
		}) {
			got = append(got, string(a.Kind)+" "+a.DeviceNo+" "+a.PackageName)
		}
		return got
	}
	both := []string{"usage_exceeded D-1 month", "usage_warning D-1 month"}
	assert.Equal(t, both, alerts(find.AlertFilter{Subject: find.Subject{ICCID: c[1]}}))
	assert.Equal(t, both[:1], alerts(find.AlertFilter{Subject: find.Subject{DeviceNo: "D-1"}, Open: true}))
	assert.Equal(t, both[1:], alerts(find.AlertFilter{Severity: alert.Info}))
	assert.Empty(t, alerts(find.AlertFilter{Kind: alert.UsageWarning, Open: true}))
	assert.Empty(t, alerts(find.AlertFilter{Subject: find.Subject{ICCID: c[2]}}))

	log := func(filter find.OperationFilter) (got []string) {
		for _, e := range all(t, func(r store.PageRequest) (store.Page[*find.Operation], error) {
			return find.Operations(w.Ctx, w.DB, customer.Everyone, filter, r)
		}) {
			got = append(got, e.ICCID+e.DeviceNo+" "+e.PackageName)
		}
		return got
	}
	assert.Len(t, log(find.OperationFilter{}), int(w.Number("select count(*) from operations")))
	assert.Equal(t, []string{"D-1 month"}, log(find.OperationFilter{Subject: find.Subject{ICCID: c[0]}, Type: oplog.Ordered}))
	assert.ElementsMatch(t, []string{c[0] + " month", c[1] + " month"},
		log(find.OperationFilter{Subject: find.Subject{DeviceNo: "D-1"}, Type: oplog.Stopped, Actor: find.BySystem}))
	assert.Empty(t, log(find.OperationFilter{Type: oplog.Stopped, Actor: string(apptest.Staff)}))

	devices, err := find.Devices(w.Ctx, w.DB, customer.Everyone, find.DeviceFilter{Query: "d-1"}, store.PageRequest{})
	require.NoError(t, err)
	device := devices.Items[0]
	assert.Equal(t, []int64{2, 0}, []int64{device.Cards, device.Online})
	assert.Equal(t, subscription.Exhausted, device.Plan.Main.Status)
}
