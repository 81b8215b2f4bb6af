package e2e

import (
	"testing"

	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestWatchingGroupsAndAddingTheirUnknownCards(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 3)
	strangers := []string{site.NextICCID(), site.NextICCID(), site.NextICCID()}
	for i, mb := range []float64{2400, 7000, 310} {
		site.Use(cards[i], mb)
	}
	site.Group("9911000001", "充电桩 <b>30M</b> 共享池", 2048, cards[0], strangers[0], strangers[1])
	site.Group("9911000002", "Dashcams", 10_240, cards[1], strangers[2])
	site.Group("9911000003", "水表", 10_240, cards[2])
	site.Group("9911000004", "", 0)

	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)
	b.Visit("/groups")
	b.WaitText("充电桩 <b>30M</b> 共享池")
	b.Audit("groups")
	b.Click(`form[action="/language"] button`)
	b.WaitText("跑量卡排查")
	b.Audit("groups-zh")
	b.Click(`.tabs a[href="/groups/unknown-cards"]`)
	b.WaitText(strangers[2])
	b.Click(`input[value="` + strangers[0] + `"]`)
	b.Audit("unknown-cards")
	b.Click(`.when-ticked button`)
	b.WaitText("已入库 1 张卡")
	b.Click(`[data-opens$="add-all"]`)
	b.Click(`dialog[open] button[type=submit]`)
	b.WaitText("已入库 2 张卡")
	b.WaitText("运营商列出的卡都已入库")
}
