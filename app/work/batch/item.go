package batch

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Status is how far one item has got.
type Status string

// The statuses. An item is Asked while the carrier's answers are awaited.
const (
	Waiting   Status = "waiting"
	Asked     Status = "asked"
	Succeeded Status = "succeeded"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Statuses lists them.
var Statuses = []Status{Waiting, Asked, Succeeded, Failed, Cancelled}

// Item is one card or holder of a batch, or an entry that named none.
type Item struct {
	bun.BaseModel `bun:"table:batch_items,alias:item"`

	BatchID   int64 `bun:",pk"`
	Position  int64 `bun:",pk"`
	CardID    int64 `bun:",nullzero"`
	AccountID int64 `bun:",nullzero"`
	// HolderID is set where the batch acts on holders. The card, if there is one, is that which stood for it.
	HolderID int64 `bun:",nullzero"`
	// DeviceNo or PoolNo is that holder's, if it is no card. Items fills them in.
	DeviceNo string `bun:",scanonly"`
	PoolNo   string `bun:",scanonly"`
	// Former is set for an agent whose customer no longer has the card or holder. Items fills it in.
	Former bool `bun:",scanonly"`
	// Entry is what was typed, where it named no card. Items fills in the ICCID of the others.
	Entry  string `bun:",nullzero"`
	Status Status
	// Checks counts the carrier's answers that are still awaited.
	Checks int
	Fault  *fault.Error `bun:"type:jsonb"`
}

// Items lists a batch's items in their order. A blank status lists them all.
func Items(ctx context.Context, db bun.IDB, scope customer.Scope, batchID int64, status Status, page store.PageRequest) (store.Page[*Item], error) {
	after, fetch, err := page.Parse()
	if err == nil && status != "" {
		err = fault.OneOf("status", status, Statuses...)
	}
	if err != nil {
		return store.Page[*Item]{}, err
	}
	// An item that was refused for being out of scope must not name what an agent has never seen.
	ownHolder := bun.SafeQuery("(? or item.card_id is null)", scope.Covers("customer_id + 0"))
	var items []*Item
	query := db.NewSelect().Model(&items).ExcludeColumn("entry").
		ColumnExpr("coalesce(entry, (select iccid from cards where id = item.card_id)) as entry").
		ColumnExpr("(select device_no from devices where id = item.holder_id and ?0), (select pool_no from pools where id = item.holder_id and ?0)", ownHolder).
		ColumnExpr("? as former", fleet.OutOfScope("coalesce(item.holder_id, item.card_id)", scope)).
		Where("(select ? from batches where id = ?)", scope.Covers("customer_id"), batchID).
		Where("batch_id = ? and position > ?", batchID, after.ID).Order("position").Limit(fetch)
	if status != "" {
		query.Where("status = ?", status)
	}
	err = query.Scan(ctx)
	if err != nil {
		return store.Page[*Item]{}, fmt.Errorf("list the items of batch %d: %w", batchID, err)
	}
	concealItems(scope, items)
	return store.Cut(page, items, func(item *Item) store.Key { return store.Key{ID: item.Position} }), nil
}

// conclude gives the item its outcome: success, unless it has a fault.
func (item *Item) conclude() {
	item.Status = Succeeded
	if item.Fault != nil {
		item.Status = Failed
	}
}

// The columns by which an item is found.
const (
	byCard   = bun.Ident("card_id")
	byHolder = bun.Ident("holder_id")
)

func (b *Batch) itemKey() bun.Ident {
	if b.OnHolders() {
		return byHolder
	}
	return byCard
}

// itemsOf is the condition for the items of some cards or holders. For holders it hides the batch from the planner,
// which takes a new batch to be tiny, and would read all of it for every thousand.
func itemsOf(batchID int64, key bun.Ident, ids []int64) schema.QueryWithArgs {
	if key == byHolder {
		return bun.SafeQuery("holder_id = any(?) and batch_id + 0 = ?", store.IDs(ids), batchID)
	}
	return bun.SafeQuery("batch_id = ? and card_id = any(?)", batchID, store.IDs(ids))
}

// lockItems locks those of the cards' or holders' items that still have a status, and returns them by those ids.
func lockItems(ctx context.Context, tx bun.Tx, batchID int64, status Status, key bun.Ident, ids []int64) (map[int64]*Item, error) {
	// The status is compared here, so that the query has only the index of the key to go by.
	var items []*Item
	err := tx.NewSelect().Model(&items).Where("?", itemsOf(batchID, key, ids)).OrderExpr("?", key).For("update").Scan(ctx)
	byID := make(map[int64]*Item, len(items))
	for _, item := range items {
		if item.Status == status {
			byID[cmp.Or(item.HolderID, item.CardID)] = item
		}
	}
	return byID, err
}

// claimItems is lockItems for those that are waiting. It returns none once the batch has been cancelled.
func claimItems(ctx context.Context, tx bun.Tx, b *Batch, ids []int64) (map[int64]*Item, error) {
	items, err := lockItems(ctx, tx, b.ID, Waiting, b.itemKey(), ids)
	if err != nil {
		return nil, err
	}
	current, err := Find(ctx, tx, customer.Everyone, b.ID)
	if err != nil || current.WasCancelled() {
		return nil, err
	}
	return items, nil
}

// saveItems writes items that were open, and counts those that have come to an outcome.
func saveItems(ctx context.Context, tx bun.Tx, batchID int64, items []*Item, now time.Time) error {
	var tally Tally
	edits := make([]store.Edit[Item], len(items))
	for i, item := range items {
		was := *item
		was.Status = ""
		was.Checks = -1
		was.Fault = nil
		edits[i] = store.Edit[Item]{Was: &was, Now: item}
		switch item.Status {
		case Succeeded:
			tally.Succeeded++
		case Failed:
			tally.Failed++
		case Cancelled:
			tally.Cancelled++
		case Waiting, Asked:
		}
	}
	if err := store.UpdateAll(ctx, tx, edits); err != nil || tally.Done() == 0 {
		return err
	}
	return Count(ctx, tx, batchID, tally, now)
}
