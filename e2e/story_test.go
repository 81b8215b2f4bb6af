package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/browser"
	"simdesk/e2e/program"
)

func TestTheMainJobFromOrderToResume(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, frozen)
	demo.Call(http.MethodPost, "/api/admin/packages",
		`{"code": "M1G", "name": "1 GB monthly", "package_type": "formal", "calendar_type": "natural_month", "duration_months": 1, "real_data_mb": 1000}`)
	stoppedAtCarrier := func() string { return demo.Call(http.MethodGet, "/api/sandbox/cards/"+processCard, "")["stopped"] }
	b := browser.Open(t, demo.Base)
	b.SignIn("admin", demo.Password)
	nextMonth := func() {
		b.Visit("/sandbox")
		b.Press("Go to next month")
		b.WaitText("The clock is now at")
		b.WaitText("Ready")
		b.Visit("/cards/" + processCard)
	}
	use := func(mb string) {
		b.Fill("usage_mb", mb)
		b.Press("Set and poll now")
		b.WaitText(mb + " MB this cycle")
	}

	b.Visit("/cards/new")
	b.Fill("iccid", processCard)
	b.Fill("carrier_account", "mobile")
	b.Press("Add card")
	for _, outcome := range []string{"Until 2026-03-31 23:59:59", "Estimated to start 2026-04-01 00:00", "Estimated to start 2026-05-01 00:00"} {
		b.Fill("package_code", "M1G")
		b.WaitText("Confirm order")
		browser.Eval[bool](b, `{ const confirm = document.querySelector("#sale [type=submit]"); confirm.click(); confirm.click(); true }`)
		b.WaitText(outcome)
	}
	assert.Equal(t, 3, browser.Eval[int](b, `document.querySelectorAll("#queue li").length`), "each double click ordered once")

	nextMonth()
	b.WaitText("Until 2026-04-30 23:59:59")

	use("960")
	b.WaitText("Near the limit")
	assert.Equal(t, "false", stoppedAtCarrier())
	use("999.5")
	b.Fill("usage_mb", "1010")
	b.Press("Set and poll now")
	b.WaitText("Stopped since 2026-04-01 00:00")
	assert.Equal(t, "true", stoppedAtCarrier())
	assert.Equal(t, 2, browser.Eval[int](b, `document.querySelectorAll("#alerts li").length`), "one warning, and the limit")

	nextMonth()
	b.WaitText("Until 2026-05-31 23:59:59")
	b.WaitText("Running since 2026-05-01 00:00")
	assert.Equal(t, "false", stoppedAtCarrier())
	assert.NotContains(t, b.Text("#alerts"), "Still open")
}
