package batch

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// collectChunk is how many cards, devices or orders one transaction collects.
const collectChunk = 10_000

// collected is one chunk of what a batch collects.
type collected struct {
	subjects []subject
	// standIns counts the cards that are left out, since their device or pool has come already.
	standIns int64
	next     string
}

// nextToCollect returns the next subjects that have no item yet.
func (r *Runner) nextToCollect(ctx context.Context, b *Batch) (chunk collected, err error) {
	if !b.Collecting || b.WasCancelled() {
		return chunk, nil
	}
	page, err := r.subjectsAfter(ctx, b, b.Cursor)
	if err != nil {
		return chunk, err
	}
	seen, err := b.alreadyCollected(ctx, r.DB, page.Items)
	if err != nil {
		return chunk, err
	}
	fresh, repeats := seen.split(page.Items)
	chunk = collected{subjects: fresh, next: page.Next}
	if b.Source == FromFilter {
		chunk.standIns = int64(len(repeats))
	}
	return chunk, nil
}

// alreadyCollected looks for the subjects among the batch's items. A holder comes with each of its cards,
// and a card may move from one device to another meanwhile.
func (b *Batch) alreadyCollected(ctx context.Context, db bun.IDB, subjects []subject) (seenSubjects, error) {
	seen := make(seenSubjects, len(subjects))
	if repeatsNothing := !b.OnHolders() && !b.OfDevices; b.Total == 0 || repeatsNothing {
		return seen, nil
	}
	var ids []int64
	err := db.NewSelect().Model((*Item)(nil)).ColumnExpr("?", b.itemKey()).
		Where("?", itemsOf(b.ID, b.itemKey(), idsOfSubjects(subjects))).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("look for what batch %d has collected: %w", b.ID, err)
	}
	for _, id := range ids {
		seen[id] = true
	}
	return seen, nil
}

func idsOfSubjects(subjects []subject) []int64 {
	ids := make([]int64, len(subjects))
	for i, s := range subjects {
		ids[i] = s.id()
	}
	return ids
}

// subjectsAfter reads a chunk of the batch's source. A holder may come more than once.
func (r *Runner) subjectsAfter(ctx context.Context, b *Batch, cursor string) (page store.Page[subject], err error) {
	switch b.Source {
	case FromRetry:
		return failedAfter(ctx, r.DB, b.RetryOf, cursor)
	case FromOrders:
		return holdersOfOrdersAfter(ctx, r.DB, b.Params.BatchID, cursor)
	default:
		picked, err := r.matchesAfter(ctx, b, cursor)
		if err != nil {
			return page, err
		}
		page.Next = picked.Next
		page.Items, err = b.subjectsOf(ctx, r.DB, picked.Items)
		return page, err
	}
}

// matchesAfter returns the ids of the next cards or devices that match the batch's filter.
func (r *Runner) matchesAfter(ctx context.Context, b *Batch, cursor string) (ids store.Page[int64], err error) {
	query, err := url.ParseQuery(b.Origin)
	if err != nil {
		return ids, err
	}
	if b.OfDevices {
		filter, err := find.ParseDeviceFilter(query)
		if err != nil {
			return ids, err
		}
		return find.DeviceIDs(ctx, r.DB, b.scope(), filter, cursor, collectChunk)
	}
	filter, err := find.ParseCardFilter(query)
	if err != nil {
		return ids, err
	}
	found, err := find.CardIDs(ctx, r.DB, b.scope(), filter, cursor, collectChunk)
	for _, card := range found.Items {
		ids.Items = append(ids.Items, card.ID)
	}
	ids.Next = found.Next
	return ids, err
}

// collect gives subjects their items, unless another worker has collected since b was read.
// All are collected before any is acted on, since acting changes what a filter matches.
func collect(ctx context.Context, tx bun.Tx, b *Batch, chunk collected, now time.Time) error {
	if !b.Collecting {
		return nil
	}
	var before []int64
	err := tx.NewRaw(`update batches set total = total + ?0, repeated = repeated + ?1, collecting = ?2 <> '', cursor = ?2
		where id = ?3 and collecting and cursor = ?4 returning total - ?0`,
		len(chunk.subjects), chunk.standIns, chunk.next, b.ID, b.Cursor).Scan(ctx, &before)
	if err != nil {
		return fmt.Errorf("move on the cursor of batch %d: %w", b.ID, err)
	}
	if len(before) == 0 {
		return nil
	}
	items := make([]*Item, len(chunk.subjects))
	for i, s := range chunk.subjects {
		items[i] = s.item()
		items[i].BatchID = b.ID
		items[i].Position = before[0] + int64(i) + 1
	}
	if err := store.InsertAll(ctx, tx, items, ""); err != nil {
		return err
	}
	b.Total += int64(len(items))
	b.Collecting = chunk.next != ""
	return Count(ctx, tx, b.ID, Tally{}, now)
}
