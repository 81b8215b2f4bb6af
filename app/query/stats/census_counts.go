package stats

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/clock"
	"simdesk/app/query/find"
)

type backlogFigures struct {
	Lanes       []laneCount
	Activations dueCount
}

type dueCount struct{ Due, Late int64 }

type laneCount struct {
	AccountID int64
	Kind      schedule.Kind
	Class     schedule.Class
	Waiting   dueCount
}

func countBacklogs(ctx context.Context, tx bun.Tx, now time.Time) (b backlogFigures, rows int64, err error) {
	const counts = "select count(*), count(*) filter (where due_at < ?1)"
	lanes, err := callbudget.DueLanes(ctx, tx, now)
	if err != nil {
		return b, 0, err
	}
	for _, lane := range lanes {
		var w dueCount
		err := tx.NewRaw(counts+" from calls where due_at <= ?0 and account_id = ?2 and kind = ?3 and class = ?4",
			now, now.Add(-LateAfter), lane.AccountID, lane.Kind, lane.Class).Scan(ctx, &w.Due, &w.Late)
		if err != nil {
			return b, 0, err
		}
		b.Lanes = append(b.Lanes, laneCount{lane.AccountID, lane.Kind, lane.Class, w})
		rows += w.Due
	}
	var holders int64
	err = tx.NewRaw(`select count(*), count(*) filter (where queued and ends_at <= ?0), count(*) filter (where queued and ends_at < ?1)
		from holders where due_at <= ?0`, now, now.Add(-LateAfter)).Scan(ctx, &holders, &b.Activations.Due, &b.Activations.Late)
	return b, rows + holders, err
}

type freshnessFigures struct {
	Freshness
	StaleByAccount map[int64]int64
}

// sampleSize is about how many cards, evenly spread, show how old the readings are.
const sampleSize = 4000

func countFreshness(ctx context.Context, tx bun.Tx, now time.Time) (r freshnessFigures, rows int64, err error) {
	if r.StaleByAccount, r.Stale, err = countByAccount(ctx, tx, "?", find.StaleByAccount(now)); err != nil {
		return r, 0, err
	}
	// Each id is moved a little, so that the sample does not fall in step with a pattern in the fleet.
	err = tx.NewRaw(`
		with span as (select min(id) as low, max(id) as high, (max(id) - min(id)) / ?1 + 1 as step from cards)
		select count(*), count(*) filter (where age is null),
			percentile_disc(0.5) within group (order by age), percentile_disc(0.95) within group (order by age)
		from (select (select extract(epoch from ?0::timestamptz - read_at)::float8 from meters where card_id = card.id) as age
			from cards card
			where state <> ?2 and id = any(array(select n + abs(hashint8(n) % step) from span, generate_series(low, high, step) n))
			offset 0) sample`,
		now, sampleSize, hold.Retired).Scan(ctx, &r.Sample, &r.NeverRead, &r.MedianAgeSeconds, &r.P95AgeSeconds)
	if err != nil {
		return r, 0, err
	}
	// The larger the fleet, the more of the sample comes from the disk.
	cards, err := fleet.Size(ctx, tx, fleet.Part{})
	return r, r.Stale + cards/5, err
}

// outlookFigures are the work that lies ahead.
type outlookFigures struct {
	Days []Day
	// Unverified counts by account the cards that still get real-name checks.
	Unverified map[int64]int64
}

func countOutlook(ctx context.Context, tx bun.Tx, now time.Time) (c outlookFigures, rows int64, err error) {
	var ends []Day
	err = tx.NewRaw(`select ends_at as day, count(*) filter (where goes_on) as hand_overs, count(*) filter (where not goes_on) as lapses
		from (select ends_at, queued or ? as goes_on from holders where ends_at is not null) ending group by 1`, bun.Safe(renewal.WillRenewSQL)).Scan(ctx, &ends)
	if err != nil {
		return c, 0, err
	}
	c.Days = make([]Day, OutlookDays)
	for i := range c.Days {
		c.Days[i].Day = clock.Day(now, i+1)
	}
	for _, end := range ends {
		rows += end.HandOvers + end.Lapses
		for i, day := range c.Days {
			if day.Day.Equal(clock.Day(end.Day, 0)) {
				c.Days[i] = Day{day.Day, day.HandOvers + end.HandOvers, day.Lapses + end.Lapses}
			}
		}
	}
	var unverified int64
	c.Unverified, unverified, err = countByAccount(ctx, tx, `select id as account_id,
		(select count(*) from calls where account_id = account.id and kind = ? and class in (?, ?, ?)) as cards from accounts account`,
		schedule.RealName, schedule.Awaited, schedule.Fresh, schedule.Routine)
	if err != nil {
		return c, 0, err
	}
	// Holders with no package were scanned too.
	cards, err := fleet.Size(ctx, tx, fleet.Part{})
	return c, max(rows, cards) + unverified, err
}

func countByAccount(ctx context.Context, tx bun.Tx, query string, args ...any) (byAccount map[int64]int64, total int64, err error) {
	var rows []struct{ AccountID, Cards int64 }
	err = tx.NewRaw(query, args...).Scan(ctx, &rows)
	byAccount = make(map[int64]int64, len(rows))
	for _, row := range rows {
		byAccount[row.AccountID] = row.Cards
		total += row.Cards
	}
	return byAccount, total, err
}

// Unverified returns by account how many cards still get real-name checks, as last counted.
func Unverified(ctx context.Context, db bun.IDB) (map[int64]int64, error) {
	c, _, err := outlookCensus.last(ctx, db)
	return c.Unverified, err
}
