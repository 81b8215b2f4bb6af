package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store"
)

func TestNextCursorLeadsToTheRowAfterThePage(t *testing.T) {
	at := time.Date(2026, time.March, 1, 0, 0, 0, 1000, time.UTC)
	key := func(id int64) store.Key { return store.Key{At: at, ID: id} }

	page := store.Cut(store.PageRequest{Size: 2}, []int64{9, 8, 7}, key)
	assert.Equal(t, []int64{9, 8}, page.Items)
	after, fetch, err := store.PageRequest{Cursor: page.Next, Size: 2}.Parse()
	require.NoError(t, err)
	assert.Equal(t, key(8), after)
	assert.EqualValues(t, 3, fetch)
	assert.Empty(t, store.Cut(store.PageRequest{Size: 2}, []int64{9, 8}, key).Next)
}

func FuzzCursor(f *testing.F) {
	f.Add(store.Key{ID: 7}.Cursor())
	f.Add(store.Key{ID: 7, At: time.Unix(1_800_000_000, 0)}.Cursor())
	f.Add("_____________________w")
	f.Fuzz(func(t *testing.T, cursor string) {
		if key, _, err := (store.PageRequest{Cursor: cursor}).Parse(); err == nil && cursor != "" {
			require.Equal(t, cursor, key.Cursor())
			require.LessOrEqual(t, key.At.Year(), 9999)
		}
	})
}
