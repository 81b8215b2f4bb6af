package api_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
)

func TestADiagnosisRunsEveryCheckInOrderAndIsKept(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	site.Order(card, "month")
	site.Use(card, 5)
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"first_failure": null,
		"checks.#.name": ["holds", "status", "real_name", "binding", "data_service", "power", "session", "last_traffic"],
		"checks.#.result": ["pass", "pass", "pass", "pass", "pass", "pass", "pass", "pass"]}`)

	site.Read(card, 5)
	site.Wait(72 * time.Hour)
	site.AtCarrier(card, simulator.Edit{PoweredOff: new(true)})
	const off = `{"first_failure": "power", "checks.5.message": "The network sees the device as switched off.",
		"checks.#.result": ["pass", "pass", "pass", "pass", "pass", "fail", "fail", "fail"]}`
	id := api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, off).Get("id").Raw
	api.call("GET /admin/cards/%s/diagnoses/%s", card, id).is(http.StatusOK, off)
	api.call("GET /admin/cards/%s/history?type=diagnosed", card).is(http.StatusOK, `{"items.#": 2}`)
	api.refuses(http.StatusNotFound, "no such diagnosis", "GET /admin/cards/%s/diagnoses/%s", site.AddCard(), id)
}

func TestACheckThatACarrierDoesNotOfferIsUnknown(t *testing.T) {
	site, api := newShop(t)
	for adapter, findings := range map[string]string{
		"unicom":  `"registered", "not_offered", "not_offered", "not_offered", "not_offered"`,
		"telecom": `"registered", "not_offered", "data_on", "not_offered", "not_offered"`,
		"cisco":   `"not_offered", "not_offered", "not_offered", "not_offered", "online"`,
	} {
		site.AddAccount(adapter, adapter)
		card := site.AddCards(adapter, 1)[0]
		api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, fmt.Sprintf(
			`{"checks.#.finding": ["no_hold", "running", %s, "no_traffic_yet"], "checks.5.result": "unknown"}`, findings))
		api.refuses(http.StatusConflict, "not offered by this carrier", "POST /admin/cards/%s/reset-network", card)
	}
	assert.Equal(t, 1, site.Carrier.Peaks("cisco")[simulator.KindAll].Concurrent)
}

func TestADiagnosisOutlastsACarrierThatHangs(t *testing.T) {
	site, api := newShop(t)
	site.Diagnoser.Patience = 200 * time.Millisecond
	site.AddAccount("cisco", "cisco")
	for account, protocol := range map[string]string{"mobile": "onelink", "cisco": "cisco"} {
		card := site.AddCards(account, 1)[0]
		require.NoError(t, site.Carrier.SetFaults(site.Ctx, protocol, simulator.Faults{Hang: true}))
		api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"checks.6.finding": "no_answer",
			"checks.#.result": ["pass", "unknown", "unknown", "unknown", "unknown", "unknown", "unknown", "unknown"]}`)
	}
}

func TestADiagnosisStaysWithinTheBudget(t *testing.T) {
	site, api := newShop(t)
	site.AddAccount("slow", "onelink", func(d *carrieraccount.Draft) { d.CallsPerSecond = 6 })
	card := site.NextICCID()
	api.call(`POST /admin/cards {"iccid": %q, "carrier_account": "slow"}`, card).is(http.StatusCreated, `{}`)
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"checks.6.result": "pass"}`)

	peak := site.Carrier.Peaks("onelink")[simulator.KindAll]
	assert.LessOrEqual(t, peak.PerSecond, 7, "one more than the budget may arrive together after a delay")
	assert.EqualValues(t, peak.Calls, site.Number("select sum(calls) from spent_calls where span_seconds = 60"))
}

func TestUnbindingAndResettingBringACardBack(t *testing.T) {
	site, api := newShop(t)
	card := site.AddCard()
	site.AtCarrier(card, simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonDeviceChanged), Offline: new(true)})
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK,
		`{"first_failure": "status", "checks.1.stop_reasons": ["device_changed"], "checks.3.finding": "separated"}`)
	site.Settle()
	assert.Equal(t, hold.FoundStopped, site.Card(card).State, "what a diagnosis finds is checked at once")

	api.call("POST /admin/cards/%s/unbind", card).is(http.StatusOK, `{}`)
	site.Settle()
	assert.Equal(t, hold.Running, site.Card(card).State)
	api.call("POST /admin/cards/%s/reset-network", card).is(http.StatusOK, `{}`)
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"first_failure": null}`)

	api.call("POST /admin/cards/%s/reset-network", card).is(http.StatusConflict, `{}`)
	assert.Len(t, site.Entries(oplog.NetworkResetAsked), 2)
	assert.Len(t, site.Entries(oplog.RepairFailed), 1)
}

