package api_test

import (
	"testing"

	"simdesk/app/dev/apptest"
)

func TestRenewalBatchAndItsVoid(t *testing.T) {
	site, api := newShop(t)
	year := apptest.Months("year", 12, 100)
	year.PriceFen = 3600
	site.Sell(year)
	cards := site.AddCards("mobile", 4)
	site.AddDevice("D1", cards[:2]...)
	site.Order("D1", "year")
	site.Order(cards[2], "year")

	const renewAll = `{"action": "renew", "periods": 2, "filter": {"account": "mobile"}}`
	api.call("POST /admin/batches/preview "+renewAll).is(200, `{"cards": 3, "repeated": 1, "total_fen": 14400, "refusals.#.count": [1],
		"packages": [{"package_code": "year", "package_name": "year", "orders": 4, "total_fen": 14400}]}`)
	api.refuses(400, "periods: ", `POST /admin/batches {"action": "renew", "periods": 0, "iccids": [%q]}`, cards[0])
	api.refuses(400, "action: ", `POST /admin/batches {"action": "void", "reason": "no", "iccids": [%q]}`, cards[0])
	api.refuses(400, "device_filter: ", `POST /admin/batches {"action": "renew", "device_filter": {"tag": ""}}`)
	id := api.call("POST /admin/batches "+renewAll).is(201, `{"periods": 2, "total": 3, "succeeded": 2, "failed": 1}`).Get("id")
	api.call("GET /admin/batches/%s/items", id).is(200, `{"items.#.device_no": [null, null, "D1"], "items.#.code": ["CodeConflict", null, null]}`)

	api.call("POST /admin/batches/%s/void/preview", id).is(200, `{"cards": 2, "stopped": 0}`)
	api.call(`POST /admin/batches/%s/void {"reason": "too early"}`, id).is(201, `{"action": "void", "void_of": 1, "succeeded": 2}`)
	api.call("GET /admin/devices/D1").is(200, `{"packages.#.status": [1, 4, 4]}`)
}

func TestAutoRenewByPatchAndInABatch(t *testing.T) {
	site, api := newShop(t)
	site.Sell(apptest.Days("thirty", 30, 100))
	cards := site.AddCards("mobile", 2)
	site.AddDevice("D1", cards[1])
	site.Order(cards[0], "thirty")

	api.call(`PATCH /admin/cards/%s {"auto_renew": true}`, cards[0]).is(200, `{"auto_renew": true, "renewal.failure": null}`)
	api.call(`PATCH /admin/cards/%s {"imei": "860000000000001"}`, cards[0]).is(200, `{"auto_renew": true}`)
	api.refuses(409, "", `PATCH /admin/cards/%s {"auto_renew": true}`, cards[1])
	api.call(`PATCH /admin/devices/D1 {"customer": "Acme"}`).is(200, `{"auto_renew": false}`)
	api.call(`PATCH /admin/devices/D1 {"auto_renew": true}`).is(200, `{"auto_renew": true, "customer": "Acme"}`)
	api.call(`PATCH /admin/cards/%s {"auto_renew": true}`, cards[1]).is(200, `{"auto_renew": true}`)

	api.refuses(400, "auto_renew: ", `POST /admin/batches {"action": "auto_renew", "device_nos": ["D1"]}`)
	api.call(`POST /admin/batches {"action": "auto_renew", "auto_renew": false, "device_nos": ["D1"]}`).is(201, `{"auto_renew": false, "succeeded": 1}`)
	api.call("GET /admin/cards").is(200, `{"items.#.auto_renew": [false, true]}`)
	api.call("GET /admin/devices?auto_renew=true").is(200, `{"items": []}`)
}
