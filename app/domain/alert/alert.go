// Package alert records what needs attention (告警). An alert fires once, can be
// acknowledged, resolves when its cause is gone, and stays in the history.
package alert

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// Kind is what an alert is about. The names are part of the API.
type Kind string

// The kinds.
const (
	ActivationDelay  Kind = "activation_delay"
	ActivationFailed Kind = "activation_failed"
	Brake            Kind = "brake"
	Backlog          Kind = "backlog"
	FailureRate      Kind = "failure_rate"
	CommandFailed    Kind = "command_failed"
	RetiredRunning   Kind = "retired_running"
	StaleReadings    Kind = "stale_readings"
	UnmeteredUsage   Kind = "unmetered_usage"
	UsageWarning     Kind = "usage_warning"
	UsageExceeded    Kind = "usage_exceeded"
	VerifyFailed     Kind = "verify_failed"

	// The Topic of AbilityOff is a carrier.Ability, and the Detail the carrier's last refusal.
	AbilityOff Kind = "ability_off"

	// The Topic of RenewalFailed is a renewal.Failure, and the Detail the package's name.
	RenewalFailed Kind = "renewal_failed"

	// The Topic of these two is the carrier's id for the group, and the Detail its name.
	GroupRunningOut Kind = "group_running_out"
	GroupExceeded   Kind = "group_exceeded"

	DatabaseUnwritable Kind = "database_unwritable"
	InternalErrors     Kind = "internal_errors"
	DiskSpace          Kind = "disk_space"
	ChannelFailing     Kind = "channel_failing"
	WebhookFailing     Kind = "webhook_failing"
)

// Kinds lists every kind.
var Kinds = []Kind{
	ActivationDelay, ActivationFailed, Brake, VerifyFailed, DatabaseUnwritable, InternalErrors, GroupExceeded,
	GroupRunningOut, DiskSpace, ChannelFailing, WebhookFailing, Backlog, FailureRate, CommandFailed, AbilityOff, RetiredRunning, RenewalFailed,
	StaleReadings, UnmeteredUsage, UsageExceeded, UsageWarning,
}

// Severity is how urgent an alert is.
type Severity string

// The severities.
const (
	Info     Severity = "info"
	Warning  Severity = "warning"
	Critical Severity = "critical"
)

// Severities lists every severity, the most urgent first.
var Severities = []Severity{Critical, Warning, Info}

// Cause identifies what an alert is about. Each cause has at most one open alert.
type Cause struct {
	Kind Kind
	// SubjectID is the card or device, or zero for an alert about the fleet.
	SubjectID int64
	UsageID   int64
	AccountID int64
	// Topic tells apart alerts that the ids do not, such as a hold's name or a day.
	Topic string
}

// Alert is one firing.
type Alert struct {
	bun.BaseModel `bun:"table:alerts,alias:alert"`

	ID int64 `bun:",pk,autoincrement"`
	Cause
	// CustomerID is whose the subject is, or was when the alert resolved.
	CustomerID int64 `bun:",nullzero"`
	Severity   Severity
	// Value is the figure that fired it, and Threshold what that was held against:
	// bytes for usage and the disk, seconds for a delay, otherwise a count.
	Value     int64
	Threshold int64
	// Detail is the error behind a failure, or the name of a group.
	Detail         string
	FiredAt        time.Time
	ResolvedAt     time.Time   `bun:",nullzero"`
	AcknowledgedAt time.Time   `bun:",nullzero"`
	AcknowledgedBy oplog.Actor `bun:",nullzero"`
}

// Fire is Rules.Fire for a caller that has not loaded the rules.
func Fire(ctx context.Context, tx bun.Tx, now time.Time, alerts ...*Alert) error {
	if len(alerts) == 0 {
		return nil
	}
	rules, err := LoadRules(ctx, tx)
	if err != nil {
		return err
	}
	return rules.Fire(ctx, tx, now, alerts...)
}

// RecordPast stores an alert that fired and resolved while none could be stored,
// unless one of its kind covers some of that time. Several processes may try at once.
func RecordPast(ctx context.Context, tx bun.Tx, a *Alert) error {
	if _, err := tx.ExecContext(ctx, "select from alert_rules where kind = ? for no key update", a.Kind); err != nil {
		return fmt.Errorf("lock the rule for %s: %w", a.Kind, err)
	}
	covered, err := tx.NewSelect().Model((*Alert)(nil)).Where("kind = ? and (resolved_at is null or resolved_at >= ?)", a.Kind, a.FiredAt).Exists(ctx)
	if err != nil {
		return fmt.Errorf("look for an alert of %s: %w", a.Kind, err)
	}
	if covered {
		return nil
	}
	return Fire(ctx, tx, a.FiredAt, a)
}

// Resolve closes the open alerts of these causes.
func Resolve(ctx context.Context, tx bun.Tx, now time.Time, causes ...Cause) error {
	if len(causes) == 0 {
		return nil
	}
	err := store.ExecOver(ctx, tx, causes, `update alerts set resolved_at = $1 from given
		where resolved_at is null and (alerts.kind, alerts.subject_id, alerts.usage_id, alerts.account_id, alerts.topic)
			= (given.kind, given.subject_id, given.usage_id, given.account_id, given.topic)`, now)
	if err != nil {
		return fmt.Errorf("resolve %d alerts: %w", len(causes), err)
	}
	return nil
}
