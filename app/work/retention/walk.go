package retention

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// batchSize is how many rows one transaction deletes.
const batchSize = 2000

// sampleSize is how many cards or packages a preview looks at.
const sampleSize = 500

// cursor is how far along its index a walk has come. Starting each batch there
// spares it the dead entries of the batches before.
type cursor struct {
	At       time.Time `bun:",nullzero"`
	ID       int64
	Position int64
}

// walk goes through one table's old rows.
type walk interface {
	kind() Kind
	// remove takes one batch from a cursor, and moves the cursor on.
	remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error)
	// count does a bounded amount of work.
	count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error)
}

// walks are what a run does, in order. A stored run has its index in this list, so a new one goes last.
var walks = []walk{
	aged{Statistics, "timings", "start", "span_seconds = 60"},
	aged{Statistics, "timings", "start", "span_seconds = 3600"},
	outcomes{},
	aged{Alerts, "alerts", "resolved_at", "true"},
	aged{Alerts, "deliveries", "created_at", "state <> 'pending'"},
	aged{Jobs, "river_job", "finalized_at", "state = 'completed'"},
	aged{Jobs, "river_job", "finalized_at", "state = 'cancelled'"},
	aged{Jobs, "river_job", "finalized_at", "state = 'discarded'"},
	folding{},
	closedPeriods{},
	cycleTotals{},
	aged{Results, "diagnoses", "started_at", "true"},
	aged{Alerts, "webhook_deliveries", "tried_at", "state <> 'pending'"},
}

// aged deletes rows by a time. An index must hold the rows that meet its condition in that time's order.
type aged struct {
	of                   Kind
	table, at, condition bun.Safe
}

func (a aged) kind() Kind { return a.of }

func (a aged) oldest(from, before time.Time, limit int) schema.QueryWithArgs {
	return bun.SafeQuery("select ctid from ?0 where ?1 and ?2 >= ?3 and ?2 < ?4 order by ?2 limit ?5", a.table, a.condition, a.at, from, before, limit)
}

func (a aged) remove(ctx context.Context, tx bun.Tx, before time.Time, from *cursor) (removed int64, more bool, err error) {
	var last bun.NullTime
	err = tx.NewRaw("with gone as (delete from ? where ctid = any(array(?)) returning ? as at) select count(*), max(at) from gone",
		a.table, a.oldest(from.At, before, batchSize), a.at).Scan(ctx, &removed, &last)
	from.At = last.Time
	return removed, removed == batchSize, err
}

func (a aged) count(ctx context.Context, db bun.IDB, before time.Time) (n int64, estimated bool, err error) {
	n, err = countOf(ctx, db, a.oldest(time.Time{}, before, MaxCount+1))
	return n, false, err
}

func countOf(ctx context.Context, db bun.IDB, rows schema.QueryWithArgs) (n int64, err error) {
	err = db.NewRaw("select count(*) from (?) found", rows).Scan(ctx, &n)
	return n, err
}

// sampleOf selects every stride-th id of a table, which is every id of a small one.
func sampleOf(ctx context.Context, db bun.IDB, table bun.Ident) (ids schema.QueryWithArgs, stride int64, err error) {
	var last int64
	if err := db.NewRaw("select coalesce(max(id), 0) from ?", table).Scan(ctx, &last); err != nil {
		return ids, 0, fmt.Errorf("sample %s: %w", table, err)
	}
	stride = 1 + max(0, last-1)/sampleSize
	return bun.SafeQuery("select generate_series(1, ?::bigint, ?)", last, stride), stride, nil
}
