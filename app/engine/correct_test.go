package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
)

func TestACorrectedFigureLeavesTheForecastAndThePace(t *testing.T) {
	w, card := start(t, "2026-03-10")
	other := w.AddCard()
	w.Sell(apptest.Months("M10000", 1, 10_000))
	w.AddDevice("router", card, other)
	usage := w.Order("router", "M10000")
	w.Read(card, 20)
	w.GoTo("2026-03-10 23:00")
	w.Use(card, 9020)
	w.Use(other, 10)
	w.GoTo("2026-03-11")
	pace := func(iccid string) float64 { return volume.ToMB(w.Card(iccid).Meter.PeakPerHour) }
	outlook := func() overview.Outlook {
		d, err := w.Card(card).Holder.Subject().Detail(w.Ctx, w.DB, overview.Window{})
		require.NoError(t, err)
		return d.Outlook
	}
	require.InDelta(t, 9000, pace(card), 1)
	require.NotZero(t, outlook().RunsOutAt)

	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, usage, 120, "a false figure"))
	assert.InDelta(t, 90, pace(card), 1)
	assert.InDelta(t, 10, pace(other), 0.1, "its figure was true")
	assert.Equal(t, 120*volume.MB, outlook().BytesPerDay)
	assert.Zero(t, outlook().RunsOutAt)

	w.Wait(time.Hour)
	assert.Zero(t, w.Number("select count(*) from calls where why = 'nearing_limit'"))
}
