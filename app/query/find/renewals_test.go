package find_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func TestFailedRenewalsListEachCardOfADeviceOrPoolOnce(t *testing.T) {
	t.Parallel()
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("month", 1, 100))
	cards := w.AddCards("mobile", 9)
	w.AddDevice("D1", cards[1:3]...)
	w.AddPool("P1", cards[3:8]...)
	w.Order(cards[0], "month")
	w.Order("D1", "month")
	w.OrderForPool("P1", "month")
	for _, card := range []string{cards[0], cards[1], cards[3]} {
		require.NoError(t, w.Engine.SetAutoRenew(w.Ctx, apptest.Staff, w.Card(card).PayerID(), true))
	}
	require.NoError(t, catalog.SetOnSale(w.Ctx, w.DB, apptest.Staff, "month", false))
	w.GoTo("2026-03-30")

	var found []string
	for request := (store.PageRequest{Size: 2}); ; {
		page, err := find.Cards(w.Ctx, w.DB, customer.Everyone, find.CardFilter{List: find.RenewalFailed}, request)
		require.NoError(t, err)
		for _, card := range page.Items {
			found = append(found, card.ICCID)
			assert.True(t, card.Plan.AutoRenew, card.ICCID)
		}
		if request.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	slices.Reverse(found)
	assert.Equal(t, cards[:8], found)
	counts, err := find.CountWorkLists(w.Ctx, w.DB, customer.Everyone)
	require.NoError(t, err)
	assert.Equal(t, find.Count{N: 8}, counts[find.RenewalFailed])
}
