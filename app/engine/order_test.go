package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

func priorities(q subscription.Queue) (all []int) {
	for _, u := range q {
		all = append(all, u.Priority)
	}
	return all
}

func order(w *apptest.World, holder, code, key string) (*subscription.Order, error) {
	return w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(holder), PackageCode: code, Key: key})
}

func TestFirstOrderStartsAndTheRestQueue(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Order(card, "M1000", "M1000", "M1000")

	packages := w.Packages(card)
	assert.Equal(t, []int{1, 2, 3}, priorities(packages))
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Pending, subscription.Pending}, w.Statuses(card))
	assert.Equal(t, apptest.Time("2026-03-31 23:59:59"), packages[0].ExpiresAt())
	assert.Zero(t, packages[1].ActivatedAt)
	assert.Zero(t, packages[1].ExpiresAt())
	require.Len(t, w.Entries(oplog.Ordered), 3)
	assert.Equal(t, apptest.Staff, w.Entries(oplog.Ordered)[0].Actor)
}

func TestTwoOrdersAtOnceOnANewCardAreNeverAlike(t *testing.T) {
	w, card := start(t, "2026-03-10")
	together(t, 2, func(int) error { _, err := order(w, card, "M1000", ""); return err })

	assert.Equal(t, []int{1, 2}, priorities(w.Packages(card)))
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Pending}, w.Statuses(card))
}

func TestTwoOrdersAtOnceTakeTheNextTwoPriorities(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "D30", "D30", "D30", "D30", "D30")
	together(t, 2, func(int) error { _, err := order(w, card, "M1000", ""); return err })

	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7}, priorities(w.Packages(card)))
}

func TestCancelledPriorityIsNotReusedAndIsSkipped(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000", "M1000", "M1000")
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Packages(card)[1].ID))
	last := w.Order(card, "M1000")

	assert.Equal(t, []int{1, 2, 3, 4}, priorities(w.Packages(card)))
	assert.Equal(t, apptest.Time("2026-05-01"), w.Card(card).Holder.Slots[last].Start)
	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Cancelled, subscription.Active, subscription.Pending}, w.Statuses(card))
	w.GoTo("2026-05-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Cancelled, subscription.Expired, subscription.Active}, w.Statuses(card))
}

func TestOnlyAPendingPackageCanBeCancelled(t *testing.T) {
	w, card := start(t, "2026-03-10")
	apptest.Refused(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Order(card, "M1000")), "error.not_pending")
	apptest.Refused(t, w.Engine.Cancel(w.Ctx, apptest.Staff, 987654), "error.usage_unknown")
}

func TestIndexesRefuseASecondCurrentPackageOrAPriorityTwice(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	const twin = `insert into package_usages (holder_id, terms_id, priority, status, activated_at, starts_at, ends_at, period_start)
		select holder_id, terms_id, ?, ?, activated_at, starts_at, ends_at, period_start from package_usages`

	_, err := w.DB.ExecContext(w.Ctx, twin, 2, subscription.Exhausted)
	assert.True(t, store.Violates(err, "one_current_main_package"), "%v", err)
	_, err = w.DB.ExecContext(w.Ctx, twin, 1, subscription.Expired)
	assert.True(t, store.Violates(err, "one_package_per_priority"), "%v", err)
}

func TestOrderOnAnExhaustedPackageIsPending(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 1000)
	w.Order(card, "M1000")
	w.Wait(time.Hour)

	assert.Equal(t, []subscription.Status{subscription.Exhausted, subscription.Pending}, w.Statuses(card))
	assert.True(t, w.Simulated(card).Stopped)
}

