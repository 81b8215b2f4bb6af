package find_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Of the large fleet's customers, the first has the older half, and the second a few hundred cards in devices. The third has three.
const (
	giant = 1
	maker = 2
	small = 1007
)

var agentsCardFilters = []string{
	"", "state=in_service", "state=stopped", "hold=quota", "tag=common", "tag=rare", "package=month", "package=unsold", "auto_renew=true",
	"expires_from=2026-03-31&expires_to=2026-04-30", "idle_days=7", "stopped_days=5", "sort=expiry", "sort=usage", "sort=usage&state=stopped",
	"list=lapsed", "list=ending_30", "list=near_limit", "list=renewal_failed", "q=158380",
}

func checkCustomersPlans(t *testing.T, db *store.DB, check func(name string, run func())) {
	for _, id := range []int64{giant, small} {
		scope := customer.Only(id)
		name := func(list, text string) string { return fmt.Sprintf("%s of customer %d %s", list, id, text) }
		for _, text := range agentsCardFilters {
			filter, invalid := find.ParseCardFilter(query(t, text))
			check(name("cards", text), func() {
				twoPages(t, db, scope, filter, invalid, find.Cards)
				succeeds(t)(find.CountOf(t.Context(), db, scope, filter))
			})
		}
		check(name("the rest", ""), func() {
			twoPages(t, db, scope, find.DeviceFilter{}, nil, find.Devices)
			twoPages(t, db, scope, find.OrderFilter{Package: "month"}, nil, find.Orders)
			twoPages(t, db, scope, find.AlertFilter{}, nil, find.Alerts)
			twoPages(t, db, scope, find.AlertFilter{Open: true}, nil, find.Alerts)
			twoPages(t, db, scope, find.OperationFilter{}, nil, find.Operations)
		})
	}
}

// checkDeepCursors reads the end of long ranges. An index scan that began at a range's newest row would read dozens of blocks.
func checkDeepCursors(t *testing.T, w *apptest.World) {
	const mostBlocks = 12
	for _, filter := range []find.CardFilter{{Customer: "giant"}, {Customer: "giant", State: "running"}, {Account: "mobile", State: "running"}} {
		sent, db := new(recorder), *w.DB
		db.DB = db.WithQueryHook(sent)
		succeeds(t)(find.Cards(w.Ctx, &db, customer.Everyone, filter, store.PageRequest{Cursor: store.Key{ID: 200}.Cursor()}))
		scan := sent.queries[slices.IndexFunc(sent.queries, func(query string) bool { return strings.Contains(query, "scanned") })]
		plan := plansOf(t, w.DB, sent.queries)[scan]
		assert.Less(t, plan.Hit+plan.Fetched, float64(mostBlocks), filter.Values())
	}
}

// checkCustomersLists holds each list that follows a customer's own indexes to the fleet's list, less the others' cards.
func checkCustomersLists(t *testing.T, w *apptest.World) {
	idsOf := func(scope customer.Scope, filter find.CardFilter) (ids []int64) {
		for _, card := range all(t, func(r store.PageRequest) (store.Page[find.CardID], error) {
			return find.CardIDs(w.Ctx, w.DB, scope, filter, r.Cursor, find.MaxChunk)
		}) {
			ids = append(ids, card.ID)
		}
		return ids
	}
	for _, text := range agentsCardFilters {
		filter, err := find.ParseCardFilter(query(t, text))
		require.NoError(t, err)
		everyones := store.IDs(idsOf(customer.Everyone, filter))
		for _, id := range []int64{maker, small} {
			var want, got []int64
			require.NoError(t, w.DB.NewRaw("select id from cards where customer_id = ? and id = any(?) order by id", id, everyones).Scan(w.Ctx, &want))
			for cursor, pages := "", 0; pages == 0 || cursor != ""; pages++ {
				page, err := find.Cards(w.Ctx, w.DB, customer.Only(id), filter, store.PageRequest{Cursor: cursor, Size: store.MaxPageSize})
				require.NoError(t, err)
				assert.True(t, pages > 0 || len(want) == 0 || len(page.Items) > 0, "customer %d's first page of %s is empty", id, text)
				for _, card := range page.Items {
					got = append(got, card.ID)
				}
				cursor = page.Next
			}
			slices.Sort(got)
			assert.Equal(t, want, got, "customer %d, %s", id, text)
		}
	}
}
