package drill

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"simdesk/app/dev/sandbox"
)

// load is a shop that orders, cards that use data, and a clock that runs a hundred times too fast.
type load struct {
	*site
	end   context.CancelFunc
	tasks sync.WaitGroup
	books books
	// taken counts the orders that were acknowledged, and topUps the late payer's payments.
	taken, topUps atomic.Int64
	// resetsSeen is set once every card has been read in April.
	resetsSeen atomic.Bool
	poolRanOut atomic.Bool
	// cardLimitMB is the pool's. Read it after stop.
	cardLimitMB int64
}

func startLoad(s *site, seed uint64, f *follower) *load {
	ctx, end := context.WithCancel(s.Context())
	l := &load{site: s, end: end, books: books{orders: make(map[string]order), refunds: make(map[int64]int64)}, cardLimitMB: firstCardLimitMB}
	s.Cleanup(l.stop)
	// A step that meets a database which is away is simply lost.
	every := func(stream uint64, pause time.Duration, step func(*rand.Rand)) {
		l.tasks.Go(func() {
			for dice := rand.New(rand.NewPCG(seed, stream)); ctx.Err() == nil; time.Sleep(pause) {
				step(dice)
			}
		})
	}
	every(1, 200*time.Millisecond, func(*rand.Rand) { _ = s.sandbox.Advance(ctx, 20*time.Second) })
	every(2, 30*time.Millisecond, l.useData)
	every(3, 100*time.Millisecond, l.orderAtRandom)
	every(4, time.Second, l.returnToStock)
	every(5, time.Second, l.diagnose)
	every(6, 2*time.Second, l.retireAndUndo)
	every(7, 50*time.Millisecond, func(dice *rand.Rand) { f.readOn(dice) })
	every(8, 500*time.Millisecond, l.payAtRandom)
	every(9, time.Second, l.assignAndMerge)
	every(10, 2*time.Second, l.raiseCardLimit)
	every(11, 300*time.Millisecond, func(dice *rand.Rand) { l.topUp(dice, f) })
	return l
}

func (l *load) stop() {
	l.end()
	l.tasks.Wait()
}

// awaitWork returns how long it takes until an order is taken, and every card has been read again.
func (l *load) awaitWork() time.Duration {
	began := time.Now()
	taken := l.taken.Load()
	var since sandbox.Time
	l.until(func() (err error) {
		since, err = sandbox.ReadTime(l.Context(), l.db)
		return err
	})
	l.until(func() error {
		unread, err := l.db.NewSelect().Table("meters").Where("read_at <= ?", since.Now).Count(l.Context())
		if err == nil && (unread > 0 || l.taken.Load() == taken) {
			return fmt.Errorf("%d cards are unread, and %d orders were taken", unread, l.taken.Load()-taken)
		}
		return err
	})
	l.resetsSeen.Store(since.Now.After(monthEnd))
	return time.Since(began)
}
