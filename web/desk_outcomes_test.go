package web_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/work/batch"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func usagePage(id int64) string { return fmt.Sprint("/usages/", id) }

// sellRealName sells the package RN, which a card cannot start, since it is not registered.
func sellRealName(site *webtest.Site, card string) {
	needsName := apptest.Months("RN", 1, 1000)
	needsName.RequiresRealName = true
	site.Sell(needsName)
	site.AtCarrier(card, simulator.Edit{RealName: new(false)})
	site.Exec("update cards set verified_at = null")
}

func TestEveryOutcomeHasItsSentences(t *testing.T) {
	for _, tense := range []string{"outcome.will.", "outcome.did."} {
		assert.Empty(t, i18n.Undefined(tense, engine.PackageEffects...))
		assert.Empty(t, i18n.Undefined(tense, engine.ServiceEffects...))
		assert.Empty(t, i18n.Undefined(tense, "nothing", "reason_logged", "cost", "ends_used_up", "ends_unlimited", "starts_each", "queued_each", "stops_if_possible", "resumes_if_possible"))
		assert.Empty(t, i18n.Undefined(tense+"event.", engine.CardEvents...))
	}
	assert.Empty(t, i18n.Undefined("outcome.obstacle.", engine.Obstacles...))
	assert.Empty(t, i18n.Undefined("outcome.why.", hold.All...))
	assert.Empty(t, i18n.Undefined("check_failure.", carrier.Kinds...))
	for _, value := range new(engine.Outcome).Shown() {
		assert.Empty(t, i18n.Undefined("field.", value.Name))
	}
}

func TestVoidSaysThatTheCardStopsWhenItsSuccessorCannotStart(t *testing.T) {
	site, support, card, _ := atDesk(t)
	sellRealName(site, card)
	void := usagePage(site.Order(card, "M1000")) + "/void"
	site.Order(card, "RN")
	site.Read(card, 400)

	prompt := support.Get(void)
	assert.Equal(t, "“M1000” will end now instead of 2026-03-31 23:59:59, and the 600 MB left in it will be lost. "+
		"“RN” will wait in the queue, and cannot start before real-name registration. "+
		"The card "+card+" will be stopped (no package).", prompt.Text("#outcome p"))
	assert.Contains(t, prompt.Submit(void, "reason", "mistake").Follow().Flash(), "The card "+card+" is being stopped (no package).")
	site.Settle()
	assert.True(t, site.Simulated(card).Stopped)
}

func TestVoidOfAnAddOnInUseSaysThatTheCardStops(t *testing.T) {
	site, support, card, _ := atDesk(t)
	site.Order(card, "M1000")
	void := usagePage(site.Order(card, "A500")) + "/void"
	assert.Contains(t, support.Get(void).Text("#outcome"), "will not be stopped")
	site.Read(card, 1100)

	assert.Contains(t, support.Get(void).Text("#outcome"), "the 400 MB left in it will be lost")
	assert.Contains(t, support.Get(void).Text("#outcome .tone-bad"), "will be stopped (no data left)")
}

func TestCardStoppedByHandGivesOneAnswerBeforeTheSale(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	site.GoTo("2026-04-02")
	assert.Contains(t, support.Get(page).Text(".finding"), "A new package brings the card back.")
	assert.Contains(t, support.Get(page+"?package_code=M1000").Text("#sale"), "will be resumed")

	site.Do(card, engine.Stop("stolen"))
	reply := support.Get(page + "?package_code=M1000")
	assert.Contains(t, reply.Text(".finding"), "No order brings it back")
	assert.NotContains(t, reply.Text(".finding"), "brings the card back")
	assert.Contains(t, reply.Text("#sale .tone-warning"), "will stay stopped (by hand)")
	assert.Contains(t, reply.Submit(page+"/order?").Follow().Flash(), "stays stopped (by hand)")
}

