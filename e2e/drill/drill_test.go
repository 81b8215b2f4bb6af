// Package drill runs two web processes and three workers under load, across a month-end
// and the settling of that month, while they, their database and their carriers fail at random.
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
		switch i {
		case len(plan) * 2 / 5:
			s.skipToJustBefore(monthEnd)
		case len(plan) * 3 / 4:
			load.awaitTopUps()
			s.skipToJustBefore(closingsDue)
		}
		time.Sleep(time.Duration(s.dice.IntN(600)) * time.Millisecond)
		f.cause(s)
		took := load.awaitWork()
		slowest = max(slowest, took)
		t.Logf("%3d  %-36s all work had resumed after %4.1f s", i+1, f.name, took.Seconds())
	}
	load.awaitEmptyPool()
	load.stop()
	fillToTheBrim(s)
	// Cool-downs, retries and doubts about lost replies run out within hours. A closing figure whose call failed is asked for a day later.
	s.settleAfter(time.Hour, 25*time.Hour)
	checkStops(s)
	giveDataBack(load)
	s.settleAfter(time.Hour, time.Hour)

	follower.check(&load.books)
	checkOrders(s, &load.books)
	checkMoney(s, &load.books)
	checkStopsWithDataBack(s, load.cardLimitMB)
	checkUsage(s, follower)
	checkFirstUse(s)
	checkCardLife(s)
	checkPool(s, follower)
	checkRenewals(s, follower)
	checkCustomers(s)
	t.Log(s.env.Run(t, "verify"))
	t.Logf("%d faults, %d orders, %d readings, %d stops, %d resumes; the slowest recovery took %.1f s", len(plan), len(load.books.orders),
		s.count("select sum(succeeded) from timings where span_seconds = 3600 and kind = 'usage'"),
		s.count("select count(*) from operations where type = 'stopped'"), s.count("select count(*) from operations where type = 'resumed'"), slowest.Seconds())
	if *faultCount > 0 {
		assert.Less(t, slowest, recovery)
	}
}
