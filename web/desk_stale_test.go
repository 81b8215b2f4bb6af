package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

func TestOrderIsNotPlacedOnOtherTermsThanItShowed(t *testing.T) {
	site, support, card, page := atDesk(t)
	edit := func(mb float64, fen int64) {
		draft := apptest.Months("M1000", 1, mb)
		draft.PriceFen = fen
		require.NoError(t, catalog.Edit(site.Ctx, site.DB, apptest.Staff, draft))
	}
	edit(1000, 1000)
	form := support.Htmx(page).Get(page + "/order?package_code=M1000")
	edit(100, 5000)

	refused := form.Submit(page + "/order?")
	assert.Equal(t, http.StatusUnprocessableEntity, refused.Status)
	assert.Contains(t, refused.Text(".difference tbody"), "¥10.00¥50.00")
	assert.Contains(t, refused.Text(".difference tbody"), "1,000 MB100 MB")
	assert.Contains(t, refused.Text("#sale"), "It costs ¥50.00.")
	assert.Empty(t, site.Packages(card))

	assert.Contains(t, refused.Submit(page+"/order?").Text("#order [role=status]"), "It cost ¥50.00.")
	assert.Contains(t, refused.Submit(page+"/order?").Text("#order [role=status]"), "was placed already")
	assert.Len(t, site.Packages(card), 1)
}

func TestOrderThatWasToBringTheCardBackIsNotPlacedOnceItWouldNot(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000")
	site.Read(card, 1000)
	form := support.Htmx(page).Get(page + "/order?package_code=A100")
	site.Do(card, engine.Stop("stolen"))

	assert.Equal(t, []string{"Cards left offline 0 1"}, form.Submit(page+"/order?").Difference())
	assert.Len(t, site.Packages(card), 1)
}

func TestCorrectionDoesNotSlipIntoTheNextPeriod(t *testing.T) {
	site, support, card, _ := atDesk(t)
	site.Sell(apptest.Months("YEAR", 12, 1000))
	correct := usagePage(site.Order(card, "YEAR")) + "/correct"
	site.Read(card, 700)
	site.GoTo("2026-03-31 23:58")
	prompt := support.Get(correct)
	site.GoTo("2026-04-01 00:01")

	typed := prompt.Fields(correct)
	typed.Set("used_mb", "300")
	whileTyping := support.Htmx(correct).Get(correct + "?" + typed.Encode())
	assert.Contains(t, whileTyping.Text("p"), "in the period from 2026-04-01 will go from 0 MB to 300 MB")
	refused := prompt.Submit(correct, "used_mb", "300", "reason", "dispute", "shown", whileTyping.Value("shown"))
	assert.Equal(t, []string{"Period from 2026-03-10 10:00 2026-04-01 00:00"}, refused.Difference())
	assert.Equal(t, "300", refused.Value("used_mb"))
	assert.Equal(t, "dispute", refused.Value("reason"))
	assert.Equal(t, []float64{0}, site.UsedMB(card))

	refused.Submit(correct).Follow()
	assert.Equal(t, []float64{300}, site.UsedMB(card))
}

func TestConfirmationAllowsForTrafficButNotForAnotherOutcome(t *testing.T) {
	site, support, card, _ := atDesk(t)
	first, second, third := site.Order(card, "M1000"), site.Order(card, "D30"), site.Order(card, "M1000")
	void := usagePage(first) + "/void"
	prompt := support.Get(void)
	site.Read(card, 300)
	prompt.Submit(void, "reason", "mistake").Follow()

	void = usagePage(second) + "/void"
	prompt = support.Get(void)
	require.NoError(t, site.Engine.Cancel(site.Ctx, apptest.Staff, third))
	site.Wait(time.Minute)
	refused := prompt.Submit(void, "reason", "mistake")
	assert.Contains(t, refused.Difference(), "Cards to be stopped 0 1")
	assert.Contains(t, refused.Text("#outcome"), "will be stopped")
	assert.Equal(t, "mistake", refused.Value("reason"))
	assert.Equal(t, []subscription.Status{subscription.Cancelled, subscription.Active, subscription.Cancelled}, site.Statuses(card))
}

func TestOldDetailsFormUndoesNoNewerEdit(t *testing.T) {
	site, support, card, page := atDesk(t)
	edit := page + "/edit"
	old := support.Get(edit)
	assert.Equal(t, "Customer changed from — to Acme.", support.Get(edit).Submit(edit, "customer", "Acme").Follow().Flash())

	refused := old.Submit(edit, "imei", "490154203237518")
	assert.Equal(t, []string{"Customer — Acme"}, refused.Difference())
	refused.Submit(edit).Follow()
	assert.Equal(t, "Acme", site.Card(card).Customer)
	assert.Equal(t, "490154203237518", site.Card(card).IMEI)
	assert.Equal(t, "Nothing changed. The card "+card+" is not stopped.", support.Get(edit).Submit(edit).Follow().Flash())
}
