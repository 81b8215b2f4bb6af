package find_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// checkOrders follows lists of the large fleet to their ends, and compares each with a plain query. The filters
// are too wide to be sorted, so each list comes from an index, and passes from it to the cards that it lacks.
func checkOrders(t *testing.T, w *apptest.World) {
	const (
		byEnd = "holder.ends_at, case when holder.ends_at is not null then holder.id end, card.id"
		used  = "(select coalesce(sum(used_bytes), 0) from package_usages where holder_id = holder.id and status = 1)"
	)
	for text, plain := range map[string]string{
		"sort=expiry&hold=quota":      "holds = 1 order by " + byEnd,
		"sort=usage&hold=quota":       "holds = 1 order by " + used + " desc, card.id desc",
		"list=ending_30&hold=quota":   "holds = 1 and not queued and ends_at <= '2026-04-09 +08' order by " + byEnd,
		"package=month&hold=quota":    "holds = 1 and ends_at is not null and holder.id > 3 order by holder.id desc, card.id desc",
		"stopped_days=18":             "network_status = 2 and network_changed_at <= '2026-02-20 +08' order by network_changed_at, card.id",
		"customer=maker":              "card.customer_id = (select id from customers where name = 'Maker') order by card.id desc",
		"sort=usage&customer=maker 3": "card.customer_id = (select id from customers where name = 'Maker 3') order by " + used + " desc, card.id desc",
	} {
		filter, err := find.ParseCardFilter(query(t, text))
		require.NoError(t, err)
		var want, got []int64
		require.NoError(t, w.DB.NewRaw("select card.id from cards card join holders holder on holder.id = holder_id where "+plain).Scan(w.Ctx, &want))
		for request := (store.PageRequest{Size: store.MaxPageSize}); ; {
			page, err := find.Cards(w.Ctx, w.DB, customer.Everyone, filter, request)
			require.NoError(t, err, text)
			for _, card := range page.Items {
				got = append(got, card.ID)
			}
			if request.Cursor = page.Next; page.Next == "" {
				break
			}
		}
		require.NotEmpty(t, want, text)
		assert.Equal(t, want, got, text)
	}
}
