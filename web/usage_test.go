package web_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/work/retention"
)

func TestTheChartShowsCorrectionsAndFoldedMonths(t *testing.T) {
	site, support, card, page := atDesk(t)
	usage := site.Order(card, "M1000")
	site.Read(card, 9000)
	require.NoError(t, site.Engine.Correct(site.Ctx, apptest.Staff, usage, 90, "a false figure"))
	assert.Contains(t, support.Get(page).Text("#daily table"), "03-1090 MB")
	assert.Contains(t, support.Get(page).Text("#daily"), "include corrections by staff")

	site.Exec("update retention set usage_days = 90")
	site.GoTo("2026-07-10")
	require.NoError(t, retention.Start(site.Ctx, site.DB, apptest.Staff))
	site.Settle()
	straddling := support.Get(page + "?until=2026-04-20")
	assert.Contains(t, straddling.Text("#folded"), "All of 2026-03: 90 MB")
	assert.Contains(t, straddling.Text("#daily table"), "03-31No data")
	assert.Empty(t, support.Get(page+"?until=2026-03-30").Text("#daily table"), "the month is not drawn as its first day")
	assert.Equal(t, "2026-03", support.Get(fmt.Sprint("/usages/", usage)).Text("tbody tr:last-child td:first-child"))
}

func TestTheOrderFormOffersNoAddOnToAnUnlimitedPackage(t *testing.T) {
	site, support, card, page := atDesk(t)
	unlimited := apptest.Months("ALL", 1, 0)
	unlimited.AllowanceMB, unlimited.Unlimited = nil, true
	site.Sell(unlimited)
	site.Order(card, "ALL")

	sale := support.Get(page + "/order?package_code=A500").Text("#sale")
	assert.Contains(t, sale, "an add-on would never be used")
	assert.NotContains(t, sale, "Confirm")
}
