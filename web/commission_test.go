package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/commission"
	"simdesk/app/domain/staff"
	"simdesk/app/work/carriercheck"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func TestEveryAbilityVerdictAndStageHasItsWords(t *testing.T) {
	assert.Empty(t, i18n.Undefined("ability.", carrier.AllAbilities...))
	assert.Empty(t, i18n.Undefined("ability_lacking.", carrier.OptionalAbilities...))
	assert.Empty(t, i18n.Undefined("commission.verdict.", commission.Verdicts...))
	assert.Empty(t, i18n.Undefined("commission.stage.", commission.Stages...))
}

func TestAnAccountsPageShowsWhatACheckProvedAndSwitchedOff(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	site.Use(card, 120)
	site.Misbehave(simulator.Faults{Refuses: simulator.KindPower})
	admin := site.As(staff.Admin).With("Accept-Language", "en")
	assert.Contains(t, admin.Get("/accounts/mobile").Text("#ability-usage"), "Not proved")
	assert.NotEmpty(t, admin.Get("/accounts/mobile/check").Submit("/accounts/mobile/check", "iccid", site.NextICCID()).FieldError("iccid"))

	_, err := site.Checker.Run(site.Ctx, carriercheck.Request{Actor: apptest.Staff, Account: "mobile", ICCID: card})
	require.NoError(t, err)
	check := admin.Get("/accounts/mobile/checks/1")
	assert.Contains(t, check.Text("#call-usage"), "120 MB (125,829,120 bytes), from 2026-")
	assert.Contains(t, check.Text("#call-power"), "HTTP 404")
	assert.Contains(t, admin.Get("/accounts/mobile/checks/1/exchange").Text("body"), "! power: the carrier answered HTTP 404")

	page := admin.Get("/accounts/mobile")
	assert.Contains(t, page.Text("#ability-usage"), "Proved")
	assert.Contains(t, page.Text("#ability-power"), "Switched off")
	assert.Contains(t, admin.Get("/alerts").Text("main"), "“Power” is switched off")
	assert.Contains(t, page.Submit("/accounts/mobile/abilities/power/on").Follow().Text("#ability-power"), "Not proved")
}
