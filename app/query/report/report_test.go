package report_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/report"
)

const mb = volume.MB

func open(w *apptest.World, month string) *report.Report {
	w.T.Helper()
	status, err := report.Open(w.Ctx, w.DB, apptest.Time(month+"-01"))
	require.NoError(w.T, err)
	require.NotNil(w.T, status.Ready, "a small fleet's report is ready at once")
	return status.Ready
}

func byName(lines []*report.Line) map[string]report.Figures {
	figures := make(map[string]report.Figures)
	for _, l := range lines {
		figures[l.Name] = l.Figures
	}
	return figures
}

// cycles describes each cycle, and under it the cards that differ, in MB.
func cycles(w *apptest.World, month string) (described []string) {
	w.T.Helper()
	figures := func(counter, charged int64, unpackaged, overage *int64) string {
		if overage == nil {
			return fmt.Sprintf("counter %d, charged %d, unsplit", counter/mb, charged/mb)
		}
		return fmt.Sprintf("counter %d, charged %d, unpackaged %d, overage %d", counter/mb, charged/mb, *unpackaged/mb, *overage/mb)
	}
	r := open(w, month)
	all, err := r.Cycles(w.Ctx, w.DB)
	require.NoError(w.T, err)
	for _, c := range all {
		described = append(described, fmt.Sprintf("%s %s..%s: %s", c.AccountCode, c.Start.Format("01-02"), c.LastDay().Format("01-02"),
			figures(c.CounterBytes, c.ChargedBytes, c.Unpackaged(), c.Overage())))
		page, err := r.Differences(w.Ctx, w.DB, c, store.PageRequest{})
		require.NoError(w.T, err)
		require.Len(w.T, page.Items, int(c.Differing))
		for _, d := range page.Items {
			described = append(described, "card "+d.ICCID[19:]+": "+figures(d.CounterBytes, d.ChargedBytes, d.UnpackagedBytes, d.OverageBytes))
		}
	}
	return described
}

func TestUsageAndSalesPerCustomerAndPackage(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	month, extra := apptest.Months("month", 1, 1000), apptest.AddOn("extra", 100)
	month.PriceFen, extra.PriceFen = 1500, 300
	w.Sell(month, extra)
	cards := w.AddCards("mobile", 3)
	w.AddDevice("gate", cards[1])
	w.Assign("甲", cards[0])
	w.Assign("乙", cards[1])

	w.Order(cards[0], "month", "extra", "month")
	require.NoError(t, w.Engine.Cancel(w.Ctx, apptest.Staff, w.Order(cards[0], "month")))
	onDevice := w.Order("gate", "month")
	require.NoError(t, w.Engine.Void(w.Ctx, apptest.Staff, w.Order("gate", "extra"), "a mistake"))
	w.Read(cards[0], 1150)
	w.Read(cards[1], 200)
	w.Read(cards[2], 30)
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, onDevice, 180, "goodwill"))
	w.GoTo("2026-04-02")
	w.Read(cards[0], 7)

	march := open(w, "2026-03")
	customers, err := march.Customers(w.Ctx, w.DB, store.PageRequest{})
	require.NoError(t, err)
	assert.Equal(t, map[string]report.Figures{
		"甲": {UsedBytes: 1150 * mb, OverageBytes: 50 * mb, Sold: 3, SalesFen: 3300},
		"乙": {UsedBytes: 200 * mb, CorrectedBytes: -20 * mb, Sold: 1, SalesFen: 1500},
		"":  {UsedBytes: 30 * mb, UnpackagedBytes: 30 * mb},
	}, byName(customers.Items))
	packages, err := march.Packages(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, map[string]report.Figures{
		"month": {UsedBytes: 1250 * mb, OverageBytes: 50 * mb, CorrectedBytes: -20 * mb, Sold: 3, SalesFen: 4500},
		"extra": {UsedBytes: 100 * mb, Sold: 1, SalesFen: 300},
		"":      {UsedBytes: 30 * mb, UnpackagedBytes: 30 * mb},
	}, byName(packages))

	packages, err = open(w, "2026-04").Packages(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, report.Figures{UsedBytes: 7 * mb}, report.Sum(packages))
}

func TestACycleReadsTheSameOpenAndClosed(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.Sell(apptest.Months("quarter", 3, 1000))
	w.Use("89860400000000000004", 500) // It arrives with a counter that nobody is charged for.
	cards := w.AddCards("mobile", 4)
	w.Order(cards[0], "quarter")
	w.Order(cards[1], "quarter")
	w.Order(cards[3], "quarter")
	for i, counter := range []float64{400, 1020, 30, 510} {
		w.Read(cards[i], counter)
	}
	want := []string{
		"mobile 03-01..03-31: counter 1960, charged 1460, unpackaged 30, overage 20",
		"card 4: counter 510, charged 10, unpackaged 0, overage 0",
		"card 3: counter 30, charged 30, unpackaged 30, overage 0",
		"card 2: counter 1020, charged 1020, unpackaged 0, overage 20",
	}
	assert.Equal(t, want, cycles(w, "2026-03"))

	for _, iccid := range cards {
		w.Use(iccid, 0)
	}
	w.GoTo("2026-04-01 01:00")
	assert.Equal(t, want, cycles(w, "2026-03"))
	assert.Empty(t, cycles(w, "2026-04"))
}

