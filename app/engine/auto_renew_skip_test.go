package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
)

func poolsEnding(w *apptest.World) int64 {
	counts, err := find.CountPoolLists(w.Ctx, w.DB, customer.Everyone)
	require.NoError(w.T, err)
	return counts[find.PoolsEnding].N
}

func TestAPoolIsRenewedOnlyWhileAMemberCouldUseIt(t *testing.T) {
	w, cards := pooled(t, "2026-03-10 09:00", 2, "M1000")
	stage := func() overview.RenewalStage {
		stage, _ := w.Pool("P").RenewalStage()
		return stage
	}
	assert.EqualValues(t, 1, poolsEnding(w))
	require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Pool("P").ID, true))
	assert.Zero(t, poolsEnding(w))

	w.Do(cards[0], engine.Stop("unpaid"))
	assert.Equal(t, overview.RenewalPlanned, stage())
	w.Do(cards[1], engine.Stop("unpaid"))
	assert.Equal(t, overview.RenewalStoppedByHand, stage())
	w.GoTo("2026-03-30")
	assert.Len(t, w.Pool("P").Packages, 1)
	assert.Zero(t, poolsEnding(w))
	assert.Empty(t, w.Entries(oplog.EndingSoon))
	requireSound(w)

	for _, card := range cards {
		w.Do(card, engine.Retire("lost"))
	}
	assert.Equal(t, overview.RenewalNoCards, stage())
	assert.Len(t, w.Pool("P").Packages, 1)
	requireSound(w)

	joiner := w.AddCard()
	w.JoinPool("P", joiner)
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Pending}, w.Statuses(joiner))
	requireSound(w)
}

func TestAHolderThatWillRenewItselfIsOnNoListOfEndingPackages(t *testing.T) {
	w := newRenewing(t)
	ending := func() []int64 {
		counts, err := find.CountWorkLists(w.Ctx, w.DB, customer.Everyone)
		require.NoError(t, err)
		return []int64{counts[find.Ending7].N, counts[find.Ending30].N}
	}
	assert.Equal(t, []int64{0, 0}, ending())
	w.Do(w.card, engine.AutoRenew(false))
	assert.Equal(t, []int64{0, 1}, ending())
	w.Do(w.card, engine.AutoRenew(true))

	w.GoTo("2026-03-26")
	assert.Equal(t, []int64{0, 0}, ending())
	assert.Len(t, w.Entries(oplog.EndingSoon), 1, "a shop still hears of it")

	w.offer(false)
	w.Wait(4 * 24 * time.Hour)
	assert.Equal(t, []int64{1, 1}, ending(), "its renewal has failed")
}
