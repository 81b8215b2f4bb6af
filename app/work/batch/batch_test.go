package batch_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
)

type world struct{ *apptest.World }

func newWorld(t *testing.T) world {
	t.Parallel()
	w := world{apptest.New(t, "2026-03-10")}
	w.Sell(apptest.Months("month", 1, 1000))
	return w
}

func poll(check batch.Check, iccids ...string) batch.Request {
	return batch.Request{Action: batch.Poll, Params: batch.Params{Check: check}, ICCIDs: iccids}
}

func order(iccids ...string) batch.Request {
	return batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: "month"}, ICCIDs: iccids}
}

func (w world) try(r batch.Request) (*batch.Batch, error) {
	return w.Batches.Start(w.Ctx, apptest.Staff, staff.Operator, r)
}

func (w world) start(r batch.Request) *batch.Batch {
	w.T.Helper()
	b, err := w.try(r)
	require.NoError(w.T, err)
	return b
}

// settled does all that is due, and reads the batch again.
func (w world) settled(b *batch.Batch) *batch.Batch {
	w.T.Helper()
	w.Settle()
	b, err := batch.Find(w.Ctx, w.DB, customer.Everyone, b.ID)
	require.NoError(w.T, err)
	return b
}

func (w world) run(r batch.Request) *batch.Batch {
	w.T.Helper()
	return w.settled(w.start(r))
}

// failures maps each failed entry to its fault's key.
func (w world) failures(b *batch.Batch) map[string]string {
	page, err := batch.Items(w.Ctx, w.DB, customer.Everyone, b.ID, batch.Failed, store.PageRequest{})
	require.NoError(w.T, err)
	keys := make(map[string]string)
	for _, item := range page.Items {
		keys[item.Entry] = item.Fault.Key
	}
	return keys
}

func TestPollFinishesOnceItsReadingIsApplied(t *testing.T) {
	w := newWorld(t)
	card := w.AddCard()
	w.Order(card, "month")
	w.Use(card, 300)

	b := w.start(poll(batch.CheckUsage, card))
	assert.False(t, b.Finished())
	assert.EqualValues(t, schedule.OneCard, w.Number("select class from calls where batch_id = ?", b.ID), "it is under way, ahead of other checks")

	b = w.settled(b)
	assert.True(t, b.Finished())
	assert.Equal(t, batch.Tally{Succeeded: 1}, b.Tally)
	assert.Equal(t, []float64{300}, w.UsedMB(card))
}

func TestEveryEntryOfAListIsAccountedFor(t *testing.T) {
	w := newWorld(t)
	cards, unknown := w.AddCards("mobile", 3), w.NextICCID()
	w.AtCarrier(cards[1], simulator.Edit{Failing: new(true)})
	w.AtCarrier(cards[2], simulator.Edit{Cancelled: new(true)})
	w.Check(cards[2], schedule.Status)

	b := w.run(poll(batch.CheckAll, cards[0], cards[1], cards[2], "'"+cards[0], unknown, unknown, "8.98604E+19", "a\x00b"))
	assert.True(t, b.Finished())
	assert.Equal(t, batch.Tally{Succeeded: 1, Failed: 5}, b.Tally)
	assert.EqualValues(t, 2, b.Repeated)
	assert.Equal(t, map[string]string{
		cards[1]: "check_failure.refused", cards[2]: "error.card_retired", unknown: "error.card_unknown",
		"8.98604E+19": "error.rounded_by_excel", "a\uFFFDb": "error.bad_iccid",
	}, w.failures(b))

	w.AtCarrier(cards[1], simulator.Edit{Failing: new(false)})
	retry, err := w.Batches.Retry(w.Ctx, apptest.Staff, b.ID)
	require.NoError(t, err)
	assert.Equal(t, batch.Tally{Succeeded: 1, Failed: 1}, w.settled(retry).Tally, "only real cards are tried again")
	again, err := w.Batches.Retry(w.Ctx, apptest.Staff, b.ID)
	require.NoError(t, err)
	assert.Equal(t, retry.ID, again.ID)
}

func TestSplitReadsListsAsPeoplePasteThem(t *testing.T) {
	const a, b = "89860400000000000001", "89860400000000000002"
	for pasted, want := range map[string][]string{
		a + "\r\n\r\n" + b + "\n":            {a, b},
		a + " " + b:                          {a, b},
		a + "，" + b + "、":                    {a, b},
		a + "\t" + b + "; x":                 {a, b, "x"},
		" 8986 0400 0000 0000 0001 \n ":      {"8986 0400 0000 0000 0001"},
		"'" + a + "\n=\"" + b + "\"":         {a, b},
		"\"" + a + "\t\"\r\n\"" + b + "\t\"": {a, b},
		" \n":                                nil,
	} {
		assert.Equal(t, want, batch.Split(pasted), pasted)
	}
	assert.Equal(t, []string{"000123", "GW-1"}, batch.SplitDevices("\"000123\t\"\r\n'GW-1"))
}

