package web_test

import (
	"net/http"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func TestHomeLeadsFromFirstRunToWorkLists(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	assert.Equal(t, "Done Add a package Add a card", admin.Get("/").Text("main .panel-head .buttons"))

	site.Sell(apptest.Months("month", 1, 100))
	c := site.AddCards("mobile", 2)
	site.Order(c[0], "month")
	site.Read(c[0], 97)
	home := admin.Get("/")
	assert.Equal(t, "¥0.00 1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0", home.Text(".tile strong"))
	assert.Contains(t, home.Text("tbody"), c[0])
	assert.NotContains(t, admin.Htmx("/").Get("/").Body, "<main")

	list := admin.Get(home.Find(".tile").Eq(13).AttrOr("href", ""))
	assert.Equal(t, "Near the limit", list.Text("h1"))
	assert.Equal(t, c[0], list.Text("tbody .subject"))
	assert.Equal(t, "97 MB / 100 MB", list.Text("td.usage"))
	assert.Empty(t, i18n.Undefined("work_list.", find.WorkLists...))
}

func TestCardListPagesFiltersAndOffersBatches(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	c := site.AddCards("mobile", 51)
	operator := site.As(staff.Operator)

	first := operator.Get("/cards?account=mobile&state=&q=")
	assert.Equal(t, "51 cards", first.Text("#matches"))
	assert.Equal(t, 50, first.Find(`form[action="/batches/new"] [name=iccid]`).Length())
	second := operator.Get(first.Find("[rel=next]").AttrOr("href", ""))
	assert.Equal(t, c[0], second.Text("tbody .subject"))
	assert.Equal(t, "/batches/new?account=mobile", second.Find(".list-tools a").AttrOr("href", ""))
	assert.Zero(t, site.As(staff.Support).Get("/cards").Find("[data-tick], .list-tools a").Length())

	assert.Equal(t, "Nothing matches these filters.", operator.Get("/cards?tag=none").Text(".blank"))
	for _, query := range []string{"stat=running", "list=all", "device=D-9", "account=gone", "cursor=x"} {
		refused := operator.Get("/cards?" + query)
		assert.Equal(t, http.StatusUnprocessableEntity, refused.Status, query)
		assert.NotEmpty(t, refused.Text("[data-summary]"), query)
		assert.Zero(t, refused.Find("tbody tr, .list-tools").Length(), query)
	}
}

func TestAddingACardAndSearchingForIt(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	support := site.As(staff.Support)
	add := func(iccid string) *webtest.Reply {
		return support.Post("/cards", "iccid", iccid, "carrier_account", "mobile", "customer", "<b>Acme</b>")
	}
	search := func(text string) *webtest.Reply { return support.Get("/search?q=" + url.QueryEscape(text)) }

	refused := add("8986")
	assert.Contains(t, refused.FieldError("iccid"), "19 or 20")
	assert.Equal(t, "<b>Acme</b>", refused.Value("customer"))
	assert.Equal(t, "/cards/89860412345678901234", add("8986 0412 3456 7890 1234").Location)
	assert.NotEmpty(t, add("89860412345678901234").FieldError("iccid"))
	add("89860412345678905678")
	site.AddDevice("终端-1", site.AddCard())

	assert.Equal(t, "/cards/89860412345678901234", search("901234").Location)
	assert.Equal(t, "/devices/"+url.PathEscape("终端-1"), search("终端-1").Location)
	assert.Equal(t, "<b>Acme</b> <b>Acme</b>", search("<b>ac").Text("td.wraps a"))
	assert.Contains(t, search("<i>x").Text(".blank"), "Nothing was found for “<i>x”.")
	assert.Contains(t, search("").Text(".blank"), "You can search for")
	assert.Equal(t, "终端-1 1 of 1 running", support.Get("/devices").Text("tbody .subject, tbody .dot"))
}

func TestOrdersAlertsAndTheLog(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 100))
	c := site.AddCards("mobile", 3)
	for _, iccid := range c {
		site.Order(iccid, "month", "month")
		site.Read(iccid, 120)
	}
	support := site.As(staff.Support)

	number := support.Get("/orders?status=0&iccid=" + c[1]).Text("tbody td:first-child")
	assert.Regexp(t, `Expected to start ?2026-04-01 00:00`, support.Get("/search?q="+number).Follow().Text(".facts"))
	assert.Equal(t, http.StatusNotFound, support.Get("/orders/SD1").Status)
	assert.NotEmpty(t, support.Get("/orders?iccid=12").FieldError("iccid"))

	const page = "/alerts?open=1"
	var ids []string
	for _, a := range site.Alerts(alert.UsageExceeded) {
		ids = append(ids, strconv.FormatInt(a.ID, 10))
	}
	require.Len(t, ids, 3)
	onPage := support.With("Referer", site.URL+page)
	assert.Equal(t, page, onPage.Post("/alerts/"+ids[0]+"/acknowledge", "id", ids[1]).Location)
	assert.Equal(t, 2, support.Get(page).Find("[data-tick]").Length())
	assert.Equal(t, http.StatusBadRequest, onPage.Post("/alerts/acknowledge", "id", "x").Status)
	after := onPage.Post("/alerts/acknowledge", "id", ids[1], "id", ids[2]).Follow()
	assert.Equal(t, "2 alerts are acknowledged.", after.Flash())
	assert.Zero(t, after.Find("[data-tick]").Length())
	assert.Contains(t, after.Text("#alert-"+ids[2]), "Seen by support")

	stop := support.With("Accept-Language", "zh").Get("/operations?type=stopped&iccid=" + c[0]).Text("tbody")
	for _, want := range []string{"套餐超额", "系统自动", "套餐：month", "已用 120 MB，限额 100 MB", "运营商读数 120 MB", c[0]} {
		assert.Contains(t, stop, want)
	}
	log := support.Get("/operations?actor=support")
	assert.Equal(t, 3, log.Find("tbody tr").Length())
	assert.Equal(t, "support", log.Text("[name=actor] [selected]"))
	assert.Equal(t, http.StatusOK, support.Get("/operations").Status)
}
