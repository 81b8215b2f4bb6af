package bench

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// Suite is three benchmarks on one fleet.
type Suite struct {
	Poll     Sweep `json:"poll"`
	Rollover Sweep `json:"rollover"`
	Pages    Pages `json:"pages"`
}

// All runs poll, rollover and pages on the fleet of the last, since a large one takes long to generate.
func (r *Rig) All(ctx context.Context, console http.Handler) (result Suite, err error) {
	midnight := r.startClock()
	every, lastDue := r.spacing()
	if every%10 != 0 {
		// Only every tenth card is sure to be in no device, and to have used nothing.
		return result, errors.New("--fleet must be a multiple of ten times --due")
	}
	start := midnight.Add(10 * time.Minute)
	if err := r.generate(ctx, shape{endingEvery: every, lastEnding: lastDue, endsAt: midnight, queuedEvery: 3, lived: true, checksFrom: start}); err != nil {
		return result, err
	}
	if result.Poll, err = r.poll(ctx); err != nil {
		return result, err
	}
	if err := r.moveReadings(ctx, every, lastDue, start); err != nil {
		return result, err
	}
	if result.Rollover, err = r.rollover(ctx, midnight); err != nil {
		return result, err
	}
	result.Pages, err = r.pages(ctx, console, start)
	return result, err
}
