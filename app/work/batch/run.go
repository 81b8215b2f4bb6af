package batch

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/job"
	"simdesk/app/domain/locks"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// lowWater is how few of a batch's cards may wait for one account's answers before it is given more.
const lowWater = 2 * engine.BatchSize

// queued selects the cards of a batch that have a status on one account, in their order.
// The range leaves the planner only the index that has the account, whatever its statistics say.
func queued(db bun.IDB, batchID schema.QueryAppender, status Status, accountID schema.QueryAppender) *bun.SelectQuery {
	return db.NewSelect().Model((*Item)(nil)).Column("card_id").
		Where("batch_id = ?0 and status = ?1 and account_id between ?2 and ?2", batchID, status, accountID).Order("account_id", "position")
}

// accountsToAsk selects the accounts on which a batch has cards waiting, and room to ask about them.
// So an account that is paused or slow holds up no other.
func accountsToAsk(db bun.IDB, batchID schema.QueryAppender) *bun.SelectQuery {
	const account = bun.Safe("account.id")
	return db.NewSelect().TableExpr("accounts account").Column("account.id").
		Where("(?) is not null", queued(db, batchID, Waiting, account).Limit(1)).
		Where("(?) is null", queued(db, batchID, Asked, account).Offset(lowWater-1).Limit(1))
}

func literal(id int64) schema.QueryAppender { return bun.SafeQuery("?", id) }

// Due returns a job for each batch that has something to do. One that only waits for the carrier has not.
func Due(ctx context.Context, db bun.IDB) (jobs []job.Batch, err error) {
	err = db.NewSelect().Model((*Batch)(nil)).ColumnExpr("id as batch_id").
		Where("finished_at is null and action in (?)", bun.List(Actions)).
		Where("collecting or cancelled_at is not null or exists (?) or (?) is not null",
			accountsToAsk(db, bun.Safe("batch.id")), waitingHolders(db, bun.Safe("batch.id")).Limit(1)).
		Order("id").Scan(ctx, &jobs)
	if err != nil {
		return nil, fmt.Errorf("look for batches that are due: %w", err)
	}
	return jobs, nil
}

// Step does a bounded part of a batch, and reports whether there may be more.
func (r *Runner) Step(ctx context.Context, id int64) (more bool, err error) {
	// The lock only keeps a second worker from waiting for the same cards. It is
	// the items' own locks that let each be acted on once.
	err = r.DB.Tx(ctx, func(turn bun.Tx) error {
		if ours, err := store.TryLock(ctx, turn, locks.Batch, id); !ours || err != nil {
			return err
		}
		more, err = r.step(ctx, id)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("carry on batch %d: %w", id, err)
	}
	return more, nil
}

func (r *Runner) step(ctx context.Context, id int64) (more bool, err error) {
	b, err := Find(ctx, r.DB, customer.Everyone, id)
	switch {
	case err != nil || b.Finished() || !slices.Contains(Actions, b.Action):
		return false, err
	case b.Collecting:
		chunk, err := r.nextToCollect(ctx, b)
		if err != nil {
			return false, err
		}
		return true, r.DB.Tx(ctx, func(tx bun.Tx) error { return collect(ctx, tx, b, chunk, r.DB.Clock.Now()) })
	case b.WasCancelled():
		return true, r.windDown(ctx, b)
	case b.OnHolders():
		return r.takeOnHolders(ctx, b)
	}
	var accountIDs []int64
	if err := accountsToAsk(r.DB, literal(id)).Scan(ctx, &accountIDs); err != nil {
		return false, err
	}
	for _, accountID := range accountIDs {
		if err := r.takeOn(ctx, b, accountID); err != nil {
			return false, err
		}
	}
	return len(accountIDs) > 0, nil
}

// takeOn acts on the next of a batch's cards on one account.
func (r *Runner) takeOn(ctx context.Context, b *Batch, accountID int64) error {
	var ids []int64
	if err := queued(r.DB, literal(b.ID), Waiting, literal(accountID)).Limit(engine.BatchSize).Scan(ctx, &ids); err != nil {
		return err
	}
	p := &claimedCards{Runner: r, batch: b}
	left, err := r.engineOf(b).DoEach(ctx, b.CreatedBy, ids, p.act,
		func(tx bun.Tx, cards []*fleet.Card) ([]*fleet.Card, error) { return p.claim(ctx, tx, cards) },
		func(tx bun.Tx, refusals engine.Refusals) error { return p.record(ctx, tx, refusals) })
	if err != nil || len(left) == 0 {
		return err
	}
	return r.DB.Tx(ctx, func(tx bun.Tx) error { return r.giveUp(ctx, tx, b, left) })
}
