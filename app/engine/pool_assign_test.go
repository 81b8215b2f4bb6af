package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func givePool(w *apptest.World, name string) error {
	return w.Engine.EditPool(w.Ctx, apptest.Staff, "P", engine.PoolDetails{Customer: &name})
}

func TestEveryMemberChangesHandsWithItsPoolOrNoneDoes(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10 09:00")
	const members = engine.BatchSize + 1
	former, cards := w.AddPrepaid("远山", 0, members)
	_, err := w.Engine.AddPool(w.Ctx, apptest.Staff, engine.PoolDraft{PoolNo: "P", ICCIDs: cards})
	require.NoError(t, err)

	w.Exec("alter table cards add constraint stays check (iccid <> ? or customer_id = ?)", cards[members-1], former)
	require.Error(t, givePool(w, "近水"))
	assert.EqualValues(t, members+1, w.Number("select count(*) from holders where customer_id = ?", former))

	w.Exec("alter table cards drop constraint stays")
	require.NoError(t, givePool(w, "近水"))
	seen, err := find.Cards(w.Ctx, w.DB, customer.Only(former), find.CardFilter{}, store.PageRequest{})
	require.NoError(t, err)
	assert.Empty(t, seen.Items, "with no work in the background")
	assert.EqualValues(t, members, w.Number("select count(*) from cards where customer_id = ?", w.Customer("近水").ID))
	assert.EqualValues(t, members+1, w.Number("select count(*) from past_customers where customer_id = ?", former))
	assert.EqualValues(t, members, w.Number("select count(*) from operations where type = ? and target = '近水' and subject_id in (select id from cards)", oplog.Edited))
	requireSound(w)
}

func TestAPartialRefundIsSharedByThoseWhoPaidForAPool(t *testing.T) {
	w, _ := pooled(t, "2026-03-01 09:00", 2)
	first, _ := w.AddPrepaid("远山", 6200, 0)
	second, _ := w.AddPrepaid("近水", 3100, 0)
	require.NoError(t, givePool(w, "远山"))
	bought := w.OrderForPool("P", "EACH")
	require.NoError(t, givePool(w, "近水"))
	w.JoinPool("P", w.AddCard())

	require.NoError(t, w.Engine.VoidRefunding(w.Ctx, apptest.Staff, bought, "ended early", new(int64(1000))))
	assert.Equal(t, []int64{666, 334}, []int64{w.Balance(first), w.Balance(second)})
	w.Settle()
	requireSound(w)
}
