package alert

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Acknowledge records that somebody has seen alerts, up to a page of them. The
// first acknowledgement stands, and an alert stays open until its cause is gone. It returns how many were not seen before.
func Acknowledge(ctx context.Context, db *store.DB, actor oplog.Actor, ids ...int64) (int, error) {
	if err := fault.Between("ids", int64(len(ids)), 1, store.MaxPageSize); err != nil {
		return 0, err
	}
	var seen []*Alert
	err := db.Tx(ctx, func(tx bun.Tx) error {
		known, err := tx.NewSelect().Model((*Alert)(nil)).Where("id = any(?)", store.IDs(ids)).Exists(ctx)
		if err != nil {
			return fmt.Errorf("look up %d alerts: %w", len(ids), err)
		}
		if !known {
			return fault.NotFound("error.alert_unknown")
		}
		now := db.Clock.Now()
		err = tx.NewUpdate().Model((*Alert)(nil)).Set("acknowledged_at = ?, acknowledged_by = ?", now, actor).
			Where("id = any(?) and acknowledged_at is null", store.IDs(ids)).Returning("*").Scan(ctx, &seen)
		if err != nil {
			return fmt.Errorf("acknowledge %d alerts: %w", len(ids), err)
		}
		entries := make([]*oplog.Entry, len(seen))
		for i, a := range seen {
			entries[i] = &oplog.Entry{
				At: now, Type: oplog.AlertAcknowledged, Actor: actor, SubjectID: a.SubjectID, UsageID: a.UsageID, Reason: string(a.Kind),
			}
		}
		return oplog.Write(ctx, tx, entries...)
	})
	return len(seen), err
}
