package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

func TestARewriteFailsOnARowThatHasChangedSinceItWasRead(t *testing.T) {
	db := withNotes(t, &note{ID: 1, Text: "one"}, &note{ID: 2, Text: "two"})
	ctx := t.Context()
	versions := func() (all []store.Version) {
		var version store.Version
		require.NoError(t, db.BulkTx(ctx, func(tx store.BulkTx) error {
			return store.Each(ctx, tx, "select "+store.VersionColumns+" from notes order by id", nil, version.Targets(), func() { all = append(all, version) })
		}))
		return all
	}
	rewrite := func(read []store.Version, text string) error {
		first := store.EditOf(note{ID: 1})
		first.Now.Text = text
		return db.Tx(ctx, func(tx bun.Tx) error {
			return store.RewriteAll(ctx, tx,
				store.RewriteChanged(tx, []store.Edit[note]{first}, read[:1]), store.RewriteWhole(tx, []*note{{ID: 2, Text: text}}, read[1:]))
		})
	}
	require.NoError(t, rewrite(versions(), "new"))

	stale := versions()
	_, err := db.ExecContext(ctx, "update notes set text = text where id = 2")
	require.NoError(t, err)
	require.ErrorIs(t, rewrite(stale, "newer"), store.ErrRowChanged)
	for _, edit := range loadNotes(t, db) {
		assert.Equal(t, "new", edit.Now.Text)
	}
}

func TestPutAllAppliesItsAssignmentsOnce(t *testing.T) {
	db := withNotes(t, &note{ID: 1, Shade: 1})
	require.NoError(t, db.Tx(t.Context(), func(tx bun.Tx) error {
		return store.PutAll(t.Context(), tx, []*note{{ID: 2, Shade: 7}, {ID: 1, Shade: 2}}, "shade = notes.shade + excluded.shade")
	}))
	notes := loadNotes(t, db)
	assert.Equal(t, []shade{3, 7}, []shade{notes[0].Now.Shade, notes[1].Now.Shade})
}
