package find_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

var (
	//go:embed testdata/fleet.sql
	fleetSQL  string
	fleetSize = flag.Int("fleet", 30_000, "how many cards the query plans are checked on")

	// Any part of a customer's name is found by reading every name, and there are far fewer of those than cards.
	smallTables = []string{
		"", "accounts", "card_counts", "packages", "package_terms", "brakes", "call_budgets", "call_kinds", "card_activity_pass", "customer_names", "customer_merges",
	}
)

const (
	// mostRows is the most that one step of a plan may read: a capped count, and a little over.
	mostRows = find.CountCap * 1.3
	// spareBlocks allow for looking up a page of keys that are not there.
	spareBlocks = 4 * store.DefaultPageSize
)

// recorder keeps the statements that Bun sends.
type recorder struct{ queries []string }

func (r *recorder) BeforeQuery(ctx context.Context, _ *bun.QueryEvent) context.Context { return ctx }

func (r *recorder) AfterQuery(_ context.Context, event *bun.QueryEvent) {
	r.queries = append(r.queries, event.Query)
}

type planNode struct {
	Type    string  `json:"Node Type"`
	Table   string  `json:"Relation Name"`
	Index   string  `json:"Index Name"`
	Rows    float64 `json:"Actual Rows"`
	Removed float64 `json:"Rows Removed by Filter"`
	Loops   float64 `json:"Actual Loops"`
	Hit     float64 `json:"Shared Hit Blocks"`
	Fetched float64 `json:"Shared Read Blocks"`
	Plans   []planNode
}

// scans names the steps that read too much of a table that grows with the fleet.
func (n planNode) scans() (found []string) {
	rows, blocks := (n.Rows+n.Removed)*n.Loops, n.Hit+n.Fetched
	for _, child := range n.Plans {
		blocks -= child.Hit + child.Fetched
	}
	// An index that is read from end to end for a few rows shows only in its blocks.
	wasteful := blocks > 5*(rows+n.Loops)+spareBlocks
	if !slices.Contains(smallTables, n.Table) && (n.Type == "Seq Scan" || rows > mostRows || wasteful) {
		found = append(found, fmt.Sprintf("%s of %s %s read %.0f rows in %.0f blocks", n.Type, n.Table, n.Index, rows, blocks))
	}
	for _, child := range n.Plans {
		found = append(found, child.scans()...)
	}
	return found
}

// explain runs the statements again, and checks how each was carried out.
func explain(t *testing.T, db *store.DB, name string, queries []string) {
	t.Helper()
	for query, plan := range plansOf(t, db, queries) {
		assert.Empty(t, plan.scans(), "%s: %.900s", name, query)
	}
}

// plansOf runs statements in one transaction, and returns the plans of those that select.
func plansOf(t *testing.T, db *store.DB, queries []string) map[string]planNode {
	t.Helper()
	found := make(map[string]planNode)
	tx, err := db.Pool.Begin(t.Context())
	require.NoError(t, err)
	defer func() { require.NoError(t, tx.Rollback(t.Context())) }()
	for _, query := range queries {
		if !strings.Contains(strings.ToLower(query), "select") {
			continue
		}
		var text []byte
		require.NoError(t, tx.QueryRow(t.Context(), "explain (analyze, buffers, timing off, format json) "+query).Scan(&text))
		var plans []struct{ Plan planNode }
		require.NoError(t, json.Unmarshal(text, &plans))
		found[query] = plans[0].Plan
	}
	return found
}

// twoPages reads the first page of a list, and the one after it.
func twoPages[F, T any](
	t *testing.T, db *store.DB, scope customer.Scope, filter F, invalid error,
	page func(context.Context, *store.DB, customer.Scope, F, store.PageRequest) (store.Page[T], error),
) {
	t.Helper()
	require.NoError(t, invalid)
	first, err := page(t.Context(), db, scope, filter, store.PageRequest{})
	require.NoError(t, err)
	if first.Next != "" {
		_, err = page(t.Context(), db, scope, filter, store.PageRequest{Cursor: first.Next})
		require.NoError(t, err)
	}
}

