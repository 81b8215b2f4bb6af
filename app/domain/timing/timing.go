// Package timing keeps roll-ups of how checks, commands and activations went.
// Workers add to the same rows, so the figures are right with any number of them.
// It only records; stats reads the figures for pages and metrics.
package timing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Kind is what was timed: a kind of check, a command, or Activation.
type Kind string

// The kinds that are not carrier calls.
const (
	// Activation's duration is the delay from one package's end to the next one's start.
	Activation   Kind = "activation"
	PackageCheck Kind = "package"
)

// Spans are the lengths of time that the roll-ups cover.
var Spans = []time.Duration{time.Minute, time.Hour}

// Row counts the durations of one histogram bucket.
type Row struct {
	bun.BaseModel `bun:"table:timings,alias:timing"`

	SpanSeconds int64     `bun:",pk"`
	Start       time.Time `bun:",pk"`
	Kind        Kind      `bun:",pk"`
	AccountID   int64     `bun:",pk"`
	Bucket      int       `bun:",pk"`
	Succeeded   int64
	Failed      int64
	TotalMicros int64
	MaxMicros   int64
}

// bucketOf doubles every second bucket, from a millisecond. A percentile read
// from a bucket's maximum is therefore at most 42% high.
func bucketOf(d time.Duration) int {
	return int(math.Ceil(2 * math.Log2(max(1, d.Seconds()*1000))))
}

type key struct {
	kind      Kind
	accountID int64
	bucket    int
}

// Tally gathers outcomes until they are saved. Its zero value is ready for use.
type Tally struct{ rows map[key]*Row }

// Add counts one outcome.
func (t *Tally) Add(kind Kind, accountID int64, took time.Duration, succeeded bool) {
	k := key{kind, accountID, bucketOf(took)}
	row := t.rows[k]
	if row == nil {
		if t.rows == nil {
			t.rows = make(map[key]*Row)
		}
		row = &Row{Kind: kind, AccountID: accountID, Bucket: k.bucket}
		t.rows[k] = row
	}
	if succeeded {
		row.Succeeded++
	} else {
		row.Failed++
	}
	row.TotalMicros += took.Microseconds()
	row.MaxMicros = max(row.MaxMicros, took.Microseconds())
}

// Save adds the tally to the roll-ups. Other workers wait for the same rows
// until tx ends, so it belongs at the end of a transaction.
func (t *Tally) Save(ctx context.Context, tx bun.Tx, now time.Time) error {
	var rows []*Row
	for _, span := range Spans {
		for _, counted := range t.rows {
			row := *counted
			row.SpanSeconds = int64(span.Seconds())
			row.Start = now.Truncate(span)
			rows = append(rows, &row)
		}
	}
	// One order for all writers rules out deadlock.
	slices.SortFunc(rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.SpanSeconds, b.SpanSeconds), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.AccountID, b.AccountID), cmp.Compare(a.Bucket, b.Bucket))
	})
	return store.InsertAll(ctx, tx, rows, `on conflict (span_seconds, start, kind, account_id, bucket) do update set
		succeeded = timings.succeeded + excluded.succeeded, failed = timings.failed + excluded.failed,
		total_micros = timings.total_micros + excluded.total_micros, max_micros = greatest(timings.max_micros, excluded.max_micros)`)
}
