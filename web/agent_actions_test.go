package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/web/webtest"
)

func TestAnAgentResumesOnlyWhatAnAgentStopped(t *testing.T) {
	s := newAgentSite(t)
	agent := s.ours.api
	card := s.ours.card
	stop := func(by caller, reason string) { by.gets(200, `POST /cards/%s/stop {"reason": %q}`, card, reason) }
	resume := func(status int, by caller) { by.gets(status, `POST /cards/%s/resume {"reason": "found"}`, card) }
	state := func() hold.State {
		s.Wait(time.Hour) // It is longer than the carrier's cool-down.
		return s.Card(card).State
	}

	stop(agent, "lost")
	assert.Equal(t, hold.Stopped, state())
	assert.Contains(t, s.ours.console.Get("/cards/"+card).Text(".finding"), "lost")
	assert.Contains(t, s.As(staff.Support).Get("/cards/"+card).Text(".finding"), "The customer's agent stopped it")
	agent.gets(403, `POST /cards/%s/resume {"reason": "found", "exempt_until": "2026-03-12T00:00:00+08:00"}`, card)
	resume(200, agent)
	resume(200, agent)
	assert.Equal(t, hold.Running, state())

	for _, stops := range [][]caller{{agent, s.staff}, {s.staff, agent}} {
		for _, by := range stops {
			stop(by, "again")
		}
		resume(403, agent)
		assert.EqualValues(t, 1, agent.gets(201, `POST /batches {"action": "resume", "reason": "found", "iccids": [%q]}`, card).Get("failed").Int())
		assert.Equal(t, hold.Stopped, state())
		assert.Contains(t, s.ours.console.Get("/cards/"+card).Text(".finding"), "Your supplier has stopped this card")
		resume(200, s.staff)
		assert.Equal(t, hold.Running, state())
	}

	// Stopping a card that somebody stopped at the carrier does not make that stop the agent's.
	s.AtCarrier(card, simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonCredit)})
	s.Check(card, schedule.Status)
	assert.Contains(t, s.staff.send("GET /cards/%s/history", card).Body, carrier.ReasonCredit)
	assert.NotContains(t, agent.send("GET /cards/%s/history", card).Body, carrier.ReasonCredit, "what we owe the carrier is our own matter")
	resume(403, agent)
	stop(agent, "trick")
	s.Wait(time.Hour)
	resume(200, agent)
	assert.Equal(t, hold.FoundStopped, state())
}

func TestAnAgentsStopDoesNotLetACardRunOnNoData(t *testing.T) {
	s := newAgentSite(t)
	s.Read(s.ours.card, 1100)
	s.ours.api.gets(200, `POST /cards/%s/stop {"reason": "lost"}`, s.ours.card)
	s.ours.api.gets(409, `POST /cards/%s/resume {"reason": "found"}`, s.ours.card)
	assert.Zero(t, s.ours.console.Get("/cards/"+s.ours.card+"/resume").Find("[name=exempt_until]").Length())
}

func TestAnAgentsBatchesTakeOnlyItsOwnCards(t *testing.T) {
	s := newAgentSite(t)
	agent := s.ours.api
	before := s.stored(s.theirs)
	for _, action := range []string{"retire", "adopt", "disbelieve", "retry_command", "assign"} {
		agent.gets(403, `POST /batches {"action": %q, "reason": "asked", "iccids": [%q]}`, action, s.ours.card)
	}
	agent.gets(403, `POST /polls {"kind": "usage", "iccids": [%q, %q]}`, s.ours.card, s.ours.member)

	mixed := agent.gets(201, `POST /batches {"action": "renew", "iccids": [%q, %q]}`, s.ours.card, s.theirs.card).Get("id").Raw
	assert.Equal(t, "CodeNotFound", agent.gets(200, "GET /batches/%s/items", mixed).Get("items.1.code").Str)
	assert.EqualValues(t, 3, agent.gets(200, `POST /batches/preview {"action": "stop", "reason": "asked", "filter": "state=in_service"}`).Get("cards").Int())
	all := agent.gets(201, `POST /batches {"action": "stop", "reason": "asked", "filter": "state=in_service"}`).Get("id").Raw
	s.Settle()
	assert.EqualValues(t, 3, agent.gets(200, "GET /batches/%s", all).Get("total").Int())
	assert.True(t, s.Card(s.ours.card).StoppedByAgent)
	assert.False(t, s.Card(s.ours.member).StoppedByAgent)
	assert.Equal(t, before, s.stored(s.theirs))

	// A worker carries a long batch on later, when a card may have changed hands.
	many := s.AddCards("mobile", 101)
	s.Assign(s.ours.name, many...)
	for _, action := range []string{`"stop", "reason": "asked"`, `"tag", "tag": "late"`, `"auto_renew", "auto_renew": true`} {
		agent.gets(201, `POST /batches {"action": %s, "filter": "state=in_service"}`, action)
	}
	s.Assign(s.theirs.name, many[0])
	s.Settle()
	passedOn := s.theirs.api.gets(200, "GET /cards/%s", many[0])
	assert.Equal(t, "[[],[],false]", passedOn.Get("[holds,tags,auto_renew]").Raw)
	assert.Equal(t, `[["manual"],["late"],true]`, agent.gets(200, "GET /cards/%s", many[1]).Get("[holds,tags,auto_renew]").Raw)
}

