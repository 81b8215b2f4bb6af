package brake

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// rereadBatch is how many cards one transaction of the pass looks at.
const rereadBatch = 5000

// RereadDue selects the brakes whose pass is under way. It has cards read again: as a doubt begins, those whose
// marks leapt since the last sound witness; as it ends, those whose readings were set aside.
func RereadDue(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Model((*Brake)(nil)).Where("reread_after_id is not null")
}

// Reread brings one batch of those readings forward, and reports whether there may be more.
func Reread(ctx context.Context, db *store.DB) (more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		var due []*Brake
		if err := RereadDue(tx).Limit(1).For("update skip locked").Scan(ctx, &due); err != nil || len(due) == 0 {
			return err
		}
		more = true
		b := due[0]
		after := *b.RereadAfterID
		var last *int64
		err := tx.NewRaw("select max(card_id) from (select card_id from meters where card_id > ? order by card_id limit ?) batch", after, rereadBatch).Scan(ctx, &last)
		if err != nil {
			return err
		}
		if b.RereadAfterID = last; last == nil {
			return b.save(ctx, tx)
		}

		now := db.Clock.Now()
		meters := tx.NewSelect().Table("meters").Column("card_id").Where("card_id > ? and card_id <= ?", after, *last)
		turn := schedule.Turn{At: now, Class: schedule.Routine, Why: schedule.AfterDoubt}
		if b.inDoubt() {
			turn = schedule.Turn{At: now, Class: schedule.Fresh, Why: schedule.InDoubt}
			meters.Where("leapt_at > ? and mark_bytes - coalesce(leapt_from_bytes, 0) <= cycle_bytes", b.SoundAt)
		} else {
			meters.Where("set_aside_at is not null")
		}
		if err := schedule.BringForward(ctx, tx, turn, schedule.UsageChecks(tx).Where("call.card_id = any(array(?)) and call.account_id = ?", meters, b.AccountID)); err != nil {
			return err
		}
		return b.save(ctx, tx)
	})
	if err != nil {
		return false, fmt.Errorf("have doubted cards read again: %w", err)
	}
	return more, nil
}
