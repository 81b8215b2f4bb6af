package brake

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// rereadBatch is how many cards one transaction of the pass looks at.
const rereadBatch = 5000

// RereadDue selects the brakes whose pass over their cards is under way. As a doubt begins, it sees to
// the marks that leapt since the last sound witness; as it ends, to the readings that were set aside.
func RereadDue(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Model((*Brake)(nil)).Where("reread_after_id is not null")
}

// Reread brings one batch of those cards' readings forward, and reports whether there may be more.
// If the batch has small leaps, it returns their cards instead, and goes on once they are credited.
func Reread(ctx context.Context, db *store.DB) (toCredit []int64, more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) (err error) {
		var due []*Brake
		if err := RereadDue(tx).Limit(1).For("update skip locked").Scan(ctx, &due); err != nil || len(due) == 0 {
			return err
		}
		more = true
		toCredit, err = due[0].rereadBatch(ctx, tx, db.Clock.Now())
		return err
	})
	if err != nil {
		return nil, false, fmt.Errorf("have doubted cards read again: %w", err)
	}
	return toCredit, more, nil
}

func (b *Brake) rereadBatch(ctx context.Context, tx bun.Tx, now time.Time) (toCredit []int64, err error) {
	after := *b.RereadAfterID
	var last *int64
	err = tx.NewRaw("select max(card_id) from (select card_id from meters where card_id > ? order by card_id limit ?) batch", after, rereadBatch).Scan(ctx, &last)
	if err != nil {
		return nil, err
	}
	b.RereadAfterID = last
	if last == nil {
		return nil, b.save(ctx, tx)
	}

	cards := tx.NewSelect().Table("meters").Column("card_id").Where("card_id > ? and card_id <= ?", after, *last).
		Where("(select account_id from cards where id = card_id) = ?", b.AccountID)
	turn := schedule.Turn{At: now, Class: schedule.Routine, Why: schedule.AfterDoubt}
	if b.inDoubt() {
		turn = schedule.Turn{At: now, Class: schedule.Fresh, Why: schedule.InDoubt}
		cards.Where("leapt_at > ? and cycle_bytes > 0", b.SoundAt)
		// A rise from zero, or one that witnesses cleared, is as likely to be true. Its card's next reading tells.
		small := cards.Clone().Where("leapt_from_bytes > 0 and mark_bytes - leapt_from_bytes <= ?", suspectBytes)
		if err := small.Scan(ctx, &toCredit); err != nil || len(toCredit) > 0 {
			return toCredit, err
		}
	} else {
		cards.Where("set_aside_at is not null")
	}
	if err := schedule.BringForward(ctx, tx, turn, schedule.UsageChecks(tx).Where("call.card_id = any(array(?))", cards)); err != nil {
		return nil, err
	}
	return nil, b.save(ctx, tx)
}
