package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"simdesk/app/dev/apptest"
)

func TestAPoolThroughTheAPI(t *testing.T) {
	site, admin := newShop(t)
	site.Sell(apptest.PerCard(apptest.Months("each", 1, 100), 1000))
	cards := site.AddCards("mobile", 3)
	admin.call(`POST /admin/pools {"pool_no": "P", "customer": "远山", "card_limit_mb": 150, "iccids": [%q, %q]}`, cards[0], cards[1]).
		is(http.StatusCreated, `{"pool_no": "P", "customer": "远山", "card_limit_mb": 150, "members": 2, "iccids.#": 2, "packages": []}`)
	admin.call(`POST /admin/pools {"pool_no": "P"}`).is(http.StatusConflict, `{}`)
	admin.call(`POST /admin/pools {"pool_no": "Q", "card_limit_mb": -1}`).is(http.StatusBadRequest, `{}`)
	admin.call(`GET /admin/pools/Q`).is(http.StatusNotFound, `{}`)

	admin.call(`POST /admin/orders {"pool_no": "P", "package_code": "each"}`).is(http.StatusCreated, `{"pool_no": "P", "iccid": null, "price_fen": 2000}`)
	admin.call(`POST /admin/orders {"pool_no": "P", "iccid": %q, "package_code": "each"}`, cards[0]).is(http.StatusBadRequest, `{}`)
	admin.call(`POST /admin/orders {"iccid": %q, "package_code": "month"}`, cards[0]).is(http.StatusConflict, `{}`)
	admin.call(`POST /admin/pools/P/cards {"iccids": [%q]}`, cards[2]).is(http.StatusOK, `{"members": 3, "packages.0.virtual_data_mb": 300, "packages.0.shares": 3}`)
	admin.call(`GET /admin/orders?pool=P`).is(http.StatusOK, `{"items.0.joined_cards": 1, "items.0.price_fen": 1000}`)

	site.Settle()
	site.Read(cards[0], 160)
	admin.call(`GET /admin/cards/%s`, cards[0]).
		is(http.StatusOK, `{"pool_no": "P", "device_no": null, "customer": "远山", "holds": ["card_limit"], "pool_used_mb": 160, "packages.0.used_mb": 160}`)
	admin.call(`GET /admin/pools`).is(http.StatusOK, `{"items.0.stopped_members": 1, "items.0.capped_members": 1}`)
	admin.call(`GET /admin/pools/P/usage`).is(http.StatusOK, `{"items.0.used_mb": 160}`)
	admin.call(`GET /admin/cards/%s/usage`, cards[1]).is(http.StatusOK, `{"items": []}`)
	admin.call(`PATCH /admin/cards/%s {"customer": "近水"}`, cards[0]).is(http.StatusConflict, `{}`)

	admin.call(`PATCH /admin/pools/P {"card_limit_mb": 0, "customer": "近水", "auto_renew": true}`).
		is(http.StatusOK, `{"card_limit_mb": null, "customer": "近水", "auto_renew": true, "left_mb": 140}`)
	site.Settle()
	admin.call(`GET /admin/cards/%s`, cards[0]).is(http.StatusOK, `{"holds": [], "customer": "近水", "auto_renew": true}`)
	admin.call(`DELETE /admin/pools/P/cards/%s`, cards[0]).is(http.StatusOK, fmt.Sprintf(`{"iccids": [%q, %q], "packages.0.used_mb": 160}`, cards[1], cards[2]))
	admin.call(`DELETE /admin/pools/P/cards/%s`, cards[0]).is(http.StatusNotFound, `{}`)
	admin.call(`GET /admin/pools/P/history`).is(http.StatusOK, `{"items.0.type": "pool_lost", "items.0.pool_no": "P"}`)
}
