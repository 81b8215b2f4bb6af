package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestAnAgentRenewsACardFromAPhone(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Costing(apptest.Days("five", 5, 100), 1200))
	_, cards := site.AddPrepaid("Harbour Cranes", 10_000, 2)
	site.Order(cards[0], "five")
	_, err := staff.AddAgent(site.Ctx, site.DB, oplog.System, "harbour", staff.Support, webtest.Password, "Harbour Cranes")
	require.NoError(t, err)
	b := browser.Open(t, site.URL)
	b.SignIn("harbour", webtest.Password)
	b.WaitText("¥88.00")
	b.Audit("agent-home")

	b.Resize(browser.Phone)
	b.Click(`.tile[href$="ending_7"]`)
	b.WaitText("1 card")
	assert.True(t, browser.Eval[bool](b, `(e => e.scrollWidth <= e.clientWidth)(document.querySelector(".table-responsive"))`),
		"a phone shows the whole row")
	b.Wait(`getComputedStyle(document.querySelector("td.usage"), "::before").content === '"Usage"'`)
	b.Click("tbody .subject")
	b.Fill("package_code", "five")
	b.WaitText("¥76.00")
	b.Press("Confirm order")
	b.WaitText("Estimated to start")

	b.Press("Menu")
	b.Press("Statements")
	b.WaitText("Closing balance")
	assert.Equal(t, "¥76.00", b.Text(".tile:last-child strong"))
	b.Press("Menu")
	b.Press("Sign out")
	b.WaitText("You are signed out.")
}

func TestAnAdminsWholeMenuIsInView(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)
	b.Wait(`(e => e.scrollHeight <= e.clientHeight)(document.querySelector(".side-list"))`)
	b.Wait(`(e => e.scrollWidth <= e.clientWidth)(document.querySelector(".side-foot"))`)

	b.Resize(browser.Screen{Width: 1280, Height: 600, Scheme: "light"})
	b.Visit("/imports")
	b.Wait(`document.querySelector("#menu [aria-current]").getBoundingClientRect().bottom <= document.querySelector(".side-foot").offsetTop`)
	b.Wait(`document.querySelector(".side-foot").getBoundingClientRect().bottom <= innerHeight`)
}
