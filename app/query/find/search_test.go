package find_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func TestSearchTakesWhatCallersReadOut(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	const long, short, lettered = "89860412345678901234", "8986061111222233334", "898602B1191650901234"
	for _, draft := range []fleet.Draft{
		{ICCID: long, MSISDN: "1440012345678", IMEI: "490154203237518", Customer: "深圳云联科技"},
		{ICCID: short, MSISDN: "8613800138000", Customer: "100% Fresh"},
		{ICCID: lettered, Customer: "深圳水务"},
	} {
		draft.Account = "mobile"
		_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, draft)
		require.NoError(t, err)
	}
	w.AddDevice("Pos-07", lettered)
	require.NoError(t, w.Engine.EditDevice(w.Ctx, apptest.Staff, "Pos-07", "深圳水务"))
	w.Sell(apptest.Months("month", 1, 100))
	w.Order(long, "month")
	const order = "SD202603100000000001"

	for typed, want := range map[string][]string{
		" 8986 0412 3456-7890 1234 ": {long},
		"８９８６０４１２３４５６７８９０１２３４":       {long},
		long[:19]:                {long},
		long[:19] + "f":          {long},
		long[:19] + "9":          nil,
		short + "F":              {short},
		short + "7":              {short},
		"233334f":                {short},
		"898602b1191650901234":   {lettered},
		"901234":                 {lettered, long},
		"8901234":                {long},
		"01234":                  nil,
		"+86 144 0012 345678":    {long},
		"13800138000":            {short},
		"49-015420-323751-8":     {long},
		"49015420323751":         {long},
		"ｐｏｓ－07":                 {"Pos-07"},
		"sd 20260310 0000000001": {order},
		"深圳":                     {lettered, long, "Pos-07"},
		"100% f":                 {short},
		"%":                      {short},
		"______":                 nil,
		`'; -- \ ?0`:             nil,
	} {
		found, err := find.Search(w.Ctx, w.DB, customer.Everyone, typed)
		require.NoError(t, err, typed)
		var got []string
		for _, card := range found.Cards.Items {
			got = append(got, card.ICCID)
		}
		for _, device := range found.Devices.Items {
			got = append(got, device.DeviceNo)
		}
		for _, order := range found.Orders {
			got = append(got, order.OrderNo)
		}
		assert.Equal(t, want, got, typed)
	}
}

func TestANewSIMInheritsTheHistoryOfThoseItReplaced(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	c := w.AddCards("mobile", 3)
	w.Order(c[0], "month")
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: c[0], New: fleet.Draft{ICCID: c[1]}, Reason: "broken"}))
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: c[1], New: fleet.Draft{ICCID: c[2]}, Reason: "lost"}))

	newest := find.Subject{ICCID: c[2]}
	entries, err := find.Operations(w.Ctx, w.DB, customer.Everyone, find.OperationFilter{Subject: newest, Type: oplog.Ordered}, store.PageRequest{})
	require.NoError(t, err)
	require.Len(t, entries.Items, 1)
	assert.Equal(t, c[0], entries.Items[0].ICCID)
	orders, err := find.Orders(w.Ctx, w.DB, customer.Everyone, find.OrderFilter{Subject: newest}, store.PageRequest{})
	require.NoError(t, err)
	assert.Len(t, orders.Items, 1)
}
