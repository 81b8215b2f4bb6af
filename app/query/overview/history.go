package overview

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// historyPage is how many log entries a page of history holds, and recentAlerts how many alerts are listed apart.
const (
	historyPage  = 15
	recentAlerts = 5
)

// Event is a log entry, or an alert.
type Event struct {
	At        time.Time
	Operation *find.Operation
	Alert     *alert.Alert
}

// loadHistory merges a page of the log with the alerts that fired in the time that it spans.
func (d *Detail) loadHistory(ctx context.Context, db *store.DB, cursor string) error {
	request := store.PageRequest{Cursor: cursor, Size: historyPage}
	page, err := find.Operations(ctx, db, d.Scope, find.OperationFilter{Subject: d.Name()}, request)
	if err != nil {
		return err
	}
	selectAlerts := func(into *[]*alert.Alert) *bun.SelectQuery {
		return db.NewSelect().Model(into).Where("subject_id = any(?)", store.IDs(append(d.CardIDs(), d.ID))).
			Where("?", d.Scope.Covers("customer_id + 0")).OrderExpr("fired_at desc, id desc")
	}
	if err := selectAlerts(&d.Alerts).Limit(recentAlerts).Scan(ctx); err != nil {
		return err
	}

	var spanned []*alert.Alert
	query := selectAlerts(&spanned).Limit(store.MaxPageSize)
	if after, _, _ := request.Parse(); cursor != "" { // The log has accepted this cursor.
		query.Where("fired_at < ?", after.At)
	}
	if last, _, _ := (store.PageRequest{Cursor: page.Next}).Parse(); page.Next != "" {
		query.Where("fired_at >= ?", last.At)
	}
	if err := query.Scan(ctx); err != nil {
		return err
	}

	for _, a := range slices.Concat(d.Alerts, spanned) {
		find.ConcealAlert(d.Scope, a)
	}
	d.History.Next = page.Next
	for _, entry := range page.Items {
		isTarget := func(c *Card) bool { return c.ICCID == entry.Target }
		if entry.Type == oplog.GainedCard && slices.ContainsFunc(d.Concerned(), isTarget) {
			continue // The card's own entry says the same.
		}
		if d.Card != nil && (entry.Type == oplog.PoolGained || entry.Type == oplog.PoolLost) {
			continue // It has entries of its own, and the other members' are no part of its story.
		}
		d.History.Items = append(d.History.Items, Event{At: entry.At, Operation: entry})
	}
	for _, a := range spanned {
		d.History.Items = append(d.History.Items, Event{At: a.FiredAt, Alert: a})
	}
	slices.SortStableFunc(d.History.Items, func(a, b Event) int { return b.At.Compare(a.At) })
	return nil
}
