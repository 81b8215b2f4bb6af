package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/report"
	"simdesk/web/webtest"
)

func TestTheMarginChargesEveryCardThatTheCarrierBills(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddAccount("other", "unicom")
	site.Sell(apptest.Costing(apptest.Months("month", 1, 4096), 10_00))
	_, acme := site.AddPrepaid("Acme", 100_00, 3)
	used, idle, voided := acme[0], acme[1], acme[2]
	stock := site.AddCards("mobile", 3)
	retired, cancelled, inactive := stock[0], stock[1], stock[2]
	site.Order(used, "month")
	site.Order(idle, "month")
	require.NoError(t, site.Engine.VoidRefunding(site.Ctx, apptest.Staff, site.Order(voided, "month"), "unwanted", new(int64(7_00))))
	site.Read(used, 1536)
	site.Do(retired, engine.Retire("broken"))
	site.AtCarrier(cancelled, simulator.Edit{Cancelled: new(true)})
	site.Check(cancelled, schedule.Status)
	site.AtCarrier(inactive, simulator.Edit{Inactive: new(true)})
	site.Check(inactive, schedule.Status)

	admin := site.As(staff.Admin)
	assert.Contains(t, admin.Get("/margin").Text("main .notice"), "mobile")
	const fees = "/accounts/mobile/fees"
	stale := admin.Get(fees)
	assert.NotEmpty(t, stale.Submit(fees, "monthly_fee_fen", "-1").FieldError("monthly_fee_fen"))
	admin.Get(fees).Submit(fees, "monthly_fee_fen", "1", "price_per_gb_fen", "2").Follow()
	assert.NotEmpty(t, stale.Submit(fees, "monthly_fee_fen", "3").Difference())

	// The columns are cards, idle cards, MB, sales, fees, traffic and margin.
	margin := func(query string) [][]string { return exported(t, admin.Get("/exports/margin?format=csv&"+query))[1:] }
	march := [][]string{{"", "2", "2", "0", "0", "2", "0", "-2"}, {"Acme", "3", "2", "1536", "23", "3", "3", "17"}}
	assert.Equal(t, march, margin("month=2026-03"))
	assert.Equal(t, [][]string{{"", "", "3", "3", "0", "0", "3", "0", "-3"}, {"month", "month", "2", "1", "1536", "23", "2", "3", "18"}}, margin("by=package"))
	assert.Equal(t, "¥23.00 ¥5.00 ¥3.00 ¥15.00", admin.Get("/margin?by=package").Text(".tile strong"))

	assert.Contains(t, admin.Get("/reports").Text(".tile strong"), "2 ¥23.00", "the report has the same sales")

	site.Clock.Set(apptest.Time("2026-04-10"))
	site.Assign("Next", used, retired)
	site.Do(idle, engine.Move("other"))
	site.AddCard()
	admin.Get(fees).Submit(fees, "monthly_fee_fen", "5").Follow()
	admin.Get("/margin?month=2026-03")
	assert.Equal(t, march, margin("month=2026-03"), "what happens in April leaves March as it was")
	fenByCustomer := map[string]string{}
	for _, row := range margin("month=2026-04") {
		fenByCustomer[row[0]] = row[5]
	}
	assert.Equal(t, map[string]string{"": "5", "Acme": "5", "Next": "10"}, fenByCustomer)

	status, err := report.MarginStatus(site.Ctx, site.DB, apptest.Time("2026-03-01"))
	require.NoError(t, err)
	first, err := status.Ready.CustomerMargins(site.Ctx, site.DB, store.PageRequest{Size: 1})
	require.NoError(t, err)
	second, err := status.Ready.CustomerMargins(site.Ctx, site.DB, store.PageRequest{Size: 1, Cursor: first.Next})
	require.NoError(t, err)
	assert.Equal(t, []string{"", "Acme", ""}, []string{first.Items[0].Name, second.Items[0].Name, second.Next})
}

func TestALargeFleetsMarginIsCountedAgainWhenAFeeChanges(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddCard()
	site.Exec("insert into holders (id) select generate_series(100, 2200)")
	admin := site.As(staff.Admin)
	const fees = "/accounts/mobile/fees"
	for _, fee := range []string{"1.00", "2.00"} {
		admin.Get(fees).Submit(fees, "monthly_fee_fen", fee).Follow()
		counting := admin.Get("/margin")
		assert.NotZero(t, counting.Find("#counting").Length())
		assert.Empty(t, counting.Text(".tile"), "no figure at the old fee is shown")
		site.Settle()
		assert.Contains(t, admin.Get("/margin/progress?month=2026-03").Follow().Text(".tile strong"), "-¥"+fee)
	}
}
