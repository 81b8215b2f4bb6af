package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// MaxChunk is the most cards that CardIDs returns at once.
const MaxChunk = 50_000

// CardID names a card.
type CardID struct {
	ID    int64
	ICCID string `bun:"iccid"`
}

// CardIDs returns up to size of the cards that match, after a cursor that is blank
// at first. Ids only ever fall, so no card comes twice however the fleet changes,
// and none that was added after the first call comes at all.
func CardIDs(ctx context.Context, db *store.DB, scope customer.Scope, filter CardFilter, cursor string, size int64) (store.Page[CardID], error) {
	return read(ctx, db, "list the ids of cards", func(tx bun.Tx) (page store.Page[CardID], err error) {
		if err := fault.Between("limit", size, 1, MaxChunk); err != nil {
			return page, err
		}
		after, _, err := store.PageRequest{Cursor: cursor}.Parse()
		if err != nil {
			return page, err
		}
		filter.Sort = ""
		l, err := listOf(ctx, tx, scope, filter, db.Clock.Now())
		if err != nil {
			return page, err
		}
		l.order = nil // In any other order, a card can move past the cursor and come again.
		keys, err := l.pageOfKeys(ctx, tx, after, size, max(2*size, 2*pageBudget))
		if err != nil {
			return page, err
		}
		page.Next = keys.Next
		err = tx.NewRaw("select id, iccid from cards where id = any(?) order by id desc", store.IDs(idsOf(keys.Items))).Scan(ctx, &page.Items)
		return page, err
	})
}