func TestALargeFleet(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("second", "onelink")
	w.AddAccount("unused", "onelink")
	w.Sell(apptest.Months("month", 1, 100), apptest.Months("rare", 1, 100), apptest.Months("unsold", 1, 100))
	w.Exec(fleetSQL, *fleetSize, w.Clock.Now())
	for finished := false; !finished; {
		var err error
		finished, err = find.CountActivity(w.Ctx, w.DB)
		require.NoError(t, err)
	}

	t.Run("no plan scans it without statistics", func(t *testing.T) { checkPlans(t, w) })
	w.Exec("vacuum analyze")
	t.Run("no plan scans it with them", func(t *testing.T) { checkPlans(t, w) })
	t.Run("long lists keep their order and their rows", func(t *testing.T) { checkOrders(t, w) })
	t.Run("a search that is cut short carries on", func(t *testing.T) { checkCarryingOn(t, w) })
	t.Run("a customer's lists have its rows and no others", func(t *testing.T) { checkCustomersLists(t, w) })
	t.Run("a deep cursor starts its scan", func(t *testing.T) { checkDeepCursors(t, w) })
	t.Run("chunks hold no card twice", func(t *testing.T) { checkChunks(t, w) })
}

func checkPlans(t *testing.T, w *apptest.World) {
	const iccid = "89860400000000158380" // The twentieth card, which is in a device.
	sent, db := new(recorder), *w.DB
	db.DB = db.WithQueryHook(sent)
	check := func(name string, run func()) {
		start := time.Now()
		run()
		t.Logf("%6.1f ms  %s", time.Since(start).Seconds()*1000, name)
		explain(t, w.DB, name, sent.queries)
		sent.queries = nil
	}

	cardFilters := []string{
		"", "account=mobile", "account=unused", "state=found_stopped", "state=retired", "account=mobile&state=running", "hold=manual", "hold=quota",
		"hold=no_package", "tag=rare", "tag=common", "tag=none", "customer=giant", "customer=nobody", "device=DEV-2", "q=gi", "q=small 12", "q=158380",
		"customer=giant&account=second", "tag=common&list=near_limit", "list=stale&account=second&tag=common", "list=ending_30&tag=rare",
		"list=ending_30&hold=quota&customer=giant", "state=running&list=ending_7",
		"state=in_service", "unsent_stop=quota", "customer=maker", "customer=maker 3", "package=month", "package=rare", "package=unsold",
		"expires_from=2026-03-31&expires_to=2026-03-31", "expires_to=2020-01-01", "idle_days=7", "idle_days=50", "idle_days=3000",
		"stopped_days=5", "stopped_days=70", "sort=expiry", "sort=usage", "sort=usage&tag=rare", "sort=expiry&customer=maker 3",
		"sort=usage&package=month&account=second", "sort=expiry&list=lapsed", "list=lapsed&account=unused",
		"package=month&idle_days=7&stopped_days=5&expires_from=2026-03-11&customer=maker&tag=common",
	}
	for _, name := range find.CardLists {
		cardFilters = append(cardFilters, "list="+string(name))
	}
	for _, text := range cardFilters {
		filter, invalid := find.ParseCardFilter(query(t, text))
		check("cards "+text, func() { twoPages(t, &db, customer.Everyone, filter, invalid, find.Cards) })
		if filter.Sort != "" {
			continue
		}
		check("count "+text, func() { succeeds(t)(find.CountOf(w.Ctx, &db, customer.Everyone, filter)) })
		check("chunk "+text, func() { succeeds(t)(find.CardIDs(w.Ctx, &db, customer.Everyone, filter, "", 1000)) })
	}
	for _, text := range []string{"", "q=dev-7", "q=maker", "tag=rare", "tag=common&customer=maker 3"} {
		filter, invalid := find.ParseDeviceFilter(query(t, text))
		check("devices "+text, func() { twoPages(t, &db, customer.Everyone, filter, invalid, find.Devices) })
	}
	for _, text := range []string{"", "iccid=" + iccid, "iccid=" + iccid[11:], "package=rare", "package=month&to=2026-03-08", "status=0", "from=2020-01-01&to=2020-01-02"} {
		filter, invalid := find.ParseOrderFilter(query(t, text))
		check("orders "+text, func() { twoPages(t, &db, customer.Everyone, filter, invalid, find.Orders) })
		check("count orders "+text, func() { succeeds(t)(find.CountOf(w.Ctx, &db, customer.Everyone, filter)) })
	}
	for _, text := range []string{
		"", "open=1", "kind=brake", "kind=usage_warning&open=1", "severity=critical", "severity=info&open=1", "kind=usage_warning&severity=critical",
		"iccid=" + iccid + "&open=1", "device=DEV-2&kind=usage_warning", "account=second&open=1", "account=unused",
	} {
		filter, invalid := find.ParseAlertFilter(query(t, text))
		check("alerts "+text, func() { twoPages(t, &db, customer.Everyone, filter, invalid, find.Alerts) })
	}
	for _, text := range []string{
		"", "iccid=" + iccid, "device=DEV-2&type=ordered", "actor=li", "actor=mei&type=activated", "actor=(system)&type=ordered", "type=voided",
		"type=ordered&to=2026-03-08", "type=ordered&from=2026-03-11", "from=2026-03-08&to=2026-03-08",
	} {
		filter, invalid := find.ParseOperationFilter(query(t, text))
		check("log "+text, func() { twoPages(t, &db, customer.Everyone, filter, invalid, find.Operations) })
	}
	for _, text := range []string{iccid, iccid[:19], "158380", "1440000000020", "860000000000200", "dev-2", "SD000000000000000020", "giant", "nothing"} {
		check("search "+text, func() { succeeds(t)(find.Search(w.Ctx, &db, customer.Everyone, text)) })
	}
	for _, text := range []string{"", "show=late&account=second", "show=kept_back", "show=failing", "show=failing&account=unused", "show=failing&account=mobile&kind=usage"} {
		filter, invalid := find.ParseCallFilter(query(t, text))
		require.NoError(t, invalid)
		check("calls "+text, func() { succeeds(t)(find.Calls(w.Ctx, &db, customer.Everyone, filter)) })
		check("count calls "+text, func() { succeeds(t)(find.CountCalls(w.Ctx, &db, customer.Everyone, filter)) })
	}
	checkCustomersPlans(t, &db, check)
	check("work lists", func() { succeeds(t)(find.CountWorkLists(w.Ctx, &db, customer.Everyone)) })
	check("actors", func() { succeeds(t)(find.Actors(w.Ctx, &db, customer.Everyone)) })
}

