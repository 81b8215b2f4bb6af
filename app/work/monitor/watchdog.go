package monitor

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/health"
	"simdesk/app/platform/store"
	"simdesk/app/work/notify"
)

const (
	interval = 5 * time.Second
	// queryTimeout keeps a database that hangs from holding up the news of it.
	queryTimeout = 3 * time.Second
	// Patience is how long a problem lasts before the channels are told directly. It outlasts
	// a restart of the database, and leaves the monitor time to tell them in the usual way.
	Patience = 30 * time.Second
)

// Watchdog is one process's.
type Watchdog struct {
	DB       *store.DB
	Notifier *notify.Notifier
	Log      *slog.Logger

	// rule and channels are as the database last gave them.
	rule     alert.Rule
	channels []*alertchannel.Channel
	// outage is nil while the database can be written.
	outage *outage
}

// outage is a stretch of time in which no probe could write.
type outage struct {
	// began is real time, and the alert's FiredAt is the same instant in business time.
	began time.Time
	alert *alert.Alert
	// announced is set, and the messages are made, once it has lasted long enough.
	announced bool
	messages  []*notify.DirectMessage
}

// Run looks every few seconds until ctx ends.
func (w *Watchdog) Run(ctx context.Context) {
	for ticks := time.Tick(interval); ctx.Err() == nil; {
		w.Look(ctx, time.Now())
		select {
		case <-ctx.Done():
		case <-ticks:
		}
	}
	w.saveErrors(context.WithoutCancel(ctx))
}

// Look probes the database once. Now is real time.
func (w *Watchdog) Look(ctx context.Context, now time.Time) {
	problem := w.DB.Health.Probe(ctx, w.DB.DB)
	if problem != health.Away {
		w.saveErrors(ctx)
		w.learnWhomToTell(ctx)
	}
	if problem == health.ReadOnly {
		// After a fail-over, only new connections reach the server that takes writes.
		w.DB.Pool.Reset()
	}
	switch {
	case problem != health.NoProblem:
		w.continueOutage(ctx, problem, now)
	case w.outage != nil:
		w.endOutage(ctx)
	}
}

func (w *Watchdog) saveErrors(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if err := w.DB.Health.SaveErrors(ctx, w.DB, w.DB.Clock.Now()); health.IsInternal(err) {
		w.Log.Error("internal errors are counted in this process only", "error", err)
	}
}

// learnWhomToTell keeps what it knew if the database does not answer.
func (w *Watchdog) learnWhomToTell(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if rules, err := alert.LoadRules(ctx, w.DB); err == nil {
		w.rule = rules[alert.DatabaseUnwritable]
	}
	if channels, err := notify.Hearing(ctx, w.DB, alert.DatabaseUnwritable); err == nil {
		w.channels = channels
	}
}

func (w *Watchdog) continueOutage(ctx context.Context, problem health.Problem, now time.Time) {
	if w.outage == nil {
		w.outage = &outage{began: now, alert: &alert.Alert{Cause: alert.Cause{Kind: alert.DatabaseUnwritable}, FiredAt: w.DB.Clock.Now()}}
	}
	o := w.outage
	if o.alert.Topic != string(problem) {
		o.alert.Topic = string(problem)
		w.Log.Error("the database cannot be written", "problem", problem)
	}
	if !w.rule.Enabled {
		return
	}
	if !o.announced && now.Sub(o.began) >= Patience+w.rule.Duration() {
		o.announced = true
		o.alert.Severity = w.rule.Severity
		o.messages = w.messagesOf(ctx, o.alert)
	}
	var sending sync.WaitGroup
	for _, message := range o.messages {
		sending.Go(func() { message.Try(ctx, now) })
	}
	sending.Wait()
}

// messagesOf leaves out the channels that are known to have heard in the usual way.
func (w *Watchdog) messagesOf(ctx context.Context, a *alert.Alert) (messages []*notify.DirectMessage) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	for _, c := range w.channels {
		// The monitor may have been quicker to notice.
		if told, err := notify.WasTold(ctx, w.DB, c.ID, a.Kind, a.FiredAt.Add(-Patience)); err != nil || !told {
			messages = append(messages, w.Notifier.Direct(c, a))
		}
	}
	return messages
}

// endOutage puts one that was announced into the history, from which the channels hear that it is over.
func (w *Watchdog) endOutage(ctx context.Context) {
	if o := w.outage; o.announced {
		o.alert.ResolvedAt = w.DB.Clock.Now()
		if err := w.DB.Tx(ctx, func(tx bun.Tx) error { return alert.RecordPast(ctx, tx, o.alert) }); err != nil {
			w.Log.Error("an outage of the database is not on record yet", "error", err)
			return
		}
	}
	w.Log.Info("the database can be written again")
	w.outage = nil
}
