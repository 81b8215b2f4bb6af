package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func poolLimits(w *apptest.World) (mbs []float64) {
	for _, u := range w.Pool("P").Packages {
		mbs = append(mbs, volume.ToMB(u.Terms.LimitBytes))
	}
	return mbs
}

func TestAShareComesAtOnceAndGoesWhenThePeriodEnds(t *testing.T) {
	w, cards := pooled(t, "2026-03-01 09:00", 2, "EACH3", "EACH")
	assert.Equal(t, []float64{200, 200}, poolLimits(w))
	w.Read(cards[0], 210)
	require.Equal(t, 2, stoppedAfterCoolDown(w, cards))

	joiner := w.AddCard()
	w.JoinPool("P", joiner)
	assert.Equal(t, []float64{300, 300}, poolLimits(w))
	assert.Zero(t, stoppedAfterCoolDown(w, cards))
	w.LeavePool("P", joiner)
	w.JoinPool("P", joiner)
	assert.Equal(t, []float64{300, 300}, poolLimits(w), "only once in a period")

	w.LeavePool("P", cards[0])
	assert.Equal(t, []float64{300, 200}, poolLimits(w))
	assert.Equal(t, []float64{210, 0}, w.UsedMB(joiner))
	w.GoTo("2026-04-01 09:00")
	assert.Equal(t, []float64{200, 200}, poolLimits(w))
	w.JoinPool("P", cards[0])
	assert.Equal(t, []float64{300, 300}, poolLimits(w))
	assert.EqualValues(t, 2, w.Number("select count(*) from orders where joined_cards is not null"), "nobody pays twice for a package")
	requireSound(w)
}

func TestAPerCardPackageOfAnEmptyPoolIsNotUnlimited(t *testing.T) {
	w, _ := pooled(t, "2026-03-01 09:00", 0, "EACH")
	require.False(t, w.Pool("P").Packages.Main().Terms.Unlimited())
	requireSound(w)
	w.JoinPool("P", w.AddCard())
	assert.Equal(t, []float64{100}, poolLimits(w))
}

func TestANewSIMTakesTheMembersPlaceAndARetiredOneLeaves(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "EACH3")
	w.CapPool("P", 60)
	w.Read(cards[0], 50)
	spare := w.AddCard()
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: cards[0], New: fleet.Draft{ICCID: spare}, Reason: "broken"}))
	w.Settle()
	assert.Equal(t, []float64{200}, poolLimits(w))
	assert.False(t, w.Card(cards[0]).InPool())
	w.Read(spare, 15)
	assert.Equal(t, []hold.Hold{hold.CardLimit}, holdsOf(w, spare))
	assert.Equal(t, []float64{65}, w.UsedMB(spare))

	w.Do(cards[1], engine.Retire("lost"))
	assert.EqualValues(t, 1, w.Pool("P").Pool.Members)
	assert.EqualValues(t, 1, w.Number("select count(*) from orders"))
	requireSound(w)
}
