package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestOperatorRenewsMixedCardsAndVoidsTheOrders(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	month := apptest.Months("month", 1, 100)
	month.PriceFen = 800
	site.Sell(month, apptest.Days("ninety", 90, 500))
	cards := site.AddCards("mobile", 5)
	site.AddDevice("D1", cards[:2]...)
	site.Order("D1", "month")
	site.Order(cards[2], "month")
	site.Order(cards[3], "ninety")
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)

	b.Visit("/batches/new")
	b.Click("[name=action][value=renew]")
	b.Wait(`document.querySelector("[name=periods]").checkVisibility() && !document.querySelector("[name=auto_renew]").checkVisibility()`)
	b.Fill("iccids", strings.Join(cards, "\n"))
	b.Audit("renew-new")
	b.Press("Preview")
	b.WaitText("¥16.00")
	b.Audit("renew-preview")
	b.Press("Start on 4 cards, devices or pools")
	b.WaitText("Finished with failures")
	b.Audit("renew-finished")
	b.Press("Void its orders")
	b.Fill("reason", "ordered too early")
	b.Audit("renew-void")
	b.Press("Start on 3 cards, devices or pools")
	b.WaitText("3 of 3 done")

	b.Visit("/devices")
	b.Click("[data-tick]")
	b.Audit("renew-devices")
	b.Visit("/devices/D1")
	b.Press("Switch on")
	b.WaitText("will be ordered again")
	require.NoError(t, catalog.SetOnSale(site.Ctx, site.DB, apptest.Staff, "month", false))
	site.GoTo("2026-03-29 09:00")
	b.Press("中文")
	b.WaitText("续费失败：套餐已下架")
	b.Audit("renew-failed-zh")
	b.Visit("/")
	b.Audit("renew-home-zh")
	b.Visit("/batches/new?of=devices&auto_renew=true&action=renew")
	b.Press("下一步：预览")
	b.WaitText("1 个订购对象将被跳过")
	b.Audit("renew-preview-zh")
}
