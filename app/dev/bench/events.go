package bench

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks"
)

// Events is what it costs to tell a shop of hand-overs, each of which is two events.
type Events struct {
	Size
	// These two are the hand-overs' times, without a subscription and with one.
	AloneSeconds      float64 `json:"hand_overs_alone_seconds"`
	SubscribedSeconds float64 `json:"hand_overs_subscribed_seconds"`
	Messages          int64   `json:"messages"`
	// SentSeconds runs from the hand-overs' start until the last message has arrived.
	SentSeconds float64 `json:"all_sent_seconds"`
	Jobs        int64   `json:"jobs"`
	// ReadSeconds is the time to read the same events from the feed, without HTTP.
	ReadSeconds float64 `json:"feed_read_seconds"`
}

// Events times hand-overs twice. The second time, a receiver in this process takes every event at once.
func (r *Rig) Events(ctx context.Context) (result Events, err error) {
	if err := r.generate(ctx, shape{AllQueued: true}); err != nil {
		return result, err
	}
	queued, err := r.queuedHolders(ctx)
	if err != nil {
		return result, err
	}
	due := min(r.Due, int64(len(queued))/2)
	result.Messages = 2 * due
	r.Poller.Gateways = r.freeCarrier()
	if result.AloneSeconds, err = r.timeHandOvers(ctx, queued[:due]); err != nil {
		return result, err
	}

	var received atomic.Int64
	shop := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		if _, err := io.Copy(io.Discard, request.Body); err == nil {
			received.Add(1)
		}
	}))
	defer shop.Close()
	r.Notifier.Reach = notify.Loopback
	types := []oplog.Type{oplog.Expired, oplog.Activated}
	sub, _, err := r.Webhooks.Add(ctx, actor, webhooks.Draft{Name: "shop", URL: shop.URL, Types: types, Language: "en", Enabled: true})
	if err != nil {
		return result, err
	}
	if err := r.endPackages(ctx, queued[due:2*due], r.midnight, 0); err != nil {
		return result, err
	}
	err = r.atRest(ctx, r.midnight, func(ctx context.Context) error {
		if err := r.untilNone(ctx, engine.SweepDue(r.DB, r.midnight)); err != nil {
			return err
		}
		result.SubscribedSeconds = r.clock.Now().Sub(r.midnight).Seconds()
		err := r.untilNone(ctx, webhooks.Due(r.DB, r.midnight))
		result.SentSeconds = r.clock.Now().Sub(r.midnight).Seconds()
		return err
	})
	if err != nil {
		return result, err
	}
	if result.ReadSeconds, err = r.timeFeed(ctx, find.EventRequest{After: sub.Position, Types: types, Limit: store.MaxPageSize}); err != nil {
		return result, err
	}
	if err := r.DB.NewRaw("select count(*) from river_job where kind = ?", job.Webhooks{}.Kind()).Scan(ctx, &result.Jobs); err != nil {
		return result, fmt.Errorf("count the jobs: %w", err)
	}
	result.Size = r.size(due)
	return result, r.expect(ctx, "messages arrived", result.Messages, "select ?", received.Load())
}

func (r *Rig) timeFeed(ctx context.Context, request find.EventRequest) (seconds float64, err error) {
	began := time.Now()
	for more := true; more; {
		page, err := find.Events(ctx, r.DB, customer.Everyone, request)
		if err != nil {
			return 0, err
		}
		request.After = page.Next
		more = page.More
	}
	return time.Since(began).Seconds(), nil
}

// catchUpEvents leaves a generated fleet as one that has run for long: its log is in the
// feed, and the packages that end with the month have been logged as ending.
func (r *Rig) catchUpEvents(ctx context.Context) error {
	if _, err := r.DB.ExecContext(ctx, "update ending_pass set finished_at = ?", r.midnight); err != nil {
		return fmt.Errorf("skip the passes over ending packages: %w", err)
	}
	return feed.Number(ctx, r.DB)
}
