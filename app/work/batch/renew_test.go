package batch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
)

func renew(periods int64, iccids ...string) batch.Request {
	return batch.Request{Action: batch.Renew, Params: batch.Params{Periods: &periods}, ICCIDs: iccids}
}

func (w world) previewOf(r batch.Request) *batch.Preview {
	w.T.Helper()
	p, err := w.Batches.Preview(w.Ctx, staff.Operator, r)
	require.NoError(w.T, err)
	return p
}

func (w world) codes(iccid string) (codes []string) {
	for _, u := range w.Packages(iccid) {
		codes = append(codes, u.Terms.Code)
	}
	return codes
}

func TestRenewOrdersEachHoldersOwnPackageOnce(t *testing.T) {
	for name, byFilter := range map[string]bool{"list": false, "filter": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Sell(apptest.Costing(apptest.Days("a", 30, 100), 500), apptest.Costing(apptest.Days("b", 2, 100), 70), apptest.Days("gone", 30, 100), apptest.AddOn("extra", 10))
			cards := w.AddCards("mobile", 10)
			running, lapsed, queued, retired, stopped, withdrawn, never := cards[0], cards[1], cards[2], cards[3], cards[4], cards[5], cards[6]
			w.AddDevice("D1", cards[7:]...)
			w.Order(running, "a", "extra")
			w.Order("D1", "a")
			w.Order(lapsed, "b")
			w.Order(queued, "a", "a")
			w.Order(retired, "a")
			w.Order(stopped, "a")
			w.Order(withdrawn, "gone")
			w.GoTo("2026-03-15")
			require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Order(lapsed, "month"), "mistake"))
			w.Do(retired, engine.Retire("lost"))
			w.Do(stopped, engine.Stop("unpaid"))
			w.Do(cards[7], engine.Stop("one of three"))
			require.NoError(t, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "gone", false))

			request := renew(2, cards...)
			if byFilter {
				request.ICCIDs = nil
				request.Filter = &find.CardFilter{Account: "mobile"}
			}
			p := w.previewOf(request)
			assert.Equal(t, []int64{8, 2, 5, 2140}, []int64{p.N, p.StandIns, p.Refused(), p.TotalFen()})
			sales := p.Sales()
			require.Len(t, sales, 2)
			assert.Equal(t, []int64{4, 2000, 2, 140}, []int64{sales[0].Orders, sales[0].TotalFen, sales[1].Orders, sales[1].TotalFen})

			b := w.run(request)
			assert.Equal(t, []int64{8, 3, 2}, []int64{b.Total, b.Succeeded, b.Repeated})
			assert.Equal(t, map[string]string{
				queued: "error.renewal_queued", retired: "error.renewal_retired", stopped: "error.renewal_stopped_by_hand",
				withdrawn: "error.package_withdrawn", never: "error.renewal_no_package",
			}, w.failures(b))
			assert.Equal(t, []string{"a", "extra", "a", "a"}, w.codes(running))
			assert.Equal(t, []string{"b", "month", "b", "b"}, w.codes(lapsed))
			assert.Equal(t, []string{"a", "a", "a"}, w.codes(cards[9]))
			assert.Zero(t, w.Card(lapsed).Holds)

			require.NoError(t, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "gone", true))
			retry, err := w.Batches.Retry(w.Ctx, apptest.Staff, b.ID)
			require.NoError(t, err)
			assert.Equal(t, batch.Tally{Succeeded: 1, Failed: 4}, w.settled(retry).Tally)
			assert.Len(t, w.codes(withdrawn), 3)
		})
	}
}

func TestRenewGivesAHolderAllOfItsPeriodsOrNone(t *testing.T) {
	w := newWorld(t)
	card := w.AddCard()
	w.Order(card, "month")
	w.Exec("update holders set top_priority = ?", subscription.MaxPriority-2)
	assert.Equal(t, map[string]string{card: "error.queue_full"}, w.failures(w.run(renew(3, card))))
	assert.Len(t, w.Packages(card), 1)

	for _, periods := range []int64{0, -1, 37} {
		_, err := w.try(renew(periods, card))
		require.ErrorContains(t, err, "periods")
	}
	once := batch.Request{Action: batch.Renew, ICCIDs: []string{card}, Key: "k"}
	first := w.run(once)
	assert.Equal(t, first.ID, w.run(once).ID)
	assert.Len(t, w.Packages(card), 2)
	once.Periods = new(int64(2))
	_, err := w.try(once)
	apptest.Refused(t, err, "error.batch_key_reused")
}

func TestRenewRefusesAPackageThatWasEditedSinceItsPreview(t *testing.T) {
	w := newWorld(t)
	card := w.AddCard()
	w.Order(card, "month")
	request := renew(1, card)
	request.Params = w.previewOf(request).Params
	require.NoError(t, catalog.Edit(w.Ctx, w.DB, apptest.Staff, apptest.Costing(apptest.Months("month", 1, 1000), 900)))
	b := w.run(request)
	assert.Equal(t, map[string]string{card: "error.terms_changed"}, w.failures(b))

	p, err := w.Batches.PreviewRetry(w.Ctx, b.ID)
	require.NoError(t, err)
	assert.EqualValues(t, 900, p.TotalFen())
}

