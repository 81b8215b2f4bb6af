package bench

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"time"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// visits is how often each page is timed.
const visits = 20

// Pages is how fast the console answered while polling ran.
type Pages struct {
	Size
	// P95Millis is that of the slowest page.
	P95Millis float64 `json:"p95_ms"`
	// BacklogP95Millis is the same while polling is behind, and takes what processor time it can get.
	BacklogP95Millis float64 `json:"backlog_p95_ms"`
	// StartSeconds is the time from starting the workers until a page was served and the first readings were stored.
	StartSeconds      float64 `json:"start_seconds"`
	ReadingsPerSecond int64   `json:"readings_per_second"`
	BytesPerCard      int64   `json:"bytes_per_card"`
	// Pages are the slowest first.
	Pages []Page `json:"pages"`
}

// Page is one address. In it, a name in braces stands for a value that differs on each visit.
type Page struct {
	Path             string  `json:"path"`
	P95Millis        float64 `json:"p95_ms"`
	BacklogP95Millis float64 `json:"backlog_p95_ms"`
}

// Pages times every list, filter, search, card page and widget of a console, first
// while each card is read hourly, and then while polling works off a backlog.
func (r *Rig) Pages(ctx context.Context, console http.Handler) (Pages, error) {
	midnight := r.startClock()
	start := midnight.Add(-8 * time.Hour)
	if err := r.generate(ctx, shape{endingEvery: 20, lastEnding: r.Fleet, endsAt: midnight, queuedEvery: 3, lived: true, checksFrom: start}); err != nil {
		return Pages{}, err
	}
	return r.pages(ctx, console, start)
}

func (r *Rig) pages(ctx context.Context, console http.Handler, start time.Time) (result Pages, err error) {
	// From here on, the roll-ups count this benchmark's readings alone.
	if _, err := r.DB.ExecContext(ctx, "delete from timings; delete from river_job"); err != nil {
		return result, err
	}
	if err := r.DB.NewRaw("select pg_database_size(current_database()) / ?", r.Fleet).Scan(ctx, &result.BytesPerCard); err != nil {
		return result, err
	}
	r.Poller.Gateways = freeCarrier{added: readingBytes, lived: true}
	server := httptest.NewServer(console)
	defer server.Close()
	v, err := r.signIn(ctx, server)
	if err != nil {
		return result, err
	}

	// Polling is two seconds behind, as after a restart.
	start = start.Add(2 * time.Second)
	r.clock.set(start)
	err = r.working(ctx, func(ctx context.Context) error {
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
		if result.Pages, err = r.visitAll(ctx, v, r.paths(start)); err != nil {
			return err
		}
		if result.ReadingsPerSecond, err = r.readingsPerSecond(ctx, start); err != nil {
			return err
		}
		return r.visitInBacklog(ctx, v, result.Pages)
	})
	if err != nil {
		return result, err
	}
	slices.SortFunc(result.Pages, func(a, b Page) int { return cmp.Compare(b.P95Millis, a.P95Millis) })
	result.Size = r.size(0)
	result.P95Millis = result.Pages[0].P95Millis
	for _, page := range result.Pages {
		result.BacklogP95Millis = max(result.BacklogP95Millis, page.BacklogP95Millis)
	}
	return result, nil
}

