package retention_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/work/retention"
)

func setPolicy(w *apptest.World, edit func(*retention.Policy)) *retention.Policy {
	p, err := retention.Load(w.Ctx, w.DB)
	require.NoError(w.T, err)
	edit(p)
	require.NoError(w.T, retention.Save(w.Ctx, w.DB, apptest.Staff, p))
	return p
}

func byHandOnly(p *retention.Policy) { p.Nightly = false }

func runs(w *apptest.World) []*retention.Run {
	page, err := retention.Runs(w.Ctx, w.DB, store.PageRequest{})
	require.NoError(w.T, err)
	return page.Items
}

// cleanUp runs one by hand, and checks that it removes what the preview said.
func cleanUp(w *apptest.World, p *retention.Policy) map[retention.Kind]int64 {
	preview, err := retention.Preview(w.Ctx, w.DB, p)
	require.NoError(w.T, err)
	require.NoError(w.T, retention.Start(w.Ctx, w.DB, apptest.Staff))
	w.Settle()
	removed := map[retention.Kind]int64{}
	for kind, tally := range runs(w)[0].Kinds {
		removed[kind] = tally.Removed
		assert.Equal(w.T, preview[kind].Count, tally.Removed, kind)
	}
	return removed
}

// books is every balance, and the ledger summed as balances and monthly reports sum it.
func books(w *apptest.World) (text string) {
	require.NoError(w.T, w.DB.NewRaw(`select concat(
		(select json_agg(u order by id) from (select id, status, used_bytes from package_usages) u),
		(select json_agg(s order by s) from (
			select usage_id, period_start, sum(bytes) from usage_entries where usage_id <> 0 group by 1, 2) s),
		(select json_agg(s order by s) from (
			select card_id, usage_id, date_trunc('month', day), layer, sum(bytes) from usage_entries group by 1, 2, 3, 4) s))`).Scan(w.Ctx, &text))
	usages, err := subscription.Load(w.Ctx, w.DB, "true")
	require.NoError(w.T, err)
	periods, err := subscription.LoadPeriods(w.Ctx, w.DB, usages.IDs(), time.Time{})
	require.NoError(w.T, err)
	var closed []string
	for _, p := range periods {
		closed = append(closed, fmt.Sprintln(p.UsageID, p.Start.Unix(), p.UsedBytes))
	}
	slices.Sort(closed)
	return fmt.Sprint(text, closed)
}

func TestFoldingChangesNoBalance(t *testing.T) {
	w := apptest.New(t, "2026-01-24 12:00")
	p := setPolicy(w, func(p *retention.Policy) { p.Nightly, p.UsageDays = false, 90 })
	w.Sell(apptest.Months("year", 12, 1000), apptest.Days("long", 300, 400), apptest.AddOn("more", 100))
	cards := w.AddCards("mobile", 5)
	monthly, overrun, unpackaged := cards[0], cards[1], cards[2]
	w.AddDevice("router", cards[3], cards[4])
	w.Order("router", "year")
	w.Order(monthly, "year")
	corrected := w.Order(overrun, "long")
	w.Order(overrun, "more")
	var counter float64
	for range 14 {
		w.Wait(24 * time.Hour)
		if counter += 70; w.Clock.Now().Day() == 1 {
			counter = 5
		}
		for _, card := range cards {
			w.Use(card, counter)
		}
		w.Wait(2 * time.Hour)
	}
	require.NoError(t, w.Engine.Correct(w.Ctx, apptest.Staff, corrected, 350, "goodwill"))
	w.GoTo("2026-05-31")
	before, operations := books(w), w.Number("select count(*) from operations")
	daysOf := func(card string) int64 {
		return w.Number("select count(*) from usage_entries where card_id = ? and day < '2026-03-01'", w.Card(card).ID)
	}
	require.Greater(t, daysOf(monthly), int64(10))

	assert.Greater(t, cleanUp(w, p)[retention.Usage], int64(50))
	assert.Equal(t, before, books(w))
	assert.Equal(t, int64(2), daysOf(monthly), "one entry for each month")
	assert.Equal(t, int64(2), daysOf(unpackaged))
	assert.Equal(t, operations+1, w.Number("select count(*) from operations"))
	assert.Zero(t, cleanUp(w, p)[retention.Usage])
	assert.Equal(t, before, books(w))
}

func TestACycleThatIsStillOpenCanStillBeCredited(t *testing.T) {
	w := apptest.New(t, "2026-01-28")
	p := setPolicy(w, func(p *retention.Policy) { p.Nightly, p.UsageDays = false, 90 })
	w.AddAccount("unicom", "unicom")
	w.Sell(apptest.Days("long", 300, 200))
	card := w.AddCards("unicom", 1)[0]
	w.Order(card, "long")
	w.Read(card, 300)
	w.Exec("update accounts set paused = true")
	w.GoTo("2026-07-01")

	assert.Zero(t, cleanUp(w, p)[retention.Usage])
	w.Do(card, engine.Disbelieve("a unit error"))
	assert.Equal(t, []float64{0}, w.UsedMB(card))
}

