package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

// takeCall signs support in, with a card that has a package and two weeks of usage.
func takeCall(t *testing.T) (*webtest.Site, *browser.Browser, string) {
	t.Helper()
	site := webtest.New(t)
	monthly, addOn := apptest.Months("M1G", 1, 1024), apptest.AddOn("A500", 500)
	monthly.Name, monthly.PriceFen, addOn.Name, addOn.PriceFen = "1 GB monthly", 800, "500 MB top-up", 500
	site.Sell(monthly, addOn)
	card := site.AddCard()
	site.Order(card, "M1G")
	for day := range 14 {
		site.Use(card, float64(60*(day+1)+day%3*20))
		site.Wait(24 * time.Hour)
	}
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Support), webtest.Password)
	return site, b, card
}

// search opens a card from the last digits that its owner reads out.
func search(b *browser.Browser, card string) {
	b.Type("/")
	b.Type(card[len(card)-8:] + "\r")
	b.WaitText("The carrier confirmed")
}

func TestCallerOverQuotaIsCuredByAnAddOn(t *testing.T) {
	t.Parallel()
	site, b, card := takeCall(t)
	site.Read(card, 1100)
	search(b, card)
	b.WaitText("is used up")
	b.Press("Show the evidence")
	b.WaitText("1,100 MB")

	b.Press("Order an add-on")
	b.WaitText("will start now")
	b.Audit("card-over-quota")
	b.Press("Confirm order")
	b.WaitText("The carrier allows it at 10:03:00")
	site.Wait(3 * time.Minute)

	waitUntilRunning(b)
	assert.False(t, site.Simulated(card).Stopped)
}

func TestCallerWhoLapsedIsCuredByARenewal(t *testing.T) {
	t.Parallel()
	site, b, card := takeCall(t)
	site.GoTo("2026-04-01 00:00:10")
	site.GoTo("2026-04-02 09:00")
	search(b, card)
	b.WaitText("There has been no package since 2026-04-01 00:00")

	b.Press("Renew")
	b.WaitText("end 2026-04-30 23:59:59")
	b.Press("Confirm order")
	b.WaitText("has started")
	site.Settle()

	waitUntilRunning(b)
	assert.False(t, site.Simulated(card).Stopped)
}

func TestStolenCardStaysStoppedAfterATopUp(t *testing.T) {
	t.Parallel()
	site, b, card := takeCall(t)
	site.Read(card, 1100)
	search(b, card)
	b.Press("Stop")
	b.Press("Stop this card")
	b.WaitText("This is required.")
	b.Audit("prompt")
	b.Fill("reason", "Reported stolen")
	b.Press("Stop this card")
	b.WaitText("stopped by hand")

	b.Fill("note", "half a thought")
	b.Fill("package_code", "A500")
	b.Press("Confirm order")
	b.WaitText("has started")
	site.Wait(time.Hour)
	b.WaitText("As of 2026-03-24 11:00")

	assert.Contains(t, b.Text("#service"), "Stopped (Stopped by hand)")
	assert.True(t, site.Simulated(card).Stopped)
	assert.Equal(t, "half a thought", browser.Eval[string](b, `document.querySelector("[name=note]").value`), "live updates keep what was typed")
}

func TestDevicePageAndLedgerAreAccessible(t *testing.T) {
	t.Parallel()
	site, b, card := takeCall(t)
	members := site.AddCards("mobile", 3)
	site.AddDevice("GW-0001", members...)
	site.Order("GW-0001", "M1G", "M1G", "A500")
	for day := range 5 {
		for i, member := range members {
			site.Use(member, float64((day+1)*(i+1)*40))
		}
		site.Wait(24 * time.Hour)
	}

	b.Visit("/devices/GW-0001")
	b.WaitText("3 of 3 cards running")
	b.Audit("device")
	b.Visit("/cards/" + card)
	b.Press("More")
	b.WaitText("Replace the SIM")
	b.Audit("card")
	b.Click("#bought tbody a")
	b.WaitText("Within the limit")
	b.Audit("ledger")
}

// waitUntilRunning looks at the card's state, since what SimDesk wants has the same word.
func waitUntilRunning(b *browser.Browser) {
	b.Wait(`document.querySelector("#service .verdict")?.innerText.trim() === "Running"`)
}