// paths lists the pages: each plain, filtered, deep, and with a filter that matches nothing.
func (r *Rig) paths(now time.Time) []string {
	deep := "cursor=" + store.Key{ID: r.Fleet / 2}.Cursor()
	deepInTime := "cursor=" + store.Key{ID: r.Fleet / 2, At: now.AddDate(0, 0, -8)}.Cursor()
	paths := strings.Fields(`/ /dashboard /polling /polling/limits /polling/calls?kind=usage /failures /brake /accounts /accounts/mobile /packages /batches
		/cards/{iccid} /devices/GW-{device} /usages/{usage} /batches/new?account=mobile /batches/new?list=near_limit
		/search?q={iccid} /search?q={tail} /search?q={msisdn} /search?q=GW-{device} /search?q=Customer+{customer} /search?q=Customer+499 /search?q=nobody /search?q=99999999
		/cards /cards?account=mobile /cards?state=stopped /cards?state=resuming /cards?hold=quota /cards?hold=manual /cards?tag=lot-0 /cards?tag=none
		/cards?customer=Customer+{customer} /cards?customer=nobody /cards?q={tail} /cards?q=Customer+499 /cards?device=GW-{device}
		/cards?state=stopped&tag=lot-0 /cards?state=running&hold=quota /cards?list=near_limit&state=stopped /cards?list=ending_30&hold=manual
		/devices /devices?q=GW-{device} /devices?customer=nobody /devices?tag=lot-0
		/orders /orders?package=D60 /orders?status=0 /orders?status=4 /orders?iccid={iccid} /orders?from=2020-01-01&to=2020-01-31
		/alerts /alerts?open=1 /alerts?kind=usage_exceeded /alerts?kind=brake /alerts?severity=critical /alerts?kind=usage_warning&severity=warning /alerts?iccid={iccid}
		/operations /operations?type=stopped /operations?type=voided /operations?actor=bench /operations?actor=nobody /operations?actor=bench&type=stopped /operations?iccid={iccid}`)
	for _, list := range find.WorkLists {
		paths = append(paths, "/cards?list="+string(list))
	}
	return append(paths, "/cards?"+deep, "/cards?state=stopped&"+deep, "/alerts?cursor="+store.Key{ID: r.Fleet / 10}.Cursor(), "/operations?"+deepInTime,
		"/orders?cursor="+store.Key{ID: r.Fleet, At: now.AddDate(0, 0, -50)}.Cursor(), "/devices?cursor="+store.Key{ID: r.Fleet + r.Fleet/80}.Cursor())
}

// liveRegion finds the widgets that a page refreshes.
var liveRegion = regexp.MustCompile(`data-live hx-get="([^"]+)"`)

// visitAll times the pages, and the widgets that it finds on them.
func (r *Rig) visitAll(ctx context.Context, v visitor, paths []string) (pages []Page, err error) {
	for i := 0; i < len(paths); i++ {
		if i%10 == 0 {
			r.say("Timing pages: %d of %d", i, len(paths))
		}
		p95, widgets, err := r.visit(ctx, v, paths[i], i)
		if err != nil {
			return nil, err
		}
		pages = append(pages, Page{Path: paths[i], P95Millis: p95})
		for _, widget := range widgets {
			if !slices.Contains(paths, widget) {
				paths = append(paths, widget)
			}
		}
	}
	return pages, nil
}

// visitInBacklog times the pages again, with the clock kept half an hour ahead of the oldest reading that is due.
func (r *Rig) visitInBacklog(ctx context.Context, v visitor, pages []Page) (err error) {
	for i := range pages {
		if i%10 == 0 {
			r.say("Timing pages during a backlog: %d of %d", i, len(pages))
		}
		var oldest time.Time
		if err := r.firstReading().Scan(ctx, &oldest); err != nil {
			return err
		}
		r.clock.set(clock.Latest(r.clock.Now(), oldest.Add(30*time.Minute)))
		if _, err := r.Dispatch(ctx); err != nil {
			return err
		}
		if pages[i].BacklogP95Millis, _, err = r.visit(ctx, v, pages[i].Path, len(pages)+i); err != nil {
			return err
		}
	}
	return nil
}

// visit times one page. Each turn fills its braces with other cards.
func (r *Rig) visit(ctx context.Context, v visitor, path string, turn int) (p95 float64, widgets []string, err error) {
	took := make([]time.Duration, visits)
	for visit := range took {
		// A card with a past, from anywhere in the fleet.
		n := (int64(turn*visits+visit)*2_654_435_761)%max(1, r.Fleet/10)*10 + 2
		iccid := iccidOf(n)
		device := fmt.Sprint(1 + n/40)
		names := strings.NewReplacer("{iccid}", iccid, "{tail}", iccid[12:], "{msisdn}", fmt.Sprint(1_440_000_000_000+n),
			"{device}", device, "{usage}", fmt.Sprint(2*n), "{customer}", fmt.Sprint(n%5000))
		var page string
		if page, took[visit], err = v.get(ctx, names.Replace(path)); err != nil {
			return 0, nil, err
		}
		if visit > 0 {
			continue
		}
		for _, match := range liveRegion.FindAllStringSubmatch(page, -1) {
			widgets = append(widgets, strings.NewReplacer(iccid, "{iccid}", "GW-"+device, "GW-{device}").Replace(html.UnescapeString(match[1])))
		}
	}
	return percentile(took, 0.95), widgets, nil
}