func TestVoidTakesBackABatchsOrdersAndNoOthers(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 4)
	lapsed, replaced, inDevice, cancelled := cards[0], cards[1], cards[2], cards[3]
	w.Order(lapsed, "month")
	w.GoTo("2026-04-02")
	w.AddDevice("D1", inDevice)
	for _, holder := range []string{replaced, "D1", cancelled} {
		w.Order(holder, "month")
	}
	renewed := w.run(renew(2, cards...))
	w.Order("D1", "month")
	for _, u := range w.Packages(cancelled)[1:] {
		require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, u.ID))
	}
	spare := w.NextICCID()
	require.NoError(t, w.Engine.Replace(w.Ctx, apptest.Staff, engine.Replacement{OldICCID: replaced, New: fleet.Draft{ICCID: spare}, Reason: "broken"}))

	p, err := w.Batches.PreviewVoid(w.Ctx, renewed.ID)
	require.NoError(t, err)
	assert.Equal(t, []int64{4, 1, 6}, []int64{p.N, p.Refused(), int64(len(p.Outcome.Packages) - 1)}, "the device's own order moves up")
	_, err = w.Batches.Void(w.Ctx, apptest.Staff, renewed.ID, " ")
	apptest.Refused(t, err, "error.required")
	activations := w.Number("select count(*) from operations where type = 'activated'")
	void, err := w.Batches.Void(w.Ctx, apptest.Staff, renewed.ID, "wrong customer")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{cancelled: "error.orders_already_ended"}, w.failures(w.settled(void)))

	gone := subscription.Cancelled
	assert.Equal(t, []subscription.Status{subscription.Expired, gone, gone}, w.Statuses(lapsed))
	assert.Equal(t, []subscription.Status{subscription.Active, gone, gone}, w.Statuses(spare))
	assert.Equal(t, []subscription.Status{subscription.Active, gone, gone, subscription.Pending}, w.Statuses(inDevice))
	assert.True(t, w.Card(lapsed).Holds.Has(hold.NoPackage))
	assert.Equal(t, activations, w.Number("select count(*) from operations where type = 'activated'"))

	again, err := w.Batches.Void(w.Ctx, apptest.Staff, renewed.ID, "wrong customer")
	require.NoError(t, err)
	assert.Equal(t, void.ID, again.ID)
	_, err = w.Batches.Void(w.Ctx, apptest.Staff, void.ID, "no orders")
	apptest.Refused(t, err, "error.nothing_to_void")

	ordered := w.run(order(lapsed))
	void, err = w.Batches.Void(w.Ctx, apptest.Staff, ordered.ID, "wrong package")
	require.NoError(t, err)
	assert.Equal(t, batch.Tally{Succeeded: 1}, w.settled(void).Tally)
}

func TestBatchesOfDevices(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 4)
	w.AddDevice("D1", cards[:2]...)
	w.AddDevice("D2", cards[2])
	w.AddDevice("empty")
	listed := batch.SplitDevices("D1, D2\nD1 empty；unknown")

	b := w.run(batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: "month"}, DeviceNos: listed})
	assert.Equal(t, []int64{4, 3, 1}, []int64{b.Total, b.Succeeded, b.Repeated})
	assert.Equal(t, map[string]string{"unknown": "error.device_unknown"}, w.failures(b))
	assert.Len(t, w.Packages(cards[0]), 1)

	w.run(batch.Request{Action: batch.Tag, Params: batch.Params{Tag: "north"}, DeviceNos: []string{"D1"}})
	north := &find.DeviceFilter{Tag: "north"}
	w.run(batch.Request{Action: batch.AutoRenew, Params: batch.Params{AutoRenew: new(true)}, DeviceFilter: north})
	assert.True(t, w.Card(cards[0]).Holder.AutoRenew)
	assert.False(t, w.Card(cards[2]).Holder.AutoRenew)

	stop := batch.Request{Action: batch.Stop, Params: batch.Params{Reason: "unpaid"}, DeviceFilter: &find.DeviceFilter{AutoRenew: find.On}}
	assert.EqualValues(t, 2, w.previewOf(stop).With(engine.Stops))
	assert.Equal(t, batch.Tally{Succeeded: 2}, w.run(stop).Tally)

	p := w.previewOf(batch.Request{Action: batch.Renew, DeviceNos: listed})
	require.Len(t, p.Refusals, 2)
	assert.ElementsMatch(t, [][]string{{"D1"}, {"empty"}}, [][]string{p.Refusals[0].DeviceNos, p.Refusals[1].DeviceNos})

	_, err := w.try(batch.Request{Action: batch.AutoRenew, DeviceNos: listed})
	apptest.Refused(t, err, "error.required")
	_, err = w.try(batch.Request{Action: batch.Renew, DeviceNos: listed, ICCIDs: cards})
	apptest.Refused(t, err, "error.list_or_filter")
}

func TestAMemberStandsForItsPoolOnce(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 3)
	w.AddPool("P1", cards...)
	w.OrderForPool("P1", "month")
	w.Do(cards[0], engine.Stop("one of three"))

	w.run(batch.Request{Action: batch.AutoRenew, Params: batch.Params{AutoRenew: new(true)}, ICCIDs: cards})
	assert.True(t, w.Pool("P1").AutoRenew)
	b := w.run(batch.Request{Action: batch.Renew, Filter: &find.CardFilter{AutoRenew: find.On}})
	assert.Equal(t, []int64{1, 1, 2}, []int64{b.Total, b.Succeeded, b.Repeated})
	assert.Len(t, w.Pool("P1").Packages, 2)

	void, err := w.Batches.Void(w.Ctx, apptest.Staff, b.ID, "too early")
	require.NoError(t, err)
	items, err := batch.Items(w.Ctx, w.DB, customer.Everyone, void.ID, batch.Succeeded, store.PageRequest{})
	require.NoError(t, err)
	require.Len(t, items.Items, 1)
	assert.Equal(t, "P1", items.Items[0].PoolNo)
	assert.Nil(t, w.Pool("P1").Packages.Next())
}
