package demo

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"simdesk/app/domain/oplog"
	"simdesk/app/query/find"
	"simdesk/app/work/notify"
	"simdesk/app/work/webhooks"
)

// shop is the reseller's shop, which is sent events for a few days and is down for an hour of them.
// It lives only as long as the history, so its subscription ends up switched off.
type shop struct {
	*history
	server       *httptest.Server
	down         atomic.Bool
	subscription int64
	draft        webhooks.Draft
}

// openShop starts one on loopback. The caller closes its server.
func (h *history) openShop() *shop {
	s := &shop{history: h}
	s.server = httptest.NewServer(s)
	s.draft = webhooks.Draft{
		Name: "商城", URL: s.server.URL, Language: "zh", Enabled: true,
		Types: []oplog.Type{oplog.WarningReached, oplog.DataUsedUp, oplog.EndingSoon, oplog.Stopped, oplog.Resumed},
	}
	h.Notifier.Reach = notify.Loopback
	h.Webhooks.Encode = func(string, *find.Operation) ([]byte, error) { return []byte("{}"), nil }
	return s
}

func (s *shop) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	if s.down.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func (s *shop) story() []event {
	return []event{
		{s.daysAgo(7, 10*time.Hour), s.subscribe},
		{s.daysAgo(6, deskTime+10*time.Minute), s.send(false)},
		{s.daysAgo(3, deskTime+10*time.Minute), s.send(true)},
		{s.daysAgo(3, deskTime+70*time.Minute), s.send(false)},
		{s.end.Add(-2 * time.Minute), s.send(false)},
		{s.end.Add(-time.Minute), s.switchOff},
	}
}

func (s *shop) subscribe(ctx context.Context) error {
	added, _, err := s.Webhooks.Add(ctx, admin, s.draft)
	if err == nil {
		s.subscription = added.ID
	}
	return err
}

func (s *shop) send(down bool) func(context.Context) error {
	return func(ctx context.Context) (err error) {
		s.down.Store(down)
		for more := true; more && err == nil; {
			more, err = s.Webhooks.Step(ctx)
		}
		return err
	}
}

func (s *shop) switchOff(ctx context.Context) error {
	s.draft.Enabled = false
	_, err := s.Webhooks.Edit(ctx, admin, s.subscription, s.draft)
	return err
}
