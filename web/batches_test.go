package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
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
	assert.Contains(t, preview.Text("main .tone-bad"), "This stops 2 cards.")
	site.AddCard()
	again := operator.Post("/batches", carried(preview)...)
	assert.Contains(t, again.Text("main"), "More cards match now")
	assert.Zero(t, site.Number("select count(*) from cards where holds <> 0"))

	assert.Equal(t, "Finished", operator.Post("/batches", carried(again)...).Follow().Text("#standing"))
	assert.EqualValues(t, 3, site.Number("select count(*) from cards where holds <> 0"))
}

func TestBatchesHaveTheirWords(t *testing.T) {
	assert.Empty(t, i18n.Undefined("batch_action.", batch.Actions...))
	assert.Empty(t, i18n.Undefined("batch_effect.", batch.Actions...))
	assert.Empty(t, i18n.Undefined("item_status.", batch.Statuses...))
	assert.Empty(t, i18n.Undefined("kind.", batch.Checks...))
}
