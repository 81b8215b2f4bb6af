// Package batch does one thing to many cards (批量任务). Each card or holder has an item,
// whose outcome commits with the change to the card, so a batch survives a
// restart and acts on no card twice.
package batch

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Source says where a batch's cards came from.
type Source string

// The sources.
const (
	FromList   Source = "list"
	FromFilter Source = "filter"
	FromRetry  Source = "retry"
	FromFile   Source = "file"
	// FromOrders is the holders of another batch's orders.
	FromOrders Source = "orders"
)

// Sources lists them.
var Sources = []Source{FromList, FromFilter, FromRetry, FromFile, FromOrders}

// Batch is one run, and how far it has got. The Runner leaves one whose action
// is not among Actions to whoever created it.
type Batch struct {
	bun.BaseModel `bun:"table:batches,alias:batch"`

	ID     int64 `bun:",pk,autoincrement"`
	Action Action
	Params Params `bun:"type:jsonb"`
	Source Source
	// OfDevices is set when the list or filter is of devices, and not of cards.
	OfDevices bool
	// Origin is the filter as a query string, or the file's name.
	Origin  string
	RetryOf int64  `bun:",nullzero"`
	Key     string `bun:",nullzero"`
	Digest  []byte `bun:",nullzero"`
	// CustomerID is set when an agent of that customer started it.
	CustomerID int64 `bun:",nullzero"`
	// Collecting is set while Total still grows. No card is acted on until it is clear.
	Collecting bool
	Cursor     string
	Total      int64
	Tally
	// Unmatched counts the failures that are entries which name no card.
	Unmatched int64
	// Repeated counts the entries of a list that named a card again, and the cards that stood for a holder again. They are not in Total.
	Repeated    int64
	CreatedBy   oplog.Actor
	CreatedAt   time.Time
	CancelledBy oplog.Actor `bun:",nullzero"`
	CancelledAt time.Time   `bun:",nullzero"`
	// FinishedAt is set once every outcome has been applied.
	FinishedAt time.Time `bun:",nullzero"`
}

// Tally counts outcomes.
type Tally struct{ Succeeded, Failed, Cancelled int64 }

// Done is how many items have an outcome.
func (t Tally) Done() int64 { return t.Succeeded + t.Failed + t.Cancelled }

// Finished reports whether nothing is left to do.
func (b *Batch) Finished() bool { return !b.FinishedAt.IsZero() }

// WasCancelled reports whether somebody has asked it to stop.
func (b *Batch) WasCancelled() bool { return !b.CancelledAt.IsZero() }

// Retryable reports whether the batch is over, and has failures that Retry could take.
func (b *Batch) Retryable() bool {
	agentsPoll := b.Action == Poll && b.CustomerID != 0 // A retry would get round its rate.
	return b.Finished() && b.Failed > b.Unmatched && slices.Contains(Actions, b.Action) && !agentsPoll
}

// Find returns a batch. An agent finds only those that its customer's agents have started.
func Find(ctx context.Context, db bun.IDB, scope customer.Scope, id int64) (*Batch, error) {
	b := &Batch{ID: id}
	err := db.NewSelect().Model(b).WherePK().Where("?", scope.Covers("customer_id + 0")).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.batch_unknown", strconv.FormatInt(id, 10))
	}
	if err != nil {
		return nil, fmt.Errorf("load batch %d: %w", id, err)
	}
	return b, conceal(ctx, db, scope, b)
}

// Begun returns the batch that was started with a key, or nil.
func Begun(ctx context.Context, db bun.IDB, scope customer.Scope, key string) (*Batch, error) {
	key, err := fault.Line("key", key, billing.MaxKey)
	if err != nil {
		return nil, err
	}
	return findWhere(ctx, db, scope, "?", withKey(scope, key))
}

func findWhere(ctx context.Context, db bun.IDB, scope customer.Scope, unique string, args ...any) (*Batch, error) {
	var found []*Batch
	if err := db.NewSelect().Model(&found).Where(unique, args...).Where("?", scope.Covers("customer_id + 0")).Scan(ctx); err != nil {
		return nil, fmt.Errorf("look for a batch that has begun: %w", err)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return found[0], conceal(ctx, db, scope, found[0])
}

// History lists batches, newest first. A blank action lists them all.
func History(ctx context.Context, db bun.IDB, scope customer.Scope, action Action, page store.PageRequest) (store.Page[*Batch], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Batch]{}, err
	}
	var batches []*Batch
	query := db.NewSelect().Model(&batches).Where("?", scope.Covers("customer_id")).Order("id desc").Limit(fetch)
	if action != "" {
		query.Where("action = ?", action)
	}
	if after.ID != 0 {
		query.Where("id < ?", after.ID)
	}
	err = query.Scan(ctx)
	if err != nil {
		return store.Page[*Batch]{}, fmt.Errorf("list the batches: %w", err)
	}
	return store.Cut(page, batches, func(b *Batch) store.Key { return store.Key{ID: b.ID} }), conceal(ctx, db, scope, batches...)
}

// Count adds outcomes to a batch, and finishes it with the last one.
func Count(ctx context.Context, tx bun.Tx, id int64, more Tally, now time.Time) error {
	_, err := tx.ExecContext(ctx, `update batches
		set succeeded = succeeded + ?0, failed = failed + ?1, cancelled = cancelled + ?2,
			finished_at = case when not collecting and succeeded + failed + cancelled + ?3 = total then ?4::timestamptz end
		where id = ?5 and finished_at is null`, more.Succeeded, more.Failed, more.Cancelled, more.Done(), now, id)
	if err != nil {
		return fmt.Errorf("count the outcomes of batch %d: %w", id, err)
	}
	return nil
}

func (b *Batch) logEntry(event oplog.Type, by oplog.Actor, now time.Time) *oplog.Entry {
	return &oplog.Entry{At: now, Type: event, Actor: by, Target: strconv.FormatInt(b.ID, 10), Note: b.Params.Reason}
}
