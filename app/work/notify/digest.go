package notify

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/store"
)

const (
	// maxExamples is how many of a group's alerts are spelled out. The rest are counted.
	maxExamples = 5
	// maxNews bounds the transaction that makes a digest. More of one kind waits for the next.
	maxNews = 200_000
	// maxDetail is how many characters of an alert's error a message quotes.
	maxDetail = 120
)

// Wording puts a digest into a language, as plain text. The subject holds nothing that a user typed.
type Wording func(language string, d alertchannel.Digest) (subject, body string)

// ripeRoute is a route with news to tell. HoldMinutes is how long an alert must have been open to be told of.
type ripeRoute struct {
	Kind        alert.Kind
	HoldMinutes int64
}

// ripeRoutes selects the routes that are past their quiet period and have news.
// A measured alert has lasted its rule's duration by the time that it fires.
func ripeRoutes(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().ColumnExpr("kind, hold_minutes").
		TableExpr("alert_routes route join alert_rules rule using (kind)").
		Join("cross join lateral (select case when kind in (?) then 0 else duration_minutes end) held (hold_minutes)", bun.List(alert.Measured)).
		Where("rule.enabled").
		Where("told_at is null or told_at + make_interval(mins => quiet_minutes) <= ?", now).
		Where(`(select min(fired_at) from alert_news news where news.channel_id = route.channel_id and news.kind = route.kind)
			+ make_interval(mins => hold_minutes) <= ?`, now)
}

// gather takes all the news that a channel may be told now, and starts the quiet periods of its kinds.
func gather(ctx context.Context, tx bun.Tx, channelID int64, now time.Time) (digest alertchannel.Digest, err error) {
	var routes []ripeRoute
	if err := ripeRoutes(tx, now).Where("route.channel_id = ?", channelID).Scan(ctx, &routes); err != nil {
		return nil, err
	}
	for _, route := range routes {
		groups, err := takeNews(ctx, tx, channelID, route, now)
		if err != nil {
			return nil, err
		}
		if len(groups) == 0 {
			continue
		}
		digest = append(digest, groups...)
		if _, err := tx.ExecContext(ctx, "update alert_routes set told_at = ? where kind = ? and channel_id = ?", now, route.Kind, channelID); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(digest, func(a, b alertchannel.Group) int { return cmp.Compare(urgencyRank(a), urgencyRank(b)) })
	return digest, nil
}

// urgencyRank is lowest for the most urgent group.
func urgencyRank(g alertchannel.Group) int {
	rank := slices.Index(alert.Severities, g.Severity)
	if g.Resolved {
		rank += len(alert.Severities)
	}
	return rank
}

// takeNews sums up one route's news. It passes over an alert that ended before it had lasted long enough,
// and over the channel's own failure.
func takeNews(ctx context.Context, tx bun.Tx, channelID int64, route ripeRoute, now time.Time) ([]alertchannel.Group, error) {
	var sums []struct {
		Resolved bool
		Severity alert.Severity
		Count    int64
		IDs      []int64 `bun:"ids,array"`
	}
	err := tx.NewRaw(`
		with taken as (
			delete from alert_news where ctid = any(array(
				select ctid from alert_news where channel_id = ?0 and kind = ?1 and fired_at <= ?2::timestamptz - make_interval(mins => ?3)
				order by fired_at, alert_id, resolved limit ?4))
			returning alert_id, resolved)
		select resolved, severity, count(*), (array_agg(id order by id))[1:?5] as ids
		from taken cross join lateral (select id, severity, topic, fired_at, resolved_at from alerts where id = alert_id limit 1) alert
		where (resolved_at is null or resolved_at >= fired_at + make_interval(mins => ?3) or ?3 = 0)
			and not (?1 = ?6 and topic = (select name from channels where id = ?0))
		group by resolved, severity`,
		channelID, route.Kind, now, route.HoldMinutes, maxNews, maxExamples, alert.ChannelFailing).Scan(ctx, &sums)
	if err != nil {
		return nil, err
	}
	groups := make([]alertchannel.Group, len(sums))
	for i, sum := range sums {
		groups[i] = alertchannel.Group{Kind: route.Kind, Severity: sum.Severity, Resolved: sum.Resolved, Count: sum.Count}
		err := tx.NewRaw(`
			select alert.id, card.iccid, device.device_no, pool.pool_no, account.code as account, topic, value, threshold,
				left(detail, ?) as detail, fired_at, resolved_at
			from alerts alert
			left join cards card on card.id = alert.subject_id
			left join devices device on device.id = alert.subject_id
			left join pools pool on pool.id = alert.subject_id
			left join accounts account on account.id = alert.account_id
			where alert.id = any(?) order by alert.id`, maxDetail, store.IDs(sum.IDs)).Scan(ctx, &groups[i].Examples)
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}