func TestEachCustomerHasItsOwnKeys(t *testing.T) {
	s := newAgentSite(t)
	batches := map[string]bool{}
	orders := map[string]bool{}
	for by, card := range map[caller]string{s.ours.api: s.ours.card, s.theirs.api: s.theirs.card, s.staff: s.ours.card} {
		for range 2 {
			batches[by.withKey("same").gets(201, `POST /batches {"action": "tag", "tag": "keyed", "iccids": [%q]}`, card).Get("id").Raw] = true
			orders[by.withKey("same").gets(201, `POST /orders {"iccid": %q, "package_code": "extra"}`, card).Get("order_no").Str] = true
		}
	}
	assert.Len(t, batches, 3)
	assert.Len(t, orders, 3)
}

func TestAnAgentPollsAtALimitedRate(t *testing.T) {
	s := newAgentSite(t)
	const poll = `POST /polls {"kind": "usage", "iccids": [%q]}`
	minutePasses := func() { s.Exec("update agent_checks set since = since - interval '1 minute'") }
	minutePasses()
	for range customer.ChecksPerCard + 1 {
		s.ours.api.withKey("once").gets(201, poll, s.ours.card)
	}
	for range customer.ChecksPerCard - 1 {
		s.ours.api.gets(201, poll, s.ours.card)
	}
	refused := s.ours.api.send(poll, s.ours.card)
	assert.Equal(t, http.StatusTooManyRequests, refused.Status)
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	page := "/cards/" + s.ours.card
	assert.Contains(t, s.ours.console.With("Referer", s.URL+page).Post(page+"/poll").Follow().Flash(), "3 times a minute")
	s.staff.gets(201, poll, s.ours.card)
	for range customer.ChecksPerCard {
		s.ours.api.gets(200, "POST /cards/%s/diagnose", s.ours.card)
	}
	s.ours.api.gets(429, "POST /cards/%s/diagnose", s.ours.card)
	s.ours.api.gets(201, poll, s.ours.member)

	s.Exec("update agent_checks set checks = ? where card_id = 0 and customer_id = ?", customer.ChecksPerCustomer, s.ours.id)
	s.ours.api.gets(429, poll, s.ours.member)
	s.theirs.api.gets(201, poll, s.theirs.card)
	minutePasses()
	s.ours.api.gets(201, poll, s.ours.card)
	assert.EqualValues(t, 2, s.Number("select count(*) from agent_checks where customer_id = ? and kind = ?", s.ours.id, customer.Poll), "past minutes are forgotten")
}

