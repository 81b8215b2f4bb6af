package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"time"

	"simdesk/app/carrier/unicom"
	"simdesk/app/platform/clock"
)

// ErrWrongPage comes with a whole result, in which the pages that failed their check say why.
var ErrWrongPage = errors.New("a page is wrong")

// Pages is how fast the console answered while polling ran.
type Pages struct {
	Size
	// PageTimes has the worst of each figure over all pages.
	PageTimes
	// StartSeconds is the time from starting the workers until a page was served and the first readings were stored.
	StartSeconds             float64 `json:"start_seconds"`
	ReadingsPerSecond        int64   `json:"readings_per_second"`
	BacklogReadingsPerSecond int64   `json:"backlog_readings_per_second"`
	BytesPerCard             int64   `json:"bytes_per_card"`
	// Pages are the slowest in the backlog first.
	Pages []Page `json:"pages"`
}

// PageTimes sums up a page's visits. In the backlog, polling is behind and takes what processor time it can get.
type PageTimes struct {
	SlowestMillis        float64 `json:"slowest_ms"`
	P95Millis            float64 `json:"p95_ms"`
	MedianMillis         float64 `json:"median_ms"`
	BacklogSlowestMillis float64 `json:"backlog_slowest_ms"`
	BacklogP95Millis     float64 `json:"backlog_p95_ms"`
	BacklogMedianMillis  float64 `json:"backlog_median_ms"`
}

// Page is the times of one address.
type Page struct {
	Path string `json:"path"`
	// Agent names who visited it, unless that was the operator.
	Agent string `json:"agent,omitempty"`
	// Wrong is why a visit failed its check. The times are then those of a page that staff could not use.
	Wrong string `json:"wrong,omitempty"`
	PageTimes
}

// wrongPages returns an ErrWrongPage for each that failed its check.
func (p Pages) wrongPages() (err error) {
	for _, page := range p.Pages {
		if page.Wrong != "" {
			err = errors.Join(err, fmt.Errorf("%w: %s", ErrWrongPage, page.Wrong))
		}
	}
	return err
}

// Pages times every list, filter, search, card page and widget of a console, first while each
// card is read hourly, and then while polling works off a backlog. It checks what each visit shows.
func (r *Rig) Pages(ctx context.Context, console http.Handler) (Pages, error) {
	if err := r.generate(ctx, shape{StoppedPercent: monthEndStoppedPercent}); err != nil {
		return Pages{}, err
	}
	result, err := r.pages(ctx, console)
	return result, cmp.Or(err, result.wrongPages())
}

func (r *Rig) pages(ctx context.Context, console http.Handler) (result Pages, err error) {
	// From here on, the roll-ups count this benchmark's readings alone.
	if _, err := r.DB.ExecContext(ctx, "delete from timings; delete from river_job"); err != nil {
		return result, fmt.Errorf("clear the roll-ups: %w", err)
	}
	if err := r.DB.NewRaw("select sum(pg_total_relation_size(relid))::bigint / ? from pg_stat_user_tables where schemaname = current_schema", r.Fleet).
		Scan(ctx, &result.BytesPerCard); err != nil {
		return result, fmt.Errorf("measure the tables: %w", err)
	}
	if err := cmp.Or(r.enforce(ctx), r.moveAccounts(ctx, accounts, unicom.Adapter)); err != nil {
		return result, err
	}
	if err := r.chargeOrders(ctx, r.shape.ChecksFrom); err != nil {
		return result, err
	}
	r.Poller.Gateways = r.freeCarrier()
	server := httptest.NewServer(console)
	defer server.Close()
	// Polling is two seconds behind, as after a restart.
	start := r.shape.ChecksFrom.Add(2 * time.Second)
	r.clock.set(start)
	v, err := r.signIn(ctx, server)
	if err != nil {
		return result, fmt.Errorf("sign in: %w", err)
	}
	r.clock.set(start)
	if err := r.working(ctx, func(ctx context.Context) error { return r.timePages(ctx, v, start, &result) }); err != nil {
		return result, err
	}
	slices.SortFunc(result.Pages, func(a, b Page) int { return cmp.Compare(b.BacklogSlowestMillis, a.BacklogSlowestMillis) })
	for _, page := range result.Pages {
		result.takeWorse(page.PageTimes)
	}
	result.Size = r.size(0)
	return result, nil
}

func (t *PageTimes) takeWorse(other PageTimes) {
	t.SlowestMillis = max(t.SlowestMillis, other.SlowestMillis)
	t.P95Millis = max(t.P95Millis, other.P95Millis)
	t.MedianMillis = max(t.MedianMillis, other.MedianMillis)
	t.BacklogSlowestMillis = max(t.BacklogSlowestMillis, other.BacklogSlowestMillis)
	t.BacklogP95Millis = max(t.BacklogP95Millis, other.BacklogP95Millis)
	t.BacklogMedianMillis = max(t.BacklogMedianMillis, other.BacklogMedianMillis)
}

