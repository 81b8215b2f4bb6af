package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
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
	r.startClock()
	if err := r.generate(ctx, shape{ChecksFrom: r.noon}); err != nil {
		return result, err
	}
	queued, err := r.queuedHolders(ctx)
	if err != nil {
		return result, err
	}
	holderIDs := sample(int64(len(queued)), int64(min(singles, len(queued))), 0)
	for i, nth := range holderIDs {
		holderIDs[i] = queued[nth-1]
	}
	if err := r.endPackages(ctx, holderIDs, r.midnight, singleGap); err != nil {
		return result, err
	}
	r.Poller.Gateways = r.freeCarrier()
	r.clock.set(r.midnight.Add(-3 * time.Second))

	var delays []time.Duration
	err = r.working(ctx, func(ctx context.Context) (err error) {
		r.say("Handing over %d packages, one at a time", len(holderIDs))
		result.ReadingsPerSecond, err = r.readingsPerSecond(ctx, func() (err error) {
			delays, err = r.watchHandOvers(ctx, holderIDs)
			return err
		})
		if err != nil {
			return err
		}
		backlog, err := r.DB.NewSelect().ColumnExpr("1").Where("(?) < ?", r.firstReading(), r.midnight).Exists(ctx)
		if err == nil && !backlog {
			return errors.New("polling ran out of work, so it was not saturated: use a larger --fleet")
		}
		return err
	})
	if err != nil {
		return result, err
	}
	result.Size = r.size(0)
	result.P50Millis = percentile(delays, 0.5)
	result.P99Millis = percentile(delays, 0.99)
	return result, nil
}

// watchHandOvers returns how long after its predecessor's end each holder's successor was seen active.
func (r *Rig) watchHandOvers(ctx context.Context, holderIDs []int64) (delays []time.Duration, err error) {
	for waiting := slices.Clone(holderIDs); len(waiting) > 0; time.Sleep(10 * time.Millisecond) {
		var active []struct {
			HolderID int64
			StartsAt time.Time
		}
		err := r.DB.NewRaw("select holder_id, starts_at from package_usages where holder_id = any(?) and priority = 2 and status = 1", store.IDs(waiting)).Scan(ctx, &active)
		if err != nil {
			return nil, fmt.Errorf("look for the successors: %w", err)
		}
		for _, u := range active {
			delays = append(delays, r.clock.Now().Sub(u.StartsAt))
			waiting = slices.DeleteFunc(waiting, func(id int64) bool { return id == u.HolderID })
		}
	}
	return delays, nil
}

// readingsPerSecond is the polling that goes on while something else runs.
func (r *Rig) readingsPerSecond(ctx context.Context, run func() error) (int64, error) {
	const taken = "select coalesce(sum(succeeded), 0) from timings where span_seconds = 3600 and kind = ?"
	var before, after int64
	began := time.Now()
	err := store.InOrder(
		func() error { return r.DB.NewRaw(taken, schedule.Usage).Scan(ctx, &before) },
		run,
		func() error { return r.DB.NewRaw(taken, schedule.Usage).Scan(ctx, &after) },
	)
	return int64(float64(after-before) / time.Since(began).Seconds()), err
}

// percentile returns, in milliseconds, the least duration that a share of them do not exceed.
func percentile(durations []time.Duration, share float64) float64 {
	slices.Sort(durations)
	return float64(durations[int(math.Ceil(share*float64(len(durations))))-1].Microseconds()) / 1000
}