func TestACardPassesOnWithoutItsPast(t *testing.T) {
	s := newAgentSite(t)
	card := s.theirs.card
	s.staff.gets(200, `POST /cards/%s/tags {"tags": ["lot-7"]}`, card)
	s.theirs.api.gets(200, "DELETE /cards/%s/tags?tag=lot-7", card)
	ended := s.theirs.api.gets(201, `POST /orders {"iccid": %q, "package_code": "extra"}`, card).Get("usage_id").Raw
	s.staff.gets(200, `POST /package-usages/%s/void {"reason": "mistake"}`, ended)
	s.theirs.api.gets(200, `POST /cards/%s/stop {"reason": %q}`, card, secretWords)
	s.Assign(s.ours.name, card)
	s.Wait(time.Hour)
	s.ours.api.gets(403, `POST /cards/%s/resume {"reason": "ours now"}`, card)
	s.checkDiscreet(card, s.ours.console.Get("/cards/"+card))
	s.staff.gets(200, `POST /cards/%s/resume {"reason": %q}`, card, secretWords)
	s.Wait(time.Hour)
	s.Read(card, 960, 965)

	shown := s.ours.api.gets(200, "GET /cards/%s", card)
	assert.Equal(t, `[[],null,[975,0]]`, shown.Get("[tags,carrier_account,packages.#.used_mb]").Raw, "the true usage of what it runs on")
	assert.Equal(t, "[5]", s.ours.api.gets(200, "GET /cards/%s/usage", card).Get("items.#.used_mb").Raw)
	assert.Empty(t, s.ours.api.gets(200, "GET /orders?iccid=%s", card).Get("items").Array())
	assert.NotContains(t, s.ours.api.gets(200, "GET /cards/%s/history", card).Get("items.#.type").Raw, "ordered")
	s.ours.api.gets(404, "GET /orders/%s", s.theirs.order)
	s.ours.api.gets(404, "GET /package-usages/%s", ended)
	s.ours.api.gets(403, "DELETE /package-usages/%s", s.theirs.pending)
	assert.NotContains(t, s.ours.console.Get("/usages/"+s.theirs.usage).Text("table"), "960")
	for _, path := range []string{"/cards/" + card, "/usages/" + s.theirs.usage, "/operations?iccid=" + card, "/exports/operations?format=csv", "/alerts"} {
		s.checkDiscreet(card, s.ours.console.Get(path))
	}

	// The former customer keeps its orders, and sees nothing of what has happened since.
	s.theirs.api.gets(404, "GET /cards/%s", card)
	s.theirs.api.gets(404, "GET /package-usages/%s", s.theirs.usage)
	s.theirs.api.gets(404, "DELETE /package-usages/%s", s.theirs.pending)
	assert.Contains(t, s.theirs.api.gets(200, "GET /orders").Raw, s.theirs.order)
	page := s.theirs.console.Get("/orders/" + s.theirs.order).Text("main")
	assert.Contains(t, page, "no longer yours")
	assert.NotContains(t, page, "975")
}

func TestTheEngineKeepsToItsScope(t *testing.T) {
	s := newAgentSite(t)
	scope := customer.Only(s.Card(s.ours.card).CustomerID)
	e := s.Engine.Scoped(scope)
	before := s.stored(s.ours) + s.stored(s.theirs)
	for _, action := range []engine.Action{engine.Retire("asked"), engine.Move("mobile"), engine.Assign(s.theirs.name), engine.EditCard(fleet.Details{})} {
		require.NotNil(t, fault.As(e.Do(s.Ctx, "agent", s.ours.card, action)))
	}
	apptest.Refused(t, e.Void(s.Ctx, "agent", s.Packages(s.ours.card)[0].ID, "asked"), "error.forbidden")
	apptest.Refused(t, e.SetAutoRenew(s.Ctx, "agent", s.Card(s.theirs.card).ID, true), "error.not_in_scope")
	apptest.Refused(t, fleet.AddTags(s.Ctx, s.DB, scope, "agent", s.Card(s.theirs.card).ID, "new"), "error.not_in_scope")
	assert.Equal(t, before, s.stored(s.ours)+s.stored(s.theirs))

	var nothing customer.Scope
	stock := s.AddCard()
	_, err := overview.OfCard(s.Ctx, s.DB, nothing, stock)
	apptest.Refused(t, err, "error.card_unknown")
	cards, err := find.Cards(s.Ctx, s.DB, nothing, find.CardFilter{}, store.PageRequest{})
	require.NoError(t, err)
	assert.Empty(t, cards.Items)
}

func TestAnAdminBindsUsersAndTokensToACustomer(t *testing.T) {
	s := newAgentSite(t)
	admin := s.As(staff.Admin)
	add := func(role, customerName string) *webtest.Reply {
		return admin.Post("/users", "name", "lin", "role", role, "customer", customerName, "password", webtest.Password, "password_again", webtest.Password)
	}
	assert.Contains(t, add("support", "Ourfrim").FieldError("customer"), "Ourfrim")
	assert.Contains(t, add("operator", "ourfirm").Body, "An agent&#39;s role is Reviewer or Support.")
	assert.Equal(t, "lin is added as an agent of Ourfirm.", add("support", "ourfirm").Follow().Flash())
	apptest.Refused(t, staff.SetRole(s.Ctx, s.DB, oplog.System, "lin", staff.Admin), "error.role_not_for_agents")

	secret := admin.Post("/tokens", "name", "shop", "role", "reviewer", "customer", "Ourfirm").Text("#secret .mono")
	assert.Len(t, callerWith(t, s.Site, secret, nil).gets(200, "GET /cards").Get("items").Array(), 3)
	_, err := staff.CreateAgentToken(s.Ctx, s.DB, oplog.System, "blank", staff.Support, " ")
	apptest.Refused(t, err, "error.required")
	require.NoError(t, staff.RevokeToken(s.Ctx, s.DB, oplog.System, secretName))
	_, err = staff.CreateAgentToken(s.Ctx, s.DB, oplog.System, secretName, staff.Support, s.ours.name)
	apptest.Refused(t, err, "error.token_was_anothers")
}
