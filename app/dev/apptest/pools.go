package apptest

import (
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/engine"
	"simdesk/app/query/overview"
)

// PerCard makes a package's data and price those of one member of a pool.
func PerCard(draft catalog.Draft, priceFen int64) catalog.Draft {
	draft.PerCard = true
	draft.PriceFen = priceFen
	return draft
}

// AddPool adds a pool with members, and settles.
func (w *World) AddPool(number string, iccids ...string) {
	w.T.Helper()
	_, err := w.Engine.AddPool(w.Ctx, Staff, engine.PoolDraft{PoolNo: number, ICCIDs: iccids})
	require.NoError(w.T, err)
	w.Settle()
}

// OrderForPool buys packages for a pool, settles, and returns the last one's usage id.
func (w *World) OrderForPool(number string, codes ...string) (usageID int64) {
	w.T.Helper()
	for _, code := range codes {
		order, err := w.Engine.Order(w.Ctx, Staff, engine.OrderRequest{Target: engine.Target{PoolNo: number}, PackageCode: code})
		require.NoError(w.T, err)
		usageID = order.UsageID
	}
	w.Settle()
	return usageID
}

// JoinPool adds cards to a pool, and settles.
func (w *World) JoinPool(number string, iccids ...string) {
	w.T.Helper()
	require.NoError(w.T, w.Engine.JoinPool(w.Ctx, Staff, number, iccids...))
	w.Settle()
}

// LeavePool takes a card out of a pool, and settles.
func (w *World) LeavePool(number, iccid string) {
	w.T.Helper()
	require.NoError(w.T, w.Engine.LeavePool(w.Ctx, Staff, number, iccid))
	w.Settle()
}

// CapPool sets a pool's card limit, or with zero removes it, and settles.
func (w *World) CapPool(number string, mb float64) {
	w.T.Helper()
	require.NoError(w.T, w.Engine.EditPool(w.Ctx, Staff, number, engine.PoolDetails{CardLimitMB: &mb}))
	w.Settle()
}

// Pool reads a pool.
func (w *World) Pool(number string) *overview.Holder {
	w.T.Helper()
	pool, err := overview.OfPool(w.Ctx, w.DB, customer.Everyone, number)
	require.NoError(w.T, err)
	return pool
}
