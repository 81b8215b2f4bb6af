package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestDiagnosingAnOfflineCardAndUndoingARetirement(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 1000))
	card := site.AddCard()
	site.Order(card, "month")
	site.Read(card, 20)
	site.AtCarrier(card, simulator.Edit{Offline: new(true)})
	require.NoError(t, site.Carrier.SetFaults(site.Ctx, "onelink", simulator.Faults{LatencyMS: 300}))

	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Support), webtest.Password)
	b.Visit("/cards/" + card)
	b.Press("Diagnose")
	b.WaitText("Have it restarted")
	b.Audit("diagnosis")
	b.Click(`[data-opens$="reset-network"]`)
	b.Click(`dialog[open] button[type=submit]`)
	b.WaitText("The carrier has reset")
	b.Audit("card-after-reset")
	b.Click(`form[action="/language"] button`)
	b.WaitText("查看全部检查项")
	b.Press("诊断")
	b.WaitText("各项检查均通过")
	b.Audit("diagnosis-zh")

	site.Do(card, engine.Retire("scrapped"))
	b.Visit("/cards/" + card)
	b.WaitText("待销户")
	b.Audit("awaiting-cancellation-zh")
	b.Press("撤销报废")
	b.WaitText("将撤销报废")
	b.Fill("reason", "误操作")
	b.Press("恢复使用该卡")
	b.WaitText("已撤销报废")
	b.Visit("/")
	b.Audit("work-lists-zh")
}
