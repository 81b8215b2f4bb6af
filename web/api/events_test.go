package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks"
	"simdesk/app/work/webhooks/webhookstest"
	"simdesk/web/api"
)

// follow reads the feed to its end, two events at a time, and returns them with the cursor to go on from.
func (c client) follow(after, query string) (events []gjson.Result, next string) {
	c.t.Helper()
	for next = after; ; {
		page := c.call("GET /admin/events?limit=2&after=%s%s", next, query).is(http.StatusOK, `{}`)
		events = append(events, page.Get("items").Array()...)
		next = page.Get("next").Str
		require.NotEmpty(c.t, next)
		if !page.Get("more").Bool() {
			return events, next
		}
	}
}

func valuesOf(events []gjson.Result, field string) (values []string) {
	for _, event := range events {
		values = append(values, event.Get(field).String())
	}
	return values
}

func TestTheFeedTellsAShopACardsMonthInTheFormOfItsHistory(t *testing.T) {
	site, shop := newShop(t)
	card := site.AddCard()
	_, cursor := shop.follow("latest", "")
	site.Order(card, "month")
	site.Read(card, 960, 970, 1000)
	site.GoTo("2026-03-24 23:59")
	events, cursor := shop.follow(cursor, "")
	assert.Equal(t, []string{"ordered", "activated", "warning_reached", "data_used_up", "hold_set", "stopped"}, valuesOf(events, "type"))
	assert.JSONEq(t, shop.call("GET /admin/cards/%s/history?type=stopped", card).Get("items.0").Raw, events[5].Raw)
	assert.Equal(t, []string{"960", "1000"}, valuesOf(events[2:4], "used_mb"))

	site.GoTo("2026-03-25")
	site.GoTo("2026-03-28")
	events, cursor = shop.follow(cursor, "")
	assert.Equal(t, []string{"ending_soon"}, valuesOf(events, "type"))
	assert.Equal(t, []string{"2026-03-31T23:59:59+08:00"}, valuesOf(events, "until"))
	shop.call("GET /admin/events?after=%s", cursor).is(http.StatusOK, `{"items": [], "more": false, "next": "`+cursor+`"}`)

	events, _ = shop.follow("", "&type=card_added,stopped")
	assert.Equal(t, []string{"card_added", "stopped"}, valuesOf(events, "type"))
	shop.refuses(http.StatusBadRequest, "after", "GET /admin/events?after=nonsense")
	shop.refuses(http.StatusBadRequest, "cursor", "GET /admin/events?cursor=%s", cursor)
	shop.refuses(http.StatusBadRequest, "stoped", "GET /admin/events?type=stoped")
	shop.refuses(http.StatusBadRequest, "limit", "GET /admin/events?limit=501")
}

func TestAShopHearsOfDataRunningOutOnlyWhenTheHoldersDoes(t *testing.T) {
	site, shop := newShop(t)
	card := site.AddCard()
	site.Order(card, "month", "extra")
	site.Read(card, 960, 1100)
	events, cursor := shop.follow("", "&type=warning_reached,data_used_up")
	assert.Empty(t, events, "the add-on has room")
	site.Read(card, 1490, 1500)
	site.Order(card, "extra", "extra")
	site.Read(card, 2600)
	events, _ = shop.follow(cursor, "&type=warning_reached,data_used_up")
	assert.Equal(t, []string{"warning_reached", "data_used_up", "data_used_up"}, valuesOf(events, "type"))
}

