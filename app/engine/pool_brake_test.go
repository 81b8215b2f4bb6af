package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/brake"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func TestTheBrakeShowsAndCorrectsStopsAtTheCardLimit(t *testing.T) {
	w, members := pooled(t, "2026-03-10 09:00", 2, "M1000")
	w.Exec("update settings set brake_trips = 2")
	w.CapPool("P", 50)
	single := w.AddCard()
	w.Order(single, "M1000")
	w.Read(members[0], 10, 60)
	w.Read(single, 100, 1000)
	w.Read(members[1], 10, 70)

	examined, err := brake.Examine(w.Ctx, w.DB, w.Card(single).Account, brake.Quota)
	require.NoError(t, err)
	assert.EqualValues(t, 1, examined.Stopped)
	require.Len(t, examined.Sample, 2)
	held := examined.Sample[0]
	assert.Equal(t, members[1], held.ICCID)
	assert.InDelta(t, 7, held.Jump(), 0)
	assert.Equal(t, 50*volume.MB, held.LimitBytes)
	assert.Equal(t, w.Pool("P").Packages.Main().Terms.Name, held.PackageName)
	suspects, err := examined.Suspects(w.Ctx, w.DB, 10)
	require.NoError(t, err)
	assert.ElementsMatch(t, append(members, single), suspects)

	w.Use(members[1], 10)
	w.Do(members[1], engine.Disbelieve("a false figure"))
	assert.Empty(t, holdsOf(w, members[1]))
	assert.Equal(t, []float64{70}, w.UsedMB(members[1]))
	requireSound(w)
}
