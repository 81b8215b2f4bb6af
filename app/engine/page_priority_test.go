package engine

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"golang.org/x/sync/semaphore"
)

func TestLargeBatchesTakeTurnsOnlyWhileSomebodyIsAtTheConsole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := &Engine{pagePriority: &pagePriority{batches: semaphore.NewWeighted(1)}}
		wait := func(checks int) time.Duration {
			began := time.Now()
			e.pagePriority.waitForTurn(t.Context(), checks)
			return time.Since(began)
		}
		for range 2 {
			assert.Zero(t, wait(BatchSize), "with nobody there")
		}

		e.Visited()
		time.AfterFunc(time.Second, e.pagePriority.waitForTurn(t.Context(), BatchSize))
		assert.Zero(t, wait(smallBatch))
		assert.Equal(t, time.Second, wait(BatchSize), "until the one before is done")
		assert.Equal(t, longestWait, wait(BatchSize), "behind one that is stuck")

		time.Sleep(presentFor)
		assert.Zero(t, wait(BatchSize), "once they have left")
	})
}
