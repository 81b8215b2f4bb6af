package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestFromAnEmptyInstallToTheWorkLists(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)
	b.Audit("first-run")

	b.Press("Add a package")
	b.WaitText("Counted in")
	b.Fill("name", "月享 1 GB")
	b.Fill("code", "month")
	b.Fill("real_data_mb", "1024")
	b.Fill("price_fen", "12")
	b.Audit("new-package")
	b.Press("Add package")
	b.WaitText("is on sale")
	site.Sell(apptest.Days("week", 5, 500), apptest.AddOn("extra", 200))
	c := addCardsInEveryState(t, site)

	b.Visit("/")
	b.Audit("home")
	b.Click(`.tile[href$="paid_stopped"]`)
	b.WaitText("1 card")
	assert.Equal(t, c[3], b.Text("tbody .subject"))

	b.Visit("/cards")
	b.Click("[data-tick-all]")
	b.WaitText("Act on these")
	b.Audit("cards")
	b.Fill("package", "month")
	b.Fill("sort", "usage")
	b.Press("Filter")
	b.WaitText("5 cards")
	assert.Equal(t, c[2], b.Text("tbody .subject"))

	b.Visit("/alerts?open=1")
	b.Audit("alerts")
	b.Resize(browser.Phone)
	assert.True(t, browser.Eval[bool](b, `(e => e.scrollWidth <= e.clientWidth)(document.querySelector(".table-responsive"))`),
		"a phone shows an alert's status and button without scrolling sideways")
	b.Resize(browser.Desktop)
	b.Press("Acknowledge")
	b.WaitText("Seen by admin")
	b.Visit("/orders")
	b.Fill("iccid", c[0][14:])
	b.Press("Filter")
	b.WaitText("2 orders")
	b.Click("tbody a")
	b.WaitText("The terms as sold")
	b.Audit("order")

	b.Press("中文")
	b.WaitText("下单时的套餐内容")
	for name, path := range map[string]string{
		"search": "/search?q=深圳", "new-card": "/cards/new", "devices": "/devices", "orders": "/orders", "log": "/operations", "packages": "/packages",
	} {
		b.Visit(path)
		b.Audit(name)
	}
}

func addCardsInEveryState(t *testing.T, site *webtest.Site) (c []string) {
	c = site.AddCards("mobile", 8)
	site.AddDevice("POS-0042", c[5], c[6])
	site.Order("POS-0042", "week", "extra")
	for _, iccid := range c[:5] {
		site.Order(iccid, "month")
		details := fleet.Details{MSISDN: site.Card(iccid).MSISDN, Customer: "深圳云联科技"}
		require.NoError(t, site.Engine.Do(site.Ctx, apptest.Staff, iccid, engine.EditCard(details)))
	}
	site.Order(c[0], "month")
	require.NoError(t, fleet.AddTags(site.Ctx, site.DB, customer.Everyone, apptest.Staff, site.Card(c[1]).ID, "充电桩, VIP"))
	site.AtCarrier(c[3], simulator.Edit{Stopped: new(true)})
	site.AtCarrier(c[4], simulator.Edit{Failing: new(true)})
	site.Do(c[4], engine.Stop("reported stolen"))
	site.Wait(26 * time.Hour)
	for i, mb := range map[int]float64{0: 310, 1: 990, 2: 1100, 5: 120} {
		site.Read(c[i], mb)
	}
	return c
}