func TestOrderCanStartNowInPlaceOfAnExhaustedPackage(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 1000)
	request := engine.OrderRequest{Target: apptest.Target(card), PackageCode: "D30", StartNow: true}
	_, err := w.Engine.Order(w.Ctx, apptest.Staff, request)
	assert.Equal(t, "reason", apptest.Refused(t, err, "error.required").Field)
	require.Len(t, w.Packages(card), 1, "a refused order stores nothing")

	request.Reason = "the customer asked"
	_, err = w.Engine.Order(w.Ctx, apptest.Staff, request)
	require.NoError(t, err)
	w.Wait(3 * time.Minute)

	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.False(t, w.Simulated(card).Stopped)
}

func TestEstimatesAreTheMidnightsAtWhichThoseBeforeRunOut(t *testing.T) {
	w, card := start(t, "2026-03-10 15:00")
	w.Order(card, "M1000", "D30", "M1000")

	h := w.Card(card).Holder
	assert.Equal(t, apptest.Time("2026-04-01"), h.Slots[h.Packages[1].ID].Start)
	assert.Equal(t, apptest.Time("2026-05-01"), h.Slots[h.Packages[2].ID].Start)
}

func TestOrderPastPriority999IsRefusedAndStoresNothing(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Exec("update holders set top_priority = 998")
	w.Order(card, "M1000")

	_, err := order(w, card, "M1000", "")
	assert.Equal(t, fault.CodeInvalid, apptest.Refused(t, err, "error.queue_full").Code)
	assert.Equal(t, []int{999}, priorities(w.Packages(card)))
	assert.EqualValues(t, 1, w.Number("select count(*) from orders"))
}

func TestEditingOrWithdrawingAPackageChangesNothingThatWasSold(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000", "M1000")
	require.NoError(t, catalog.Edit(w.Ctx, w.DB, apptest.Staff, apptest.Days("M1000", 1, 5)))
	require.NoError(t, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "M1000", false))
	w.GoTo("2026-04-01 00:00:10")

	next := w.Packages(card)[1]
	assert.Equal(t, 1000*volume.MB, next.Terms.LimitBytes)
	assert.Equal(t, apptest.Time("2026-04-30 23:59:59"), next.ExpiresAt())
	_, err := order(w, card, "M1000", "")
	apptest.Refused(t, err, "error.package_withdrawn")
}

func TestSameKeyReturnsTheSameOrderAndOtherContentsConflict(t *testing.T) {
	w, card := start(t, "2026-03-10")
	numbers := make([]string, 4)
	together(t, 4, func(i int) error {
		placed, err := order(w, card, "M1000", "key-1")
		if err == nil {
			numbers[i] = placed.OrderNo
		}
		return err
	})
	assert.Len(t, slices.Compact(numbers), 1)
	assert.Len(t, w.Packages(card), 1)

	_, err := order(w, card, "D30", "key-1")
	apptest.Refused(t, err, "error.key_reused")
	_, err = order(w, w.AddCard(), "M1000", "key-1")
	apptest.Refused(t, err, "error.key_reused")

	require.NoError(t, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "M1000", false))
	replayed, err := order(w, card, "M1000", "key-1")
	require.NoError(t, err, "a replay outlives the package's sale")
	assert.Equal(t, numbers[0], replayed.OrderNo)
}

func TestAddOnNeedsAMainPackageStartsAtOnceAndEndsWithIt(t *testing.T) {
	w, card := start(t, "2026-03-10")
	_, err := order(w, card, "A500", "")
	apptest.Refused(t, err, "error.addon_needs_main")

	w.Order(card, "M1000", "M1000", "A500")
	main, addOn := w.Packages(card)[0], w.Packages(card)[2]
	assert.Equal(t, main.ID, addOn.MasterID)
	assert.Zero(t, addOn.Priority)
	assert.Equal(t, main.ExpiresAt(), addOn.ExpiresAt())

	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Expired}, w.Statuses(card))
}

