package bench

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"simdesk/app/domain/schedule"
)

const (
	// singles packages end one at a time, singleGap apart.
	singles   = 200
	singleGap = 97 * time.Millisecond
)

// Latency is how long single hand-overs took, from expiry until the successor was seen active.
type Latency struct {
	Size
	P50Millis float64 `json:"p50_ms"`
	P99Millis float64 `json:"p99_ms"`
	// ReadingsPerSecond is the polling that went on meanwhile.
	ReadingsPerSecond int64 `json:"readings_per_second"`
}

// HandOver times single hand-overs while polling has more to do than it can.
func (r *Rig) HandOver(ctx context.Context) (result Latency, err error) {
	midnight := r.startClock()
	every := max(1, r.Fleet/singles)
	count := min(singles, r.Fleet)
	if err := r.generate(ctx, shape{endingEvery: every, lastEnding: every * count, endsAt: midnight, queuedEvery: 1, checksFrom: midnight.Add(-48 * time.Hour)}); err != nil {
		return result, err
	}
	_, err = r.DB.ExecContext(ctx, `
		with staggered as (
			update holders set due_at = due_at + id / ?1 * ?2 * interval '1 millisecond' where due_at = ?0 returning id, due_at)
		update package_usages set ends_at = staggered.due_at from staggered where holder_id = staggered.id and status = 1`,
		midnight, every, singleGap.Milliseconds())
	if err != nil {
		return result, err
	}
	r.Poller.Gateways = freeCarrier{added: readingBytes}
	r.clock.set(midnight.Add(-3 * time.Second))

	var delays []time.Duration
	err = r.working(ctx, func(ctx context.Context) error {
		r.say("Handing over %d packages, one at a time", count)
		seen := make(map[int64]bool)
		for ; int64(len(seen)) < count; time.Sleep(10 * time.Millisecond) {
			var active []struct {
				ID       int64
				StartsAt time.Time
			}
			err := r.DB.NewRaw("select id, starts_at from package_usages where id = any(array(select 2 * ? * n + 1 from generate_series(1, ?) n)) and status = 1",
				every, count).Scan(ctx, &active)
			if err != nil {
				return err
			}
			for _, u := range active {
				if !seen[u.ID] {
					seen[u.ID] = true
					delays = append(delays, r.clock.Now().Sub(u.StartsAt))
				}
			}
		}
		backlog, err := r.DB.NewSelect().Table("calls").Where("account_id = 1 and class = ? and due_at < ?", schedule.Routine, midnight).Exists(ctx)
		if err == nil && !backlog {
			return errors.New("polling ran out of work, so it was not saturated: use a larger --fleet")
		}
		return err
	})
	if err != nil {
		return result, err
	}
	result = Latency{Size: r.size(0), P50Millis: percentile(delays, 0.5), P99Millis: percentile(delays, 0.99)}
	result.ReadingsPerSecond, err = r.readingsPerSecond(ctx, midnight.Add(-3*time.Second))
	return result, err
}

func (r *Rig) readingsPerSecond(ctx context.Context, since time.Time) (n int64, err error) {
	err = r.DB.NewRaw("select coalesce(sum(succeeded), 0) from timings where span_seconds = 3600 and kind = ?", schedule.Usage).Scan(ctx, &n)
	return int64(float64(n) / r.clock.Now().Sub(since).Seconds()), err
}

// percentile returns, in milliseconds, the least duration that a share of them do not exceed.
func percentile(durations []time.Duration, share float64) float64 {
	slices.Sort(durations)
	return float64(durations[int(math.Ceil(share*float64(len(durations))))-1].Microseconds()) / 1000
}
