package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/volume"
	"simdesk/web/webtest"
)

func TestFirstUseFromTheCatalogueToTheLedger(t *testing.T) {
	site, support, card, page := atDesk(t)
	admin := site.As(staff.Admin)
	admin.Get("/packages/new").Submit("/packages", "name", "Box", "code", "BOX", "calendar_type", "by_day", "duration_days", "30",
		"real_data_mb", "1000", "start_on_first_use", "true", "test_data_mb", "1", "start_within_days", "90").Follow()
	admin.Get("/packages/BOX/edit").Submit("/packages/BOX/edit", "per_card", "true").Follow()
	terms, err := catalog.FindOnSale(site.Ctx, site.DB, "BOX")
	require.NoError(t, err)
	assert.Equal(t, []any{true, volume.MB, 90, true}, []any{terms.StartOnFirstUse, terms.TestDataBytes, terms.StartWithinDays, terms.PerCard})

	assert.Contains(t, support.Get(page+"?package_code=BOX").Text("#sale"), "“Box” will wait for first use, with 1 MB of test data. If still unused it will start 2026-06-08 00:00.")
	id := site.Order(card, "BOX")
	site.Read(card, 0.5)
	waiting := support.Get(page)
	assert.Contains(t, waiting.Text("#remaining"), "0.5 MB of 1 MB of test data used")
	assert.Contains(t, waiting.Text("#queue"), "Waits for first use, until 2026-06-07")
	assert.Empty(t, waiting.Text(".finding"))
	assert.Contains(t, support.Get(usagePage(id)+"/cancel").Text("#outcome"), "will be stopped (no package)")

	site.Read(card, 21)
	assert.Contains(t, support.Get(page).Text("main"), "“Box” starts: "+card+" has used data, which makes 21 MB since it began to wait.")
	ledger := support.Get(usagePage(id)).Text("table")
	assert.Regexp(t, `Test data\s*1 MB`, ledger)
	assert.Contains(t, ledger, "20 MB")
}

func TestSilentPeriodsThatEndSoonAreListed(t *testing.T) {
	site, support, later, _ := atDesk(t)
	site.Sell(apptest.FirstUse(apptest.Days("SOON", 30, 1000), 0, 20), apptest.FirstUse(apptest.Days("LATER", 30, 1000), 0, 31))
	cards := site.AddCards("mobile", 4)
	site.AddDevice("D1", cards[:2]...)
	site.Order(later, "LATER")
	site.Order("D1", "SOON")
	site.Order(cards[2], "SOON")
	site.Read(cards[2], 5)
	id := site.Order(cards[3], "SOON")
	listed := func() int { return support.Get("/cards?list=silent_30").Find("tbody tr").Length() }
	assert.Equal(t, 3, listed())
	assert.Equal(t, 1, support.Get("/cards?list=ending_30").Find("tbody tr").Length(), "only the one that has started")

	prompt := usagePage(id) + "/start"
	stale := support.Get(prompt)
	assert.Contains(t, support.Get(prompt).Submit(prompt, "reason", "installed").Follow().Flash(), "“SOON” has started, and ends 2026-04-08 23:59:59")
	assert.Equal(t, "Nothing changed.", stale.Submit(prompt, "reason", "installed").Follow().Flash())
	assert.Equal(t, 2, listed())

	site.GoTo("2026-03-11")
	rows := support.Get("/cards?list=silent_30").Find("tbody tr")
	require.Equal(t, 3, rows.Length())
	assert.Contains(t, rows.Last().Text(), later, "the soonest come first")
	assert.Contains(t, rows.Last().Text(), "Waits for first use, until 2026-04-09")
}

func TestOrderFormOffersTheFirstAndWarnsOfTheGap(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.GoTo("2026-03-30 15:00")
	offer := support.Get(page + "?package_code=M1000").Find("#whole-month a")
	assert.Contains(t, offer.Text(), "Start on 2026-04-01 instead")
	assert.Empty(t, support.Get(page+"?package_code=D30").Text("#whole-month"))
	assert.Contains(t, support.Get(page+"?package_code=M1000&start_on=2026-03-01").Text("#sale"), "That day has passed.")

	dated := support.Get(page + "?package_code=M1000&start_on=2026-04-01")
	assert.Contains(t, offer.AttrOr("href", ""), "package_code=M1000&start_on=2026-04-01")
	assert.Contains(t, dated.Text("#sale"), "estimated to start 2026-04-01 00:00 and end 2026-04-30 23:59:59")
	assert.Contains(t, dated.Text("#sale"), "There is no package until 2026-04-01.")
	dated.Submit(dated.Find("#order form").AttrOr("action", "")).Follow()
	assert.Equal(t, apptest.Time("2026-04-01"), site.Packages(card)[0].NotBefore)

	assert.Contains(t, support.Get(page+"?package_code=M1000&start_on=2026-06-01").Text("#sale"), "There is no package from 2026-05-01 until 2026-06-01.")
}

func TestPoolAndItsMemberShowThatTheyWait(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Sell(apptest.PerCard(apptest.FirstUse(apptest.Days("EACH", 30, 1000), 1, 20), 100))
	site.AddPool("P1", card, site.AddCard())
	assert.Contains(t, support.Get("/pools/P1?package_code=EACH").Text("#sale"), "will wait for first use, with 2 MB of test data")
	site.OrderForPool("P1", "EACH")
	site.Read(card, 0.5)
	for _, path := range []string{"/pools/P1", page} {
		assert.Contains(t, support.Get(path).Text("main"), "0.5 MB of 2 MB of test data used", path)
	}
	assert.Contains(t, support.Get("/cards?list=silent_30").Text("tbody"), "Waits for first use, until 2026-03-29")
}

func TestBatchOrderForADayWarnsOfTheGaps(t *testing.T) {
	site, _, bare, _ := atDesk(t)
	site.Sell(apptest.Days("WEEK", 7, 100), apptest.Days("TEN", 10, 100), apptest.Days("LONG", 60, 100))
	cards := site.AddCards("mobile", 3)
	for i, code := range []string{"WEEK", "TEN", "LONG"} {
		site.Order(cards[i], code)
	}
	form := site.As(staff.Operator).Get("/batches/new")
	previewFor := func(day string) *webtest.Reply {
		return form.Submit("/batches/preview", "iccids", strings.Join(append(cards, bare), "\n"), "action", "order", "package_code", "LONG", "start_on", day)
	}
	assert.Contains(t, previewFor("2026-03-09").FieldError("start_on"), "That day has passed")
	preview := previewFor("2026-04-01")
	assert.Contains(t, preview.Text("#outcome"), "For 1 card: There is no package until 2026-04-01.")
	assert.Contains(t, preview.Text("#outcome"), "For 2 cards: There is no package for a time before it starts.")
	assert.Contains(t, preview.Submit("/batches").Follow().Text(".facts"), "2026-04-01")
	assert.Equal(t, apptest.Time("2026-04-01"), site.Packages(bare)[0].NotBefore)
}

func TestPollingGivesTheLongestWaitOfUnusedCards(t *testing.T) {
	site, support, card, _ := atDesk(t)
	site.Sell(apptest.FirstUse(apptest.Days("BOX", 30, 1000), 1, 90))
	assert.NotContains(t, support.Get("/polling").Text("tbody"), "first use")
	site.Order(card, "BOX")
	assert.Contains(t, support.Get("/polling").Text("tbody"), "Up to 3 days for a card that waits for first use")
}
