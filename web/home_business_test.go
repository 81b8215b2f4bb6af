package web_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/staff"
	"simdesk/app/query/report"
	"simdesk/app/work/verify"
	"simdesk/web/webtest"
)

const salesTile = `.tile[href*="by=day"]`

func salesFindings(t *testing.T, site *webtest.Site) (found []string) {
	_, err := verify.Fleet(site.Ctx, site.DB, func(f verify.Finding) {
		if f.Invariant == verify.Sales {
			found = append(found, f.String())
		}
	})
	require.NoError(t, err)
	return found
}

func TestTheHomePagesSalesAreThoseOfTheReport(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Costing(apptest.Months("year", 12, 100), 1000))
	_, cards := site.AddPrepaid("Acme", 100_000, 3)
	stock := site.AddCard()
	expect := func(sold, sales string) {
		t.Helper()
		reviewer := site.As(staff.Reviewer)
		home := reviewer.Get("/")
		assert.Equal(t, sales, home.Text(salesTile+" strong"))
		assert.Equal(t, sold+" "+sales, reviewer.Get(home.Find(salesTile).AttrOr("href", "")).Text(".tile strong"))
		assert.Equal(t, sold+" "+sales, reviewer.Get("/reports").Text(".tile:nth-child(n+4) strong"))
		assert.Empty(t, salesFindings(t, site))
	}

	site.GoTo("2026-03-31 23:59")
	ofMarch := site.Order(cards[0], "year")
	expect("1", "¥10.00")
	site.GoTo("2026-04-01 00:00")
	expect("0", "¥0.00")

	queued := site.Order(cards[1], "year", "year")
	uncharged := site.Order(stock, "year")
	site.GoTo("2026-04-02 08:00")
	partlyRefunded := site.Order(cards[2], "year")
	require.NoError(t, report.FoldSales(site.Ctx, site.DB))
	expect("4", "¥40.00")

	require.NoError(t, site.Engine.Cancel(site.Ctx, apptest.Staff, queued))
	require.NoError(t, site.Engine.Void(site.Ctx, apptest.Staff, uncharged, "a mistake"))
	require.NoError(t, site.Engine.VoidRefunding(site.Ctx, apptest.Staff, partlyRefunded, "partly used", new(int64(750))))
	require.NoError(t, site.Engine.Void(site.Ctx, apptest.Staff, ofMarch, "a mistake"))
	expect("1", "¥12.50")
	require.NoError(t, report.FoldSales(site.Ctx, site.DB))
	expect("1", "¥12.50")

	operator := site.As(staff.Operator)
	days := operator.Get("/reports?by=day")
	assert.Equal(t, [][]string{{"2026-04-01", "1", "10"}, {"2026-04-02", "0", "2.5"}},
		exported(t, operator.Get(days.Find(`a[href*="format=csv"]`).AttrOr("href", "")))[1:])
	assert.Equal(t, 3, rowsOf(t, operator, days.Find("td a").First().AttrOr("href", "")), "a day's orders, with those that were taken back")
	assert.Contains(t, operator.Get("/reports?by=day&month=2026-03").Text("main"), "Nothing was sold")

	site.Exec("update sales_totals set sales_fen = sales_fen + 1 where sold = 1")
	assert.Equal(t, []string{"sales: day 2026-04-01: the totals have 1 sold for 1001 fen, and the orders add up to 1 for 1000"}, salesFindings(t, site))
	site.Order(stock, "year")
	site.Exec("select recount_sales()")
	expect("2", "¥22.50")
}

func TestLowBalancesAreThoseThatACustomersPageWarnsOf(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	id, _ := site.AddPrepaid("Acme", 1000, 1)
	reviewer := site.As(staff.Reviewer)
	for terms, low := range map[string]bool{
		"true, null, 200, 1000": true, "true, null, 201, 1000": false, "true, null, 0, 0": true, "false, null, -5000, 0": false,
		"false, 1000, -800, 0": true, "false, 1000, -799, -300": false, "true, 500, -200, 1000": true, "true, 500, -199, 1000": false,
	} {
		site.Exec("update customers set (prepaid, credit_limit_fen, balance_fen, funded_fen) = (" + terms + ")")
		wallet, err := billing.Find(site.Ctx, site.DB, customer.Everyone, id)
		require.NoError(t, err)
		assert.Equal(t, low, wallet.IsLow(), terms)
		tile := reviewer.Get("/").Find(`.tile[href^="/customers"]`)
		rows := rowsOf(t, reviewer, tile.AttrOr("href", ""))
		assert.Equal(t, low, rows == 1, terms)
		assert.Equal(t, strconv.Itoa(rows), tile.Find("strong").Text(), terms)
	}
}
