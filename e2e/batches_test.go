package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestOperatorPollsAPastedListAndWatchesItFinish(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 5)
	site.AtCarrier(cards[1], simulator.Edit{Failing: new(true)})
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Operator), webtest.Password)

	b.Visit("/batches/new?action=stop")
	b.Wait(`document.querySelector("[name=reason]").checkVisibility() && !document.querySelector("[name=kind]").checkVisibility()`)
	b.Click("[name=action][value=poll]")
	b.Wait(`document.querySelector("[name=kind]").checkVisibility()`)
	b.Fill("iccids", strings.Join(append(cards, cards[0], "8.98604E+19"), "\n"))
	b.Audit("batch-new")
	b.Press("Preview")
	b.WaitText("This checks 5 cards once")
	b.Audit("batch-preview")
	b.Press("Go back and change")
	b.WaitText("You see what it will do first")
	b.Press("Preview")
	b.Press("Start on 5 cards")
	b.WaitText("1 of 6 done")
	b.Audit("batch-running")

	site.Settle()
	b.WaitText("Finished with failures")
	b.Wait(`!document.querySelector("[data-live]")`)
	b.Audit("batch-finished")
	b.Press("Retry the failed")
	b.WaitText("The failures of batch #1")
	assert.Contains(t, b.Text("tbody"), cards[1])
	b.Visit("/batches")
	b.Audit("batches")
}
