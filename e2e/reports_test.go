package e2e

import (
	"testing"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestReadingAMonthsReports(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddAccount("unicom", "unicom")
	small, large := apptest.Months("100M", 1, 100), apptest.Months("1G", 1, 1024)
	small.PriceFen, large.PriceFen = 300, 1500
	site.Sell(small, large)
	cards := append(site.AddCards("mobile", 4), site.AddCards("unicom", 2)...)
	site.NameCustomers("(array['示例充电桩有限公司', 'Café Løft, Ltd', '喆昇物联', ''])[1 + id % 4]")
	site.OrderForAll(cards[:3], "1G")
	site.Order(cards[4], "100M")
	for i, mb := range []float64{800, 1100, 312.5, 40, 160, 0} {
		site.Read(cards[i], mb)
	}

	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)
	b.Visit("/reports")
	b.WaitText("¥48.00")
	b.Audit("report-customers")
	b.Click(`.tabs a[href*="by=account"]`)
	b.WaitText("2026-02-27 – 2026-03-26")
	b.Audit("report-cycles")
	b.Click(`td a[href*="account=mobile"]`)
	b.WaitText(cards[1])
	b.Audit("report-differences")
}
