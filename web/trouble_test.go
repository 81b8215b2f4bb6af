package web_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/web/webtest"
)

func TestFailedActivationsAreListedAndRetried(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 100))
	cards := site.AddCards("mobile", 2)
	site.AddDevice("D1")
	first := site.Order(cards[0], "M", "M")
	site.Order(cards[1], "M", "M")
	site.Order("D1", "M", "M")
	site.Exec("alter table package_usages add constraint broken check (priority = 1 or status = 0) not valid")
	site.GoTo("2026-04-01")
	for range subscription.ActivationRetries {
		site.Wait(subscription.ActivationRetryGap)
	}
	operator := site.As(staff.Operator)
	page := operator.Get("/failures")
	assert.Equal(t, cards[0]+" "+cards[1]+" D1", page.Text("tbody a"))
	assert.Equal(t, "4 4 4", page.Text("tbody td:nth-child(4)"))
	assert.Contains(t, page.Text("tbody .prose"), `violates check constraint "broken"`)

	retry := fmt.Sprintf("/failures/activations/%d/retry", first)
	assert.Contains(t, operator.Post(retry).Follow().Flash(), "could not be activated")
	operator.Post("/failures/activations/retry").Follow()
	site.Settle()
	assert.Contains(t, operator.Get("/failures").Text(".tabs"), "Activations (3)", "what fails again comes back")

	site.Exec("alter table package_usages drop constraint broken")
	assert.Contains(t, operator.Post(retry).Follow().Text(".tabs"), "Activations (2)")
	assert.Contains(t, operator.Post("/failures/activations/retry").Follow().Flash(), "2 activations are being retried")
	site.Settle()
	assert.EqualValues(t, 3, site.Number("select count(*) from package_usages where status = 1"))
}

func TestFailingCommandsAreListedAndRetried(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 3)
	site.Exec("update accounts set cool_down_seconds = 0")
	site.Misbehave(simulator.Faults{ErrorRate: 1})
	for _, card := range cards {
		site.Do(card, engine.Stop("unpaid"))
	}
	site.Misbehave(simulator.Faults{})
	operator := site.As(staff.Operator)
	page := operator.Get("/failures")
	assert.Equal(t, cards[0]+" Stop in 30 s 1", page.Text("tbody tr:first-child td:nth-child(-n+4)"))
	assert.Contains(t, page.Text("tbody .prose"), "500")

	operator.Post("/failures/commands/" + cards[0] + "/retry").Follow()
	site.Settle()
	assert.Contains(t, operator.Get("/failures").Text(".tabs"), "Stops and resumes (2)")
	assert.Equal(t, "/batches/1", operator.Post("/failures/commands/retry").Location)
	site.Settle()
	assert.True(t, site.Simulated(cards[2]).Stopped)
	assert.Equal(t, "/failures?of=commands", operator.Post("/failures/commands/retry").Location)
}

func TestFalseFiguresAreObviousAndCorrectedWithNobodyLeftStopped(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.TripBrake(5)
	operator := site.As(staff.Operator)
	assert.True(t, site.Simulated(cards[0]).Stopped)
	assert.Contains(t, operator.Get("/polling").Text(".banner"), "The brake holds quota stops on mobile")
	page := operator.Get("/brake")
	assert.Contains(t, page.Text("main .notice"), "looks like a unit error")
	assert.Equal(t, "4 1 ×256 ×2.6", page.Text(".tile strong"))
	assert.Equal(t, "10 MB 2,560 MB ×256 2,550 MB 2,560 MB / 1,000 MB", page.Text("tbody tr:first-child .num"))

	const path = "/brake/mobile/quota"
	assert.NotEmpty(t, operator.Post(path, "reason", "unit error").FieldError("decision"))
	assert.NotEmpty(t, operator.Post(path, "decision", "correct").FieldError("reason"))
	for _, card := range cards {
		site.Use(card, 10)
	}
	assert.Equal(t, "/batches/1", operator.Post(path, "decision", "correct", "reason", "unit error").Location)
	site.Settle()
	assert.Contains(t, operator.Get(path).Text("main .notice"), "No stop is waiting any more")

	assert.Empty(t, operator.Post(path, "decision", "release", "reason", "the carrier is mended").Follow().Text(".banner"))
	site.Wait(time.Hour)
	for _, card := range cards {
		assert.False(t, site.Simulated(card).Stopped)
		assert.Equal(t, []float64{10}, site.UsedMB(card))
	}
}

