package stats

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/timing"
)

// Activity is what was done lately.
type Activity struct {
	// Hour is the last 60 minutes and Day the last 24 hours, the present one included.
	Hour Window `json:"hour"`
	Day  Window `json:"day"`
}

// Over returns the last day, or else the last hour.
func (a Activity) Over(day bool) Window {
	if day {
		return a.Day
	}
	return a.Hour
}

// Window sums up a stretch of time.
type Window struct {
	Succeeded int64   `json:"succeeded"`
	Failed    int64   `json:"failed"`
	PerMinute float64 `json:"per_minute"`
	// SuccessRate runs from 0 to 1.
	SuccessRate *float64 `json:"success_rate"`
	MeanSeconds *float64 `json:"mean_seconds"`
	// P95Seconds is read from a histogram: it is never low, and at most 42% high.
	P95Seconds *float64 `json:"p95_seconds"`
	MaxSeconds *float64 `json:"max_seconds"`
	// Series has a point for each minute or hour, oldest first.
	Series []Point `json:"series"`
}

// Point is one minute or hour.
type Point struct {
	Start       time.Time `json:"start"`
	Succeeded   int64     `json:"succeeded"`
	Failed      int64     `json:"failed"`
	MeanSeconds *float64  `json:"mean_seconds"`
}

// rollUp is the timings of a window, summed both by bucket and by start.
type rollUp struct {
	now, from         time.Time
	span              time.Duration
	points            int
	byBucket, byStart []timing.Row
}

func loadRollUp(ctx context.Context, db bun.IDB, now time.Time, span time.Duration, points int) (*rollUp, error) {
	r := &rollUp{now: now, span: span, points: points, from: now.Truncate(span).Add(-time.Duration(points-1) * span)}
	var rows []timing.Row
	err := db.NewRaw(`
		select kind, account_id, bucket, start, sum(succeeded)::bigint as succeeded, sum(failed)::bigint as failed,
			sum(total_micros)::bigint as total_micros, max(max_micros) as max_micros
		from timings where span_seconds = ? and start between ? and ?
		group by kind, account_id, grouping sets (bucket, start)`, int64(span.Seconds()), r.from, now).Scan(ctx, &rows)
	for _, row := range rows {
		if row.Start.IsZero() {
			r.byBucket = append(r.byBucket, row)
		} else {
			r.byStart = append(r.byStart, row)
		}
	}
	return r, err
}

// allAccounts stands for an account's id to sum over them all.
const allAccounts = 0

// timed lists the timings that make up a kind of work.
func (k Kind) timed() []timing.Kind {
	if k == Command {
		return []timing.Kind{timing.Kind(hold.Stop), timing.Kind(hold.Resume), timing.Kind(hold.Activate), timing.Kind(hold.Verify)}
	}
	return []timing.Kind{timing.Kind(k)}
}

func (r *rollUp) window(accountID int64, kinds []timing.Kind) Window {
	included := func(row timing.Row) bool {
		return slices.Contains(kinds, row.Kind) && within(accountID, row.AccountID)
	}
	var total sum
	buckets := make(map[int]sum)
	points := make([]sum, r.points)
	for _, row := range r.byBucket {
		if included(row) {
			total = total.plus(row)
			buckets[row.Bucket] = buckets[row.Bucket].plus(row)
		}
	}
	for _, row := range r.byStart {
		if included(row) {
			i := row.Start.Sub(r.from) / r.span
			points[i] = points[i].plus(row)
		}
	}

	w := Window{Succeeded: total.succeeded, Failed: total.failed, PerMinute: float64(total.count()) / r.now.Sub(r.from).Minutes()}
	for i, p := range points {
		w.Series = append(w.Series, Point{r.from.Add(time.Duration(i) * r.span), p.succeeded, p.failed, p.mean()})
	}
	if total.count() == 0 {
		return w
	}
	w.SuccessRate = new(float64(total.succeeded) / float64(total.count()))
	w.MeanSeconds = total.mean()
	w.MaxSeconds = total.longest()
	var below int64
	for _, bucket := range slices.Sorted(maps.Keys(buckets)) {
		below += buckets[bucket].count()
		if below*100 >= total.count()*95 {
			w.P95Seconds = buckets[bucket].longest()
			break
		}
	}
	return w
}

type sum struct{ succeeded, failed, totalMicros, maxMicros int64 }

func (s sum) plus(row timing.Row) sum {
	return sum{s.succeeded + row.Succeeded, s.failed + row.Failed, s.totalMicros + row.TotalMicros, max(s.maxMicros, row.MaxMicros)}
}

func (s sum) count() int64 { return s.succeeded + s.failed }

func (s sum) longest() *float64 { return new(float64(s.maxMicros) / 1e6) }

func (s sum) mean() *float64 {
	if s.count() == 0 {
		return nil
	}
	return new(float64(s.totalMicros) / 1e6 / float64(s.count()))
}
