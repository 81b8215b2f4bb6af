package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
)

func TestPollOfAList(t *testing.T) {
	site, api := newShop(t)
	cards, unknown := site.AddCards("mobile", 2), site.NextICCID()
	site.Use(cards[0], 12.5)
	api.refuses(404, "iccids: ", `POST /admin/polls {"kind": "usage", "iccids": [%q]}`, unknown)
	api.refuses(400, "iccids: ", `POST /admin/polls {"kind": "usage", "iccids": []}`)
	api.refuses(400, "iccids: ", `POST /admin/polls {"kind": "usage", "iccids": [], "filter": {}}`)
	api.refuses(400, "kind: ", `POST /admin/polls {"kind": "weather", "iccids": [%q]}`, cards[0])

	id := api.call(`POST /admin/polls {"kind": "usage", "iccids": [%q, %[1]q, %q]}`, cards[0], unknown).is(201, `{"finished": false}`).Get("id")
	site.Settle()
	api.call("GET /admin/polls/%s", id).is(200, `{"total": 2, "succeeded": 1, "failed": 1, "repeated": 1, "finished": true}`)
	api.call("GET /admin/cards/%s", cards[0]).is(200, `{"current_month_usage_mb": 12.5}`)
	api.call("GET /admin/batches/%s/items", id).is(200, `{"items.#.status": ["succeeded", "failed"], "items.#.code": [null, "CodeNotFound"]}`)

	support := newClient(t, site.DB, site.URL, staff.Support)
	support.call(`POST /admin/polls {"kind": "package", "iccids": [%q]}`, cards[0]).is(201, `{"succeeded": 1, "finished": true}`)
	support.refuses(403, "", `POST /admin/polls {"kind": "usage", "iccids": [%q, %q]}`, cards[0], cards[1])
	support.refuses(403, "", `POST /admin/polls {"kind": "usage", "filter": {}}`)
}

func TestPollOfAFilter(t *testing.T) {
	site, api := newShop(t)
	site.AddAccount("other", "onelink")
	site.AddCards("mobile", 2)
	site.AddCards("other", 3)
	for filter, total := range map[string]string{
		`{}`: "5", `{"account": "other"}`: "3", `"account=mobile&state=running"`: "2", `"?carrier_account=other&tag="`: "3", `{"tag": "none"}`: "0",
	} {
		api.call(`POST /admin/polls {"kind": "all", "filter": %s}`, filter).is(201, `{"total": `+total+`}`)
	}
	for _, filter := range []string{`{"colour": "red"}`, `{"tag": 5}`, `[]`, `"%zz"`} {
		api.refuses(400, "filter: ", `POST /admin/polls {"kind": "all", "filter": %s}`, filter)
	}
}

func TestStopAndResumeThatChangeNothingAnswer200(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	api.call(`POST /admin/cards/%s/resume {"reason": "asked"}`, card).is(200, `{"state": "running"}`)
	for _, reason := range []string{"unpaid", "stolen"} {
		api.call(`POST /admin/cards/%s/stop {"reason": %q}`, card, reason).is(200, `{"holds": ["manual"]}`)
	}
	assert.EqualValues(t, 1, site.Number("select count(*) from operations where note = 'stolen'"))
}

func TestBatchIsPreviewedStartedOnceAndRetried(t *testing.T) {
	site, api := newShop(t)
	cards := site.AddCards("mobile", 2)
	site.Order(cards[0], "month")
	for _, filter := range []string{`{}`, `""`, `{"account": "mobile", "customer": ""}`} {
		api.refuses(400, "filter: ", `POST /admin/batches {"action": "stop", "reason": "unpaid", "filter": %s}`, filter)
	}

	const body = `{"action": "order", "package_code": "extra", "filter": {"account": "mobile"}}`
	api.call("POST /admin/batches/preview "+body).is(200, `{"cards": 2, "more": false, "expected_seconds": null,
		"package_name": "extra", "tried": 2, "unchanged": 0, "refusals.#.code": ["CodeConflict"], "refusals.0.iccids": ["`+cards[1]+`"]}`)
	keyed := api.with("Idempotency-Key", "run-1")
	id := keyed.call("POST /admin/batches "+body).is(201, `{"succeeded": 1, "failed": 1, "filter": "account=mobile"}`).Get("id")
	keyed.call("POST /admin/batches "+body).is(201, `{"id": `+id.Raw+`}`)
	api.refuses(409, "already finished", "POST /admin/batches/%s/cancel", id)
	api.refuses(404, "no poll", "GET /admin/polls/%s", id)

	site.Order(cards[1], "month")
	api.call("POST /admin/batches/%s/retry", id).is(201, `{"total": 1, "succeeded": 1, "retry_of": `+id.Raw+`}`)
	assert.EqualValues(t, 2, site.Number("select count(*) from orders where package_code = 'extra'"))

	waiting := api.call(`POST /admin/polls {"kind": "status", "filter": {}}`).Get("id")
	api.call("POST /admin/batches/%s/cancel", waiting).is(200, `{"cancelled": 2, "finished": true}`)
	api.call("GET /admin/batches?action=order").is(200, `{"items.#.total": [1, 2]}`)
}
