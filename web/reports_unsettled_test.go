package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/volume"
	"simdesk/web/webtest"
)

func TestTheCountOfUnsettledCardsOpensThem(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("quarter", 3, 1000))
	cards := site.AddCards("mobile", 2)
	for _, card := range cards {
		site.Order(card, "quarter")
		site.Read(card, 100)
	}
	operator := site.As(staff.Operator)
	const march, link = "/reports?by=account&month=2026-03", `td a[href*="by=unsettled"]`
	assert.Zero(t, operator.Get(march).Find(link).Length(), "no closing figure is due yet")

	site.Clock.Set(apptest.Time("2026-04-04 09:00"))
	site.AtCarrier(cards[0], simulator.Edit{ClosingBytes: new(100 * volume.MB)})
	site.Settle()
	count := operator.Get(march).Find(link)
	assert.Equal(t, "1", count.Text())
	page := operator.Get(count.AttrOr("href", ""))
	assert.Contains(t, page.Text("main"), "Unsettled cards")
	assert.Equal(t, cards[1], page.Text("tbody a.mono"))
	rows := exported(t, operator.Get(page.Find(`a[href*="format=csv"]`).AttrOr("href", "")))
	assert.Equal(t, [][]string{{cards[1], "", "100", "100", "0", "0", "0"}}, rows[1:])
}
