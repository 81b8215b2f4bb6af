package store_test

import (
	"context"
	"database/sql"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

type shade int16

type note struct {
	bun.BaseModel `bun:"table:notes"`

	ID    int64 `bun:",pk"`
	Shade shade
	Text  string    `bun:",nullzero"`
	At    time.Time `bun:",nullzero"`
	Count *int64
	Words []string `bun:",nullzero,type:jsonb"`
}

func withNotes(t *testing.T, notes ...*note) *store.DB {
	t.Helper()
	t.Parallel()
	db := storetest.Open(t, clock.Wall{Zone: time.UTC})
	_, err := db.ExecContext(t.Context(), "create table notes (id bigint primary key, shade smallint, text text, at timestamptz, count bigint, words jsonb)")
	require.NoError(t, err)
	require.NoError(t, db.Tx(t.Context(), func(tx bun.Tx) error { return store.InsertAll(t.Context(), tx, notes, "") }))
	return db
}

func loadNotes(t *testing.T, db *store.DB) (edits []store.Edit[note]) {
	t.Helper()
	require.NoError(t, db.BulkTx(t.Context(), func(tx store.BulkTx) (err error) {
		edits, err = store.LoadAll[note](t.Context(), tx, "where id > $1 order by id", 0)
		return err
	}))
	return edits
}

func storedNotes(t *testing.T, db *store.DB) (notes []*note) {
	t.Helper()
	for _, edit := range loadNotes(t, db) {
		notes = append(notes, edit.Now)
	}
	return notes
}

func TestRowsComeBackAsStoredAndANullKeepsNothingOfTheRowBefore(t *testing.T) {
	at := time.Date(2026, time.March, 1, 0, 0, 0, 1000, time.UTC)
	notes := []*note{
		{ID: 1, Shade: 3, Text: "it's $1?", At: at, Count: new(int64(0)), Words: []string{"卡"}},
		{ID: 2, Shade: 3},
		{ID: 3, Shade: 3, Text: "other", Count: new(int64(7)), Words: []string{"a", "b"}},
	}
	assert.Equal(t, notes, storedNotes(t, withNotes(t, notes...)))
}

func TestEditReachesARowThatHasMovedAndNotTheOneThatHasItsCTID(t *testing.T) {
	db := withNotes(t, &note{ID: 1}, &note{ID: 2})
	edits := loadNotes(t, db)
	// The new row 3 comes to lie where 1 did, and 1 where 2 did.
	_, err := db.ExecContext(t.Context(), "truncate notes; insert into notes values (3, 0), (1, 1), (2, 0)")
	require.NoError(t, err)

	edits[0].Now.Text, edits[1].Now.Text = "one", "two"
	require.NoError(t, db.Tx(t.Context(), func(tx bun.Tx) error { return store.UpdateAll(t.Context(), tx, edits) }))
	assert.Equal(t, []*note{{ID: 1, Shade: 1, Text: "one"}, {ID: 2, Text: "two"}, {ID: 3}}, storedNotes(t, db))
}

func TestEditingARowThatIsGoneFailsAndWritesNothing(t *testing.T) {
	db := withNotes(t, &note{ID: 1}, &note{ID: 2})
	loaded := loadNotes(t, db)
	_, err := db.ExecContext(t.Context(), "delete from notes where id = 2")
	require.NoError(t, err)

	var withoutCTIDs []store.Edit[note]
	for _, edit := range loaded {
		edit.Now.Text = "edited"
		withoutCTIDs = append(withoutCTIDs, store.Edit[note]{Was: edit.Was, Now: edit.Now})
	}
	for _, edits := range [][]store.Edit[note]{loaded, withoutCTIDs} {
		err := db.Tx(t.Context(), func(tx bun.Tx) error { return store.UpdateAll(t.Context(), tx, edits) })
		require.ErrorIs(t, err, store.ErrRowMissing)
		require.ErrorContains(t, err, "update notes: found 1 of 2 rows")
		assert.Equal(t, []*note{{ID: 1}}, storedNotes(t, db))
	}
}

// untagged is a note whose jsonb column is given a V that does not say that it is JSON.
type untagged[V any] struct {
	bun.BaseModel `bun:"table:notes"`

	ID    int64 `bun:",pk"`
	Words V
}

func insert[T any](t *testing.T, db *store.DB, row T) error {
	t.Helper()
	return db.Tx(t.Context(), func(tx bun.Tx) error { return store.InsertAll(t.Context(), tx, []*T{&row}, "") })
}

func TestOnlyAFieldThatIsTaggedSoBecomesJSON(t *testing.T) {
	db := withNotes(t)
	require.ErrorContains(t, insert(t, db, untagged[float64]{Words: 1.5}), "insert into notes: column words: a float64 cannot be written")
	require.ErrorContains(t, insert(t, db, untagged[[]byte]{Words: []byte("a")}), "a []uint8 cannot be written")
	require.ErrorContains(t, insert(t, db, untagged[[]string]{Words: []string{"a"}}), "a []string cannot be written")

	type tagged struct {
		bun.BaseModel `bun:"table:notes"`

		ID    int64   `bun:",pk"`
		Words float64 `bun:"type:jsonb"`
	}
	require.ErrorContains(t, insert(t, db, tagged{Words: math.NaN()}), "column words: json: unsupported value")
	assert.Empty(t, storedNotes(t, db))
	require.NoError(t, insert(t, db, tagged{Words: 1.5}))
}

func TestLoadingRefusesATransactionThatHasEnded(t *testing.T) {
	db := withNotes(t)
	err := db.BulkTx(t.Context(), func(tx store.BulkTx) error {
		require.NoError(t, tx.Rollback())
		_, err := store.LoadAll[note](context.WithoutCancel(t.Context()), tx, "for update")
		return err
	})
	assert.ErrorIs(t, err, sql.ErrTxDone)
}
