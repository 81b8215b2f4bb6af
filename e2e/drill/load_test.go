package drill

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/volume"
)

// load is a shop that orders, cards that use data, and a clock that runs a hundred times too fast.
type load struct {
	*site
	end   context.CancelFunc
	tasks sync.WaitGroup
	taken atomic.Int64
	// acknowledged has the number of each order that the shop was told of, by its key. Read it after stop.
	acknowledged map[string]string
	// paidFen is the sum of the payments that were acknowledged. Read it after stop.
	paidFen int64
}

func startLoad(s *site, seed uint64, f *follower) *load {
	ctx, end := context.WithCancel(s.Context())
	l := &load{site: s, end: end, acknowledged: make(map[string]string)}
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
	every(3, 100*time.Millisecond, l.order)
	every(11, time.Second, l.returnToStock)
	every(12, time.Second, l.diagnose)
	every(13, 2*time.Second, l.retireAndUndo)
	every(40, 50*time.Millisecond, func(dice *rand.Rand) { f.readOn(dice) })
	every(33, 500*time.Millisecond, l.pay)
	every(21, time.Second, l.assignAndMerge)
	return l
}

func (l *load) stop() {
	l.end()
	l.tasks.Wait()
}

func (l *load) useData(dice *rand.Rand) {
	_, _ = simulator.NewTable(l.db).Update(l.Context(), iccidOf(dice.IntN(cardsPerKind*len(kinds))), func(card *simulator.Card) {
		if !card.Stopped {
			card.UsageBytes += dice.Int64N(160 * volume.MB)
		}
	})
}

// order sends one order with one key, to either web process, until it has an answer.
func (l *load) order(dice *rand.Rand) {
	card, code := dice.IntN(cardsPerKind)*len(kinds), "large"
	if dice.IntN(2) == 0 {
		card, code = card+int(hungry), "more"
	}
	key, body := fmt.Sprint(dice.Uint64()), fmt.Sprintf(`{"iccid": %q, "package_code": %q}`, iccidOf(card), code)
	if dice.IntN(10) == 0 {
		body = topUpPool
	}
	for ; l.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		api := l.web(dice.IntN(2))
		request, _ := http.NewRequestWithContext(l.Context(), http.MethodPost, api.Base+"/api/admin/orders", strings.NewReader(body)) // It is well formed.
		request.Header = http.Header{"Authorization": {"Bearer " + api.Token}, "Idempotency-Key": {key}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue
		}
		var answer struct {
			OrderNo string `json:"order_no"`
		}
		err = json.NewDecoder(response.Body).Decode(&answer)
		response.Body.Close()
		if err == nil && response.StatusCode == http.StatusCreated {
			l.acknowledged[key] = answer.OrderNo
			l.taken.Add(1)
			return
		}
	}
}

// awaitWork returns how long it takes until an order is taken, and every card has been read again.
func (l *load) awaitWork() time.Duration {
	began, taken := time.Now(), l.taken.Load()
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
	return time.Since(began)
}