func TestUnicomsCycleBelongsToTheMonthInWhichItEnds(t *testing.T) {
	w := apptest.New(t, "2026-02-27 12:00")
	w.AddAccount("unicom", "unicom")
	card := w.AddCards("unicom", 1)[0]
	w.Read(card, 100)
	w.GoTo("2026-03-26")
	w.Read(card, 900)
	w.Use(card, 50)
	w.GoTo("2026-03-28")

	assert.Equal(t, "unicom 02-27..03-26: counter 900, charged 900, unpackaged 900, overage 0", cycles(w, "2026-03")[0])
	assert.Equal(t, "unicom 03-27..04-26: counter 50, charged 50, unpackaged 50, overage 0", cycles(w, "2026-04")[0])

	// Two years on, the nightly clean-up has folded those days into their months.
	w.GoTo("2028-03-28")
	assert.Equal(t, []string{"unicom 02-27..03-26: counter 900, charged 900, unsplit"}, cycles(w, "2026-03"))
	packages, err := open(w, "2026-03").Packages(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, 850*mb, report.Sum(packages).UsedBytes)
}

func TestAMovedCardCountsOnEachAccount(t *testing.T) {
	w := apptest.New(t, "2026-03-10")
	w.AddAccount("other", "onelink")
	card := w.AddCard()
	w.Read(card, 100)
	w.Do(card, engine.Move("other"))
	w.Read(card, 130)
	w.Do(card, engine.Move("mobile"))
	w.Read(card, 135)
	assert.Equal(t, []string{
		"mobile 03-01..03-31: counter 135, charged 105, unsplit", "card 1: counter 135, charged 105, unsplit",
		"other 03-01..03-31: counter 130, charged 30, unsplit", "card 1: counter 130, charged 30, unsplit",
	}, cycles(w, "2026-03"))
}

func TestALargeFleetIsCountedInTheBackgroundAndPagedByKey(t *testing.T) {
	const size = 4500
	w := apptest.New(t, "2026-03-10")
	march := apptest.Time("2026-03-01")
	w.Exec(`insert into holders (id) select generate_series(1, ?0);
		insert into cards (id, holder_id, account_id, iccid, created_at)
			select id, id, 1, (89860400000000000000 + id)::text, ?1 from holders;
		insert into meters (card_id, cycle_start, mark_bytes, cycle_bytes) select id, ?1, 3, 3 from cards;
		insert into usage_entries select id, ?1, 0, ?1, 0, 3 from cards`, size, march)
	w.NameCustomers("'c' || id % 2500")
	finish := func() {
		for more := true; more; {
			var err error
			more, err = report.Step(w.Ctx, w.DB)
			require.NoError(t, err)
		}
	}

	status, err := report.Open(w.Ctx, w.DB, march)
	require.NoError(t, err)
	assert.Nil(t, status.Ready)
	assert.Equal(t, []int64{2000, size}, []int64{status.Counting.CountedTo, status.Counting.LastHolderID})
	finish()
	first := open(w, "2026-03")

	var lines []*report.Line
	for request := (store.PageRequest{Size: store.MaxPageSize}); len(lines) == 0 || request.Cursor != ""; {
		page, err := first.Customers(w.Ctx, w.DB, request)
		require.NoError(t, err)
		lines, request.Cursor = append(lines, page.Items...), page.Next
	}
	assert.Len(t, byName(lines), 2500)
	assert.EqualValues(t, 3*size, report.Sum(lines).UsedBytes)
	cycle, err := first.Cycle(w.Ctx, w.DB, "mobile", "2026-03-01")
	require.NoError(t, err)
	assert.Equal(t, []int64{size, size, 3 * size}, []int64{cycle.Cards, cycle.Differing, cycle.CounterBytes})

	w.Clock.Set(w.Clock.Now().Add(25 * time.Hour))
	assert.Equal(t, first.ID, open(w, "2026-03").ID, "the old figures stand while the new are counted")
	finish()
	_, err = first.Differences(w.Ctx, w.DB, cycle, store.PageRequest{})
	apptest.Refused(t, err, "error.report_replaced")
	assert.EqualValues(t, 1, w.Number("select count(*) from reports"))
	assert.EqualValues(t, size, w.Number("select count(*) from report_differences"))
	assert.EqualValues(t, 2501, w.Number("select count(*) from report_lines"))

	months, err := report.RecentMonths(w.Ctx, w.DB, w.Customer("c1").ID)
	require.NoError(t, err)
	assert.EqualValues(t, 6, months[0].UsedBytes)
	assert.Zero(t, w.Number("select counted_to from reports where month < ?", march), "a customer's page leaves the counting to a worker")
}

func TestMonthsThatCannotBeReported(t *testing.T) {
	for _, text := range []string{"2026-13", "March", "1999-12", "2026-05"} {
		_, err := report.ParseMonth(text, apptest.Time("2026-03-10"))
		apptest.Refused(t, err, "error.bad_month")
	}
}