func TestARetiredCardAwaitsCancellationAndCanComeBack(t *testing.T) {
	site, api := newShop(t)
	cards := site.AddCards("mobile", 2)
	for _, card := range cards {
		api.call(`POST /admin/cards/%s/retire {"reason": "scrapped"}`, card).is(http.StatusOK, `{"awaiting_cancellation": true, "cancelled_at": null}`)
	}
	site.AtCarrier(cards[0], simulator.Edit{Cancelled: new(true)})
	site.Settle()
	api.call("GET /admin/cards?list=awaiting_cancellation").is(http.StatusOK, fmt.Sprintf(`{"items.#.iccid": [%q]}`, cards[1]))
	api.refuses(http.StatusConflict, "has cancelled", `POST /admin/cards/%s/unretire {"reason": "a mistake"}`, cards[0])
	api.call(`POST /admin/cards/%s/unretire {"reason": "a mistake"}`, cards[1]).is(http.StatusOK, `{"awaiting_cancellation": false, "retired_at": null}`)
}

func TestAScriptLeadsACardThroughItsLife(t *testing.T) {
	t.Parallel()
	api := newSandbox(t)
	const card = "89860400000000000001"
	settle := func(now string) { api.call(`POST /sandbox/clock {"now": "%s+08:00"}`, now).is(http.StatusOK, `{}`) }
	api.call(`POST /admin/packages {"code": "month", "name": "Month", "package_type": "formal", "calendar_type": "natural_month",
		"duration_months": 1, "real_data_mb": 100}`).is(http.StatusCreated, `{}`)
	api.call(`POST /admin/cards {"iccid": %q, "carrier_account": "mobile"}`, card).is(http.StatusCreated, `{}`)
	settle("2026-03-10T10:00:00")
	api.call(`PUT /sandbox/cards/%s {"inactive": true}`, card).is(http.StatusOK, `{"inactive": true, "powered": true, "online": true, "activate_calls": 0}`)
	api.call(`POST /admin/orders {"iccid": %q, "package_code": "month"}`, card).is(http.StatusCreated, `{}`)
	settle("2026-03-10T10:00:00")
	api.call("GET /sandbox/cards/%s", card).is(http.StatusOK, `{"inactive": false, "activate_calls": 1, "resume_calls": 0}`)

	api.call(`PUT /sandbox/cards/%s {"online": false}`, card).is(http.StatusOK, `{"online": false}`)
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"first_failure": "session"}`)
	api.call(`PUT /sandbox/cards/%s {"stop_reason": "credit", "powered": false}`, card).is(http.StatusOK, `{"stopped": true, "stop_reason": "credit"}`)
	api.call("POST /admin/cards/%s/diagnose", card).is(http.StatusOK, `{"checks.1.stop_reasons": ["credit"], "checks.5.result": "fail"}`)
	settle("2026-03-10T10:00:00")
	api.refuses(http.StatusBadRequest, "stop_reason: ", `PUT /sandbox/cards/%s {"stop_reason": "bored"}`, card)
	api.refuses(http.StatusBadRequest, "stage: ", `PUT /sandbox/cards/%s {"stage": "shelf"}`, card)

	api.call(`POST /admin/cards/%s/retire {"reason": "scrapped"}`, card).is(http.StatusOK, `{"awaiting_cancellation": true}`)
	api.call(`PUT /sandbox/cards/%s {"cancelled": true}`, card).is(http.StatusOK, `{"cancelled": true}`)
	settle("2026-03-17T10:00:00")
	api.call("GET /admin/cards/%s", card).is(http.StatusOK, `{"awaiting_cancellation": false, "cancelled_at": "2026-03-17T10:00:00+08:00"}`)
}
