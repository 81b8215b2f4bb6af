package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestOperatorWatchesAndControlsThePolling(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddAccount("unicom", "unicom")
	site.Sell(apptest.Days("D", 12, 500))
	site.OrderForAll(site.AddCards("unicom", 8), "D")
	site.TripBrake(6)
	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)

	b.Visit("/dashboard")
	b.WaitText("No worker is running")
	b.Click(".plot summary")
	site.Exec("insert into workers values ('w', 'worker-1', 7, now(), now() + interval '1 hour')")
	site.Misbehave(simulator.Faults{ErrorRate: 1})
	site.Wait(5 * time.Minute)
	site.Do(site.AddCard(), engine.Stop("unpaid"))
	b.WaitText("worker-1:7")
	assert.True(t, browser.Eval[bool](b, `document.querySelector(".plot details").open`), "a refresh leaves opened figures open")
	b.Click(".plot summary")
	b.Audit("dashboard")

	b.Press("Look at the figures")
	b.WaitText("looks like a unit error")
	b.Audit("brake")

	b.Press("Policies")
	b.Press("Add policy")
	b.WaitText("Usage every")
	b.Fill("name", "Stopped cards")
	b.Fill("state", "stopped")
	b.Fill("usage_minutes", "6")
	b.Audit("policy")
	b.Press("Save")
	b.WaitText("1. Stopped cards")
	b.Audit("policies")

	for name, path := range map[string]string{
		"limits": "/polling/limits", "calls": "/polling/calls?show=failing", "settings": "/polling/settings",
		"failures": "/failures", "new-account": "/accounts/-/new?adapter=unicom", "account": "/accounts/unicom",
	} {
		b.Visit(path)
		b.Audit(name)
	}

	b.Visit("/accounts/unicom")
	b.Press("Switch enforcement on")
	b.WaitText("0 cards will be stopped now")
	b.Click("dialog[open] [type=submit]")
	b.WaitText("unicom now enforces.")

	b.Visit("/dashboard?window=day")
	b.Press("中文")
	b.WaitText("最近 24 小时")
	b.Audit("dashboard-zh")
}
