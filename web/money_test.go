package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/staff"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

// siteWithPrepaid has the prepaid customer Acme, whose id is 1, with ¥25 and a card. It sells "month" for ¥10.
func siteWithPrepaid(t *testing.T) (site *webtest.Site, card string) {
	t.Parallel()
	site = webtest.New(t)
	site.Sell(apptest.Costing(apptest.Months("month", 1, 1000), 1000), apptest.Costing(apptest.AddOn("extra", 500), 300))
	_, cards := site.AddPrepaid("Acme", 25_00, 1)
	return site, cards[0]
}

func TestThePaymentFormRecordsOnceHoweverOftenItIsSent(t *testing.T) {
	site, _ := siteWithPrepaid(t)
	const path = "/customers/1/payments"
	form := site.As(staff.Admin).Get(path)
	assert.Contains(t, form.Text("tbody"), "bank transfer", "a colleague's payment is in view")

	assert.NotEmpty(t, form.Submit(path, "amount_fen", "10").FieldError("reason"))
	assert.Contains(t, form.Submit(path, "amount_fen", "-10", "reason", "typo").FieldError("amount_fen"), "make an adjustment")
	assert.NotEmpty(t, form.Submit(path, "amount_fen", "1.005", "reason", "typo").FieldError("amount_fen"))

	assert.Equal(t, "¥1,000.50 is recorded. The balance is ¥1,025.50.", form.Submit(path, "amount_fen", "1,000.5", "reason", "No. 7").Follow().Flash())
	assert.Contains(t, form.Submit(path, "amount_fen", "1,000.5", "reason", "No. 7").Follow().Flash(), "already recorded")
	other := form.Submit(path, "kind", "adjustment", "amount_fen", "-0.5", "reason", "bank fee")
	assert.Contains(t, other.Text("[data-summary]"), "already recorded another amount")
	other.Submit(path).Follow()
	assert.Equal(t, []string{"payment 2500", "payment 100050", "adjustment -50"}, site.Ledger(1))
	assert.Empty(t, i18n.Undefined("entry_kind.", billing.Kinds...))
}

func TestAStatementHasItsBalancesAndEntriesAndExports(t *testing.T) {
	site, card := siteWithPrepaid(t)
	site.Clock.Set(apptest.Time("2026-03-31 23:59:59"))
	site.Order(card, "month")
	site.Clock.Set(apptest.Time("2026-04-01"))
	voided := site.Order(card, "month")
	require.NoError(t, site.Engine.VoidRefunding(site.Ctx, apptest.Staff, voided, "unwanted", new(int64(400))))
	site.Pay(1, 100_00)
	site.Clock.Set(apptest.Time("2026-06-15"))
	operator := site.As(staff.Operator)

	for month, want := range map[string]string{
		"2026-02": "¥0.00 ¥0.00 ¥0.00 ¥0.00", "2026-03": "¥0.00 ¥25.00 ¥10.00 ¥15.00",
		"2026-04": "¥15.00 ¥100.00 ¥6.00 ¥109.00", "": "¥109.00 ¥0.00 ¥0.00 ¥109.00",
	} {
		assert.Equal(t, want, operator.Get("/customers/1/statement?month="+month).Text(".tile strong"), month)
	}
	april := operator.Get("/customers/1/statement?month=2026-04")
	assert.Equal(t, "-¥10.00 ¥5.00 +¥4.00 ¥9.00 +¥100.00 ¥109.00", april.Text("tbody .num"))
	var rows [][]string
	for _, row := range exported(t, operator.Get(april.Find(`a[href*="format=csv"]`).AttrOr("href", "")))[1:] {
		rows = append(rows, []string{row[1], row[2], row[3], row[9]})
	}
	assert.Equal(t, [][]string{
		{"Opening balance", "", "15", ""}, {"Order", "-10", "5", card}, {"Refund", "4", "9", card}, {"Payment", "100", "109", ""}, {"Closing balance", "", "109", ""},
	}, rows)

	assert.NotEmpty(t, operator.Get("/customers/1/statement?month=April").FieldError("month"))
	assert.Equal(t, http.StatusNotFound, operator.Get("/customers/2/statement").Status)
}

func TestTheOrderFormGoesByTheCustomersPricesAndBalance(t *testing.T) {
	site, card := siteWithPrepaid(t)
	admin := site.As(staff.Admin)
	const monthPrice, extraPrice = "/customers/1/prices/month", "/customers/1/prices/extra"
	stalePrice := admin.Get(monthPrice)
	staleOrder := admin.Get("/cards/" + card + "?package_code=month")
	admin.Get(monthPrice).Submit(monthPrice, "price_fen", "8").Follow()
	prices := admin.Get(extraPrice).Submit(extraPrice, "withheld", "true").Follow()
	assert.Equal(t, "¥10.00 ¥8.00 Edit ¥3.00 Not offered Edit", prices.Text("tbody .num"))
	assert.NotEmpty(t, stalePrice.Submit(monthPrice, "price_fen", "9").Difference())

	action := staleOrder.Find("#order form").AttrOr("action", "")
	assert.Equal(t, []string{"Price ¥10.00 ¥8.00"}, staleOrder.Submit(action).Difference())
	form := admin.Get("/cards/" + card + "?package_code=month")
	assert.NotContains(t, form.Text("#order option"), "extra")
	assert.Contains(t, form.Text("#order option"), "month · ¥8.00")
	assert.Contains(t, form.Text("#sale"), "It costs ¥8.00.")
	assert.Contains(t, form.Text("#sale"), "Acme will have a balance of ¥17.00.")
	assert.Contains(t, form.Submit(action, "price_fen", "20", "external_no", "tb-42").Follow().Flash(), "It cost ¥20.00. Acme has a balance of ¥5.00.")

	short := admin.Get("/cards/" + card + "?package_code=month")
	assert.Contains(t, short.Text("#sale"), "this costs ¥8.00, and ¥5.00 is left")
	assert.Zero(t, short.Find("#sale [type=submit]").Length())

	order := admin.Get("/search?q=tb-42").Follow()
	assert.Contains(t, order.Text("main"), "tb-42")
	assert.Contains(t, order.Text("main"), "¥20.00")
}

