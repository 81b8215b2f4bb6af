package api_test

import "testing"

func TestGroupsAndTheirUnknownCards(t *testing.T) {
	site, api := newShop(t)
	site.AddAccount("unicom", "unicom")
	stranger := site.NextICCID()
	site.Use(stranger, 1200)
	site.Group("G1", "Meters", 1000, stranger, site.AddCard())
	site.Group("G2", "Spare", 0)

	api.call("GET /admin/groups").is(200, `{"items.#.level": ["exceeded", "unknown"], "items.1.allowance_mb": null}`)
	short := api.call("GET /admin/groups?short=1&account=mobile").
		is(200, `{"items.#.code": ["G1"], "items.0.cards": 2, "items.0.unknown_cards": 1, "items.0.used_mb": 1200, "items.0.left_mb": -200, "items.0.watched": true}`)
	api.call("GET /admin/alerts?kind=group_exceeded").is(200, `{"items.#.detail": ["Meters"], "items.0.carrier_account": "mobile"}`)
	api.call("GET /admin/unknown-cards?group=%s", short.Get("items.0.id")).is(200, `{"items.#.iccid": ["`+stranger+`"]}`)

	api.refuses(400, "iccids", `POST /admin/unknown-cards/add {"iccids": []}`)
	api.refuses(400, "iccids", `POST /admin/unknown-cards/add {"iccids": ["12"]}`)
	api.refuses(400, "group", "GET /admin/unknown-cards?group=G1")
	api.refuses(400, "account", "GET /admin/groups?account=nobody")
	api.call(`POST /admin/unknown-cards/add {"iccids": ["%s"]}`, stranger).is(200, `{"added": 1}`)
	api.call(`POST /admin/unknown-cards/add {"iccids": ["%s"]}`, stranger).is(200, `{"added": 0}`)
	api.call("GET /admin/cards/%s", stranger).is(200, `{"carrier_account": "mobile"}`)

	api.call("POST /admin/accounts/mobile/refresh-groups").is(204, `{}`)
	api.call("POST /admin/accounts/unicom/refresh-groups").is(409, `{"code": "CodeConflict"}`)
}