func (r *Rig) timePages(ctx context.Context, v visitor, start time.Time, result *Pages) error {
	if _, _, err := v.get(ctx, "/cards"); err != nil {
		return err
	}
	if err := r.untilNone(ctx, r.DB.NewSelect().ColumnExpr("1").Where("not exists (select from timings)")); err != nil {
		return err
	}
	result.StartSeconds = r.clock.Now().Sub(start).Seconds()
	if err := r.awaitMonitor(ctx); err != nil {
		return err
	}
	var (
		addresses []address
		err       error
	)
	result.ReadingsPerSecond, err = r.readingsPerSecond(ctx, func() (err error) {
		addresses, result.Pages, err = r.visitAll(ctx, v, r.addresses(start))
		return err
	})
	if err != nil {
		return err
	}
	result.BacklogReadingsPerSecond, err = r.readingsPerSecond(ctx, func() error { return r.visitInBacklog(ctx, v, addresses, result.Pages) })
	return err
}

// liveRegion finds the widgets that a page refreshes.
var liveRegion = regexp.MustCompile(`data-live hx-get="([^"]+)"`)

// visitAll times the pages, and the widgets that it finds on them and adds to the addresses.
func (r *Rig) visitAll(ctx context.Context, v visitor, addresses []address) (all []address, pages []Page, err error) {
	for i := 0; i < len(addresses); i++ {
		if i%20 == 0 {
			r.say("Timing pages: %d of %d", i, len(addresses))
		}
		seen, err := r.visit(ctx, v, addresses[i], i)
		if err != nil {
			return nil, nil, err
		}
		times := PageTimes{SlowestMillis: percentile(seen.took, 1), P95Millis: percentile(seen.took, 0.95), MedianMillis: percentile(seen.took, 0.5)}
		pages = append(pages, Page{Path: addresses[i].path, Agent: agentNames[addresses[i].agentOf], Wrong: seen.wrong, PageTimes: times})
		for _, widget := range seen.widgets {
			found := address{path: widget, check: showsFigure, agentOf: addresses[i].agentOf}
			if !slices.ContainsFunc(addresses, func(known address) bool { return known.path == found.path && known.agentOf == found.agentOf }) {
				addresses = append(addresses, found)
			}
		}
	}
	return addresses, pages, nil
}

// visitInBacklog times the pages again, while polling is behind.
func (r *Rig) visitInBacklog(ctx context.Context, v visitor, addresses []address, pages []Page) error {
	for i := range pages {
		if i%20 == 0 {
			r.say("Timing pages during a backlog: %d of %d", i, len(pages))
		}
		if err := r.keepBacklog(ctx); err != nil {
			return err
		}
		seen, err := r.visit(ctx, v, addresses[i], len(pages)+i)
		if err != nil {
			return err
		}
		pages[i].Wrong = cmp.Or(pages[i].Wrong, seen.wrong)
		pages[i].BacklogSlowestMillis = percentile(seen.took, 1)
		pages[i].BacklogP95Millis = percentile(seen.took, 0.95)
		pages[i].BacklogMedianMillis = percentile(seen.took, 0.5)
	}
	return nil
}

// keepBacklog moves the clock to half an hour ahead of the oldest reading that is due.
// It stops short of month-end, so a small fleet's backlog may run out.
func (r *Rig) keepBacklog(ctx context.Context) error {
	var oldest time.Time
	if err := r.firstReading().Scan(ctx, &oldest); err != nil {
		return fmt.Errorf("find the oldest reading that is due: %w", err)
	}
	ahead := clock.Earliest(oldest.Add(30*time.Minute), r.monthEnd.Add(-time.Hour))
	if !ahead.After(r.clock.Now()) {
		return nil
	}
	r.clock.set(ahead)
	_, err := r.Dispatch(ctx)
	return err
}

// visits is what opening one page several times showed.
type visits struct {
	took    []time.Duration
	widgets []string
	// wrong is the first check that failed, or blank.
	wrong string
}

// visit times and checks one page. Each turn fills its braces with other cards.
func (r *Rig) visit(ctx context.Context, v visitor, a address, turn int) (seen visits, err error) {
	if a.agentOf != 0 {
		v = v.agents[a.agentOf]
	}
	count := r.runs(20)
	for visit := range count {
		// A card with a past, from anywhere in the fleet.
		cardID := ((int64(turn)*count+visit)*2_654_435_761)%(r.Fleet/10)*10 + 2
		if a.agentOf != 0 {
			cardID = cardOfAgent(a.agentOf, cardID)
		}
		path := fillIn(a.path, cardID)
		page, took, err := v.get(ctx, path)
		if ctx.Err() != nil {
			return seen, context.Cause(ctx)
		}
		if err := cmp.Or(err, a.check(page, cardID)); err != nil && seen.wrong == "" {
			seen.wrong = fmt.Sprintf("%s: %v", path, err)
		}
		seen.took = append(seen.took, took)
		if visit == 0 {
			seen.widgets = widgetsOn(page, cardID)
		}
	}
	return seen, nil
}

// widgetsOn returns their paths, with names in braces again.
func widgetsOn(page string, cardID int64) (paths []string) {
	names := strings.NewReplacer(iccidOf(cardID), "{iccid}", fillIn("GW-{device}", cardID), "GW-{device}")
	for _, match := range liveRegion.FindAllStringSubmatch(page, -1) {
		paths = append(paths, names.Replace(html.UnescapeString(match[1])))
	}
	return paths
}
