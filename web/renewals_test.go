package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/staff"
	"simdesk/app/query/overview"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

func monthAt(fen int64) catalog.Draft { return apptest.Costing(apptest.Months("month", 1, 100), fen) }

func TestRenewalOfTickedDevicesIsPreviewedRunAndVoided(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(monthAt(1000))
	cards := site.AddCards("mobile", 3)
	site.AddDevice("D1", cards[:2]...)
	site.AddDevice("D2", cards[2])
	site.Order("D1", "month")
	operator := site.As(staff.Operator)
	assert.Equal(t, 2, operator.Get("/devices").Find("[data-tick]").Length())
	assert.Zero(t, site.As(staff.Support).Get("/devices").Find("[data-tick]").Length())

	form := operator.Post("/batches/new", "of", "devices", "device_no", "D1", "device_no", "D2")
	assert.NotEmpty(t, form.Submit("/batches/preview", "action", "renew", "periods", "0").FieldError("periods"))
	preview := form.Submit("/batches/preview", "action", "renew", "periods", "3")
	assert.Equal(t, "month month 3 ¥30.00", preview.Text("#sales tbody td"))
	assert.Contains(t, preview.Text(".refusal"), "no main package to renew")
	assert.Equal(t, "D2", preview.Text(".problems a"))

	require.NoError(t, catalog.Edit(site.Ctx, site.DB, apptest.Staff, monthAt(1001)))
	again := preview.Submit("/batches")
	require.Empty(t, again.Location, "even a small edit is shown first")
	assert.Contains(t, again.Text("#sales"), "¥30.03")
	page := again.Submit("/batches").Follow()
	assert.Equal(t, "D1 D2", page.Text("tbody a.mono"))
	assert.Len(t, site.Packages(cards[0]), 4)

	void := operator.Get(page.Find(`a[href$="/void"]`).AttrOr("href", ""))
	assert.NotEmpty(t, void.Submit("/batches/1/void").FieldError("reason"))
	assert.Contains(t, void.Submit("/batches/1/void", "reason", "too many").Follow().Text(".facts"), "The orders of batch #1")
	assert.Equal(t, "/batches/2", void.Submit("/batches/1/void", "reason", "too many").Location, "a second press starts nothing")
	assert.Nil(t, site.Packages(cards[0]).Next())
}

func TestAutomaticRenewalIsSwitchedOnThePageAndItsFailureIsListed(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(monthAt(1000))
	cards := site.AddCards("mobile", 4)
	site.AddDevice("D1", cards[1:3]...)
	site.Order(cards[0], "month")
	site.Order("D1", "month")
	support := site.As(staff.Support)
	assert.Zero(t, site.As(staff.Reviewer).Get("/devices/D1").Find("#auto-renewal form").Length())

	page := support.Get("/cards/" + cards[0]).Submit("/cards/" + cards[0] + "/auto-renew").Follow()
	assert.Contains(t, page.Text("#auto-renewal"), "will be ordered again at 2026-03-29 02:00")
	support.Get("/cards/" + cards[1]).Submit("/devices/D1/auto-renew").Follow()
	assert.Equal(t, 3, support.Get("/cards?auto_renew=true").Find("tbody tr").Length())
	assert.Contains(t, support.Get("/cards?auto_renew=false").Text("tbody tr"), cards[3])
	assert.Equal(t, 1, support.Get("/devices?auto_renew=true").Find("tbody tr").Length())

	require.NoError(t, catalog.SetOnSale(site.Ctx, site.DB, apptest.Staff, "month", false))
	site.GoTo("2026-03-29 09:00")
	assert.Equal(t, "3", support.Get("/").Text(`a[href="/cards?list=renewal_failed"] strong`))
	assert.Equal(t, 3, support.Get("/cards?list=renewal_failed").Find("tbody tr").Length())
	assert.Contains(t, support.Get("/alerts").Text("tbody"), "could not be renewed: the package is withdrawn from sale")
	page = support.Get("/devices/D1")
	assert.Contains(t, page.Text("#auto-renewal"), "the package is withdrawn from sale. The next try is at 2026-03-30 02:00")

	page.Submit("/devices/D1/auto-renew").Follow()
	assert.Equal(t, 1, support.Get("/cards?list=renewal_failed").Find("tbody tr").Length())
	assert.Empty(t, i18n.Undefined("renewal_stage.", overview.RenewalStages...))
	assert.Empty(t, i18n.Undefined("renewal_failure.", renewal.Failures...))
}

func TestUsedUpCardsPageCountsOnItsAutomaticRenewal(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(monthAt(1000))
	acme, cards := site.AddPrepaid("Acme", 1000, 1)
	site.Order(cards[0], "month")
	site.Read(cards[0], 0)
	site.Read(cards[0], 100)
	support := site.As(staff.Support)
	path := "/cards/" + cards[0]
	assert.Contains(t, support.Get(path).Text("#queue"), "Nothing is queued to follow it.")
	page := support.Get(path).Submit(path + "/auto-renew").Follow()
	assert.Contains(t, page.Text(".finding"), "nothing is ready to follow it", "the customer cannot pay for the renewal")

	site.Pay(acme, 1000)
	page = support.Get(path)
	assert.Contains(t, page.Text(".finding"), "there is no more until 2026-04-01 00:00")
	assert.Contains(t, page.Text("#queue"), "Automatic renewal will order the next one.")
	assert.Len(t, site.Packages(cards[0]), 1)
	assert.EqualValues(t, 1000, site.Balance(acme))
}

func TestRenewalsPreviewGivesEachSkippedHolderItsOwnReason(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(monthAt(1000), apptest.Days("old", 30, 100), apptest.Days("older", 30, 100))
	_, ofAcme := site.AddPrepaid("Acme", 1000, 1)
	_, ofBolt := site.AddPrepaid("Bolt", 1000, 1)
	cards := slices.Concat(ofAcme, ofBolt, site.AddCards("mobile", 2))
	for i, code := range []string{"month", "month", "old", "older"} {
		site.Order(cards[i], code)
	}
	for _, code := range []string{"old", "older"} {
		require.NoError(t, catalog.SetOnSale(site.Ctx, site.DB, apptest.Staff, code, false))
	}
	form := site.As(staff.Operator).Get("/batches/new")
	reasons := form.Submit("/batches/preview", "iccids", strings.Join(cards, "\n"), "action", "renew", "periods", "3").Text(".refusal")
	for _, want := range []string{"Acme does not have enough money: this costs ¥30.00", "Bolt does not", "old is withdrawn", "older is withdrawn"} {
		assert.Contains(t, reasons, want)
	}
}