func TestStartNextEndsTheCurrentPackageEarlyAndOnlyOnce(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	current := w.Order(card, "M1000")
	apptest.Refused(t, w.Engine.StartNext(w.Ctx, apptest.Staff, current, "asked"), "error.nothing_queued")
	w.Order(card, "D30", "D30")
	w.GoTo("2026-03-12 11:30")

	require.NoError(t, w.Engine.StartNext(w.Ctx, apptest.Staff, current, "asked"))
	apptest.Refused(t, w.Engine.StartNext(w.Ctx, apptest.Staff, current, "asked"), "error.not_current")

	packages := w.Packages(card)
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Pending}, w.Statuses(card))
	assert.Equal(t, apptest.Time("2026-03-12 11:30"), packages[0].ExpiresAt())
	assert.Equal(t, apptest.Time("2026-04-10 23:59:59"), packages[1].ExpiresAt())
	assert.Equal(t, "asked", w.Entries(oplog.EndedEarly)[0].Note)
}

func TestVoidingStartsTheNextPackageOrLeavesTheCardWithNone(t *testing.T) {
	w, card := start(t, "2026-03-10")
	first, second := w.Order(card, "M1000"), w.Order(card, "D30")

	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, first, "wrong package"))
	w.Settle()
	assert.Equal(t, []subscription.Status{subscription.Cancelled, subscription.Active}, w.Statuses(card))
	assert.Zero(t, w.Simulated(card).StopCalls)

	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, second, "wrong card"))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(card).Holds.List())
	apptest.Refused(t, w.Engine.Void(w.Ctx, apptest.Staff, second, "again"), "error.already_ended")
}

func TestVoidingAnAddOnBringsTheQuotaHoldBack(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000")
	w.Read(card, 1000)
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Order(card, "A500"), "not paid"))

	assert.Equal(t, []subscription.Status{subscription.Exhausted, subscription.Cancelled}, w.Statuses(card))
	assert.True(t, w.Card(card).Holds.Has(hold.Quota))
}

// unverified adds a card that has not passed real-name registration, and the package "RN" that requires it.
func unverified(w *apptest.World) string {
	gated := apptest.Months("RN", 1, 1000)
	gated.RequiresRealName = true
	w.Sell(gated)
	w.AtCarrier("89860400000000000002", simulator.Edit{RealName: new(false)})
	return w.AddCard()
}

func TestPackageWaitsForRealNameAndKeepsItsPlace(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	card := unverified(w)
	w.Order(card, "RN", "M1000")
	assert.Equal(t, []subscription.Status{subscription.Pending, subscription.Pending}, w.Statuses(card))
	assert.Empty(t, w.Card(card).Holder.Slots, "neither it nor those behind it have an estimate")
	assert.Empty(t, w.Card(card).Holds.List())

	w.AtCarrier(card, simulator.Edit{RealName: new(true)})
	w.Wait(time.Hour)

	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Pending}, w.Statuses(card))
	assert.Equal(t, apptest.Time("2026-03-10 11:00"), w.Packages(card)[0].ActivatedAt)
	assert.Zero(t, w.Number("select count(*) from calls where kind = ?", schedule.RealName), "verified cards are not asked again")
}

func TestHandOverFindsNothingToStartWhileRealNameIsMissing(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	card := unverified(w)
	w.Order(card, "M1000", "RN", "D30")
	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Pending, subscription.Pending}, w.Statuses(card))
	assert.True(t, w.Simulated(card).Stopped)

	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Packages(card)[1].ID))
	w.Wait(3 * time.Minute)
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Cancelled, subscription.Active}, w.Statuses(card))
	assert.False(t, w.Simulated(card).Stopped)
}

func TestOneVerifiedCardStartsItsDevicesPackage(t *testing.T) {
	w, verified := start(t, "2026-03-10")
	card := unverified(w)
	w.AddDevice("D1", card)
	w.Order("D1", "RN")
	require.Equal(t, []subscription.Status{subscription.Pending}, w.Statuses(card))

	require.NoError(t, w.Engine.Join(w.Ctx, apptest.Staff, "D1", verified))
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(card))
}
