package batch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/work/batch"
)

// finished works on a batch alone, and leaves the first checks of many cards undone.
func (w world) finished(b *batch.Batch) *batch.Batch {
	w.T.Helper()
	for more := true; more; {
		var err error
		more, err = w.Batches.Step(w.Ctx, b.ID)
		require.NoError(w.T, err)
	}
	b, err := batch.Find(w.Ctx, w.DB, customer.Everyone, b.ID)
	require.NoError(w.T, err)
	return b
}

// There are more holders than one transaction takes, so that the preview must carry the balance from part to part.
func TestRenewGoesAsFarAsTheMoneyAndVoidGivesItBack(t *testing.T) {
	w := newWorld(t)
	w.Sell(apptest.Costing(apptest.Days("a", 30, 100), 1000))
	acme, cards := w.AddPrepaid("Acme", 1100*1000, 1100)
	w.OrderForAll(cards, "a")
	w.SetPrice(billing.Price{CustomerID: acme, PackageCode: "a", PriceFen: new(int64(800))})
	w.Pay(acme, 600*800)

	p := w.previewOf(renew(1, cards...))
	assert.EqualValues(t, 600*800, p.TotalFen())
	require.Len(t, p.Refusals, 1)
	assert.Equal(t, cards[600:], p.Refusals[0].ICCIDs)

	b := w.finished(w.start(renew(1, cards...)))
	assert.Equal(t, batch.Tally{Succeeded: 600, Failed: 500}, b.Tally)
	assert.EqualValues(t, 500, w.Number("select count(*) from batch_items where fault ->> 'key' = 'error.short_of_money' and position > 600"))
	assert.Zero(t, w.Balance(acme))

	p, err := w.Batches.PreviewVoid(w.Ctx, b.ID)
	require.NoError(t, err)
	assert.EqualValues(t, 600*800, p.Outcome.RefundedFen())
	void, err := w.Batches.Void(w.Ctx, apptest.Staff, b.ID, "too early")
	require.NoError(t, err)
	assert.Equal(t, batch.Tally{Succeeded: 600}, w.finished(void).Tally)
	assert.EqualValues(t, 600*800, w.Balance(acme))
}

func TestRenewChargesForAllOfAHoldersPeriodsOrNone(t *testing.T) {
	w := newWorld(t)
	w.Sell(apptest.Costing(apptest.Days("a", 30, 100), 1000))
	acme, cards := w.AddPrepaid("Acme", 7000, 2)
	w.OrderForAll(cards, "a")
	assert.Equal(t, map[string]string{cards[1]: "error.short_of_money"}, w.failures(w.run(renew(3, cards...))))
	assert.Len(t, w.Packages(cards[1]), 1)
	assert.EqualValues(t, 2000, w.Balance(acme))
}
