package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/engine"
	"simdesk/app/query/find"
)

// The list asks an index what is stock, and the engine asks the cards that it has loaded. They must agree.
func TestTheStockListHasTheCardsThatTheStockLimitAppliesTo(t *testing.T) {
	w := customersWorld(t)
	w.Sell(apptest.Days("day", 1, 1000), apptest.Days("tiny", 90, 1), apptest.FirstUse(apptest.Days("waits", 90, 1000), 100, 180))
	require.NoError(t, w.Accounts.Revise(w.Ctx, apptest.Staff, "mobile", func(d *carrieraccount.Draft) {
		d.StockLimitMB = 10
		d.GraceSeconds = 7 * 24 * 3600
	}))
	cases := []struct {
		name    string
		stock   bool
		arrange func(iccid string)
	}{
		{"new", true, func(string) {}},
		{"lapsed", true, func(iccid string) { w.Order(iccid, "day") }},
		{"in a device with no package", true, func(iccid string) { w.AddDevice("BARE", iccid) }},
		{"a customer's", false, func(iccid string) { w.Assign("Acme", iccid) }},
		{"with a package", false, func(iccid string) { w.Order(iccid, "quarter") }},
		{"with a package that it uses up", false, func(iccid string) { w.Order(iccid, "tiny") }},
		{"waiting for first use", false, func(iccid string) { w.Order(iccid, "waits") }},
		{"waiting for a day", false, func(iccid string) {
			_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(iccid), PackageCode: "quarter", StartOn: "2026-04-01"})
			require.NoError(t, err)
		}},
		{"in a device with a package", false, func(iccid string) {
			w.AddDevice("PAID", iccid)
			w.Order("PAID", "quarter")
		}},
		{"in a pool with no package", false, func(iccid string) { w.AddPool("POOL", iccid) }},
		{"retired", false, func(iccid string) { w.Do(iccid, engine.Retire("lost")) }},
	}
	iccids := w.AddCards("mobile", len(cases))
	for i, c := range cases {
		c.arrange(iccids[i])
	}
	w.GoTo("2026-03-12 12:00")
	for _, iccid := range iccids {
		w.Use(iccid, 20)
	}
	w.Wait(25 * time.Hour)

	listed := cardsOnList(w, find.Stock)
	for i, c := range cases {
		assert.Equal(t, c.stock, slices.Contains(listed, iccids[i]), "on the list: %s", c.name)
		assert.Equal(t, c.stock, w.Card(iccids[i]).OverStockBytes > 0, "past the amount: %s", c.name)
	}
}