func TestActionThatChangesNothingSaysSo(t *testing.T) {
	site, support, card, page := atDesk(t)
	assert.Contains(t, support.Get(page+"/resume").Text("#outcome"), "Nothing will change.")
	assert.Contains(t, support.Post(page+"/resume", "reason", "asked").Follow().Flash(), "Nothing changed. The card "+card+" is not stopped.")

	site.Do(card, engine.Stop("unpaid"))
	again := support.Get(page+"/stop").Submit(page+"/stop", "reason", "stolen").Follow()
	assert.Equal(t, "Nothing changed. The card "+card+" stays stopped (by hand). The reason is logged.", again.Flash())
	assert.Contains(t, again.Text(".finding"), "stopped by hand (“stolen”)")
	assert.NotContains(t, support.Post(page+"/stop", "reason", "stolen").Follow().Flash(), "logged")
	assert.Len(t, site.Entries(oplog.HoldSet), 2)
}

func TestSecondAcknowledgementAndEmptySelectionChangeNothing(t *testing.T) {
	site, support, card, _ := atDesk(t)
	site.Order(card, "M1000")
	site.Read(card, 1000)
	onList := support.With("Referer", site.URL+"/alerts")
	acknowledge := fmt.Sprintf("/alerts/%d/acknowledge", site.Alerts(alert.UsageExceeded)[0].ID)

	assert.Equal(t, "1 alert is acknowledged.", onList.Post(acknowledge).Follow().Flash())
	assert.Equal(t, "Nothing changed: that alert was acknowledged already.", onList.Post(acknowledge).Follow().Flash())
	assert.Equal(t, "No alert was ticked, so nothing changed.", onList.Post("/alerts/acknowledge").Follow().Flash())
}

func TestStartingTheNextOneLosesUnlimitedData(t *testing.T) {
	site, support, card, _ := atDesk(t)
	site.Sell(catalog.Draft{Code: "U", Name: "U", Type: catalog.Main, Calendar: catalog.NaturalMonth, Months: new(int64(1)), Unlimited: true})
	current := site.Order(card, "U")
	site.Order(card, "D30")

	said := support.Get(usagePage(current) + "/start-next").Text("#outcome")
	assert.Contains(t, said, "“U” will end now instead of 2026-03-31 23:59:59, and its unlimited data with it.")
	assert.Contains(t, said, "“D30” will start now and end 2026-04-08 23:59:59")
	assert.NotContains(t, said, "0 MB")
}

func TestExhaustedCardPromisesDataOnlyWhenAPackageCanGiveIt(t *testing.T) {
	site, support, card, page := atDesk(t)
	sellRealName(site, card)
	current := site.Order(card, "M1000")
	site.Order(card, "RN")
	site.Read(card, 1000)
	assert.Contains(t, support.Get(page).Text(".finding"), "The package ends 2026-03-31 23:59:59, and nothing is ready to follow it.")
	refused := support.Get(usagePage(current) + "/start-next")
	assert.Contains(t, refused.Text("#outcome"), "needs real-name verification")
	assert.Zero(t, refused.Find("main [type=submit]").Length())

	site.AtCarrier(card, simulator.Edit{RealName: new(true)})
	site.Check(card, schedule.RealName)
	live := support.Htmx(page).Get(page + "/live")
	assert.Contains(t, live.Text(".finding"), "there is no more until 2026-04-01 00:00. An add-on brings the card back.")
	assert.NotContains(t, live.Text("#details"), "Not verified")
	assert.Contains(t, live.Text("#details"), "Verified")
}

func TestFailedPollNowShowsTheCarriersErrorInTheReadersLanguage(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	asking := support.Post(page + "/poll")
	assert.Empty(t, asking.Follow().Flash())
	assert.Contains(t, asking.Follow().Text("#polls"), "Asking the carrier")
	site.Settle()
	assert.Equal(t, "The carrier answered at 10:00:00.", asking.Follow().Text("#polls .tone-good"))

	site.Misbehave(simulator.Faults{ErrorRate: 1})
	failed := support.Post(page + "/poll").Location
	site.Settle()
	assert.Contains(t, support.Get(failed).Text("#polls .tone-bad"), "The poll failed at 10:00:00. The carrier's system is busy or out of order.")
	assert.Contains(t, support.With("Accept-Language", "zh").Get(failed).Text("#polls"), "运营商系统繁忙或故障")
	assert.NotContains(t, support.Get(failed).Text("#remaining"), "Checked")
}

