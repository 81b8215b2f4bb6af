package stats

import (
	"maps"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"simdesk/app/domain/hold"
	"simdesk/app/platform/health"
)

// Collect gives Prometheus the snapshot, as gauges. A figure that is not known is left out.
func (s *Snapshot) Collect(out chan<- prometheus.Metric) {
	g := gauges{out: out}
	for _, a := range s.Accounts {
		g.with("account", a.Code).account(a)
	}
	for _, w := range s.Work {
		kind := g.with("kind", string(w.Kind))
		if w.Slots != nil {
			kind.set("slots_limit", "Calls that may be under way at once.", float64(w.Slots.Limit))
		} else {
			kind.with("account", "").work(w)
		}
	}
	for command, activity := range map[hold.Command]Activity{hold.Stop: s.Stops, hold.Resume: s.Resumes} {
		for name, w := range activity.windows() {
			g.with("command", string(command)).with("window", name).set("commands_sent", "Stops and resumes that the carrier accepted.", float64(w.Succeeded))
		}
	}
	for _, open := range s.OpenAlerts {
		g.with("severity", string(open.Severity)).set("open_alerts", "Open alerts, counted up to 1,000.", float64(open.Count))
	}
	g.set("failed_activations", "Activations whose retries are spent, counted up to 1,000.", float64(s.FailedActivations.Count))
	g.set("failing_commands", "Cards whose stop or resume is failing, counted up to 1,000.", float64(s.FailingCommands.Count))
	g.set("workers_alive", "Workers whose heartbeats are coming in.", float64(s.WorkersAlive()))
	g.self(s.Self)

	countedAt := func(figure string, at *time.Time) {
		if at != nil {
			g.with("figure", figure).set("figure_age_seconds", "Time since a figure was counted.", s.At.Sub(*at).Seconds())
		}
	}
	countedAt("backlog", s.BacklogAsOf)
	countedAt("package_check", s.PackagesCheckedAt)
	if f := s.Freshness; f != nil {
		countedAt("freshness", &f.AsOf)
		g.setKnown("reading_age_median_seconds", "Median age of a sample of the cards' readings.", f.MedianAgeSeconds)
		g.setKnown("reading_age_p95_seconds", "95th percentile of the same.", f.P95AgeSeconds)
		if f.Sample > 0 {
			g.set("never_read_ratio", "Share of that sample that was never read.", float64(f.NeverRead)/float64(f.Sample))
		}
	}
	if s.Outlook != nil {
		countedAt("outlook", &s.Outlook.AsOf)
		for i, day := range s.Outlook.Days {
			ahead := g.with("days_ahead", strconv.Itoa(i+1))
			ahead.set("coming_hand_overs", "Packages that end with another queued.", float64(day.HandOvers))
			ahead.set("coming_lapses", "Packages that end with none queued.", float64(day.Lapses))
		}
	}
}

func (g gauges) self(s Self) {
	for _, counted := range s.InternalErrors {
		g.with("source", string(counted.Source)).set("internal_errors", "SimDesk's own failures in the last hour.", float64(counted.Count))
	}
	g.flag("database_unwritable", "1 while the database cannot be written.", s.Unwritable != health.NoProblem)
	g.set("failing_channels", "Alert channels whose messages do not arrive.", float64(len(s.FailingChannels)))
	if s.Disk != nil {
		g.set("disk_used_bytes", "Used space on the database's disk.", float64(s.Disk.UsedBytes))
		g.set("disk_free_bytes", "Free space on the database's disk.", float64(s.Disk.FreeBytes))
	}
}

func (g gauges) account(a Account) {
	for _, count := range a.Cards {
		g.with("state", string(count.State)).set("cards", "Cards by state.", float64(count.Cards))
	}
	for _, w := range a.Work {
		g.with("kind", string(w.Kind)).work(w)
	}
	g.flag("account_enforcing", "1 unless the account only observes.", a.Enforcing)
	g.flag("account_braked", "1 while the brake holds stops back, or the figures are in doubt.", len(a.Braked) > 0)
	g.flag("account_backing_off", "1 while the carrier is throttling or down.", a.Backoff != nil)
	g.set("budget_calls_per_second", "The account's call budget.", float64(a.Budget.Limit))
	g.set("budget_used_calls_per_second", "Requests per second in the last whole minute.", a.Budget.InUse)
	g.set("budget_demand_calls_per_second", "Calls that the polling policies, the sweeps and the groups ask for.", a.Budget.Demand)
	for _, spent := range a.Budget.Spent {
		g.with("kind", string(spent.Kind)).set("budget_spent_calls", "Requests to the carrier in the last 24 hours.", float64(spent.LastDay))
	}
	if a.Unseen != nil {
		g.set("longest_unseen_seconds", "Longest that a card's traffic can go unseen while no commands pile up.", a.Unseen.Seconds)
	}
	g.setKnown("usage_interval_seconds", "Longest interval at which cards are really read.", a.UsageIntervalSeconds)
	if a.StaleReadings != nil {
		g.set("stale_readings", "Cards that have missed a whole interval.", float64(*a.StaleReadings))
	}
}

func (g gauges) work(w Work) {
	for name, window := range w.windows() {
		in := g.with("window", name)
		in.set("work_succeeded", "Checks, commands or activations that succeeded.", float64(window.Succeeded))
		in.set("work_failed", "Checks, commands or activations that failed.", float64(window.Failed))
		in.setKnown("work_success_ratio", "Share that succeeded.", window.SuccessRate)
		in.setKnown("work_mean_seconds", "Mean duration, or delay of an activation.", window.MeanSeconds)
		in.setKnown("work_p95_seconds", "95th percentile of the same.", window.P95Seconds)
	}
	g.flag("paused", "1 while the work is paused.", w.Paused)
	if w.Slots != nil {
		g.set("slots_in_use", "Calls under way.", float64(w.Slots.InUse))
	}
	if b := w.Backlog; b != nil {
		g.set("backlog", "Work that is due.", float64(b.Due))
		g.set("backlog_late", "Work that has been due for over a minute.", float64(b.Late))
		g.set("backlog_held", "Work that is paused, braked or only observed.", float64(b.Held))
		g.setKnown("backlog_oldest_seconds", "Wait of the oldest work that is due.", b.OldestSeconds)
	}
}

func (a Activity) windows() map[string]Window { return map[string]Window{"1h": a.Hour, "24h": a.Day} }

// gauges sends gauges that share some labels.
type gauges struct {
	out    chan<- prometheus.Metric
	labels prometheus.Labels
}

func (g gauges) with(name, value string) gauges {
	labels := prometheus.Labels{name: value}
	maps.Copy(labels, g.labels)
	return gauges{g.out, labels}
}

func (g gauges) set(name, help string, value float64) {
	g.out <- prometheus.MustNewConstMetric(prometheus.NewDesc("simdesk_"+name, help, nil, g.labels), prometheus.GaugeValue, value)
}

func (g gauges) setKnown(name, help string, value *float64) {
	if value != nil {
		g.set(name, help, *value)
	}
}

func (g gauges) flag(name, help string, on bool) {
	var value float64
	if on {
		value = 1
	}
	g.set(name, help, value)
}