func seedOld(w *apptest.World, n int) {
	today := clock.Day(w.Clock.Now(), 0)
	w.Exec(`insert into timings select span, ?0::timestamptz - interval '30 days' - n * interval '1 minute', 'usage', 99, 1, 1, 0, 0, 0
			from generate_series(0, ?1) n, unnest(array[60, 3600]) span;
		insert into alerts (kind, severity, subject_id, fired_at, resolved_at)
			select 'usage_warning', 'info', n, '2020-01-01', ?0::timestamptz - interval '180 days' - least(n, 1) * interval '1 second'
			from generate_series(0, ?1) n;
		insert into alerts (kind, severity, fired_at) values ('brake', 'critical', '2020-01-01');
		insert into batches (action, params, source, origin, collecting, cursor, total, succeeded, failed, cancelled, repeated, unmatched, created_by, created_at, finished_at)
			select 'stop', '{}', 'list', '', false, '', ?1, ?1, 0, 0, 0, 0, 'tester', '2020-01-01', ?0::timestamptz - age * interval '1 day'
			from unnest(array[31, 30, 40]) age;
		insert into batch_items (batch_id, position, status, checks) select id, n, 'succeeded', 0 from batches, generate_series(1, ?1) n;
		insert into channels (name, service, language, enabled, host, credentials) values ('off', 'wecom', 'zh', false, '', '');
		insert into deliveries (channel_id, message_id, digest, created_at, state, attempts) select id, '', '[]', '2020-01-01', 'sent', 1 from channels;
		insert into river_job (kind, args, max_attempts, state, finalized_at) values
			('x', '{}', 1, 'discarded', now() - interval '9 days'), ('x', '{}', 1, 'cancelled', now() - interval '9 days'),
			('x', '{}', 1, 'discarded', now() - interval '6 days'), ('x', '{}', 1, 'available', null)`, today, n)
}

func TestEachKindKeepsItsDays(t *testing.T) {
	w := apptest.New(t, "2026-03-10 10:00")
	p := setPolicy(w, byHandOnly)
	seedOld(w, 4500)

	assert.Equal(t, map[retention.Kind]int64{
		retention.Statistics: 9000, retention.Results: 9000, retention.Alerts: 4501, retention.Jobs: 2, retention.Usage: 0, retention.Cycles: 0,
	}, cleanUp(w, p))
	for table, left := range map[string]int64{
		"timings where account_id = 99": 2, "alerts": 2, "batches": 3, "batch_items": 4500, "deliveries": 0, "river_job where kind = 'x'": 2,
	} {
		assert.Equal(t, left, w.Number("select count(*) from "+table), table)
	}
}

func TestARunIsSharedAndHeedsALongerSetting(t *testing.T) {
	w := apptest.New(t, "2026-03-10 10:00")
	setPolicy(w, byHandOnly)
	seedOld(w, 4500)
	require.NoError(t, retention.Start(w.Ctx, w.DB, apptest.Staff))
	apptest.Refused(t, retention.Start(w.Ctx, w.DB, apptest.Staff), "error.clean_up_running")
	_, err := retention.Step(w.Ctx, w.DB)
	require.NoError(t, err)
	assert.Equal(t, int64(2000), runs(w)[0].Kinds[retention.Statistics].Removed, "one small batch")

	setPolicy(w, func(p *retention.Policy) { p.AlertsDays = retention.MaxDays })
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for more, err := true, error(nil); more && assert.NoError(t, err); {
				more, err = retention.Step(w.Ctx, w.DB)
			}
		})
	}
	workers.Wait()
	w.Settle()
	run := runs(w)[0]
	assert.Equal(t, int64(9000), run.Kinds[retention.Statistics].Removed)
	assert.Zero(t, run.Kinds[retention.Alerts].Removed)
	assert.Equal(t, apptest.Staff, run.Actor)
}

func TestOneRunEachNight(t *testing.T) {
	w := apptest.New(t, "2026-03-10 10:00")
	for _, step := range []struct {
		now  string
		runs int
	}{{"2026-03-10 10:00", 1}, {"2026-03-11 02:59", 1}, {"2026-03-11 03:00", 2}, {"2026-03-11 23:00", 2}, {"2026-03-20 12:00", 3}} {
		w.GoTo(step.now)
		assert.Len(t, runs(w), step.runs, step.now)
	}
	assert.Equal(t, oplog.System, runs(w)[0].Actor)

	card := w.Card(w.AddCard())
	w.Exec("insert into usage_entries values (?, '2025-02-05', 0, '2025-02-05', 0, 7)", card.ID)
	w.GoTo("2026-04-04 03:00")
	assert.Zero(t, runs(w)[0].Kinds[retention.Usage].Removed, "the end of February is not 400 days old")
	w.GoTo("2026-04-05 03:00")
	assert.Equal(t, int64(1), runs(w)[0].Kinds[retention.Usage].Removed)

	p := setPolicy(w, byHandOnly)
	w.GoTo("2026-04-09")
	assert.Len(t, runs(w), 5)
	p.UsageDays = 89
	require.EqualError(t, retention.Save(w.Ctx, w.DB, apptest.Staff, p), "error.out_of_range usage_days 90 3660")
}
