package api_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/staff"
)

func TestAShopPaysOrdersAndReadsTheLedger(t *testing.T) {
	site, admin := newShop(t)
	support := newClient(t, site.DB, site.URL, staff.Support)
	_, cards := site.AddPrepaid("Acme", 0, 1)
	const order = `POST /admin/orders {"iccid": %q, "package_code": "month"%s}`

	admin.call(`PUT /admin/customers/1/prices/month {"price_fen": 800}`).is(200, `{"price_fen": 800, "list_price_fen": 0, "withheld": false}`)
	admin.call(`PUT /admin/customers/1/prices/extra {"withheld": true}`).is(200, `{"withheld": true}`)
	admin.refuses(400, "price_fen", `PUT /admin/customers/1/prices/month {}`)
	admin.refuses(400, "price_fen", `PUT /admin/customers/1/prices/month {"price_fen": -1}`)
	admin.refuses(404, "none", `PUT /admin/customers/1/prices/none {"price_fen": 1}`)
	admin.refuses(404, "2", `PUT /admin/customers/2/prices/month {"price_fen": 1}`)
	support.refuses(409, "enough money", order, cards[0], "")

	const payment = `POST /admin/customers/1/payments {"amount_fen": %d, "reason": %q}`
	paying := admin.with("Idempotency-Key", "p1")
	admin.refuses(400, "Idempotency-Key", payment, 2000, "transfer")
	paying.refuses(400, "reason", payment, 2000, " ")
	paying.refuses(400, "amount_fen", payment, 0, "transfer")
	paying.refuses(400, "amount_fen", payment, int64(1)<<62, "transfer")
	first := paying.call(payment, 2000, "transfer").is(201, `{"id": 1, "kind": "payment", "balance_fen": 2000, "created_by": "token:admin"}`)
	assert.Equal(t, first.Raw, paying.call(payment, 2000, "transfer").Raw)
	paying.refuses(409, "key", payment, 2001, "transfer")
	admin.with("Idempotency-Key", "p2").call(payment, -100, "bank fee").is(201, `{"kind": "adjustment", "balance_fen": 1900}`)

	support.call(order, cards[0], "").is(201, `{"price_fen": 800, "customer": "Acme", "external_no": null}`)
	support.refuses(409, "not offered", `POST /admin/orders {"iccid": %q, "package_code": "extra"}`, cards[0])
	support.refuses(400, "external_no", order, cards[0], `, "external_no": "`+strings.Repeat("x", 101)+`"`)
	usageID := support.call(order, cards[0], `, "price_fen": 1100, "external_no": "TB-1"`).is(201, `{"price_fen": 1100, "external_no": "TB-1"}`).Get("usage_id").Int()
	support.call("GET /admin/orders?external_no=TB-1").is(200, `{"items.#.price_fen": [1100]}`)

	const void = `POST /admin/package-usages/%d/void {"reason": "unwanted", "refund_fen": %d}`
	support.refuses(403, "", void, usageID, 500)
	admin.refuses(400, "refund_fen", void, usageID, 1101)
	admin.call(void, usageID, 500).is(200, `{"status": 4}`)
	admin.refuses(409, "", void, usageID, 500)

	page := support.call("GET /admin/customers/1/entries?limit=3").is(200,
		`{"items.#.amount_fen": [500, -1100, -800], "items.#.balance_fen": [500, 0, 1100], "items.0.external_no": "TB-1", "items.0.kind": "refund"}`)
	support.call("GET /admin/customers/1/entries?cursor=%s", page.Get("next").Str).is(200, `{"items.#.amount_fen": [-100, 2000], "next": null}`)
	support.call("GET /admin/customers/1/statements/2026-03").is(200,
		`{"opening_fen": 0, "received_fen": 1900, "spent_fen": 1400, "closing_fen": 500, "items.0.amount_fen": 2000, "items.#": 5}`)

	admin.call("DELETE /admin/customers/1/prices/month").is(200, `{"price_fen": 0}`)
	support.call("GET /admin/customers/1/prices").is(200, `{"items.#.withheld": [false, true]}`)
}

func TestABatchRenewsAsManyHoldersAsThereIsMoneyFor(t *testing.T) {
	site, admin := newShop(t)
	id, cards := site.AddPrepaid("Acme", 6000_00, 1000)
	site.OrderForAll(cards, "month")
	site.SetPrice(billing.Price{CustomerID: id, PackageCode: "month", PriceFen: new(int64(10_00))})
	site.Exec("delete from calls") // Their first checks would only take time.

	body := `{"action": "renew", "iccids": ["` + strings.Join(cards, `", "`) + `"]}`
	batchID := admin.call("POST /admin/batches %s", body).Get("id").Int()
	site.Settle()

	assert.EqualValues(t, 600, site.Number("select count(*) from orders where price_fen = 1000"))
	assert.Zero(t, site.Balance(id))
	refused := admin.call("GET /admin/batches/%d/items?status=failed&limit=500", batchID).is(200, `{"items.#": 400}`)
	assert.Equal(t, 400, strings.Count(refused.Raw, "Acme does not have enough money"))
}

func TestAnAccountsFeesAreSetFromAMonthOn(t *testing.T) {
	site, admin := newShop(t)
	admin.call(`PUT /admin/accounts/mobile/fees {"month": "2026-01", "monthly_fee_fen": 50, "price_per_gb_fen": 200}`).is(200, `{"items.#": 1}`)
	site.Clock.Set(apptest.Time("2026-04-02"))
	admin.call(`PUT /admin/accounts/mobile/fees {"monthly_fee_fen": 60, "price_per_gb_fen": 200}`)
	admin.call(`PUT /admin/accounts/mobile/fees {"month": "2026-01", "monthly_fee_fen": 55, "price_per_gb_fen": 200}`)
	admin.call("GET /admin/accounts/mobile/fees").is(200, `{"items.#.month": ["2026-04", "2026-01"], "items.#.monthly_fee_fen": [60, 55]}`)
	admin.refuses(400, "monthly_fee_fen", `PUT /admin/accounts/mobile/fees {"monthly_fee_fen": -1, "price_per_gb_fen": 0}`)
	admin.refuses(404, "none", `PUT /admin/accounts/none/fees {"monthly_fee_fen": 1, "price_per_gb_fen": 0}`)
}
