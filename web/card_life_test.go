package web_test

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/diagnosis"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

// retireDisowned returns a retired card whose status the carrier keeps refusing.
func retireDisowned(site *webtest.Site) string {
	card := site.AddCard()
	site.Do(card, engine.Retire("scrapped"))
	site.AtCarrier(card, simulator.Edit{Transferred: new(true)})
	for range 3 {
		site.Exec("update calls set due_at = ? where card_id = ?", site.Clock.Now(), site.Card(card).ID)
		site.Settle()
	}
	return card
}

func TestEveryCheckAndFindingHasItsWords(t *testing.T) {
	assert.Empty(t, i18n.Undefined("diagnosis.name.", diagnosis.Names...))
	for _, findings := range [][]diagnosis.Finding{diagnosis.Passes, diagnosis.Failures, diagnosis.Unknowns} {
		assert.Empty(t, i18n.Undefined("diagnosis.finding.", findings...))
	}
	assert.Empty(t, i18n.Undefined("diagnosis.advice.", diagnosis.Failures...))
}

func TestADiagnosisPageShowsResultsBeforeTheCarrierHasAnswered(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	site.Do(card, engine.Stop("unpaid"))
	require.NoError(t, site.Carrier.SetFaults(site.Ctx, "onelink", simulator.Faults{Hang: true}))
	site.Diagnoser.Patience = 3 * time.Second
	support := site.As(staff.Support)

	started := support.Get("/cards/" + card).Submit("/cards/" + card + "/diagnose")
	page := started.Follow()
	assert.Contains(t, page.Text("#verdict"), "Stopped by hand")
	assert.Equal(t, "Resume", page.Text("#verdict a"))
	assert.Contains(t, page.Text("#check-session"), "Checking")
	assert.Equal(t, started.Location, support.Post("/cards/"+card+"/diagnose").Location, "a second press joins the first run")

	site.Exec("update diagnoses set expires_at = now()")
	page = support.Get(started.Location)
	assert.Contains(t, page.Text("#check-session"), "interrupted")
	assert.Zero(t, page.Find("#diagnosis[hx-get]").Length())
}

func TestTheCardPageActivatesOnAnObservingAccount(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 100))
	card := site.AddCard()
	site.AtCarrier(card, simulator.Edit{Inactive: new(true)})
	site.Check(card, schedule.Status)
	site.Exec("update accounts set enforcing = false")
	site.Order(card, "month")
	support := site.As(staff.Support)
	assert.Contains(t, support.Get("/cards?list=paid_inactive").Text("tbody"), card)

	assert.Contains(t, site.As(staff.Operator).Get("/accounts/mobile").Text("dialog"), "activates the cards that are paid for (1)")

	page := support.Get("/cards/" + card)
	assert.Contains(t, page.Text("#service"), "only observes")
	assert.Contains(t, page.Submit("/cards/"+card+"/activate").Follow().Flash(), "is being activated")
	site.Settle()
	assert.Contains(t, page.Submit("/cards/"+card+"/activate").Follow().Text(".flash"), "nothing to activate")
	assert.Equal(t, 1, site.Simulated(card).ActivateCalls)
}

func TestTheCarriersFileHasOnlyTheCardsToCancel(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 2)
	site.Do(cards[0], engine.Retire("scrapped"))
	operator := site.As(staff.Operator)
	assert.Contains(t, operator.Get("/cards/"+cards[0]).Text("#service"), "Awaiting cancellation")
	assert.Equal(t, 2, operator.Get("/cards?list=awaiting_cancellation").Find(`a[href^="/exports/cancellations"]`).Length())

	response := operator.Send(http.MethodGet, "/exports/cancellations?format=csv&account=mobile&list=unpackaged", "", nil)
	defer response.Body.Close()
	file, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(file), cards[0])
	assert.NotContains(t, string(file), cards[1])
}

func TestADiagnosisWhoseProcessDiedIsKeptInTheHistory(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	site.Exec("insert into diagnoses (card_id, actor, started_at, expires_at) values (?, ?, ?, now())", site.Card(card).ID, apptest.Staff, site.Clock.Now())
	site.Settle()
	site.Settle()

	entries := site.Entries(oplog.Diagnosed)
	require.Len(t, entries, 1)
	support := site.As(staff.Support)
	assert.Contains(t, support.Get("/cards/"+card).Text("main"), "The diagnosis was interrupted")
	assert.Contains(t, support.Get("/cards/"+card+"/diagnoses/"+entries[0].Target).Text("#verdict"), "Diagnose the card again")
}

func TestARetiredCardShowsItsLastReading(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 1000))
	card := site.AddCard()
	site.Order(card, "month")
	site.Do(card, engine.Retire("scrapped"))

	left := site.As(staff.Support).Get("/cards/" + card).Text("#remaining")
	assert.NotContains(t, left, "never been read")
	assert.Contains(t, left, "0 MB used")
}
