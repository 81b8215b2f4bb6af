package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/web/webtest"
)

func TestAnAgentMeetsOnlyItsOwnPrices(t *testing.T) {
	s := newAgentSite(t)
	agent := s.ours.api
	card := s.ours.card
	s.Sell(apptest.Costing(apptest.AddOn("boost", 100), 77_77), apptest.AddOn(secretWords, 100))
	id := s.Customer(s.ours.name).ID
	s.SetPrice(billing.Price{CustomerID: id, PackageCode: "boost", PriceFen: new(int64(5_00))})
	s.SetPrice(billing.Price{CustomerID: id, PackageCode: secretWords, Withheld: true})

	agent.gets(403, `POST /orders {"iccid": %q, "package_code": "boost", "price_fen": 1}`, card)
	order := agent.gets(201, `POST /orders {"iccid": %q, "package_code": "boost"}`, card)
	assert.EqualValues(t, 5_00, order.Get("price_fen").Int())
	preview := agent.gets(200, `POST /batches/preview {"action": "order", "package_code": "boost", "iccids": [%q]}`, card)
	assert.EqualValues(t, 5_00, preview.Get("total_fen").Int())
	for _, call := range []string{`POST /orders {"iccid": %q, "package_code": %q}`, `POST /batches {"action": "order", "iccids": [%q], "package_code": %q}`} {
		agent.gets(404, call, card, secretWords)
	}

	pages := []*webtest.Reply{agent.send("GET /packages"), s.ours.console.Post("/batches/preview", "action", "order", "package_code", "boost", "iccids", card)}
	for _, path := range []string{
		"/cards/" + card + "?package_code=boost", "/usages/" + order.Get("usage_id").Raw, "/orders/" + order.Get("order_no").Str,
		"/cards", "/orders", "/batches/new", "/customers/" + s.ours.id + "/prices", "/exports/orders?format=csv",
	} {
		pages = append(pages, s.ours.console.Get(path))
	}
	for _, page := range pages {
		assert.Equal(t, 200, page.Status)
		assert.False(t, strings.Contains(page.Body, "77.77") || strings.Contains(page.Body, "7777"), "%s shows the list price", page.Text("h1"))
		s.checkDiscreet(page.Text("h1"), page)
	}
}

func TestNoRefusalShowsAnAgentAPackageThatIsKeptFromIt(t *testing.T) {
	s := newAgentSite(t)
	s.Sell(apptest.AddOn("kept", 100))
	s.SetPrice(billing.Price{CustomerID: s.Customer(s.ours.name).ID, PackageCode: "kept", Withheld: true})
	bare := s.AddCard()
	s.Assign(s.ours.name, bare)
	s.ours.api.gets(404, `POST /orders {"iccid": %q, "package_code": "kept"}`, bare)

	require.NoError(t, catalog.SetOnSale(s.Ctx, s.DB, apptest.Staff, "kept", false))
	s.ours.api.gets(404, `POST /orders {"iccid": %q, "package_code": "kept"}`, s.ours.card)
	s.ours.api.gets(404, `POST /batches {"action": "order", "iccids": [%q], "package_code": "kept"}`, s.ours.card)
}

func TestAnAgentCancelsOnlyWhatNoCardRunsOn(t *testing.T) {
	s := newAgentSite(t)
	agent := s.ours.api
	s.Sell(apptest.FirstUse(apptest.Months("boxed", 1, 100), 1, 90))
	card := s.AddCard()
	s.Assign(s.ours.name, card)
	waiting := agent.gets(201, `POST /orders {"iccid": %q, "package_code": "boxed"}`, card).Get("usage_id").Raw
	agent.gets(403, "DELETE /package-usages/%s", waiting)
	assert.Zero(t, s.ours.console.Get("/cards/"+card).Find(`a[href$="/cancel"]`).Length())
	agent.gets(409, "DELETE /package-usages/%s", s.ours.usage)
	agent.gets(200, "DELETE /package-usages/%s", s.ours.pending)
	s.staff.gets(200, "DELETE /package-usages/%s", waiting)
}

func TestAnAgentEditsNothingButAutomaticRenewal(t *testing.T) {
	s := newAgentSite(t)
	for _, path := range []string{"/cards/" + s.ours.card, "/devices/" + s.ours.device, "/pools/" + s.ours.pool} {
		s.ours.api.gets(403, `PATCH %s {"customer": "", "auto_renew": true}`, path)
		assert.True(t, s.ours.api.gets(200, `PATCH %s {"auto_renew": true}`, path).Get("auto_renew").Bool(), path)
	}
	s.ours.api.gets(403, `PATCH /cards/%s {"msisdn": "1440000000001"}`, s.ours.card)
	s.ours.api.gets(403, `PATCH /pools/%s {"card_limit_mb": 5}`, s.ours.pool)
}

// The upgrade keeps a card that named another customer than its device's.
func TestACardInAnothersDeviceShowsNeitherToTheOther(t *testing.T) {
	s := newAgentSite(t)
	card := s.AddCard()
	s.staff.gets(200, `POST /devices/%s/cards {"iccids": [%q]}`, s.theirs.device, card)
	s.Exec("update cards set customer_id = ? where iccid = ?", s.ours.id, card)
	for _, path := range []string{"/cards", "/cards?sort=expiry", "/cards/" + card} {
		page := s.ours.console.Get(path)
		assert.Contains(t, page.Text("main"), card, path)
		s.checkDiscreet(path, page)
	}
	s.checkDiscreet("the card", s.ours.api.send("GET /cards/%s", card))
	s.checkDiscreet("an order", s.ours.api.send(`POST /orders {"iccid": %q, "package_code": "extra"}`, card))
	s.checkDiscreet("its renewal", s.ours.api.send(`PATCH /cards/%s {"auto_renew": true}`, card))
	assert.EqualValues(t, 1, s.ours.api.gets(201, `POST /batches {"action": "renew", "iccids": [%q]}`, card).Get("failed").Int())
	assert.NotContains(t, s.theirs.api.send("GET /devices/%s", s.theirs.device).Body, card)
}

func TestAgentsFollowTheirCustomerIntoAMerge(t *testing.T) {
	s := newAgentSite(t)
	s.theirs.api.gets(200, `POST /cards/%s/stop {"reason": "lost"}`, s.theirs.card)
	s.staff.gets(200, `POST /customers/%s/merge {"into": %q}`, s.theirs.id, s.ours.name)
	s.Settle()
	for _, a := range []agency{s.ours, s.theirs} {
		assert.Len(t, a.api.gets(200, "GET /cards").Get("items").Array(), 6)
		assert.Contains(t, a.api.gets(200, "GET /cards/%s/history", s.theirs.card).Raw, "lost")
		assert.Equal(t, "[970]", a.api.gets(200, "GET /cards/%s/usage", s.theirs.card).Get("items.#.used_mb").Raw)
		assert.Equal(t, "[]", a.api.gets(200, "GET /customers/%s", s.ours.id).Get("aliases").Raw)
		assert.Equal(t, s.ours.name, a.console.Get("/").Text("h1"))
	}
	s.theirs.api.gets(200, `POST /cards/%s/resume {"reason": "found"}`, s.theirs.card)
	s.theirs.api.gets(200, "DELETE /package-usages/%s", s.theirs.pending)
}
