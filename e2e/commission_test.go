package e2e

import (
	"testing"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/volume"
	"simdesk/e2e/browser"
	"simdesk/web/webtest"
)

func TestCheckingAnAccountAndSwitchingAnAbilityOnAgain(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	site.AtCarrier(card, simulator.Edit{UsageBytes: new(120 * volume.MB), DayEndBytes: new(100 * volume.MB), ClosingBytes: new(300 * volume.MB)})
	site.Misbehave(simulator.Faults{Refuses: simulator.KindPower})

	b := browser.Open(t, site.URL)
	b.SignIn(site.User(staff.Admin), webtest.Password)
	b.Visit("/accounts/mobile")
	b.Press("Check the account")
	b.WaitText("every read-only call")
	b.Fill("iccid", card)
	b.Audit("carrier-check-form")
	b.Press("Start the check")
	b.WaitText("The check found problems")
	b.Audit("carrier-check")
	b.Click(`form[action="/language"] button`)
	b.WaitText("检测发现问题")
	b.Audit("carrier-check-zh")
	b.Visit("/accounts/mobile")
	b.Audit("account-proofs-zh")
	b.Press("重新启用")
	b.WaitText("已重新启用该能力")
}