func succeeds(t *testing.T) func(any, error) {
	return func(_ any, err error) { require.NoError(t, err) }
}

// checkCarryingOn looks for the few oldest cards with two criteria that each match many.
func checkCarryingOn(t *testing.T, w *apptest.World) {
	w.Exec("insert into tags select 'other', id from cards where account_id = 2 or id <= 2")
	filter := find.CardFilter{Account: "mobile", Tag: "other"}
	first, err := find.Cards(w.Ctx, w.DB, customer.Everyone, filter, store.PageRequest{})
	require.NoError(t, err)
	assert.Empty(t, first.Items)
	assert.NotEmpty(t, first.Next)
	assert.Len(t, all(t, func(r store.PageRequest) (store.Page[*find.Card], error) {
		return find.Cards(w.Ctx, w.DB, customer.Everyone, filter, r)
	}), 2)

	for filter, want := range map[find.CardFilter]find.Count{
		filter:              {More: true},
		{Customer: "giant"}: {N: find.CountCap, More: true},
		{Account: "mobile"}: {N: int64(*fleetSize / 2)},
	} {
		count, err := find.CountCards(w.Ctx, w.DB, customer.Everyone, filter, find.CountCap)
		require.NoError(t, err)
		assert.Equal(t, want, count, filter)
	}
	_, err = find.Search(w.Ctx, w.DB, customer.Everyone, "small")
	apptest.Refused(t, err, "error.search_too_broad")
}

// checkChunks moves each chunk's cards to the end of their list, where an order by time would meet them again.
func checkChunks(t *testing.T, w *apptest.World) {
	want := w.Number("select count(*) from calls where stale_at <= ?", w.Clock.Now())
	var seen []int64
	for page := (store.Page[find.CardID]{}); len(seen) == 0 || page.Next != ""; {
		var err error
		page, err = find.CardIDs(w.Ctx, w.DB, customer.Everyone, find.CardFilter{List: find.Stale}, page.Next, 4000)
		require.NoError(t, err)
		before := len(seen)
		for _, card := range page.Items {
			seen = append(seen, card.ID)
		}
		w.Exec("update calls set stale_at = ? where card_id = any(?)", w.Clock.Now(), store.IDs(seen[before:]))
	}
	assert.Len(t, seen, int(want))
	slices.Sort(seen)
	assert.Len(t, slices.Compact(seen), int(want))
}
