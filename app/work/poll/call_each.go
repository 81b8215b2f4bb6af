package poll

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"simdesk/app/carrier"
	"simdesk/app/domain/carrieraccount"
)

// window is how long a batch goes on starting checks. What it has not started
// by then stays due, so a slow carrier's answers are never kept waiting long.
const window = 3 * time.Second

// result is how one call went.
type result struct {
	took time.Duration
	err  error
}

// accountWide reports whether the call failed for a reason that any other would too.
func (r result) accountWide() bool {
	return r.err != nil && carrier.Failure(r.err).Remedy == carrier.Wait
}

// callEach runs call for 0 to n-1 on some slots, and returns the results of those that it ran, which are the
// first ones. If it may stop early, it starts none after the window, or once the whole account is refused.
func callEach(ctx context.Context, n, slots int, mayStopEarly bool, call func(context.Context, int) error) []result {
	deadline := time.Now().Add(window)
	results := make([]result, n)
	var (
		started atomic.Int64
		refused atomic.Bool
		running sync.WaitGroup
	)
	stopped := func() bool {
		return ctx.Err() != nil || mayStopEarly && (refused.Load() || time.Now().After(deadline))
	}
	for range min(slots, n) {
		running.Go(func() {
			for !stopped() {
				i := int(started.Add(1)) - 1
				if i >= n {
					return
				}
				r := &results[i]
				r.took = carrieraccount.Timed(ctx, func(ctx context.Context) { r.err = call(ctx, i) })
				if r.accountWide() {
					refused.Store(true)
				}
			}
		})
	}
	running.Wait()
	return results[:min(n, int(started.Load()))]
}
