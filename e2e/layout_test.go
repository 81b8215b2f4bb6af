package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestACardsHeadingFollowsAChangeAndBackLeadsToAPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)

	b.Visit("/cards/" + card)
	b.Wait(`document.querySelector("#order").getBoundingClientRect().left > document.querySelector("#detail").getBoundingClientRect().right`)
	b.Press("More")
	site.NameCustomers("'Harbour Cranes'")
	b.Wait(`document.querySelector("#heading").innerText.includes("Harbour Cranes") && document.querySelector("#more").matches(":popover-open")`)

	b.Visit("/batches/new")
	b.Fill("iccids", card)
	b.Click(`[name=action][value=poll]`)
	b.Click(`#new-batch [type=submit]`)
	b.WaitText("Nothing has happened yet")
	b.Wait(`!document.querySelector("[name=language]")`) // It would lose the list.
	b.Press("Start on 1 card")
	b.WaitText("Batch #1")
	b.Wait(`setTimeout(() => history.back()) > 0`)
	b.Wait(`location.pathname === "/batches/new" && document.querySelector("#new-batch") !== null`)
	assert.EqualValues(t, 1, site.Number("select count(*) from batches"))
}

func TestAPhoneShowsAFailuresRetryWithoutScrollingSideways(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	site.Exec("update accounts set cool_down_seconds = 0")
	site.Misbehave(simulator.Faults{ErrorRate: 1})
	site.Do(card, engine.Stop("unpaid"))
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)

	b.Resize(browser.Phone)
	b.Visit("/failures")
	b.Wait(`document.querySelector("tbody button").getBoundingClientRect().right <= innerWidth`)
}
