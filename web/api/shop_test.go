package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCatalogue(t *testing.T) {
	_, api := newShop(t)
	const days = `POST /admin/packages {"code": "d30", "name": "30 天", "package_type": "formal", "calendar_type": "by_day",
		"duration_days": 30, "real_data_mb": 1024.5, "price_fen": 990}`
	api.call(days).is(201, `{"name": "30 天", "virtual_data_mb": 1024.5, "data_reset_cycle": "none", "duration_months": null, "duration_days": 30}`)
	api.refuses(409, "d30", days)
	api.call(`POST /admin/packages {"code": "open", "name": "Open", "package_type": "addon", "unlimited": true}`).
		is(201, `{"unlimited": true, "real_data_mb": null, "calendar_type": null, "duration_days": null}`)

	first := api.call("GET /admin/packages?limit=3").is(200, `{"items.#.code": ["month", "extra", "d30"]}`)
	api.call("GET /admin/packages?limit=3&cursor=%s", first.Get("next")).is(200, `{"items.#.code": ["open"], "next": null}`)
	api.call("GET /admin/packages/d30").is(200, `{"price_fen": 990}`)
}

func TestNewCardIsUnknownUntilItIsRead(t *testing.T) {
	site, api := newShop(t)
	const add = `POST /admin/cards {"iccid": "8986 0400 0000 0000 00a1", "carrier_account": "mobile", "customer": "华南电表"}`
	api.call(add).is(201, `{"iccid": "898604000000000000A1", "msisdn": null, "customer": "华南电表", "network_status": 0,
		"holds": [], "current_month_usage_mb": null, "last_read_at": null, "packages": []}`)
	api.refuses(409, "already exists", add)
	api.refuses(404, "no card", "GET /admin/cards/%s", site.NextICCID())

	site.Settle()
	api.call("GET /admin/cards/898604000000000000a1").
		is(200, `{"network_status": 1, "current_month_usage_mb": 0, "last_read_at": "2026-03-10T10:00:00+08:00"}`)
}

func TestOrdersQueueAndReplay(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	order := func(code string) string {
		return fmt.Sprintf(`POST /admin/orders {"iccid": %q, "package_code": %q}`, card, code)
	}
	api.refuses(409, "needs a current main package", "%s", order("extra"))
	api.refuses(404, "no package", "%s", order("gone"))

	keyed := api.with("Idempotency-Key", "shop-1")
	first := keyed.call("%s", order("month")).is(201, `{"status": "completed", "usage_status": 1, "priority": 1, "created_by": "token:admin",
		"activated_at": "2026-03-10T10:00:00+08:00", "expires_at": "2026-03-31T23:59:59+08:00", "estimated_activation_time": null}`)
	assert.JSONEq(t, first.Raw, keyed.call("%s", order("month")).is(201, `{}`).Raw)
	keyed.refuses(409, "different order", "%s", order("extra"))

	second := api.call("%s", order("month")).is(201, `{"usage_status": 0, "priority": 2, "activated_at": null, "expires_at": null,
		"estimated_activation_time": "2026-04-01T00:00:00+08:00"}`)
	third := api.call("%s", order("month")).is(201, `{"estimated_activation_time": "2026-05-01T00:00:00+08:00"}`)
	api.call("%s", order("extra")).is(201, `{"usage_status": 1, "priority": null}`)

	api.refuses(409, "Only a pending", "DELETE /admin/package-usages/%s", first.Get("usage_id"))
	api.call("DELETE /admin/package-usages/%s", second.Get("usage_id")).is(200, `{"status": 4}`)
	api.call("GET /admin/orders/%s", third.Get("order_no")).is(200, `{"estimated_activation_time": "2026-04-01T00:00:00+08:00"}`)
	api.call("GET /admin/orders?iccid=%s", card).is(200, `{"items.#.usage_status": [1, 0, 4, 1], "next": null}`)
	api.call("GET /admin/cards/%s", card).is(200, `{"packages.#.status": [1, 4, 0, 1], "packages.#.used_mb": [0, 0, 0, 0],
		"packages.#.master_usage_id": [null, null, null, `+first.Get("usage_id").Raw+`]}`)

	api.call(`POST /admin/package-usages/%s/start-next {"reason": "asked"}`, first.Get("usage_id")).is(200, `{"status": 3}`)
	api.call(`POST /admin/package-usages/%s/correct {"used_mb": 960, "reason": "bill"}`, third.Get("usage_id")).
		is(200, `{"status": 1, "used_mb": 960, "level": "warning"}`)
	api.call(`POST /admin/package-usages/%s/void {"reason": "mistake"}`, third.Get("usage_id")).is(200, `{"status": 4}`)
}

func TestStoppingAndResuming(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	site.Order(card, "month")
	api.call(`POST /admin/cards/%s/stop {"reason": "stolen"}`, card).is(200, `{"holds": ["manual"], "network_status": 1, "state": "stopping"}`)
	site.Settle()
	api.call(`POST /admin/cards/%s/resume {"reason": "found"}`, card).is(200, `{"holds": [], "network_status": 2, "state": "resuming"}`)
	api.call("GET /admin/cards/%s/history?type=hold_set", card).is(200, `{"items.#.note": ["stolen"], "items.0.operator": "token:admin"}`)

	site.GoTo("2026-04-01 00:01")
	api.refuses(409, "no_package", `POST /admin/cards/%s/resume {"reason": "please"}`, card)
	api.call(`POST /admin/cards/%s/resume {"reason": "promised", "exempt_until": "2026-04-02T16:00:00Z"}`, card).
		is(200, `{"holds": ["no_package"], "exempt_until": "2026-04-03T00:00:00+08:00"}`)
	api.call("DELETE /admin/cards/%s/exemption", card).is(200, `{"exempt_until": null}`)
	api.refuses(409, "adopted", "POST /admin/cards/%s/adopt", card)
	api.refuses(409, "no failing command", "POST /admin/cards/%s/retry", card)
}

