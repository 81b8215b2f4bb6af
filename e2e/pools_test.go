package e2e

import (
	"strings"
	"testing"
	"time"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestToppingUpAndEnlargingAPool(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.PerCard(apptest.Months("EACH", 1, 100), 2200), apptest.AddOn("MORE", 500))
	cards := site.AddCards("mobile", 5)
	site.AddPool("PARK-01", cards[:3]...)
	site.OrderForPool("PARK-01", "EACH")
	site.CapPool("PARK-01", 200)
	for i, mb := range []float64{210, 70, 30} {
		site.Use(cards[i], mb)
	}
	site.Wait(time.Hour)

	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Support), webtest.Password)
	b.Click(`a[href="/pools?list=short"]`)
	b.WaitText("3 stopped")
	b.Audit("pools")
	b.Click(`a[href="/pools/PARK-01"]`)
	b.Press("Order an add-on")
	b.WaitText("will be resumed")
	b.Audit("pool")
	b.Press("Confirm order")
	b.WaitText("are being resumed")
	site.Wait(5 * time.Minute)

	b.Click(`form[action="/language"] button`)
	b.WaitText("流量充足")
	b.Audit("pool-zh")
	b.Visit("/cards/" + cards[0])
	b.WaitText("订购加油包不能解除")
	b.Audit("pool-member-zh")
	b.Visit("/pools/PARK-01/add-members")
	b.Fill("iccids", strings.Join(cards[3:], "\n"))
	b.WaitText("¥44.00")
	b.Audit("pool-add-zh")
	b.Click(`main button[type=submit]`)
	b.WaitText("已加入流量池 PARK-01")
	b.Visit("/pools/PARK-01/members")
	b.WaitText(cards[4])
	b.Audit("pool-members-zh")
}
