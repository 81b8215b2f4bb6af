package store_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

const (
	benchTableRows = 1_000_000
	benchBatchRows = 1000
)

// counter is a narrow row that is rewritten all day.
type counter struct {
	bun.BaseModel `bun:"table:counters"`

	ID     int64 `bun:",pk"`
	Bytes  int64
	ReadAt time.Time
}

// updateCosts is what each call of UpdateAll took, and how many pages PostgreSQL looked at in all.
type updateCosts struct {
	times   []time.Duration
	buffers int64
}

func (c *updateCosts) report(b *testing.B, name string) {
	slices.Sort(c.times)
	b.ReportMetric(c.times[len(c.times)/2].Seconds()*1000, name+"-median-ms")
	b.ReportMetric(float64(c.buffers)/float64(len(c.times)), name+"-buffers")
}

// BenchmarkUpdateAll updates scattered rows of a large table by their ctids and by their keys.
// The two alternate, so that other work on the machine slows both alike.
func BenchmarkUpdateAll(b *testing.B) {
	db := storetest.Open(b, clock.Wall{Zone: time.UTC})
	_, err := db.ExecContext(b.Context(), `
		create table counters (id bigint, bytes bigint, read_at timestamptz) with (fillfactor = 70, autovacuum_enabled = false);
		insert into counters select id, 0, now() from generate_series(1, ?) id;
		alter table counters add primary key (id);
		analyze counters`, benchTableRows)
	require.NoError(b, err)

	var byCTID, byKey updateCosts
	for b.Loop() {
		byCTID.measure(b, db, func(loaded store.Edit[counter]) store.Edit[counter] { return loaded })
		byKey.measure(b, db, func(loaded store.Edit[counter]) store.Edit[counter] {
			return store.Edit[counter]{Was: loaded.Was, Now: loaded.Now}
		})
	}
	byCTID.report(b, "ctid")
	byKey.report(b, "key")
}

// measure loads and edits one batch, and adds the cost of writing it.
func (c *updateCosts) measure(b *testing.B, db *store.DB, prepare func(loaded store.Edit[counter]) store.Edit[counter]) {
	ids := make([]int64, benchBatchRows)
	for i := range ids {
		ids[i] = 1 + rand.Int64N(benchTableRows)
	}
	require.NoError(b, db.BulkTx(b.Context(), func(tx store.BulkTx) error {
		edits, err := store.LoadAll[counter](b.Context(), tx, "where id = any($1)", ids)
		require.NoError(b, err)
		for i, edit := range edits {
			edit.Now.Bytes += edit.Now.ID
			edit.Now.ReadAt = db.Clock.Now()
			edits[i] = prepare(edit)
		}
		before := buffersUsed(b, tx)
		start := time.Now()
		err = store.UpdateAll(b.Context(), tx.Tx, edits)
		c.times = append(c.times, time.Since(start))
		c.buffers += buffersUsed(b, tx) - before
		return err
	}))
}

func buffersUsed(b *testing.B, tx store.BulkTx) (buffers int64) {
	require.NoError(b, tx.NewRaw(`select pg_stat_get_xact_blocks_fetched('counters'::regclass)
		+ pg_stat_get_xact_blocks_fetched('counters_pkey'::regclass)`).Scan(b.Context(), &buffers))
	return buffers
}
