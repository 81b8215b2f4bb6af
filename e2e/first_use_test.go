package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/e2e/browser"
)

func TestOrderIsGivenADayAndAWaitingPackageIsStarted(t *testing.T) {
	t.Parallel()
	site, b, _ := takeCall(t)
	site.Sell(apptest.FirstUse(apptest.Days("BOX", 30, 1000), 1, 90))
	dated := site.AddCard()
	b.Visit("/cards/" + dated)
	b.Fill("package_code", "M1G")
	b.WaitText("for a whole first month")
	b.Click("#whole-month a")
	b.WaitText("There is no package until 2026-04-01")
	browser.Eval[bool](b, `(document.querySelector("[name=start_on]").dataset.kept = "yes", true)`)
	b.Fill("start_on", "2026-05-01")
	b.WaitText("There is no package until 2026-05-01")
	assert.Equal(t, "yes", browser.Eval[string](b, `document.querySelector("[name=start_on]").dataset.kept`), "the input is not redrawn as it is typed in")
	b.Press("Confirm order")
	b.WaitText("is placed")
	assert.Equal(t, apptest.Time("2026-05-01"), site.Packages(dated)[0].NotBefore)

	boxed := site.AddCard()
	b.Visit("/cards/" + boxed)
	b.Fill("package_code", "BOX")
	b.WaitText("will wait for first use")
	b.Press("Confirm order")
	b.WaitText("of test data used")
	b.Press("Start it now")
	b.Fill("reason", "Installed today")
	b.Press("Start it")
	b.WaitText("has started")
	assert.True(t, site.Packages(boxed)[0].Current())
}