func TestAPackageIsEndingSoonOnlyWhileItsHolderNeedsARenewal(t *testing.T) {
	site, shop := newShop(t)
	cards := site.AddCards("mobile", 4)
	site.AddDevice("D1", cards[3])
	site.Order("D1", "month")
	site.Order(cards[0], "month")
	site.Do(cards[0], engine.Stop("unpaid"))
	site.Order(cards[1], "month", "month")
	queued := site.Order(cards[2], "month", "month")
	site.GoTo("2026-03-27 09:00")
	events, cursor := shop.follow("", "&type=ending_soon")
	assert.Equal(t, []string{"D1"}, valuesOf(events, "device_no"))

	require.NoError(t, site.Engine.Cancel(site.Ctx, apptest.Staff, queued))
	site.GoTo("2026-03-28")
	events, cursor = shop.follow(cursor, "&type=ending_soon")
	assert.Equal(t, cards[2:3], valuesOf(events, "iccid"))
	site.GoTo("2026-04-01")
	site.GoTo("2026-04-24")
	events, _ = shop.follow(cursor, "&type=ending_soon")
	assert.Equal(t, cards[1:2], valuesOf(events, "iccid"))
}

func TestAPoolHasTheEventsOfItsPackage(t *testing.T) {
	site, shop := newShop(t)
	card := site.AddCard()
	shop.call(`POST /admin/pools {"pool_no": "P1", "iccids": [%q]}`, card).is(http.StatusCreated, `{}`)
	shop.call(`POST /admin/orders {"pool_no": "P1", "package_code": "month"}`).is(http.StatusCreated, `{}`)
	site.Settle()
	site.Read(card, 960, 1000)
	site.GoTo("2026-03-25")
	site.GoTo("2026-03-26")
	events, _ := shop.follow("", "&type=warning_reached,data_used_up,ending_soon")
	assert.Equal(t, []string{"warning_reached", "data_used_up", "ending_soon"}, valuesOf(events, "type"))
	assert.Equal(t, []string{"P1", "P1", "P1"}, valuesOf(events, "pool_no"))
}

func TestAnAgentsFeedAndWebhookHaveItsOwnEventsAndNoNotes(t *testing.T) {
	site, admin := newShop(t)
	site.Notifier.Reach = notify.Loopback
	site.Webhooks.Encode = api.EncodeEvent
	own := site.NextICCID()
	other := site.NextICCID()
	for iccid, name := range map[string]string{own: "Acme", other: "Other"} {
		admin.call(`POST /admin/cards {"iccid": %q, "carrier_account": "mobile", "customer": %q}`, iccid, name).is(http.StatusCreated, `{}`)
	}
	receiver := webhookstest.New(t)
	draft := webhooks.Draft{Name: "acme", URL: receiver.URL, Customer: "acme", Types: []oplog.Type{oplog.Moved, oplog.Noted, oplog.Ordered}, Language: "en", Enabled: true}
	_, _, err := site.Webhooks.Add(site.Ctx, apptest.Staff, draft)
	apptest.Refused(t, err, "error.event_type_for_staff")
	assert.Equal(t, []string{"moved, noted"}, fault.As(err).Args)
	draft.Types = []oplog.Type{oplog.Ordered, oplog.Activated, oplog.HoldSet, oplog.Stopped}
	_, secret, err := site.Webhooks.Add(site.Ctx, apptest.Staff, draft)
	require.NoError(t, err)
	receiver.Trust(secret)
	token, err := staff.CreateAgentToken(site.Ctx, site.DB, apptest.Staff, "acme", staff.Reviewer, "Acme")
	require.NoError(t, err)
	agent := admin.with("Authorization", "Bearer "+token)
	_, cursor := agent.follow("", "")

	for _, iccid := range []string{other, own} {
		site.Order(iccid, "month")
		admin.call(`POST /admin/cards/%s/notes {"note": "marked note"}`, iccid).is(http.StatusNoContent, `{}`)
		site.Do(iccid, engine.Stop("marked reason"))
	}
	events, _ := agent.follow(cursor, "")
	require.Equal(t, []string{"ordered", "activated", "hold_set", "stopped"}, valuesOf(events, "type"))
	messages := receiver.Take()
	require.Len(t, messages, len(events))
	for i, event := range events {
		assert.Equal(t, own, event.Get("iccid").Str)
		assert.Equal(t, "Acme", event.Get("customer").Str)
		assert.NotContains(t, event.Raw, "marked")
		assert.JSONEq(t, event.Raw, string(messages[i].Data))
	}
}
