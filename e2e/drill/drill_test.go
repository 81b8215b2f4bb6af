// Package drill runs two web processes and three workers under load, across a
// month-end, while they, their database and their carriers fail at random.
package drill

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/sandbox/simulator"
)

var (
	faultCount = flag.Int("faults", 0, "how many faults to cause, with recovery timed; without it, each kind is caused once")
	seed       = flag.Uint64("seed", 1, "decides the faults and the load; 0 picks one")
)

// recovery is how soon after a fault every card must have been read again, and an order taken.
const recovery = 20 * time.Second

// fault returns when its cause has ended.
type fault struct {
	name  string
	cause func(*site)
}

var faults = []fault{
	{"kill -9 a worker", func(s *site) { s.replaceWorker(syscall.SIGKILL) }},
	{"kill -9 a web process", func(s *site) { s.replaceWeb(syscall.SIGKILL) }},
	{"SIGTERM a worker and a web process", func(s *site) {
		assert.Zero(s, s.replaceWorker(syscall.SIGTERM))
		assert.Zero(s, s.replaceWeb(syscall.SIGTERM))
	}},
	{"freeze a worker past its lease", func(s *site) {
		thaw := s.workers[s.dice.IntN(len(s.workers))].Freeze()
		defer thaw()
		time.Sleep(12 * time.Second)
	}},
	{"crash PostgreSQL", func(s *site) {
		s.crashDatabase()
		status, _ := s.web(0).Try(http.MethodGet, "/healthz", "")
		assert.Equal(s, http.StatusServiceUnavailable, status)
		status, answer := s.web(1).Try(http.MethodGet, "/api/admin/cards", "")
		assert.Equal(s, http.StatusServiceUnavailable, status, answer)
		s.startDatabase()
	}},
	{"carriers hang", func(s *site) { s.misbehave(simulator.Faults{Hang: true}) }},
	{"carriers fail", func(s *site) { s.misbehave(simulator.Faults{ErrorRate: 0.5}) }},
	{"carriers are down", func(s *site) { s.misbehave(simulator.Faults{Outage: true}) }},
	{"carriers act and drop their replies", func(s *site) { s.misbehave(simulator.Faults{DropReplies: true}) }},
}

func TestFaultsLoseNothingAndStopNobodyWrongly(t *testing.T) {
	if *seed == 0 {
		*seed = rand.Uint64()
	}
	t.Logf("seed %d", *seed)
	s := startSite(t, rand.New(rand.NewPCG(*seed, 0)))
	plan := slices.Clone(faults)
	s.dice.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })
	for len(plan) < *faultCount {
		plan = append(plan, faults[s.dice.IntN(len(faults))])
	}
	follower := startFollower(s)
	load := startLoad(s, *seed, follower)

	var slowest time.Duration
	for i, f := range plan {
		if i == len(plan)/2 {
			s.until(func() error { return s.sandbox.MoveClock(t.Context(), monthEnd.Add(-30*time.Second)) })
		}
		time.Sleep(time.Duration(s.dice.IntN(600)) * time.Millisecond)
		f.cause(s)
		took := load.awaitWork()
		slowest = max(slowest, took)
		t.Logf("%3d  %-36s all work had resumed after %4.1f s", i+1, f.name, took.Seconds())
	}
	load.stop()
	s.settle()

	checkOrders(s, load.acknowledged)
	checkMoney(s, load.paidFen)
	checkCards(s)
	checkFirstUse(s)
	checkCardLife(s)
	checkPool(s)
	checkRenewals(s)
	follower.check()
	checkCustomers(s)
	t.Log(s.env.Run(t, "verify"))
	t.Logf("%d faults, %d orders, %d readings, %d stops, %d resumes; the slowest recovery took %.1f s", len(plan), len(load.acknowledged),
		s.count("select sum(succeeded) from timings where span_seconds = 3600 and kind = 'usage'"),
		s.count("select count(*) from operations where type = 'stopped'"), s.count("select count(*) from operations where type = 'resumed'"), slowest.Seconds())
	if *faultCount > 0 {
		assert.Less(t, slowest, recovery)
	}
}

// checkOrders compares the orders with those that the shop was told of, by their keys.
func checkOrders(s *site, acknowledged map[string]string) {
	var orders []struct{ IdempotencyKey, OrderNo string }
	require.NoError(s, s.db.NewRaw("select idempotency_key, order_no from orders where idempotency_key is not null").Scan(s.Context(), &orders))
	stored := make(map[string]string)
	for _, order := range orders {
		stored[order.IdempotencyKey] = order.OrderNo
	}
	require.NotEmpty(s, stored)
	assert.Equal(s, acknowledged, stored)
	assert.Zero(s, s.count("select count(*) from package_usages where id not in (select usage_id from orders)"), "packages with no order")
	assert.Zero(s, s.count(`select count(*) from package_usages u
		where priority is not null and (activated_at is not null)::int <> (select count(*) from operations where subject_id = u.holder_id and usage_id = u.id and type = 'activated')`),
		"main packages that were not activated exactly once")
	assert.Equal(s, cardsPerKind*3+1, s.count("select count(*) from package_usages where priority = 2 and status in (1, 2)"), "hand-overs")
}

// checkCards compares each card with its carrier.
func checkCards(s *site) {
	var cards []struct {
		ICCID                string `bun:"iccid"`
		Held, Stopped        bool
		Charged, UsageBytes  int64
		StopCalls, Confirmed int
	}
	require.NoError(s, s.db.NewRaw(`select iccid, holds <> 0 as held, stopped, usage_bytes, stop_calls,
			(select coalesce(sum(bytes), 0) from usage_entries where card_id = cards.id) as charged,
			(select count(*) from operations where subject_id = cards.id and type = 'stopped') as confirmed
		from cards join simulated_cards using (iccid) order by iccid`).Scan(s.Context(), &cards))
	require.Len(s, cards, cardsPerKind*len(kinds))
	stops := make(map[kind]int)
	for i, card := range cards {
		assert.Equal(s, card.UsageBytes, card.Charged, "%s is charged what it used", card.ICCID)
		assert.Equal(s, card.Held, card.Stopped, "%s is stopped exactly if it is held", card.ICCID)
		assert.False(s, kindOf(i) == paid && card.StopCalls > 0, "%s had paid, and was sent a stop", card.ICCID)
		assert.False(s, kindOf(i) == lapsing && !card.Stopped, "%s has lapsed, and still runs", card.ICCID)
		stops[kindOf(i)] += card.Confirmed
	}
	assert.Positive(s, stops[hungry], "the load made no card run out")
	assert.Equal(s, cardsPerKind, stops[lapsing], "each lapse is logged as one stop")
}
