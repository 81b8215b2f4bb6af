package retention_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/volume"
	"simdesk/app/work/retention"
)

func TestFoldingKeepsTestDataOutOfAPackagesTotal(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-01-24 12:00")
	p := setPolicy(w, func(p *retention.Policy) {
		p.Nightly = false
		p.UsageDays = 90
	})
	w.Sell(apptest.FirstUse(apptest.Months("year", 12, 1000), 1, 90))
	card := w.AddCard()
	id := w.Order(card, "year")
	w.Read(card, 0.5)
	w.GoTo("2026-01-26 12:00")
	w.Read(card, 21)
	w.GoTo("2026-07-10 12:00")
	cleanUp(w, p)
	require.Zero(t, w.Number("select count(*) from past_periods"))

	totals, err := w.Packages(card).Totals(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, 20*volume.MB, totals[id])
}