func TestOnlyAnAdminRefundsPartOfAVoid(t *testing.T) {
	site, card := siteWithPrepaid(t)
	path := fmt.Sprint("/usages/", site.Order(card, "month"), "/void")
	support := site.As(staff.Support).Get(path)
	assert.Contains(t, support.Text("#outcome"), "¥10.00 will be refunded to Acme.")
	assert.False(t, support.Fields(path).Has("refund_fen"))
	assert.Equal(t, http.StatusForbidden, support.Submit(path, "reason", "unwanted", "refund_fen", "4").Status)

	form := site.As(staff.Admin).Get(path)
	assert.Contains(t, form.Submit(path, "reason", "unwanted", "refund_fen", "11").FieldError("refund_fen"), "¥10.00")
	assert.Contains(t, form.Submit(path, "reason", "unwanted", "refund_fen", "4").Follow().Flash(), "¥4.00 was refunded to Acme.")
	assert.EqualValues(t, 19_00, site.Balance(1))
}

func TestAnAgentSeesOnlyItsOwnPrices(t *testing.T) {
	s := newAgentSite(t)
	s.Sell(apptest.Costing(apptest.Months("priced", 1, 1000), 98_76), apptest.Months("hushpackage", 1, 1000))
	s.staff.gets(200, `PUT /customers/%s/prices/priced {"price_fen": 1234}`, s.ours.id)
	s.staff.gets(200, `PUT /customers/%s/prices/hushpackage {"withheld": true}`, s.ours.id)
	s.ours.api.gets(403, `POST /orders {"iccid": %q, "package_code": "priced", "price_fen": 1}`, s.ours.card)
	s.ours.api.gets(404, `POST /orders {"iccid": %q, "package_code": "hushpackage"}`, s.ours.card)
	s.ours.api.gets(404, "GET /packages/hushpackage")
	order := s.ours.api.gets(201, `POST /orders {"iccid": %q, "package_code": "priced", "external_no": "OURS-1"}`, s.ours.card)
	assert.Empty(t, s.theirs.api.gets(200, "GET /orders?external_no=OURS-1").Get("items").Array())

	own := "/customers/" + s.ours.id
	replies := map[string]*webtest.Reply{}
	for _, path := range []string{
		"/", own + "/prices", own + "/statement", "/cards/" + s.ours.card + "?package_code=priced",
		"/orders", "/orders/" + order.Get("order_no").Str, "/batches/new?action=order", "/exports/orders?format=csv",
	} {
		replies[path] = s.ours.console.Get(path)
	}
	for _, path := range []string{"/packages", "/packages/priced", own + "/prices", own + "/entries", "/orders"} {
		replies["API "+path] = s.ours.api.send("GET %s", path)
	}
	for name, reply := range replies {
		assert.Regexp(t, `12\.?34`, reply.Body, name)
	}
	replies["the package"] = s.ours.console.Get("/usages/" + order.Get("usage_id").Raw)
	for name, reply := range replies {
		assert.Empty(t, regexp.MustCompile(`98\.76|[":]9876\b|hushpackage`).FindString(reply.Body), name)
	}
}

func TestAnAgentsOrderSentAgainAfterAMergeIsChargedOnce(t *testing.T) {
	s := newAgentSite(t)
	const order = `POST /orders {"iccid": %q, "package_code": "month"}`
	first := s.ours.api.withKey("1").gets(201, order, s.ours.card)
	s.ours.api.withKey("2").gets(201, order, s.ours.card)
	s.staff.gets(200, `POST /customers/%s/merge {"into": %q}`, s.ours.id, s.theirs.name)
	s.Settle()

	assert.Equal(t, first.Get("order_no").Str, s.ours.api.withKey("1").gets(201, order, s.ours.card).Get("order_no").Str)
	s.theirs.api.withKey("2").gets(201, order, s.theirs.card)
	s.theirs.api.withKey("2").gets(409, `POST /orders {"iccid": %q, "package_code": "extra"}`, s.theirs.card)
	assert.Contains(t, s.theirs.console.Get("/customers/"+s.theirs.id+"/statement").Text("main"), "Ourfirm")
	assert.Contains(t, s.theirs.console.Get("/customers/"+s.ours.id+"/statement").Text("tbody"), first.Get("order_no").Str)
}

func TestAnAgentsFeedTellsOfItsLowBalance(t *testing.T) {
	s := newAgentSite(t)
	s.staff.gets(200, `PATCH /customers/%s {"prepaid": true}`, s.ours.id)
	s.staff.withKey("1").gets(201, `POST /customers/%s/payments {"amount_fen": 1000, "reason": "transfer"}`, s.ours.id)
	s.staff.gets(201, `POST /orders {"iccid": %q, "package_code": "month", "price_fen": 900}`, s.ours.card)
	s.Settle()

	const lows = `items.#(type=="balance_low")#`
	assert.Len(t, s.ours.api.gets(200, "GET /events?limit=500").Get(lows).Array(), 1)
	assert.Empty(t, s.theirs.api.gets(200, "GET /events?limit=500").Get(lows).Array())
	assert.Contains(t, s.ours.console.Get("/customers/"+s.ours.id).Text("#money"), "The balance is low: ¥1.00 is left to spend.")
}
