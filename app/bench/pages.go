package bench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"simdesk/app/find"
	"simdesk/app/staff"
	"simdesk/app/store"
)

// visits is how often each page is timed.
const visits = 20

// Pages is how fast the console answered while polling ran.
type Pages struct {
	Size
	// P95Millis is that of the slowest page.
	P95Millis float64 `json:"p95_ms"`
	// StartSeconds is the time from starting the workers until a page was served and the first readings were stored.
	StartSeconds      float64 `json:"start_seconds"`
	ReadingsPerSecond int64   `json:"readings_per_second"`
	BytesPerCard      int64   `json:"bytes_per_card"`
	// Pages are the slowest first.
	Pages []Page `json:"pages"`
}

// Page is one address. In it, a name in braces stands for a value that differs on each visit.
type Page struct {
	Path      string  `json:"path"`
	P95Millis float64 `json:"p95_ms"`
}

// Pages times every list, filter, search, card page and widget of a console, while each card is read hourly.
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
		result.Pages, err = r.visitAll(ctx, v, r.paths(start))
		return err
	})
	if err != nil {
		return result, err
	}
	slices.SortFunc(result.Pages, func(a, b Page) int { return cmp.Compare(b.P95Millis, a.P95Millis) })
	result.Size, result.P95Millis = r.size(0), result.Pages[0].P95Millis
	result.ReadingsPerSecond, err = r.readingsPerSecond(ctx, start)
	return result, err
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

func (r *Rig) visitAll(ctx context.Context, v visitor, paths []string) (pages []Page, err error) {
	for i := 0; i < len(paths); i++ {
		if i%10 == 0 {
			r.say("Timing pages: %d of %d", i, len(paths))
		}
		took := make([]time.Duration, visits)
		for visit := range took {
			// A card with a past, from anywhere in the fleet.
			n := (int64(i*visits+visit)*2_654_435_761)%max(1, r.Fleet/10)*10 + 2
			names := []string{
				"{iccid}", iccidOf(n), "{tail}", iccidOf(n)[12:], "{msisdn}", fmt.Sprint(1_440_000_000_000 + n),
				"{device}", fmt.Sprint(1 + n/40), "{usage}", fmt.Sprint(2 * n), "{customer}", fmt.Sprint(n % 5000),
			}
			var page string
			if page, took[visit], err = v.get(ctx, strings.NewReplacer(names...).Replace(paths[i])); err != nil {
				return nil, err
			}
			for _, match := range liveRegion.FindAllStringSubmatch(page, -1) {
				widget := strings.NewReplacer(iccidOf(n), "{iccid}", "GW-"+names[7], "GW-{device}").Replace(html.UnescapeString(match[1]))
				if visit == 0 && !slices.Contains(paths, widget) {
					paths = append(paths, widget)
				}
			}
		}
		pages = append(pages, Page{Path: paths[i], P95Millis: percentile(took, 0.95)})
	}
	return pages, nil
}

// visitor is a signed-in operator.
type visitor struct {
	client *http.Client
	base   string
}

func (r *Rig) signIn(ctx context.Context, server *httptest.Server) (visitor, error) {
	v, password := visitor{client: server.Client(), base: server.URL}, rand.Text()
	if _, err := staff.AddUser(ctx, r.DB, actor, "operator", staff.Operator, password); err != nil {
		return v, err
	}
	var err error
	if v.client.Jar, err = cookiejar.New(nil); err != nil {
		return v, err
	}
	reply, err := v.client.PostForm(v.base+"/sign-in", url.Values{"name": {"operator"}, "password": {password}})
	if err != nil {
		return v, err
	}
	return v, reply.Body.Close()
}

// get fetches a page, following a search to its one match.
func (v visitor) get(ctx context.Context, path string) (page string, took time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, v.base+path, nil)
	if err != nil {
		return "", 0, err
	}
	began := time.Now()
	reply, err := v.client.Do(request)
	if err != nil {
		return "", 0, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err == nil && (reply.StatusCode != http.StatusOK || reply.Request.URL.Path == "/sign-in") {
		err = fmt.Errorf("%s answered %s from %s", path, reply.Status, reply.Request.URL.Path)
	}
	return string(body), time.Since(began), err
}
