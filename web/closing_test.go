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

func TestDoubtedClosingFiguresAreShownAcceptedAndReported(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Days("quarter", 90, 100_000))
	cards := site.AddCards("mobile", 4)
	site.OrderForAll(cards, "quarter")
	for _, card := range cards {
		site.Read(card, 10)
	}
	site.Clock.Set(apptest.Time("2026-04-04"))
	for _, card := range cards[:3] {
		site.AtCarrier(card, simulator.Edit{UsageBytes: new(int64(0)), ClosingBytes: new(10_240 * volume.MB)})
	}
	site.Settle()

	operator := site.As(staff.Operator)
	assert.Contains(t, operator.Get("/alerts").Text("main"), "3 of 3 closing figures are far from")
	assert.Contains(t, operator.Get("/polling").Text(".banner"), "The closing figures of mobile are in doubt")
	page := operator.Get("/brake")
	assert.Equal(t, "10 MB 10,240 MB ×1,024", page.Text("tbody tr:first-child .num"))
	accepted := page.Submit("/brake/mobile/closing", "decision", "release", "reason", "checked against the bill").Follow()
	assert.Contains(t, accepted.Flash(), "The cycle is being settled")

	site.Settle()
	assert.Contains(t, operator.Get("/cards/"+cards[0]).Text("main"), "The carrier's closing figure adds 10,230 MB")
	assert.Contains(t, operator.Get("/reports?by=account&month=2026-03").Text("tbody .num"), "30,730 MB 30,730 MB 0 MB 0 MB 0 MB 3 1 0 of 4")
}
