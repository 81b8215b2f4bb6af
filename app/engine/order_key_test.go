package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/engine"
)

func TestAKeyStandsForEveryPartOfItsOrder(t *testing.T) {
	w := newMoneyShop(t)
	card := w.AddCard()
	w.Order(card, "month")
	first := engine.OrderRequest{Key: "one", StartNow: true, Reason: "upgrade", PriceFen: new(int64(1000)), ExternalNo: "TB-1"}
	placed, err := tryOrder(w, first, card, "month")
	require.NoError(t, err)
	again, err := tryOrder(w, first, card, "month")
	require.NoError(t, err)
	assert.Equal(t, placed.OrderNo, again.OrderNo)

	for _, change := range []func(*engine.OrderRequest){
		func(r *engine.OrderRequest) { r.StartNow = false },
		func(r *engine.OrderRequest) { r.Reason = "another" },
		func(r *engine.OrderRequest) { r.PriceFen = nil },
		func(r *engine.OrderRequest) { r.PriceFen = new(int64(999)) },
		func(r *engine.OrderRequest) { r.ExternalNo = "" },
		func(r *engine.OrderRequest) { r.StartOn = "2026-04-01" },
	} {
		other := first
		change(&other)
		_, err = tryOrder(w, other, card, "month")
		apptest.Refused(t, err, "error.key_reused")
	}

	_, err = tryOrder(w, engine.OrderRequest{Key: "two"}, card, "month")
	require.NoError(t, err)
	_, err = tryOrder(w, engine.OrderRequest{Key: "two", StartNow: true, Reason: "upgrade"}, card, "month")
	apptest.Refused(t, err, "error.key_reused")

	w.Exec("update orders set request_digest = null") // As an upgrade leaves them.
	again, err = tryOrder(w, first, card, "month")
	require.NoError(t, err)
	assert.Equal(t, placed.OrderNo, again.OrderNo)
}
