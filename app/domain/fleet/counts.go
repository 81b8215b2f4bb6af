package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/locks"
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
	if err != nil {
		return nil, fmt.Errorf("count the cards by account and state: %w", err)
	}
	return counts, nil
}

// Part narrows the fleet. Its zero value is every card.
type Part struct {
	// AccountID is zero for every account.
	AccountID      int64
	WithoutRetired bool
}

// Size returns the exact number of cards in a part of the fleet, without reading a card.
func Size(ctx context.Context, db bun.IDB, part Part) (cards int64, err error) {
	query := db.NewSelect().Table("card_counts").ColumnExpr("coalesce(sum(cards), 0)")
	if part.AccountID != 0 {
		query.Where("account_id = ?", part.AccountID)
	}
	if part.WithoutRetired {
		query.Where("state <> ?", hold.Retired)
	}
	if err := query.Scan(ctx, &cards); err != nil {
		return 0, fmt.Errorf("count cards: %w", err)
	}
	return cards, nil
}

// FoldCounts merges the rows that writers have appended to the counts.
func FoldCounts(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		if err := store.Lock(ctx, tx, locks.CardCounts); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			with folded as (
				delete from card_counts
				where (account_id, state) in (select account_id, state from card_counts group by 1, 2 having count(*) > 1)
				returning *)
			insert into card_counts select account_id, state, sum(cards) from folded group by 1, 2`)
		if err != nil {
			return fmt.Errorf("fold the counts of cards: %w", err)
		}
		return nil
	})
}
