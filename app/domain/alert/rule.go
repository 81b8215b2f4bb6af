package alert

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// maxMinutes bounds a rule's duration and its quiet period.
const maxMinutes = 24 * 60

// Unit is what a rule's threshold counts.
type Unit string

// The units.
const (
	Seconds   Unit = "seconds"
	Items     Unit = "items"
	Percent   Unit = "percent"
	Cards     Unit = "cards"
	Megabytes Unit = "megabytes"
	Errors    Unit = "errors"
	Days      Unit = "days"
)

// Metric is the range of a kind's threshold. It is zero for a kind that follows
// from another rule of the product, such as a package's limit or the brake's settings.
type Metric struct {
	Unit      Unit
	Low, High int64
}

var metrics = map[Kind]Metric{
	ActivationDelay: {Seconds, 10, 24 * 3600},
	Backlog:         {Items, 0, 100_000},
	FailureRate:     {Percent, 0, 99},
	StaleReadings:   {Cards, 0, 100_000},
	UnmeteredUsage:  {Megabytes, 0, 1_000_000},
	InternalErrors:  {Errors, 0, 100_000},
	DiskSpace:       {Percent, 1, 99},
	GroupRunningOut: {Days, 1, 31},
}

// Metric returns what the kind's threshold is set in.
func (k Kind) Metric() Metric { return metrics[k] }

// Measured are the kinds that the monitor measures again and again. The others are events.
var Measured = []Kind{ActivationDelay, Backlog, FailureRate, StaleReadings, DatabaseUnwritable, InternalErrors, DiskSpace, ChannelFailing, WebhookFailing}

// Rule says when one kind of alert fires, and how it is announced.
type Rule struct {
	bun.BaseModel `bun:"table:alert_rules,alias:rule"`

	Kind     Kind `bun:",pk"`
	Enabled  bool
	Severity Severity
	// Threshold must be exceeded, not just reached.
	Threshold int64
	// DurationMinutes is how long a measured breach must last before it fires.
	// An event is recorded at once, and announced only if it stays open that long.
	DurationMinutes int64
	// QuietMinutes pass after a message about the kind before the next, which sums up the time between.
	QuietMinutes int64
}

// Duration is DurationMinutes as a duration.
func (r Rule) Duration() time.Duration { return time.Duration(r.DurationMinutes) * time.Minute }

// Quiet is QuietMinutes as a duration.
func (r Rule) Quiet() time.Duration { return time.Duration(r.QuietMinutes) * time.Minute }

// Rules has the rule of every kind.
type Rules map[Kind]Rule

// LoadRules reads the rules. Each batch of work does, so an edit needs no restart.
func LoadRules(ctx context.Context, db bun.IDB) (Rules, error) {
	var rows []Rule
	if err := db.NewSelect().Model(&rows).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the alert rules: %w", err)
	}
	rules := make(Rules, len(rows))
	for _, r := range rows {
		rules[r.Kind] = r
	}
	return rules, nil
}

// Fire opens the alerts whose rules are on, and whose causes have none open.
func (rules Rules) Fire(ctx context.Context, tx bun.Tx, now time.Time, alerts ...*Alert) error {
	var wanted []*Alert
	for _, a := range alerts {
		if rule := rules[a.Kind]; rule.Enabled {
			a.Severity = rule.Severity
			a.FiredAt = now
			wanted = append(wanted, a)
		}
	}
	return store.InsertAll(ctx, tx, wanted,
		"on conflict (kind, subject_id, usage_id, account_id, topic) where resolved_at is null do nothing")
}

// LateAfter is how long after its turn a package counts as late.
func (rules Rules) LateAfter() time.Duration {
	return time.Duration(rules[ActivationDelay].Threshold) * time.Second
}

// Late is the one alert for all packages that start late.
func (rules Rules) Late(delay time.Duration) *Alert {
	return &Alert{Cause: Cause{Kind: ActivationDelay}, Value: int64(delay.Seconds()), Threshold: rules[ActivationDelay].Threshold}
}

// SaveRule stores a rule, with the channels that are to hear of its alerts. Alerts that
// have fired keep their severity. Switching the rule off drops what its channels have not been told.
func SaveRule(ctx context.Context, db *store.DB, actor oplog.Actor, r Rule, channelIDs []int64) error {
	if !slices.Contains(Kinds, r.Kind) {
		return fault.NotFound("error.alert_rule_unknown")
	}
	if err := cmp.Or(
		fault.Between("threshold", r.Threshold, r.Kind.Metric().Low, r.Kind.Metric().High),
		fault.Between("duration_minutes", r.DurationMinutes, 0, maxMinutes),
		fault.OneOf("severity", r.Severity, Severities...),
		fault.Between("quiet_minutes", r.QuietMinutes, 0, maxMinutes),
	); err != nil {
		return err
	}
	routes := make([]Route, len(channelIDs))
	for i, id := range channelIDs {
		routes[i] = Route{Kind: r.Kind, ChannelID: id}
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		stored := Rule{Kind: r.Kind}
		if err := tx.NewSelect().Model(&stored).WherePK().For("no key update").Scan(ctx); err != nil {
			return fmt.Errorf("lock the rule for %s: %w", r.Kind, err)
		}
		was, err := RuleShown(ctx, tx, r.Kind)
		if err != nil {
			return err
		}
		if err := shown.Check(ctx, was); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(&r).WherePK().Exec(ctx); err != nil {
			return fmt.Errorf("save the rule for %s: %w", r.Kind, err)
		}
		// Alerts still resolve while a rule is off, so there is news to drop as it comes back on too.
		if !stored.Enabled || !r.Enabled {
			if _, err := tx.NewDelete().Table("alert_news").Where("kind = ?", r.Kind).Exec(ctx); err != nil {
				return fmt.Errorf("drop the news of %s: %w", r.Kind, err)
			}
		}
		if err := reroute(ctx, tx, bun.SafeQuery("kind = ?", r.Kind), routes); err != nil {
			return err
		}
		saved, err := RuleShown(ctx, tx, r.Kind)
		if err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{
			At: db.Clock.Now(), Type: oplog.AlertRuleEdited, Actor: actor, Target: string(r.Kind), Changes: shown.Diff(was, saved),
		})
	})
}