func TestAnAccountInDoubtShowsItsWitnessesAndCanBeAccepted(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.PutInDoubt(3)
	operator := site.As(staff.Operator)
	assert.Contains(t, operator.Get("/polling").Text(".banner"), "The figures of mobile are in doubt")
	assert.Equal(t, "10 MB 10,240 MB ×1,024", operator.Get("/brake").Text("tbody tr:first-child .num"))
	assert.Contains(t, operator.Get("/cards/"+cards[0]).Text("main"), "is set aside: 10,240 MB")
	assert.Contains(t, operator.Get("/alerts").Text("main tbody"), "leapt 500 times or more")

	const path = "/brake/mobile/doubt"
	assert.NotEmpty(t, operator.Post(path, "decision", "correct", "reason", "no").FieldError("decision"))
	assert.NotEmpty(t, operator.Post(path, "decision", "release").FieldError("reason"))
	assert.Empty(t, operator.Post(path, "decision", "release", "reason", "checked in the portal").Follow().Text(".banner"))
	assert.Contains(t, operator.Post(path, "decision", "release", "reason", "a second time").Follow().Flash(), "nothing to release")
	site.Settle()
	assert.True(t, site.Simulated(cards[0]).Stopped)
}

func TestReleaseStopsNoMoreCardsThanItsPageCounted(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.TripBrake(5)
	late := site.AddCard()
	site.Order(late, "UNIT")
	const path = "/brake/mobile/quota"
	page := site.As(staff.Operator).Get(path)
	site.Read(late, 1000)

	refused := page.Submit(path, "decision", "release", "reason", "checked")
	assert.Contains(t, refused.Difference(), "Stops held back 4 5")
	assert.Equal(t, "checked", refused.Value("reason"))
	site.Settle()
	assert.False(t, site.Simulated(cards[1]).Stopped)

	refused.Submit(path).Follow()
	site.Settle()
	assert.True(t, site.Simulated(late).Stopped)
}

func TestFiguresAreAcceptedOnlyForTheCardsThatThePageCounted(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.PutInDoubt(3)
	const path = "/brake/mobile/doubt"
	page := site.As(staff.Operator).Get(path)
	assert.Contains(t, page.Text("form .field-hint"), "It has 3 cards in service.")
	site.AddCard()

	assert.Equal(t, []string{"Cards on the account 3 4"}, page.Submit(path, "decision", "release", "reason", "checked").Difference())
	assert.Empty(t, site.Entries(oplog.FiguresAccepted))
}

func TestABrakeOnLapsesNamesThePackagesThatEnded(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Exec("update settings set brake_lapse_cards = 3")
	site.Sell(apptest.Months("Small", 1, 100), apptest.Months("Large", 1, 900))
	cards := site.AddCards("mobile", 3)
	site.OrderForAll(cards[:1], "Small")
	site.OrderForAll(cards[1:], "Large")
	site.GoTo("2026-04-01")
	operator := site.As(staff.Operator)
	assert.Equal(t, "Large 2026-03-31 23:59:59 2 Small 2026-03-31 23:59:59 1", operator.Get("/brake").Text("tbody td"))
	assert.NotEmpty(t, operator.Post("/brake/mobile/no_package", "decision", "correct", "reason", "no").FieldError("decision"))

	released := operator.Post("/brake/mobile/no_package", "decision", "release", "reason", "not renewed").Follow()
	assert.Contains(t, released.Text("main"), "No brake holds.")
	site.Settle()
	assert.True(t, site.Simulated(cards[0]).Stopped)
	assert.Equal(t, "not renewed", site.Entries(oplog.BrakeReleased)[0].Note)
}
