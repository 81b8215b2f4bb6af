package overview

import (
	"context"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

func (d *Detail) loadStatusCheck(ctx context.Context, db *store.DB) (err error) {
	if d.Card != nil && d.Card.AwaitsCancellation() {
		d.StatusCheck, err = schedule.StatusCheck(ctx, db, d.Card.ID)
	}
	return err
}
