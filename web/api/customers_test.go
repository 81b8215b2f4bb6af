package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCustomersAreAddedRenamedFoundAndMerged(t *testing.T) {
	site, api := newShop(t)
	api.call(`POST /admin/customers {"name": " 深圳云联科技 ", "prepaid": true}`).
		is(201, `{"id": 1, "name": "深圳云联科技", "prepaid": true, "credit_limit_fen": 0, "balance_fen": 0}`)
	card := site.AddCard()
	api.call(`PATCH /admin/cards/%s {"customer": "Acme"}`, card).is(200, `{"customer": "Acme"}`)
	id := site.Customer("acme").ID
	api.call(`GET /admin/customers/%d`, id).is(200, `{"name": "Acme", "prepaid": false, "credit_limit_fen": null}`)

	api.refuses(409, "Acme", `POST /admin/customers {"name": "ACME"}`)
	api.refuses(400, "name", `POST /admin/customers {"name": " "}`)
	api.refuses(400, "credit_limit_fen", `PATCH /admin/customers/1 {"credit_limit_fen": -1}`)
	api.refuses(404, "", `PATCH /admin/customers/99 {"prepaid": true}`)
	api.call(`PATCH /admin/customers/%d {"name": "Apex", "credit_limit_fen": 500}`, id).is(200, `{"name": "Apex", "aliases": ["Acme"], "credit_limit_fen": 500}`)
	api.call(`PATCH /admin/customers/%d {"clear_credit_limit": true}`, id).is(200, `{"name": "Apex", "credit_limit_fen": null}`)
	api.refuses(409, "Apex", `PATCH /admin/customers/1 {"name": "acme"}`)
	api.call(`GET /admin/cards?customer=acme`).is(200, `{"items.#.customer": ["Apex"]}`)
	api.call(`GET /admin/customers?q=CM`).is(200, `{"items.#.name": ["Apex"]}`)
	api.call(`GET /admin/customers?q=云联`).is(200, `{"items.#.id": [1]}`)

	api.call(`POST /admin/customers/%d/merge {"into": "深圳云联科技"}`, id).is(200, `{"id": 1, "aliases": ["Acme", "Apex"], "merging": false}`)
	api.call(`GET /admin/customers/%d`, id).is(200, `{"id": 1}`)
	api.refuses(409, "merged", `PATCH /admin/customers/%d {"prepaid": false}`, id)
	api.call(`GET /admin/customers`).is(200, `{"items.#.id": [1], "next": null}`)
	assert.Equal(t, "深圳云联科技", site.Card(card).Customer)
}
