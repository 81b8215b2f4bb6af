package bench

import (
	"cmp"
	"context"
	"net/http"
)

// Suite is four benchmarks on one fleet.
type Suite struct {
	Poll     Sweep    `json:"poll"`
	Rollover Sweep    `json:"rollover"`
	Pages    Pages    `json:"pages"`
	MonthEnd MonthEnd `json:"month_end"`
}

// All runs poll, rollover, pages and month-end on the fleet of the last, since a large one takes long to generate.
// It tells each result as it comes, so that a later failure loses none.
func (r *Rig) All(ctx context.Context, console http.Handler) (result Suite, err error) {
	if err := r.generate(ctx, shape{StoppedPercent: monthEndStoppedPercent}); err != nil {
		return result, err
	}
	if result.Poll, err = r.poll(ctx); err != nil {
		return result, err
	}
	r.say("Readings: %+v", result.Poll)
	queued, err := r.queuedHolders(ctx)
	if err != nil {
		return result, err
	}
	// A tenth keep their queues, for the pages to list and month-end to hand over.
	if result.Rollover, err = r.rollover(ctx, queued[:len(queued)*9/10]); err != nil {
		return result, err
	}
	r.say("Hand-overs: %+v", result.Rollover)
	if result.Pages, err = r.pages(ctx, console); err != nil {
		return result, err
	}
	r.say("Pages: %+v", result.Pages)
	result.MonthEnd, err = r.playMonthEnd(ctx)
	r.say("Month-end: %+v", result.MonthEnd)
	return result, cmp.Or(err, result.Pages.wrongPages())
}
