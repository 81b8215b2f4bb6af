package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store"
)

func TestATrailLeadsBackThroughThePagesItRemembers(t *testing.T) {
	second := store.Trail("").Forward(store.Key{ID: 1}.Cursor())
	first, known := second.Back()
	assert.True(t, known)
	assert.Empty(t, first)

	var trail store.Trail
	for id := range int64(150) {
		trail = trail.Forward(store.Key{Rank: 5, ID: id + 1}.Cursor())
	}
	id := int64(150)
	for known := true; known; trail, known = trail.Back() {
		after, _, err := store.PageRequest{Cursor: string(trail)}.Parse()
		require.NoError(t, err)
		require.Equal(t, []int64{5, id}, []int64{after.Rank, after.ID})
		id--
	}
	assert.EqualValues(t, 50, id, "it remembers a hundred")
}