func TestDeviceSharesPackagesAndUsage(t *testing.T) {
	site, api := newShop(t)
	cards := site.AddCards("mobile", 3)
	api.call(`POST /admin/devices {"device_no": "电表-1", "iccids": [%q]}`, cards[0]).is(201, `{"device_no": "电表-1", "packages": []}`)
	api.call(`POST /admin/devices/电表-1/cards {"iccids": [%q]}`, cards[1]).is(200, `{"iccids.#": 2}`)
	api.refuses(409, "电表-1", `POST /admin/orders {"iccid": %q, "package_code": "month"}`, cards[0])
	api.call(`POST /admin/orders {"device_no": "电表-1", "package_code": "month"}`).is(201, `{"device_no": "电表-1", "iccid": null}`)
	site.Settle()
	site.Read(cards[0], 300)
	site.Read(cards[1], 400)
	site.Use(cards[1], 660)
	site.GoTo("2026-03-14 10:00")

	api.call("GET /admin/cards/%s", cards[0]).is(200, `{"current_month_usage_mb": 300, "packages.#.used_mb": [960]}`)
	api.call("GET /admin/cards/%s/usage", cards[0]).is(200, `{"items.#.used_mb": [300], "next": null}`)
	latest := api.call("GET /admin/devices/电表-1/usage?limit=2").is(200, `{"items.#.day": ["2026-03-14"], "items.0.used_mb": 260}`)
	api.call("GET /admin/devices/电表-1/usage?limit=2&cursor=%s", latest.Get("next")).
		is(200, `{"items.#.day": ["2026-03-10"], "items.0.cards.#.used_mb": [300, 400], "next": null}`)

	warning := api.call("GET /admin/alerts?iccid=%s&kind=usage_warning", cards[0]).is(200, `{"items.#.severity": ["info"], "items.0.resolved_at": null}`)
	api.call("POST /admin/alerts/%s/acknowledge", warning.Get("items.0.id")).is(204, `{}`)
	api.call("GET /admin/alerts?kind=usage_warning").is(200, `{"items.#.acknowledged_by": ["token:admin"]}`)

	api.refuses(404, "is not in the device", "DELETE /admin/devices/电表-1/cards/%s", cards[2])
	api.call("DELETE /admin/devices/电表-1/cards/%s", cards[0]).is(200, `{"iccids": ["`+cards[1]+`"]}`)
	api.call(`PATCH /admin/devices/电表-1 {"customer": "Acme"}`).is(200, `{"customer": "Acme"}`)
	api.call(`POST /admin/devices/电表-1/tags {"tags": ["north"]}`).is(200, `{"tags": ["north"]}`)
	api.call("GET /admin/devices?tag=north").is(200, `{"items.#.customer": ["Acme"]}`)
	api.call("GET /admin/devices/电表-1/history?type=ordered").is(200, `{"items.#.device_no": ["电表-1"]}`)
}

func TestLookingAfterACard(t *testing.T) {
	site, api := newShop(t)
	site.AddAccount("other", "onelink")
	card, spare := site.AddCard(), site.NextICCID()
	site.Order(card, "month")

	api.call(`PATCH /admin/cards/%s {"customer": "Acme"}`, card).is(200, `{"customer": "Acme", "msisdn": "1440000000001"}`)
	api.call(`PATCH /admin/cards/%s {"msisdn": ""}`, card).is(200, `{"customer": "Acme", "msisdn": null}`)
	api.call(`POST /admin/cards/%s/tags {"tags": ["a/b", "vip"]}`, card).is(200, `{"tags": ["a/b", "vip"]}`)
	api.call("DELETE /admin/cards/%s/tags?tag=a/b", card).is(200, `{"tags": ["vip"]}`)
	api.call(`POST /admin/cards/%s/notes {"note": "called twice"}`, card).is(204, `{}`)
	api.call("GET /admin/cards/%s/history?limit=1", card).is(200, `{"items.#.note": ["called twice"]}`)
	api.call(`POST /admin/cards/%s/move {"carrier_account": "other"}`, card).is(200, `{"carrier_account": "other", "last_read_at": null}`)

	api.call(`POST /admin/cards/%s/replace {"iccid": %q, "reason": "broken"}`, card, spare).
		is(200, `{"iccid": "`+spare+`", "customer": "Acme", "packages.#.status": [1]}`)
	api.refuses(409, "retired", `POST /admin/cards/%s/stop {"reason": "again"}`, card)
	api.call(`POST /admin/cards/%s/retire {"reason": "closed"}`, spare).is(200, `{"retired_at": "2026-03-10T10:00:00+08:00"}`)
	api.call("GET /admin/cards?tag=vip&hold=manual").is(200, `{"items.#.iccid": ["`+spare+`", "`+card+`"]}`)
	api.call("GET /admin/stats").is(200, `{"accounts.#.code": ["mobile", "other"]}`)
}