func TestBadRequestsStoreNothing(t *testing.T) {
	w := newWorld(t)
	card := w.AddCard()
	for key, r := range map[string]batch.Request{
		"error.list_too_long":   poll(batch.CheckUsage, batch.Split(strings.Repeat(card+"\n", 2*batch.MaxList))...),
		"error.no_card_known":   poll(batch.CheckUsage, w.NextICCID()),
		"error.one_of":          poll("weather", card),
		"error.required":        {Action: batch.Stop, ICCIDs: []string{card}},
		"error.package_unknown": {Action: batch.Order, Params: batch.Params{PackageCode: "gone"}, ICCIDs: []string{card}},
	} {
		_, err := w.try(r)
		assert.NotEmpty(t, apptest.Refused(t, err, key).Field)
	}
	assert.Zero(t, w.Number("select count(*) from batches"))
}

func TestSupportMayPollOneCardAndNoMore(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 2)
	_, err := w.Batches.Start(w.Ctx, apptest.Staff, staff.Support, poll(batch.CheckAll, cards[0]))
	require.NoError(t, err)
	for _, r := range []batch.Request{poll(batch.CheckUsage, cards...), order(cards[0])} {
		_, err := w.Batches.Start(w.Ctx, apptest.Staff, staff.Support, r)
		assert.Equal(t, fault.CodeForbidden, fault.As(err).Code)
	}
}

func TestDoubleSubmitStartsOnce(t *testing.T) {
	w := newWorld(t)
	r := order(w.AddCards("mobile", 2)...)
	r.Key = "form-1"
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() {
			_, err := w.try(r)
			assert.NoError(t, err)
		})
	}
	clicks.Wait()
	w.Settle()
	assert.EqualValues(t, 2, w.Number("select count(*) from orders"))
	assert.Len(t, w.Entries(oplog.BatchStarted), 1)

	r.ICCIDs = r.ICCIDs[:1]
	_, err := w.try(r)
	apptest.Refused(t, err, "error.batch_key_reused")
}

func TestOutcomeCommitsWithItsChange(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 120)
	w.AddDevice("meter-1", cards[1])
	w.Exec("alter table orders add check (holder_id <> ?)", w.Card(cards[2]).ID)

	b := w.start(order(cards...))
	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() {
			_, err := w.Batches.Step(w.Ctx, b.ID)
			assert.NoError(t, err)
		})
	}
	workers.Wait()
	b = w.settled(b)
	assert.Equal(t, batch.Tally{Succeeded: 118, Failed: 2}, b.Tally)
	assert.Equal(t, "error.order_for_device", w.failures(b)[cards[1]])
	assert.Contains(t, w.failures(b), cards[2])
	assert.EqualValues(t, 118, w.Number("select count(*) from orders"))
	assert.EqualValues(t, 118, w.Number("select count(distinct holder_id) from orders where created_by = ?", apptest.Staff))
}

func TestStopResumeAndAdopt(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 2)
	withReason := func(action batch.Action) batch.Request {
		return batch.Request{Action: action, Params: batch.Params{Reason: "unpaid"}, ICCIDs: cards[:1]}
	}
	w.run(withReason(batch.Stop))
	assert.Equal(t, hold.NetworkStopped, w.Card(cards[0]).Network)
	w.GoTo("2026-03-10 00:05")
	w.run(withReason(batch.Resume))
	assert.Equal(t, hold.NetworkRunning, w.Card(cards[0]).Network)

	w.AtCarrier(cards[1], simulator.Edit{Stopped: new(true)})
	w.run(poll(batch.CheckStatus, cards...))
	b := w.run(batch.Request{Action: batch.Adopt, ICCIDs: cards})
	assert.Equal(t, map[string]string{cards[0]: "error.not_found_stopped"}, w.failures(b))
	assert.Equal(t, hold.Adopted, w.Card(cards[1]).StopOwner)
}

func TestPausedAccountHoldsUpNoOtherAndCanBeCancelled(t *testing.T) {
	w := newWorld(t)
	w.AddAccount("other", "onelink")
	w.Exec("update accounts set paused = true where code = 'mobile'")
	paused, others := w.AddCards("mobile", 2500), w.AddCards("other", 3)

	b := w.run(poll(batch.CheckUsage, append(paused, others...)...))
	assert.Equal(t, batch.Tally{Succeeded: 3}, b.Tally)
	assert.False(t, b.Finished(), "it waits, though nothing is due")
	assert.EqualValues(t, 2000, w.Number("select count(*) from calls where batch_id = ?", b.ID), "an account is fed a little at a time")
	_, err := w.Batches.Retry(w.Ctx, apptest.Staff, b.ID)
	apptest.Refused(t, err, "error.batch_unfinished")

	_, err = w.Batches.Cancel(w.Ctx, apptest.Staff, b.ID)
	require.NoError(t, err)
	b = w.settled(b)
	assert.True(t, b.Finished())
	assert.Equal(t, batch.Tally{Succeeded: 3, Cancelled: 2500}, b.Tally)
	assert.Zero(t, w.Number("select count(*) from calls where batch_id = ?", b.ID))
}
