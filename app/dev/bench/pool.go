package bench

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// Pool is what one large pool costs. The readings and pages are medians.
type Pool struct {
	Size
	Members     int64   `json:"members"`
	JoinSeconds float64 `json:"join_seconds"`
	// The same mix of readings was timed in the pool and on single cards, in turn. TimesSingle is how many times as long the first took.
	PoolSeconds   float64   `json:"pool_seconds"`
	SingleSeconds float64   `json:"single_seconds"`
	TimesSingle   float64   `json:"times_single"`
	Runs          []PoolRun `json:"runs"`
	// HoldSeconds is from the pool running out until every member is held, and LiftSeconds from the top-up until none is.
	HoldSeconds float64 `json:"hold_seconds"`
	LiftSeconds float64 `json:"lift_seconds"`
	// PageMillis is the pool's own page. Pages has that and the others about it, with data left and with none.
	PageMillis float64    `json:"page_ms"`
	Pages      []PoolPage `json:"pages"`
}

// PoolRun is one turn of readings of each kind.
type PoolRun struct {
	PoolSeconds   float64 `json:"pool_seconds"`
	SingleSeconds float64 `json:"single_seconds"`
}

// PoolPage is the times of one address.
type PoolPage struct {
	Path          string  `json:"path"`
	Empty         bool    `json:"pool_is_empty"`
	MedianMillis  float64 `json:"median_ms"`
	SlowestMillis float64 `json:"slowest_ms"`
}

// Pool puts up to half of the fleet in one pool, and times its readings, its holds and its pages.
func (r *Rig) Pool(ctx context.Context, console http.Handler) (result Pool, err error) {
	if err := r.generate(ctx, shape{}); err != nil {
		return result, err
	}
	singles, members := r.halvesForPool()
	due := min(r.Due, int64(len(members)))
	result.Members = int64(len(members))
	if result.JoinSeconds, err = r.formPool(ctx, members); err != nil {
		return result, fmt.Errorf("form the pool: %w", err)
	}
	if result.Runs, err = r.comparePoolReadings(ctx, singles, members, due); err != nil {
		return result, err
	}
	result.PoolSeconds = median(result.Runs, func(run PoolRun) float64 { return run.PoolSeconds })
	result.SingleSeconds = median(result.Runs, func(run PoolRun) float64 { return run.SingleSeconds })
	result.TimesSingle = median(result.Runs, func(run PoolRun) float64 { return run.PoolSeconds / run.SingleSeconds })

	server := httptest.NewServer(console)
	defer server.Close()
	v, err := r.signIn(ctx, server)
	if err != nil {
		return result, err
	}
	visit := func(empty bool) error {
		pages, err := r.visitPool(ctx, v, members[0], empty)
		result.Pages = append(result.Pages, pages...)
		result.PageMillis = max(result.PageMillis, pages[0].MedianMillis)
		return err
	}
	err = store.InOrder(
		func() error { return visit(false) },
		func() (err error) {
			result.HoldSeconds, err = r.timePoolHolds(ctx, r.emptyPool, result.Members)
			return err
		},
		func() error { return visit(true) },
		func() (err error) {
			result.LiftSeconds, err = r.timePoolHolds(ctx, r.orderForPool(poolAddOn), 0)
			return err
		},
	)
	result.Size = r.size(due)
	return result, err
}

func (r *Rig) comparePoolReadings(ctx context.Context, singles, members []int64, due int64) (runs []PoolRun, err error) {
	r.Poller.Gateways = r.freeCarrier()
	at := r.noon.Add(10 * time.Minute)
	runs = make([]PoolRun, min(r.runs(5), int64(len(members))/due))
	var charged int64
	for i := range runs {
		r.say("Run %d of %d", i+1, len(runs))
		from := int64(i) * due
		if runs[i].SingleSeconds, err = r.timeReadings(ctx, singles[from:from+due], at, readingBytes); err != nil {
			return nil, err
		}
		if runs[i].PoolSeconds, err = r.timeReadings(ctx, members[from:from+due], at, readingBytes); err != nil {
			return nil, err
		}
		for _, id := range members[from : from+due] {
			if usesDataDaily(id) {
				charged += readingBytes
			}
		}
	}
	return runs, r.expect(ctx, "bytes are charged to the pool", charged, "select sum(used_bytes) from package_usages where shares is not null")
}

// emptyPool uses up the pool's data in one step, by a correction.
func (r *Rig) emptyPool(ctx context.Context) error {
	var usageID, shares int64
	if err := r.DB.NewRaw("select id, shares from package_usages where shares is not null").Scan(ctx, &usageID, &shares); err != nil {
		return fmt.Errorf("find the pool's package: %w", err)
	}
	return r.Engine.Correct(ctx, actor, usageID, volume.ToMB(shares*limitBytes), "benchmark")
}

func (r *Rig) orderForPool(code string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := r.Engine.Order(ctx, actor, engine.OrderRequest{Target: engine.Target{PoolNo: poolNo}, PackageCode: code})
		return err
	}
}

// timePoolHolds returns the seconds from a change to the pool until its members have followed it, after which so many are held and due to be stopped.
func (r *Rig) timePoolHolds(ctx context.Context, change func(context.Context) error, held int64) (seconds float64, err error) {
	r.say("Settling the members")
	err = r.atRest(ctx, r.clock.Now().Add(10*time.Minute), func(ctx context.Context) error {
		began := time.Now()
		if err := change(ctx); err != nil {
			return err
		}
		err := r.untilNone(ctx, fleet.PoolsDue(r.DB))
		seconds = time.Since(began).Round(time.Millisecond).Seconds()
		return err
	})
	if err != nil {
		return 0, err
	}
	return seconds, r.expect(ctx, "members are held, with a stop queued", held, `select count(*) from cards
		where pool_id is not null and (holds <> 0 or state = ?) and exists (select from calls where card_id = id and kind = 'command')`, hold.Stopping)
}

// visitPool times the pool's page first.
func (r *Rig) visitPool(ctx context.Context, v visitor, memberID int64, empty bool) (pages []PoolPage, err error) {
	for _, path := range []string{"/pools/" + poolNo, "/pools/" + poolNo + "/members", "/cards/" + iccidOf(memberID), "/pools", "/cards?pool=" + poolNo} {
		pages = append(pages, PoolPage{Path: path, Empty: empty})
		page := &pages[len(pages)-1]
		millis := make([]float64, r.runs(20))
		for i := range millis {
			body, took, err := v.get(ctx, path)
			if err != nil {
				return pages, err
			}
			if !strings.Contains(body, poolNo) {
				return pages, fmt.Errorf("%s does not name the pool", path)
			}
			millis[i] = float64(took.Microseconds()) / 1000
			page.SlowestMillis = max(page.SlowestMillis, millis[i])
		}
		page.MedianMillis = median(millis, func(ms float64) float64 { return ms })
	}
	return pages, nil
}
