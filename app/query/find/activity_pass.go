package find

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

const (
	// activityBatch is how many cards one call of CountActivity counts.
	activityBatch = 10_000
	// activityInterval is the least time from the start of one pass to that of the next.
	activityInterval = time.Minute
)

// activityPass is where the count of every card's activity has got to.
type activityPass struct {
	bun.BaseModel `bun:"table:card_activity_pass,alias:pass"`

	OnlyRow   bool      `bun:",pk"`
	StartedAt time.Time `bun:",nullzero"`
	// LastCardID is zero unless a pass is under way.
	LastCardID int64
	// FinishedFrom is when the last finished pass had started.
	FinishedFrom time.Time `bun:",nullzero"`
}

// CountActivity copies the usage and the last traffic of the next batch of cards to where lists can
// go by them, and reports whether the pass is over. It writes only what has changed, and locks no card.
func CountActivity(ctx context.Context, db *store.DB) (finished bool, err error) {
	pass := new(activityPass)
	if err := db.NewSelect().Model(pass).Scan(ctx); err != nil {
		return false, fmt.Errorf("see how far the count of activity has got: %w", err)
	}
	now := db.Clock.Now()
	if pass.LastCardID == 0 && now.Sub(pass.StartedAt).Abs() < activityInterval {
		return true, nil
	}
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if err := tx.NewSelect().Model(pass).For("update").Scan(ctx); err != nil {
			return err
		}
		return pass.advance(ctx, tx, now)
	})
	if err != nil {
		return false, fmt.Errorf("count the activity of cards: %w", err)
	}
	return pass.LastCardID == 0, nil
}

func (p *activityPass) advance(ctx context.Context, tx bun.Tx, now time.Time) error {
	if p.LastCardID == 0 {
		p.StartedAt = now
	}
	if err := keepToIndexes(ctx, tx); err != nil {
		return err
	}
	// A time that is stored never moves back, as it would when the clean-up folds a day into its month.
	var cards int64
	err := tx.NewRaw(`
		with batch as materialized (
			select id, listed.customer_id, (?0)::bigint as used_bytes,
				case when retired_at is null and (select read_at from meters where card_id = listed.id) is not null
					then greatest(?1, stored.quiet_since) end as quiet_since,
				stored.used_bytes as stored_bytes, stored.quiet_since as stored_since, stored.customer_id as stored_customer
			from cards listed left join card_activity stored on stored.card_id = listed.id
			where id > ?2 order by id limit ?3),
		written as (
			insert into card_activity (card_id, used_bytes, quiet_since, customer_id) select id, used_bytes, quiet_since, customer_id from batch
			where (used_bytes, quiet_since, customer_id) is distinct from (stored_bytes, stored_since, stored_customer)
			on conflict (card_id) do update set used_bytes = excluded.used_bytes, quiet_since = excluded.quiet_since, customer_id = excluded.customer_id)
		select count(*), coalesce(max(id), 0) from batch`,
		byUsage.rank, quietSince, p.LastCardID, activityBatch).Scan(ctx, &cards, &p.LastCardID)
	if err != nil {
		return err
	}
	if cards < activityBatch {
		p.LastCardID = 0
		p.FinishedFrom = p.StartedAt
	}
	_, err = tx.NewUpdate().Model(p).WherePK().Exec(ctx)
	return err
}

// ActivityAsOf returns the time since which every card's activity has been counted, or zero before the first pass is over.
func ActivityAsOf(ctx context.Context, db bun.IDB) (time.Time, error) {
	pass := new(activityPass)
	if err := db.NewSelect().Model(pass).Scan(ctx); err != nil {
		return time.Time{}, fmt.Errorf("see when activity was counted: %w", err)
	}
	return pass.FinishedFrom, nil
}
