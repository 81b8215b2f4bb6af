package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/query/overview"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

// atDesk returns a signed-in member of support, and a card with its page's address.
func atDesk(t *testing.T) (site *webtest.Site, support *webtest.Client, card, page string) {
	t.Helper()
	t.Parallel()
	site = webtest.New(t)
	site.Sell(apptest.Months("M1000", 1, 1000), apptest.Days("D30", 30, 500), apptest.AddOn("A500", 500), apptest.AddOn("A100", 100))
	card = site.AddCard()
	return site, site.As(staff.Support), card, "/cards/" + card
}

func TestEveryFindingHasASentence(t *testing.T) {
	assert.Empty(t, i18n.Undefined("finding.", overview.Findings...))
	assert.Empty(t, i18n.Undefined("reading_why.", schedule.Whys...))
	assert.Empty(t, i18n.Undefined("state.", hold.States...))
	assert.Empty(t, i18n.Undefined("hold.", hold.All...))
}

func TestOrderFormSaysWhatWouldHappenBeforeItOffersToConfirm(t *testing.T) {
	site, support, card, page := atDesk(t)
	assert.Empty(t, support.Get(page).Text("#sale"))
	assert.Contains(t, support.Get(page+"/order?package_code=M1000").Text("#sale"), "will start now and end 2026-03-31 23:59:59: 22 days")
	assert.Contains(t, support.Get(page+"/order?package_code=A500").Text("#sale"), "needs a current main package")
	assert.NotContains(t, support.Get(page+"/order?package_code=A500").Text("#sale"), "Confirm")

	site.Order(card, "M1000")
	assert.Contains(t, support.Get(page+"/order?package_code=D30").Text("#sale"), "estimated to start 2026-04-01 00:00 and end 2026-04-30 23:59:59")
	site.Read(card, 1000)
	usedUp := support.Get(page + "/order?package_code=D30").Text("#sale")
	assert.Contains(t, usedUp, "will stay stopped (no data left)")
	assert.Contains(t, usedUp, "Start it now")
	assert.Contains(t, usedUp, "Order an add-on")
}

func TestOrderSentTwiceOrdersOnceAndAnswersWithTheQueue(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	key := support.Get(page).Value("key")
	first := support.Htmx(page).Post(page+"/order", "key", key, "package_code", "D30")
	reply := support.Htmx(page).Post(page+"/order", "key", key, "package_code", "D30")

	assert.Len(t, site.Packages(card), 2)
	assert.Contains(t, first.Text("#order"), "is placed. “D30” waits in the queue")
	assert.Contains(t, reply.Text("#queue"), "Estimated to start 2026-04-01 00:00")
	assert.NotEqual(t, key, reply.Value("key"))
}

func TestStoppedCardSaysWhyShowsEvidenceAndLeadsToTheCure(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	site.Read(card, 1200)

	reply := support.Get(page)
	assert.Contains(t, reply.Text(".finding"), "The data in “M1000” is used up")
	assert.Contains(t, reply.Text(".finding details"), "1,200 MB")
	assert.Contains(t, reply.Text(".finding details"), "1,000 MB")
	assert.Equal(t, page+"?package_code=A100#order", reply.Find(".finding .btn-primary").AttrOr("href", ""))
	assert.Contains(t, reply.Text("#alerts"), "Still open")
	assert.Zero(t, site.As(staff.Reviewer).Get(page).Find("main form, .finding .btn").Length(), "a reviewer is offered no change")

	site.Wait(30 * time.Second)
	site.Order(card, "A100", "A500")
	assert.Contains(t, support.Get(page).Text("#service"), "The carrier allows it at 10:03:00.")
}

func TestCardNeverReadIsNotShownAsZero(t *testing.T) {
	site, support, _, _ := atDesk(t)
	site.AtCarrier("89860400000000000002", simulator.Edit{Failing: new(true)})
	card := site.AddCard()
	site.Order(card, "M1000")

	reply := support.Get("/cards/" + card)
	assert.Contains(t, reply.Text("#remaining"), "never read")
	assert.Contains(t, reply.Text("#remaining"), "— used of a limit")
	assert.Contains(t, reply.Text("#daily"), "No data")
	assert.Contains(t, reply.Text("#service"), "since the last one failed")
}

func TestPageSaysWhenTheDataRunsOutAtThePresentPace(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	site.Use(card, 200)
	site.Wait(48 * time.Hour)

	assert.Contains(t, support.Get(page).Text("#remaining"), "At 100 MB a day, it runs out at about 2026-03-20 10:00.")
}

func TestFoundStoppedAndObservedCardsSayWhatTheyWaitFor(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.AtCarrier(card, simulator.Edit{Stopped: new(true)})
	site.Check(card, schedule.Status)
	assert.Contains(t, support.Get(page).Text(".finding"), "stopped at the carrier (stopped on request), not by us")
	assert.Contains(t, support.Post(page+"/adopt").Follow().Text(".finding"), "was adopted")

	site.AddAccount("new", "onelink")
	observed := site.AddCards("new", 1)[0]
	site.Order(observed, "M1000")
	site.Read(observed, 1000)
	assert.Contains(t, support.Get("/cards/"+observed).Text("#service"), "The account only observes")
}

func TestEveryPromptOpensInBothLanguages(t *testing.T) {
	site, support, card, page := atDesk(t)
	usage := fmt.Sprint("/usages/", site.Order(card, "M1000"))
	site.Order(card, "D30")
	site.AddDevice("D1")
	paths := []string{"/devices/D1/edit", "/devices/D1/add-cards", "/devices/_new", usage, usage + "/cancel", usage + "/void", usage + "/start-next", usage + "/correct"}
	for _, prompt := range []string{"stop", "resume", "exempt", "end-exemption", "adopt", "move", "retire", "edit", "join", "leave", "replace"} {
		paths = append(paths, page+"/"+prompt)
	}
	for _, path := range paths {
		assert.Equal(t, http.StatusOK, support.Get(path).Status, path)
		assert.Equal(t, http.StatusOK, support.With("Accept-Language", "zh").Get(path).Status, path)
	}
}

