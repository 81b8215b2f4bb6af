package engine

import (
	"sync"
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
		time.AfterFunc(longestTurn/2, e.pagePriority.waitForTurn(t.Context(), BatchSize))
		assert.Zero(t, wait(smallBatch))
		assert.Equal(t, longestTurn/2, wait(BatchSize), "until the one before is done")
		assert.Equal(t, longestTurn, wait(BatchSize), "behind one that is stuck")

		time.Sleep(presentFor)
		assert.Zero(t, wait(BatchSize), "once they have left")
	})
}

func TestALongLineOfBatchesStillRunsOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const (
			batches = 16
			each    = 300 * time.Millisecond
		)
		e := &Engine{pagePriority: &pagePriority{batches: semaphore.NewWeighted(1)}}
		e.Visited()
		began := time.Now()
		var line sync.WaitGroup
		for range batches {
			line.Go(func() {
				defer e.GiveWayToPages(t.Context())()
				time.Sleep(each)
			})
		}
		line.Wait()
		assert.Equal(t, batches*each, time.Since(began))
	})
}
