package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/work/retention"
	"simdesk/web/webtest"
)

// readOn goes to noon of a day, and reads a card there.
func readOn(site *webtest.Site, day, iccid string, mb float64) {
	site.GoTo(day + " 12:00")
	site.Read(iccid, mb)
}

func TestDailyUsageFollowsCorrectionsAndCredits(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	usage := site.Order(card, "month")
	site.Read(card, 30)
	readOn(site, "2026-03-11", card, 9030)
	readOn(site, "2026-03-12", card, 9050)

	api.call(`POST /admin/package-usages/%d/correct {"used_mb": 140, "reason": "a false figure"}`, usage).is(200, `{}`)
	api.call("GET /admin/cards/%s/usage", card).
		is(200, `{"items.#.used_mb": [20, 90, 30], "items.#.corrected_mb": [0, -8910, 0], "items.1.cards.#.used_mb": [90]}`)
	latest := api.call("GET /admin/cards/%s/usage?limit=1", card).is(200, `{"items.#.used_mb": [20]}`)
	api.call("GET /admin/cards/%s/usage?limit=1&cursor=%s", card, latest.Get("next")).is(200, `{"items.#.used_mb": [90]}`)

	readOn(site, "2026-03-13", card, 9150)
	for range 3 {
		site.Wait(time.Minute)
		site.Read(card, 130)
	}
	api.call("GET /admin/cards/%s", card).is(200, `{"packages.#.used_mb": [130]}`)
	api.call("GET /admin/cards/%s/usage", card).is(200, `{"items.#.used_mb": [10, 90, 30], "items.#.day": ["2026-03-12", "2026-03-11", "2026-03-10"]}`)
}

func TestDailyUsageStaysWithTheCardAndWithTheDevice(t *testing.T) {
	site, api := newShop(t)
	cards := site.AddCards("mobile", 2)
	leaver, stayer := cards[0], cards[1]
	site.Read(leaver, 1)
	site.GoTo("2026-03-11")
	site.AddDevice("router", leaver, stayer)
	site.Read(leaver, 3)
	site.GoTo("2026-03-12")
	shared := site.Order("router", "month")
	site.Read(leaver, 3, 403)
	site.Read(stayer, 50)
	site.GoTo("2026-03-13")
	require.NoError(t, site.Engine.Leave(site.Ctx, apptest.Staff, leaver))
	site.Order(leaver, "month")
	readOn(site, "2026-03-14", leaver, 410)

	api.call(`POST /admin/package-usages/%d/correct {"used_mb": 90, "reason": "a false figure"}`, shared).is(200, `{}`)
	api.call("GET /admin/cards/%s/usage", leaver).is(200, `{"items.#.used_mb": [7, 40, 2, 1]}`)
	api.call("GET /admin/cards/%s/usage", stayer).is(200, `{"items.#.used_mb": [50]}`)
	api.call("GET /admin/devices/router/usage").is(200, `{"items.#.used_mb": [90, 2], "items.0.cards.#.used_mb": [40, 50]}`)

	site.GoTo("2026-03-15")
	api.call(`POST /admin/package-usages/%d/correct {"used_mb": 500, "reason": "missed usage"}`, shared).is(200, `{}`)
	api.call("GET /admin/devices/router/usage").is(200, `{"items.#.used_mb": [50, 450, 2], "items.0.cards": []}`)

	spare := site.NextICCID()
	require.NoError(t, site.Engine.Replace(site.Ctx, apptest.Staff, engine.Replacement{OldICCID: leaver, New: fleet.Draft{ICCID: spare}, Reason: "broken"}))
	api.call("GET /admin/cards/%s/usage", leaver).is(200, `{"items.#.used_mb": [7, 400, 2, 1]}`)
	api.call("GET /admin/cards/%s/usage", spare).is(200, `{"items.#.used_mb": [7, 1]}`)
}

func TestAFoldedMonthIsAMonth(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	usage := site.Order(card, "month")
	site.Read(card, 30)
	readOn(site, "2026-03-20", card, 500)
	site.GoTo("2026-04-02")
	api.call(`POST /admin/package-usages/%d/correct {"used_mb": 100, "reason": "goodwill"}`, usage).is(200, `{}`)
	site.Read(card, 5)
	site.Exec("update retention set usage_days = 90")
	site.GoTo("2026-07-10")
	require.NoError(t, retention.Start(site.Ctx, site.DB, apptest.Staff))
	site.Settle()

	api.call("GET /admin/cards/%s/usage", card).
		is(200, `{"items.#.day": ["2026-04-02", "2026-03-01"], "items.#.span": ["day", "month"], "items.#.used_mb": [5, 100]}`)
	api.call("GET /admin/cards/%s/usage?limit=3", card).is(200, `{"items.#.used_mb": [5, 100], "next": null}`)
}

func TestNoAddOnIsSoldOntoUnlimitedData(t *testing.T) {
	site, api := newShop(t)
	api.call(`POST /admin/packages {"code": "all", "name": "all", "package_type": "formal", "unlimited": true,
		"calendar_type": "natural_month", "duration_months": 1}`).is(201, `{}`)
	api.call(`POST /admin/packages {"code": "boost", "name": "boost", "package_type": "addon", "unlimited": true}`).is(201, `{}`)
	cards := site.AddCards("mobile", 3)
	site.Order(cards[0], "all", "month")
	site.Order(cards[1], "month", "boost")
	site.Order(cards[2], "month", "all")

	for _, card := range cards[:2] {
		api.refuses(409, "unlimited", `POST /admin/orders {"iccid": %q, "package_code": "extra"}`, card)
	}
	batch := api.call(`POST /admin/batches {"action": "order", "package_code": "extra", "iccids": [%q, %q]}`, cards[0], cards[2]).is(201, `{}`)
	site.Settle()
	api.call("GET /admin/batches/%s/items", batch.Get("id")).is(200, `{"items.#.status": ["failed", "succeeded"], "items.0.code": "CodeConflict"}`)
}
