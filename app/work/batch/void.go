package batch

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// placedOrder says that a batch placed an order.
type placedOrder struct {
	bun.BaseModel `bun:"table:batch_orders,alias:placed"`

	OrderID int64 `bun:",pk"`
	BatchID int64
}

func noteOrders(ctx context.Context, tx bun.Tx, batchID int64, orderIDs []int64) error {
	rows := make([]*placedOrder, len(orderIDs))
	for i, id := range orderIDs {
		rows[i] = &placedOrder{BatchID: batchID, OrderID: id}
	}
	return store.InsertAll(ctx, tx, rows, "")
}

func ordersOf(db bun.IDB, batchID int64) *bun.SelectQuery {
	return db.NewSelect().Model((*placedOrder)(nil)).Column("order_id").Where("batch_id = ?", batchID)
}

// placedBy picks the packages that a batch ordered. A package shares the id of the order that bought it.
// The batch is hidden from the planner as in itemsOf.
func placedBy(batchID int64) engine.OrderPicker {
	return func(ctx context.Context, db bun.IDB, usageIDs []int64) (picked []int64, err error) {
		if err := db.NewRaw("select order_id from batch_orders where order_id = any(?) and batch_id + 0 = ?", store.IDs(usageIDs), batchID).
			Scan(ctx, &picked); err != nil {
			return nil, fmt.Errorf("look for the orders of batch %d: %w", batchID, err)
		}
		return picked, nil
	}
}

// holdersOfOrdersAfter reads the holders that have a batch's packages now, since a package moves when a SIM is replaced.
func holdersOfOrdersAfter(ctx context.Context, db bun.IDB, batchID int64, cursor string) (page store.Page[subject], err error) {
	after, _, err := store.PageRequest{Cursor: cursor}.Parse()
	if err != nil {
		return page, err
	}
	var orderIDs, holderIDs []int64
	err = ordersOf(db, batchID).ColumnExpr("(select holder_id from package_usages where id = order_id)").
		Where("order_id > ?", after.ID).Order("order_id").Limit(collectChunk).Scan(ctx, &orderIDs, &holderIDs)
	if err != nil {
		return page, fmt.Errorf("load the orders of batch %d: %w", batchID, err)
	}
	if len(orderIDs) == collectChunk {
		page.Next = store.Key{ID: orderIDs[collectChunk-1]}.Cursor()
	}
	page.Items, err = loadSubjects(ctx, db, holderItself, holderIDs)
	return page, err
}

// Voidable reports whether the batch is over, and has placed orders.
func (b *Batch) Voidable() bool { return b.Finished() && b.Succeeded > 0 && b.Action.Sells() }

// Void begins a batch that voids a finished one's orders. Asked again, it returns that same batch, unless that was ended early.
func (r *Runner) Void(ctx context.Context, by oplog.Actor, id int64, reason string) (*Batch, error) {
	if begun, err := VoidBegun(ctx, r.DB, r.scope(), id); begun != nil || err != nil {
		return begun, err
	}
	b, err := r.voidOf(ctx, id)
	if err != nil {
		return nil, err
	}
	if b.Params.Reason, err = fault.RequiredLine("reason", reason, oplog.MaxNote); err != nil {
		return nil, err
	}
	b.CreatedBy = by
	return r.begin(ctx, b, nil, voiding(id))
}

// PreviewVoid is Preview for Void. It needs no reason.
func (r *Runner) PreviewVoid(ctx context.Context, id int64) (*Preview, error) {
	b, err := r.voidOf(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.previewCollecting(ctx, b)
}

// voidOf returns the batch that would void another's orders.
func (r *Runner) voidOf(ctx context.Context, id int64) (*Batch, error) {
	first, err := Find(ctx, r.DB, r.scope(), id)
	if err := cmp.Or(err, r.scope().RequireEveryone()); err != nil {
		return nil, err
	}
	if !first.Finished() {
		return nil, fault.Conflict("error.void_unfinished")
	}
	placed, err := ordersOf(r.DB, id).Exists(ctx)
	if err != nil {
		return nil, fmt.Errorf("look for the orders of batch %d: %w", id, err)
	}
	if !placed {
		return nil, fault.Conflict("error.nothing_to_void")
	}
	return &Batch{Action: Void, Params: Params{BatchID: id}, Source: FromOrders, Collecting: true}, nil
}

// VoidBegun returns the batch that voids another's orders, or nil.
func VoidBegun(ctx context.Context, db bun.IDB, scope customer.Scope, id int64) (*Batch, error) {
	return findWhere(ctx, db, scope, "?", voiding(id))
}

// voiding spells out the predicate of the index that allows one such batch.
func voiding(id int64) schema.QueryWithArgs {
	return bun.SafeQuery("params ->> 'batch_id' = ? and source = ? and cancelled_at is null", strconv.FormatInt(id, 10), FromOrders)
}
