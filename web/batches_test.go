package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/app/work/batch"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

// carried returns the fields that a preview sends on.
func carried(preview *webtest.Reply) (fields []string) {
	preview.Find(`form[action="/batches"] input`).Each(func(_ int, input *goquery.Selection) {
		fields = append(fields, input.AttrOr("name", ""), input.AttrOr("value", ""))
	})
	return fields
}

func TestPastedListIsPreviewedFollowedAndRetried(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards, operator := site.AddCards("mobile", 2), site.As(staff.Operator)
	site.AtCarrier(cards[1], simulator.Edit{Failing: new(true)})

	preview := operator.Post("/batches/preview", "action", "poll", "kind", "usage", "iccids", cards[0]+"\n"+cards[1]+"\n<b>junk\n"+cards[0])
	assert.Contains(t, preview.Text("main"), "This checks 2 cards once")
	assert.Contains(t, preview.Text(".facts"), "At least 1 s")
	assert.Equal(t, "<b>junk An ICCID has 19 or 20 digits and letters. "+cards[0], preview.Text(".problems"))
	assert.Zero(t, site.Number("select count(*) from batches"))

	running := operator.Post("/batches", carried(preview)...).Follow()
	assert.Equal(t, "/batches/1", operator.Post("/batches", carried(preview)...).Location, "a second press starts nothing")
	assert.Equal(t, "Running", running.Text("#standing"))
	assert.Equal(t, "It waits for a worker: none is running.", running.Text("#waits"))
	assert.Equal(t, 1, running.Find("[data-live]").Length())

	site.Settle()
	finished := operator.Htmx("/batches/1?status=failed").Get("/batches/1?status=failed")
	assert.Equal(t, "Finished with failures", finished.Text("#standing"))
	assert.Zero(t, finished.Find("[data-live]").Length())
	assert.Equal(t, cards[1]+" <b>junk", finished.Text("tbody .mono"))
	assert.Zero(t, site.As(staff.Support).Get("/batches/1").Find("main form").Length())

	retry := operator.Post("/batches/1/retry")
	assert.Contains(t, retry.Follow().Text(".facts"), "The failures of batch #1")
	assert.Equal(t, "Cancelled", operator.Post(retry.Location+"/cancel").Follow().Text("#standing"))
	assert.Contains(t, operator.Get("/batches").Text("tbody tr:last-child td"), "Finished with failures 3 1 2 operator")
}

func TestTickedRowsKeepTheirFormOnARefusal(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards, operator := site.AddCards("mobile", 2), site.As(staff.Operator)
	form := operator.Post("/batches/new", "iccid", cards[0], "iccid", cards[1], "action", "stop")
	assert.Equal(t, strings.Join(cards, " "), form.Text("textarea"))
	assert.Equal(t, "stop", form.Find("input[name=action][checked]").AttrOr("value", ""))

	refused := operator.Post("/batches/preview", "action", "stop", "iccids", cards[0])
	assert.Equal(t, "This is required.", refused.FieldError("reason"))
	assert.Equal(t, cards[0], refused.Text("textarea"))
	tooMany := operator.Post("/batches/preview", "action", "adopt", "iccids", strings.Repeat(cards[0]+"\n", batch.MaxList+1))
	assert.Contains(t, tooMany.FieldError("iccids"), "at most 100000")
	assert.Zero(t, operator.Post("/batches/preview", "action", "adopt", "iccids", site.NextICCID()).Find("main .btn-primary").Length())
}

func TestStopByFilterAsksAgainWhenMoreCardsMatch(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddCards("mobile", 2)
	operator := site.As(staff.Operator)
	assert.Equal(t, http.StatusBadRequest, operator.Get("/batches/new?colour=red").Status)
	form := operator.Get("/batches/new?state=running&action=stop")
	assert.Contains(t, form.Text("label:has([name=scope][checked])"), "State: ")

	preview := operator.Post("/batches/preview", "scope", "filter", "filter", form.Value("filter"), "action", "stop", "reason", "unpaid")
	assert.Contains(t, preview.Text("main .tone-bad"), "2 cards will be stopped (by hand).")
	site.AddCard()
	again := operator.Post("/batches", carried(preview)...)
	assert.Equal(t, []string{"Cards 2 3", "Cards to be stopped 2 3"}, again.Difference())
	assert.Zero(t, site.Number("select count(*) from cards where holds <> 0"))

	assert.Equal(t, "Finished", operator.Post("/batches", carried(again)...).Follow().Text("#standing"))
	assert.EqualValues(t, 3, site.Number("select count(*) from cards where holds <> 0"))
}

func TestBatchOrderPreviewsItsPackageTotalAndRefusals(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	topUp := apptest.AddOn("A1", 500)
	topUp.Name = "500 MB top-up"
	topUp.PriceFen = 500
	site.Sell(apptest.Months("M", 1, 100), topUp)
	cards, operator := site.AddCards("mobile", 3), site.As(staff.Operator)
	site.OrderForAll(cards[:2], "M")

	preview := operator.Post("/batches/preview", "action", "order", "package_code", "A1", "iccids", cards[0]+"\n"+cards[1][14:]+"\n"+cards[2])
	assert.Equal(t, "Order a package: 500 MB top-up", preview.Text("h1"))
	assert.Contains(t, preview.Text("#outcome"), "For 2 cards: “500 MB top-up” will start now")
	assert.Contains(t, preview.Text(".facts"), "Total price¥10.00")
	assert.Equal(t, "An add-on needs a current main package. Order one first. "+cards[2], preview.Text(".refusal, .problems"))

	topUp.PriceFen = 900
	require.NoError(t, catalog.Edit(site.Ctx, site.DB, apptest.Staff, topUp))
	again := preview.Submit("/batches")
	assert.Contains(t, again.Text(".difference"), "¥5.00¥9.00")
	assert.Zero(t, site.Number("select count(*) from batches"))
	assert.Equal(t, "/batches/1", again.Submit("/batches").Location)
	assert.Equal(t, "/batches/1", again.Submit("/batches").Location, "a second press starts nothing")

	site.Order(cards[2], "M")
	retry := operator.Post("/batches/1/retry")
	assert.Contains(t, retry.Text("#outcome"), "It costs ¥9.00.")
	assert.Equal(t, "Finished", retry.Submit("/batches/1/retry").Follow().Text("#standing"))
	assert.Contains(t, retry.Submit("/batches/1/retry").Follow().Flash(), "retried already")
	assert.EqualValues(t, 3, site.Number("select count(*) from orders where package_code = 'A1'"))
}

func TestBatchesHaveTheirWords(t *testing.T) {
	assert.Empty(t, i18n.Undefined("batch_action.", batch.Actions...))
	assert.Empty(t, i18n.Undefined("batch_effect.", batch.Poll, batch.Tag))
	assert.Empty(t, i18n.Undefined("batch_wait.", batch.WaitCauses...))
	assert.Empty(t, i18n.Undefined("item_status.", batch.Statuses...))
	assert.Empty(t, i18n.Undefined("kind.", batch.Checks...))
}