func TestRefusedPromptKeepsItsInputAndChangesNothing(t *testing.T) {
	site, support, card, page := atDesk(t)
	usage := site.Order(card, "M1000")
	site.Read(card, 1000)
	site.Do(card, engine.Stop("asked"))

	reply := support.Post(page+"/resume", "reason", "goodwill")
	assert.Contains(t, reply.Text("[data-summary]"), "used up its data")
	assert.Equal(t, "goodwill", reply.Value("reason"))
	reply = support.Post(fmt.Sprint("/usages/", usage, "/correct"), "used_mb", "1,5", "reason", "typo")
	assert.NotEmpty(t, reply.FieldError("used_mb"))
	assert.Equal(t, []hold.Hold{hold.Quota, hold.Manual}, site.Card(card).Holds.List())

	support.Post(page+"/resume", "reason", "goodwill", "exempt_until", "2026-03-12T00:00")
	assert.Contains(t, support.Get(page).Text("#service"), "exempt until 2026-03-12 00:00")
}

func TestPackagePromptsActAndTheLedgerShowsEveryEntry(t *testing.T) {
	site, support, card, _ := atDesk(t)
	first := fmt.Sprint("/usages/", site.Order(card, "M1000"))
	second, third := fmt.Sprint("/usages/", site.Order(card, "D30")), fmt.Sprint("/usages/", site.Order(card, "D30"))
	site.Read(card, 1200)

	assert.Contains(t, support.Post(first+"/correct", "used_mb", "900", "reason", "dispute").Follow().Flash(), "went from 1,200 MB to 900 MB")
	support.Post(second + "/cancel")
	support.Post(first+"/start-next", "reason", "asked")
	assert.Contains(t, support.Get(third+"/void").Text("main"), "stopped (no package)")
	support.Post(third+"/void", "reason", "mistake")

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Cancelled, subscription.Cancelled}, site.Statuses(card))
	assert.Regexp(t, "Within the limit1,000 MB.*Overage200 MB.*Correction by staff-300 MB", support.Get(first).Text("tbody"))
}

func TestDevicePageShowsEachCardAndKeepsTheUsageOfOneThatLeft(t *testing.T) {
	site, support, first, page := atDesk(t)
	second := site.AddCard()
	device := support.Post("/devices", "device_no", "网关-1", "iccids", first+"\n"+second).Location
	require.Equal(t, "/devices/"+url.PathEscape("网关-1"), device)
	support.Htmx(page).Post(page+"/order", "key", "k", "package_code", "M1000")
	site.Read(first, 300)
	site.Read(second, 700)

	reply := support.Get(device)
	assert.Contains(t, reply.Text("#service"), "0 of 2 cards running")
	assert.Equal(t, 1, reply.Find(".finding").Length(), "what the cards share is said once")

	support.Post(page + "/leave")
	assert.Contains(t, support.Get(device).Text("#daily table"), "03-10700 MB300 MB")
	assert.Contains(t, support.Get(page).Text(".finding"), "There has been no package since")
}

func TestReplacingASIMLeadsToTheNewOneWithTheOldOnesHistory(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	site.Read(card, 300)

	reply := support.Post(page+"/replace", "iccid", "8986 0400 0000 0000 0099", "carrier_account", "mobile", "reason", "damaged")
	require.Equal(t, "/cards/89860400000000000099", reply.Location)
	assert.Contains(t, reply.Follow().Text("#daily table"), "300 MB")
	assert.Contains(t, support.Get(page).Text(".finding"), "was retired")
}

func TestNotesAndTagsStayText(t *testing.T) {
	_, support, _, page := atDesk(t)
	const markup = `<img src=x> "quoted"`
	assert.Contains(t, support.Htmx(page).Post(page+"/notes", "note", markup).Text("#history"), markup)
	assert.Contains(t, support.Htmx(page).Post(page+"/tags", "tag", markup).Text("#tags"), markup)
	assert.Zero(t, support.Get(page).Find("main img").Length())
	assert.Contains(t, support.Htmx(page).Post(page+"/untag", "tag", markup).Text("#tags"), "No tags")
	assert.NotEmpty(t, support.Htmx(page).Post(page+"/notes", "note", " ").FieldError("note"))
}

func TestHistoryPagesThroughEveryEntryAndAlertOnce(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	for i := range 12 {
		site.Wait(10 * time.Minute)
		site.Read(card, float64(1000+100*i))
		site.Order(card, "A100")
	}
	site.Wait(time.Hour)

	events := 0
	for next := page; next != ""; {
		reply := support.Get(next)
		events += reply.Find("#history li").Length()
		next = reply.Find("#history [rel=next]").AttrOr("href", "")
	}
	assert.EqualValues(t, site.Number("select (select count(*) from operations where subject_id is not null) + (select count(*) from alerts where subject_id <> 0)"), events)
}

func TestPollNowReadsTheCard(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Use(card, 42)
	support.Post(page + "/poll")
	site.Settle()

	assert.Contains(t, support.Get(page+"/live").Text("#remaining"), "42 MB")
	assert.Equal(t, http.StatusNotFound, support.Get("/cards/89860400000000000077").Status)
	assert.Equal(t, http.StatusNotFound, support.Get("/cards/nonsense").Status)
}