func TestCarriersOwnStopIsGivenInWordsWithItsRemedy(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.AtCarrier(card, simulator.Edit{Stopped: new(true), StopReason: new(carrier.ReasonDeviceChanged)})
	site.Check(card, schedule.Status)
	const remedy = "Have the SIM put back in its own device"
	assert.Contains(t, support.Get(page).Text(".finding"), remedy)
	assert.Contains(t, support.Get(page+"/resume").Text("#outcome"), "The carrier may refuse")

	site.Do(card, engine.Resume("asked", time.Time{}))
	require.True(t, site.Card(card).NeedsPerson)
	assert.Contains(t, support.Get(page).Text("#service"), "The carrier refused, since the stop is its own (the SIM was moved to another device). "+remedy)
}

func TestReplacedSIMAndItsSuccessorLinkToEachOther(t *testing.T) {
	site, support, card, page := atDesk(t)
	spare := site.AddCard()
	successor := support.Post(page+"/replace", "iccid", spare[len(spare)-6:], "carrier_account", "mobile", "reason", "damaged").Follow()

	assert.Equal(t, card, successor.Text(`#details a[href="`+page+`"]`))
	assert.Equal(t, "/cards/"+spare, support.Get(page).Find(".finding a.mono").AttrOr("href", ""))
}

func TestRetiredCardCanLeaveItsDevice(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.AddDevice("D1", card, site.AddCard())
	site.Order("D1", "M1000")
	site.Do(card, engine.Retire("lost"))

	leave := support.Get(page).Find(".finding .btn").AttrOr("href", "")
	assert.Equal(t, "The card "+card+" has left the device D1.", support.Get(leave).Submit(leave).Follow().Flash())
	assert.Equal(t, []hold.Hold{hold.Manual}, site.Card(card).Holds.List())
}

func TestRenewDoesNotOfferThePackageThatWasVoided(t *testing.T) {
	site, support, card, page := atDesk(t)
	renewal := func() string { return support.Get(page).Find(".finding .btn-primary").AttrOr("href", "") }
	void := func(code string) {
		require.NoError(t, site.Engine.Void(site.Ctx, apptest.Staff, site.Order(card, code), "mistake"))
	}
	site.Order(card, "M1000")
	site.GoTo("2026-04-02")

	void("D30")
	assert.Equal(t, page+"?package_code=M1000#order", renewal())
	void("M1000")
	assert.Equal(t, page+"?#order", renewal())
}

func TestRenewOffersWhatABatchWouldOrderOrNothing(t *testing.T) {
	site, support, card, page := atDesk(t)
	offered := func() string { return support.Get(page).Find(".finding .btn-primary").AttrOr("href", "") }
	renewed := func() string {
		p, err := site.Batches.Preview(site.Ctx, staff.Operator, batch.Request{Action: batch.Renew, ICCIDs: []string{card}})
		require.NoError(t, err)
		return p.Sales()[0].Terms.Code
	}
	site.Order(card, "D30", "M1000")
	site.GoTo("2026-04-20")
	site.GoTo("2026-05-02")
	assert.Equal(t, "M1000", renewed())
	assert.Equal(t, page+"?package_code=M1000#order", offered())

	require.NoError(t, site.Engine.Void(site.Ctx, apptest.Staff, site.Order(card, "M1000"), "mistake"))
	assert.Equal(t, "M1000", renewed())
	assert.Equal(t, page+"?#order", offered(), "the package that it had before that one is no renewal")
}

func TestStaleRetryEndsOnThePageThatItCameFrom(t *testing.T) {
	site, _, card, page := atDesk(t)
	operator := site.As(staff.Operator)
	current, queued := site.Order(card, "M1000"), site.Order(card, "D30")
	operator.Post(page + "/poll")
	site.Settle()

	for path, want := range map[string]string{
		page + "/retry":                                       "The card has no failing command.",
		"/failures/commands/" + card + "/retry":               "The card has no failing command.",
		"/failures/activations/retry":                         "No failed activation is waiting for that any more.",
		usagePage(current) + "/retry":                         "Nothing changed.",
		fmt.Sprintf("/failures/activations/%d/retry", queued): "No failed activation is waiting for that any more.",
		"/batches/1/retry":                                    "There are no failed cards to retry.",
		"/batches/1/cancel":                                   "That batch has already finished.",
		"/brake/mobile/quota":                                 "The brake is not on, so there is nothing to release.",
	} {
		reply := operator.Post(path).Follow()
		assert.Equal(t, http.StatusOK, reply.Status, path)
		assert.Equal(t, want, reply.Flash(), path)
	}
}
