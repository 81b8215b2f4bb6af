package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
)

func TestCardInADeviceTakesNoPackageOfItsOwn(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.AddDevice("GW-7", card)

	_, err := order(w, card, "M1000", "")
	assert.Contains(t, apptest.Refused(t, err, "error.order_for_device").Args, "GW-7")
}

func TestDeviceIsNotAddedIfOneCardCannotJoin(t *testing.T) {
	w, free := start(t, "2026-03-10")
	packaged, taken := w.AddCard(), w.AddCard()
	w.Order(packaged, "M1000")
	w.AddDevice("OTHER", taken)
	add := func(number string, iccids ...string) error {
		_, err := w.Engine.AddDevice(w.Ctx, apptest.Staff, engine.DeviceDraft{DeviceNo: number, ICCIDs: iccids})
		return err
	}

	apptest.Refused(t, add("D1", free, packaged), "error.card_has_packages")
	apptest.Refused(t, add("D1", free, taken), "error.card_in_device")
	apptest.Refused(t, add("D1", free, "89860499999999999999"), "error.card_unknown")
	apptest.Refused(t, add("OTHER", free), "error.device_exists")
	assert.False(t, w.Card(free).InDevice())
	assert.EqualValues(t, 1, w.Number("select count(*) from devices"))
}

func TestDeviceHoldsSixteenCards(t *testing.T) {
	w, extra := start(t, "2026-03-10")
	w.AddDevice("FULL", w.AddCards("mobile", 16)...)

	apptest.Refused(t, w.Engine.Join(w.Ctx, apptest.Staff, "FULL", extra), "error.device_full")
}

func TestJoiningCardTakesTheDevicesHoldsInPlaceOfItsOwn(t *testing.T) {
	w, member := start(t, "2026-02-10")
	lapsed, fresh := w.AddCard(), w.AddCard()
	w.Order(lapsed, "M1000")
	w.GoTo("2026-03-10")
	w.AddDevice("D1", member, lapsed)
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(lapsed).Holds.List(), "its own, until the device has a package")
	assert.Empty(t, w.Card(member).Holds.List())

	w.Order("D1", "M1000")
	assert.Empty(t, w.Card(lapsed).Holds.List())
	w.Read(member, 1000)
	require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "D1", fresh))
	assert.Equal(t, []hold.Hold{hold.Quota}, w.Card(fresh).Holds.List())

	w.GoTo("2026-04-02")
	late := w.AddCard()
	require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "D1", late))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(late).Holds.List())
}

func TestCardThatLeavesLosesItsPackageOnlyIfTheDeviceHadOne(t *testing.T) {
	w, early := start(t, "2026-03-10")
	late := w.AddCard()
	w.AddDevice("D1", early, late)
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, early))
	w.Order("D1", "M1000")
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, late))
	w.Settle()

	assert.False(t, w.Simulated(early).Stopped)
	assert.True(t, w.Simulated(late).Stopped)
	apptest.Refused(t, w.Engine.Leave(w.Ctx, apptest.Staff, late), "error.not_in_device")
}

func TestDeviceIsChargedOnlyForTrafficWhileTheCardWasInIt(t *testing.T) {
	w, member := start(t, "2026-03-10 10:00")
	visitor := w.AddCard()
	w.AddDevice("D1", member)
	w.Order("D1", "M1000")

	w.Use(visitor, 80)
	w.Clock.Set(apptest.Time("2026-03-10 10:10"))
	require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "D1", visitor))
	w.Settle()
	w.Use(visitor, 100)
	w.Clock.Set(apptest.Time("2026-03-10 10:20"))
	require.NoError(t, w.Engine.Leave(w.Ctx, apptest.Staff, visitor))
	w.Settle()
	w.Read(visitor, 105)

	assert.Equal(t, []float64{20}, w.UsedMB(member))
	assert.InDelta(t, 85, unpackagedMB(w), 0)
}

func TestMovedCardsNextReadingIsAFirstOne(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.AddAccount("other", "cisco")
	w.Order(card, "M1000")
	w.Read(card, 100)
	w.Use(card, 7000)
	w.Do(card, engine.Move("other"))
	w.Read(card, 7050)

	assert.Equal(t, "other", w.Card(card).Account.Code)
	assert.Equal(t, []float64{150}, w.UsedMB(card))
	counts, err := fleet.Counts(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, []fleet.Count{{AccountID: w.Card(card).AccountID, State: hold.Running, Cards: 1}}, counts)
}

func replace(w *apptest.World, old, spare string) error {
	return w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: old, New: fleet.Draft{ICCID: spare}, Reason: "damaged"})
}

func TestReplacingASIMMovesPackagesUsageAndQueueWithALastReading(t *testing.T) {
	w, old := start(t, "2026-03-10 10:00")
	w.Order(old, "M1000", "D30")
	w.Read(old, 950)
	w.Use(old, 960)
	w.Clock.Set(apptest.Time("2026-03-10 10:10"))
	spare := w.NextICCID()
	w.Use(spare, 3)
	require.NoError(t, replace(w, old, spare))
	w.Settle()
	w.Read(spare, 8)

	assert.Equal(t, []float64{965, 0}, w.UsedMB(spare))
	assert.Empty(t, w.Packages(old))
	assert.Equal(t, hold.Retired, w.Card(old).State)
	assert.Equal(t, hold.Running, w.Card(spare).State)

	w.Order(spare, "M1000")
	assert.Equal(t, []int{1, 2, 3}, priorities(w.Packages(spare)))
	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Pending}, w.Statuses(spare))
	require.Len(t, w.Alerts(alert.UsageWarning), 1)
	assert.NotZero(t, w.Alerts(alert.UsageWarning)[0].ResolvedAt)
}

func TestReplacingASIMInAFullDeviceKeepsItsPlace(t *testing.T) {
	w, spare := start(t, "2026-03-10")
	members := w.AddCards("mobile", 16)
	w.AddDevice("FULL", members...)
	w.Order("FULL", "M1000")
	w.Use(members[0], 40)
	w.Clock.Set(w.Clock.Now().Add(time.Minute))
	require.NoError(t, replace(w, members[0], spare))
	w.Settle()

	assert.Equal(t, "FULL", w.Card(spare).Holder.Device.DeviceNo)
	assert.Len(t, w.Card(spare).Holder.Cards, 16)
	assert.Equal(t, []float64{40}, w.UsedMB(spare))
	assert.False(t, w.Card(members[0]).InDevice())
}

func TestOnlyASpareSIMCanReplaceAnother(t *testing.T) {
	w, old := start(t, "2026-03-10")
	inUse := w.AddCard()
	w.Order(inUse, "M1000")

	apptest.Refused(t, replace(w, old, inUse), "error.not_a_spare_sim")
	apptest.Refused(t, replace(w, old, old), "error.not_a_spare_sim")
	apptest.Refused(t, replace(w, old, "123"), "error.bad_iccid")
	assert.False(t, w.Card(old).IsRetired())
}
