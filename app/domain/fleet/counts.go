package fleet

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/platform/store"
)

// Count is how many of an account's cards are in one state.
type Count struct {
	AccountID int64
	State     hold.State
	Cards     int64
}

// Counts returns the exact number of cards by account and state, without reading a card.
func Counts(ctx context.Context, db bun.IDB) (counts []Count, err error) {
	err = db.NewRaw(`select account_id, state, sum(cards) as cards from card_counts
		group by 1, 2 having sum(cards) <> 0 order by 1, 2`).Scan(ctx, &counts)
	return counts, err
}

// FoldCounts merges the rows that writers have appended to the counts.
func FoldCounts(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, store.LockCardCounts); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			with folded as (
				delete from card_counts
				where (account_id, state) in (select account_id, state from card_counts group by 1, 2 having count(*) > 1)
				returning *)
			insert into card_counts select account_id, state, sum(cards) from folded group by 1, 2`)
		return err
	})
}
