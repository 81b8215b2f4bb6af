package engine_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/staff"
	"simdesk/app/work/batch"
)

// A reading that empties the pool locks that first and the batch's row next, so the other order could deadlock with it.
func TestABatchOfPollsLocksThePoolBeforeItsOwnRow(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "M1000")
	w.Read(cards[0], 10)
	w.Use(cards[0], 20)
	var freePools []int64
	report := w.Poller.Report
	w.Poller.Report = func(ctx context.Context, tx bun.Tx, outcomes []schedule.Outcome) error {
		freePools = append(freePools, w.Number("select count(*) from (select from holders where is_pool for no key update skip locked) free"))
		return report(ctx, tx, outcomes)
	}
	_, err := w.Batches.Start(w.Ctx, apptest.Staff, staff.Operator, batch.Request{Action: batch.Poll, Params: batch.Params{Check: batch.CheckUsage}, ICCIDs: cards})
	require.NoError(t, err)
	w.Settle()
	assert.Equal(t, []int64{0}, freePools)
	assert.Equal(t, []float64{20}, w.UsedMB(cards[0]))
}
