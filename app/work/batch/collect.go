package batch

import (
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// collectChunk is how many items one transaction adds.
const collectChunk = 10_000

// nextCards returns the ids of the next cards that a batch has to collect.
func (r *Runner) nextCards(ctx context.Context, b *Batch) (cards store.Page[int64], err error) {
	switch {
	case !b.Collecting || b.WasCancelled():
		return cards, nil
	case b.Source == FromRetry:
		return nextFailed(ctx, r.DB, b)
	}
	query, err := url.ParseQuery(b.Origin)
	if err != nil {
		return cards, err
	}
	filter, err := find.ParseCardFilter(query)
	if err != nil {
		return cards, err
	}
	found, err := find.CardIDs(ctx, r.DB, customer.Everyone, filter, b.Cursor, collectChunk)
	for _, card := range found.Items {
		cards.Items = append(cards.Items, card.ID)
	}
	cards.Next = found.Next
	return cards, err
}

func nextFailed(ctx context.Context, db bun.IDB, b *Batch) (cards store.Page[int64], err error) {
	after, _, err := store.PageRequest{Cursor: b.Cursor}.Parse()
	if err != nil {
		return cards, err
	}
	err = failedCards(db, b.RetryOf).Where("card_id > ?", after.ID).Order("card_id").Limit(collectChunk).Scan(ctx, &cards.Items)
	if len(cards.Items) == collectChunk {
		cards.Next = store.Key{ID: cards.Items[collectChunk-1]}.Cursor()
	}
	return cards, err
}

func failedCards(db bun.IDB, batchID int64) *bun.SelectQuery {
	return db.NewSelect().Model((*Item)(nil)).Column("card_id").Where("batch_id = ? and status = ? and card_id is not null", batchID, Failed)
}

// collect gives cards their items, unless another worker has collected since b was read.
// All are collected before any is acted on, since acting changes what a filter matches.
func collect(ctx context.Context, tx bun.Tx, b *Batch, cards store.Page[int64], now time.Time) error {
	if !b.Collecting {
		return nil
	}
	_, err := tx.ExecContext(ctx, `
		with batch as (
			update batches set total = total + cardinality(?0), collecting = ?1 <> '', cursor = ?1
			where id = ?2 and collecting and cursor = ?3
			returning id, total - cardinality(?0) as before)
		insert into batch_items (batch_id, position, card_id, account_id, status, checks)
		select batch.id, batch.before + found.n, found.id, (select account_id from cards where id = found.id), ?4, 0
		from batch, unnest(?0) with ordinality found (id, n)`, store.IDs(cards.Items), cards.Next, b.ID, b.Cursor, Waiting)
	if err != nil {
		return err
	}
	b.Total += int64(len(cards.Items))
	b.Collecting = cards.Next != ""
	return Count(ctx, tx, b.ID, Tally{}, now)
}
