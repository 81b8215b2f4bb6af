package simulator

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

const (
	hourMS            = int(time.Hour / time.Millisecond)
	maxCallsPerSecond = 1_000_000
	// MaxDayEndDelayHours is the latest that a day-end can be.
	MaxDayEndDelayHours = 48
)

// Faults are the ways in which one simulated carrier misbehaves. The zero value is a healthy one.
type Faults struct {
	// LatencyMS delays every call.
	LatencyMS int `json:"latency_ms"`
	// ErrorRate is the share of calls, 0 to 1, that get HTTP 500 and do nothing.
	ErrorRate float64 `json:"error_rate"`
	// CallsPerSecond is the rate above which calls are throttled. Zero is no limit.
	CallsPerSecond int `json:"calls_per_second"`
	// Outage answers every call with HTTP 503.
	Outage bool `json:"outage"`
	// Hang takes calls and never answers them.
	Hang bool `json:"hang"`
	// DropReplies handles a stop or resume, and then closes the connection.
	DropReplies bool `json:"drop_replies"`
	// TokenLifeMS ends tokens at this age, though they were promised an hour.
	TokenLifeMS int `json:"token_life_ms"`
	// LateReset hides the resets that happen while it is on: counters carry on upwards.
	LateReset bool `json:"late_reset"`
	// LateResetSince is when LateReset was switched on. SetFaults fills it in.
	LateResetSince time.Time `json:"late_reset_since,omitzero"`
	// UnitError reports 1,024 times the usage.
	UnitError bool `json:"unit_error"`
	// DayEndDelayHours has yesterday's figures appear that long after 03:00. Until then the older ones are given.
	DayEndDelayHours int `json:"day_end_delay_hours"`
	// MissingRate is the share of cards, 0 to 1, that are treated as Card.Unlisted.
	MissingRate float64 `json:"missing_rate"`
	// JobDelayMS is how long, on the simulator's clock, a batch change is reported as running.
	JobDelayMS int `json:"job_delay_ms"`
	// Each of these is one kind of call that does nothing, and is answered with HTTP 404, with HTTP 403, or in an unknown form.
	Refuses Kind `json:"refuses,omitempty"`
	Forbids Kind `json:"forbids,omitempty"`
	Garbles Kind `json:"garbles,omitempty"`
}

// Faults returns a protocol's faults.
func (s *Simulator) Faults(ctx context.Context, protocol string) (Faults, error) {
	if !slices.Contains(Protocols(), protocol) {
		return Faults{}, fmt.Errorf("%w protocol: use one of %v", ErrInvalid, Protocols())
	}
	return s.Cards.Faults(ctx, protocol)
}

// SetFaults replaces a protocol's faults, for every process that shares the store.
func (s *Simulator) SetFaults(ctx context.Context, protocol string, faults Faults) error {
	before, err := s.Faults(ctx, protocol)
	if err := cmp.Or(err, faults.check()); err != nil {
		return err
	}
	switch {
	case !faults.LateReset:
		faults.LateResetSince = time.Time{}
	case before.LateReset:
		faults.LateResetSince = before.LateResetSince
	default:
		faults.LateResetSince = time.Now()
	}
	return s.Cards.SetFaults(ctx, protocol, faults)
}

func (f Faults) check() error {
	return cmp.Or(
		inRange("latency_ms", &f.LatencyMS, hourMS),
		inRange("error_rate", &f.ErrorRate, 1),
		inRange("calls_per_second", &f.CallsPerSecond, maxCallsPerSecond),
		inRange("token_life_ms", &f.TokenLifeMS, hourMS),
		inRange("day_end_delay_hours", &f.DayEndDelayHours, MaxDayEndDelayHours),
		inRange("missing_rate", &f.MissingRate, 1),
		inRange("job_delay_ms", &f.JobDelayMS, hourMS),
	)
}

// delay waits out the latency or the hang, and reports whether the caller is still there.
func (f Faults) delay(ctx context.Context) bool {
	if f.Hang {
		<-ctx.Done()
	} else if f.LatencyMS > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(f.LatencyMS) * time.Millisecond):
		}
	}
	return ctx.Err() == nil
}

// refusal returns the HTTP status that turns a call away, or 0. Assumed: how a
// Chinese carrier answers when it throttles, and any when it is down.
func (f Faults) refusal(throttled bool) int {
	switch {
	case f.Outage:
		return http.StatusServiceUnavailable
	case throttled:
		return http.StatusTooManyRequests
	case rand.Float64() < f.ErrorRate:
		return http.StatusInternalServerError
	}
	return 0
}

// counter is the usage that the carrier reports for a card.
func (f Faults) counter(card Card) int64 {
	used := card.UsageBytes
	if f.LateReset && !card.ResetAt.Before(f.LateResetSince) {
		used += card.BeforeResetBytes
	}
	return f.scale(used)
}

// scale applies the unit error.
func (f Faults) scale(bytes int64) int64 {
	if f.UnitError {
		return bytes * 1024
	}
	return bytes
}
