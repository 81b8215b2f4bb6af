package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/app/query/report"
	"simdesk/web/webtest"
)

func TestEachReportHasAPageAndAnExport(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	month := apptest.Months("month", 1, 1000)
	month.PriceFen = 1550
	site.Sell(month)
	card := site.AddCard()
	site.NameCustomers("'<b>喆</b>'")
	site.Order(card, "month")
	site.Read(card, 1200)
	operator := site.As(staff.Operator)

	differing := operator.Get("/reports?by=account").Find(`td a[href*="by=card"]`).AttrOr("href", "")
	for page, want := range map[string][]string{
		"/reports":            {"<b>喆</b>", "1200", "200", "0", "0", "1", "15.5"},
		"/reports?by=package": {"month", "month", "1200", "200", "0", "0", "1", "15.5"},
		"/reports?by=account": {"mobile", "2026-03-01", "2026-03-31", "1", "1200", "1200", "0", "200", "0", "1", "0", "0", "1"},
		differing:             {card, "<b>喆</b>", "1200", "1200", "0", "200", "0"},
	} {
		reply := operator.Get(page)
		assert.Equal(t, "As of 2026-03-10 10:00", reply.Text("#as-of"))
		assert.Contains(t, reply.Text("main > .listing tbody, main .stack > .listing tbody"), want[0])
		assert.Contains(t, reply.Text("main"), "1,200 MB")
		rows := exported(t, operator.Get(reply.Find(`a[href*="format=csv"]`).AttrOr("href", "")))
		assert.Equal(t, [][]string{want}, rows[1:], page)
	}

	assert.Contains(t, operator.Get("/reports?month=2026-02").Text("main"), "Nothing was used or sold")
	assert.Contains(t, operator.Get("/reports?month=2027-01").FieldError("month"), "2026-04")
	assert.Len(t, exported(t, operator.Get("/exports/report?month=2026-01&format=csv")), 1, "a month that nobody has opened is counted")
}

func TestALargeFleetsReportShowsItsProgress(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	insertCards(site, 2500)
	reviewer := site.As(staff.Reviewer)

	assert.Equal(t, http.StatusConflict, site.As(staff.Operator).Get("/exports/report?format=csv").Status)
	page := reviewer.Get("/reports")
	assert.Contains(t, page.Text("#counting"), "80% done")
	progress := page.Find("#counting").AttrOr("hx-get", "")
	assert.Contains(t, reviewer.Htmx("/reports").Get(progress).Text("#counting"), "80% done")

	_, err := report.Step(site.Ctx, site.DB)
	require.NoError(t, err)
	page = reviewer.Get(reviewer.Htmx("/reports").Get(progress).Location)
	assert.Zero(t, page.Find("#counting").Length())

	page = reviewer.Post(page.Find(`main form[action^="/reports?"]`).AttrOr("action", "")).Follow()
	assert.Equal(t, 2, page.Find("#counting, #as-of").Length(), "the last figures stay meanwhile")
}
