package engine

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"
)

func TestLargeBatchesTakeTurnsOnlyWhileSomebodyIsAtTheConsole(t *testing.T) {
	e := &Engine{spare: &spare{others: semaphore.NewWeighted(1)}}
	runs := func(size int) bool {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		_, err := e.spare.giveWay(ctx, size)
		return err == nil
	}
	for range 2 {
		assert.True(t, runs(BatchSize), "with nobody there")
	}

	e.Visited()
	done, err := e.spare.giveWay(t.Context(), BatchSize)
	require.NoError(t, err)
	assert.False(t, runs(BatchSize))
	assert.True(t, runs(smallBatch))
	done()
	_, err = e.spare.giveWay(t.Context(), BatchSize)
	require.NoError(t, err)

	e.spare.visited.Store(new(time.Now().Add(-2 * presentFor)))
	assert.True(t, runs(BatchSize), "once they have left")
}
