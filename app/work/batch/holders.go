package batch

import (
	"context"
	"maps"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/engine"
)

// waitingHolders selects the holders that a batch has yet to act on, in their order.
func waitingHolders(db bun.IDB, batchID schema.QueryAppender) *bun.SelectQuery {
	return db.NewSelect().Model((*Item)(nil)).Column("holder_id").
		Where("batch_id = ? and status = ? and account_id is null", batchID, Waiting).Order("account_id", "position")
}

// takeOnHolders acts on the next of a batch's holders, and reports whether there were any.
func (r *Runner) takeOnHolders(ctx context.Context, b *Batch) (found bool, err error) {
	var ids []int64
	if err := waitingHolders(r.DB, literal(b.ID)).Limit(engine.BatchSize).Scan(ctx, &ids); err != nil || len(ids) == 0 {
		return false, err
	}
	p := &claimedHolders{Runner: r, batch: b}
	left, err := r.engineOf(b).DoEachHolder(ctx, b.CreatedBy, ids, b.holderChange(),
		func(tx bun.Tx, ids []int64) ([]int64, error) { return p.claim(ctx, tx, ids) }, p.record)
	if err != nil || len(left) == 0 {
		return true, err
	}
	return true, r.DB.Tx(ctx, func(tx bun.Tx) error { return r.giveUp(ctx, tx, b, left) })
}

// claimedHolders is the holders of a batch that one transaction has claimed.
type claimedHolders struct {
	*Runner
	batch *Batch
	items map[int64]*Item
}

// claim locks the holders' items, and returns the holders that are still to be acted on.
func (p *claimedHolders) claim(ctx context.Context, tx bun.Tx, ids []int64) (_ []int64, err error) {
	if p.items, err = claimItems(ctx, tx, p.batch, ids); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(ids, func(id int64) bool { return p.items[id] == nil }), nil
}

// record stores the claimed holders' outcomes, and the orders that they were sold.
func (p *claimedHolders) record(change *engine.Change, refusals engine.Refusals) error {
	ctx := change.Context()
	if p.batch.Action == Tag {
		if err := p.tag(ctx, change.Tx, p.batch, slices.Sorted(maps.Keys(p.items)), refusals); err != nil {
			return err
		}
	}
	for id, item := range p.items {
		item.Fault = refusals[id]
		item.conclude()
	}
	if p.batch.Action.Sells() {
		if err := noteOrders(ctx, change.Tx, p.batch.ID, change.OrderIDs()); err != nil {
			return err
		}
	}
	return saveItems(ctx, change.Tx, p.batch.ID, slices.Collect(maps.Values(p.items)), p.DB.Clock.Now())
}
