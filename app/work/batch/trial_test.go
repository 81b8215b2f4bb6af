package batch_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
)

func (w world) preview(r batch.Request) *batch.Preview {
	w.T.Helper()
	p, err := w.Batches.Preview(w.Ctx, staff.Operator, r)
	require.NoError(w.T, err)
	return p
}

func (w world) waits(id int64) (causes []batch.WaitCause) {
	w.T.Helper()
	b, err := batch.Find(w.Ctx, w.DB, customer.Everyone, id)
	require.NoError(w.T, err)
	waits, err := b.Waits(w.Ctx, w.DB, customer.Everyone)
	require.NoError(w.T, err)
	for _, wait := range waits {
		causes = append(causes, wait.Cause)
	}
	return causes
}

func TestTrialOfAStopTellsTheStoppedFromTheUnchangedAndTheRefused(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 4)
	w.Do(cards[0], engine.Stop("unpaid"))
	w.Do(cards[1], engine.Retire("lost"))

	p := w.preview(batch.Request{Action: batch.Stop, Params: batch.Params{Reason: "audit"}, Filter: &find.CardFilter{}})
	assert.False(t, p.Sampled())
	assert.EqualValues(t, 2, p.With(engine.Stops))
	assert.EqualValues(t, 1, p.Unchanged)
	require.Len(t, p.Refusals, 1)
	assert.Equal(t, []string{cards[1]}, p.Refusals[0].ICCIDs)
	assert.EqualValues(t, 2, w.Number("select count(*) from cards where holds <> 0"))

	assert.Empty(t, w.preview(batch.Request{Action: batch.Tag, Params: batch.Params{Tag: "audit"}, ICCIDs: cards}).Refusals)
	assert.Zero(t, w.Number("select count(*) from tags"))
}

func TestLargeBatchIsTriedOnASampleAndPricedWhole(t *testing.T) {
	w := newWorld(t)
	priced := apptest.Months("priced", 1, 100)
	priced.PriceFen = 500
	w.Sell(priced)
	addUnchecked(w.World, batch.MaxTrial*6/5)
	w.Exec("update cards set retired_at = created_at where id <= ?", batch.MaxTrial*6/5/4)

	p := w.preview(batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: "priced"}, Filter: &find.CardFilter{}})
	assert.True(t, p.Sampled())
	assert.EqualValues(t, 6000, p.N)
	assert.EqualValues(t, batch.MaxTrial, p.Tried)
	assert.EqualValues(t, 1250, p.Refused(), "the sample is spread over old and new cards")
	assert.EqualValues(t, 4500*500, p.TotalFen())
}

func BenchmarkPreviewOfAnOrder(b *testing.B) {
	w := world{apptest.New(b, "2026-03-10")}
	w.Sell(apptest.Months("month", 1, 1000))
	addUnchecked(w.World, batch.MaxTrial)
	for b.Loop() {
		w.preview(batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: "month"}, Filter: &find.CardFilter{}})
	}
}

// addUnchecked adds cards without waiting for their first checks.
func addUnchecked(w *apptest.World, n int) {
	cards := make([]*fleet.Card, n)
	for i := range cards {
		cards[i] = &fleet.Card{ICCID: w.NextICCID(), AccountID: 1}
	}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return fleet.InsertCards(w.Ctx, tx, apptest.Staff, w.Clock.Now(), cards) }))
}

func TestBatchOrdersOnlyOnTheTermsThatWereConfirmed(t *testing.T) {
	w := newWorld(t)
	r := order(w.AddCard())
	r.Params = w.preview(r).Params
	require.NoError(t, catalog.Edit(w.Ctx, w.DB, apptest.Staff, apptest.Months("month", 1, 100)))

	b := w.start(r)
	assert.EqualValues(t, 1, b.Failed)
	retry, err := w.Batches.Retry(w.Ctx, apptest.Staff, b.ID)
	require.NoError(t, err)
	assert.EqualValues(t, 1, retry.Succeeded)
}

func TestEstimateAllowsForTheCarriersLatency(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 20)
	assert.Equal(t, time.Second, w.preview(poll(batch.CheckStatus, cards...)).Duration)

	w.Exec("update timings set total_micros = 3e6 * (succeeded + failed)")
	w.Exec("update call_kinds set concurrency = 4")
	assert.Equal(t, 15*time.Second, w.preview(poll(batch.CheckStatus, cards...)).Duration, "20 calls of 3 s, four at a time")
}

func TestWaitingBatchSaysWhatItWaitsFor(t *testing.T) {
	w := newWorld(t)
	w.AddAccount("other", "onelink")
	id := w.start(poll(batch.CheckStatus, w.AddCards("other", 2)...)).ID
	assert.Equal(t, []batch.WaitCause{batch.NoWorker}, w.waits(id))

	w.Exec("insert into workers values ('w', 'host', 1, now(), now() + interval '1 hour')")
	assert.Equal(t, []batch.WaitCause{batch.Answers}, w.waits(id))
	w.Exec("update accounts set paused = true")
	assert.Equal(t, []batch.WaitCause{batch.Paused}, w.waits(id))
	w.Exec("update call_budgets set backoff_until = now() + interval '1 hour'")
	assert.Equal(t, []batch.WaitCause{batch.BackingOff}, w.waits(id))

	w.Exec("update accounts set paused = false; update call_budgets set backoff_until = null")
	w.Settle()
	assert.Empty(t, w.waits(id))
}
