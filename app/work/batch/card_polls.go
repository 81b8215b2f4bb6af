package batch

import (
	"context"
	"fmt"
	"time"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// CardPoll is how the poll of a single card stands.
type CardPoll struct {
	CardID int64
	// FinishedAt is zero while it Waits.
	FinishedAt time.Time
	Waits      []Wait
	// Status is its item's, and Fault says why that has Failed.
	Status Status
	Fault  *fault.Error
}

// CardPolls returns those of some batches that poll one of some cards alone. It passes over any other id.
func CardPolls(ctx context.Context, db *store.DB, scope customer.Scope, batchIDs, cardIDs []int64) (polls []CardPoll, err error) {
	if len(batchIDs) == 0 {
		return nil, nil
	}
	var items []*Item
	err = db.NewSelect().Model(&items).Where("batch_id = any(?) and card_id = any(?)", store.IDs(batchIDs), store.IDs(cardIDs)).
		Where("(select action = ? and total = 1 and ? from batches where id = item.batch_id)", Poll, scope.Covers("customer_id")).Order("batch_id").Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the polls of %d cards: %w", len(cardIDs), err)
	}
	concealItems(scope, items)
	for _, item := range items {
		b, err := Find(ctx, db, scope, item.BatchID)
		if err != nil {
			return nil, err
		}
		poll := CardPoll{CardID: item.CardID, FinishedAt: b.FinishedAt, Status: item.Status, Fault: item.Fault}
		if poll.Waits, err = b.Waits(ctx, db, scope); err != nil {
			return nil, err
		}
		polls = append(polls, poll)
	}
	return polls, nil
}
