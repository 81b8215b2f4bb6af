// Package history puts entries of the operation log (操作日志) into words, with their evidence.
package history

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/query/find"
	"simdesk/views/ui"
)

// Title names what an entry records, with the hold behind it: "Stopped: Over the limit".
func Title(ctx context.Context, e *find.Operation) string {
	title := ui.T(ctx, "op."+string(e.Type))
	switch e.Type {
	case oplog.HoldSet, oplog.HoldLifted, oplog.Stopped, oplog.BrakeReleased:
		if e.Reason != "" {
			return ui.T(ctx, "ui.labelled", title, ui.T(ctx, "hold."+e.Reason))
		}
	case oplog.AbilitySwitchedOff, oplog.AbilitySwitchedOn:
		return ui.T(ctx, "ui.labelled", title, ui.T(ctx, "ability."+e.Reason))
	case oplog.DoubtBegan, oplog.DoubtEnded, oplog.FiguresAccepted:
		if e.Reason != "" {
			return ui.T(ctx, "ui.labelled", title, ui.T(ctx, "passes."+e.Reason))
		}
	}
	return title
}

// Actor names who made a change.
func Actor(ctx context.Context, actor oplog.Actor) string {
	if actor == oplog.Staff {
		return ui.T(ctx, "agents.staff")
	}
	return cmp.Or(string(actor), ui.T(ctx, "history.system"))
}

// Sentence says on one line what an entry's title leaves out. It may be blank.
func Sentence(ctx context.Context, e *find.Operation) string {
	parts := []string{summary(ctx, e), ui.ChangesSentence(ctx, e.Changes)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// summary is Sentence without the old and new values.
func summary(ctx context.Context, e *find.Operation) string {
	key := "history_says." + string(e.Type)
	switch e.Type {
	case oplog.Ordered, oplog.SharesOrdered, oplog.PackageImported:
		return ui.T(ctx, key, e.PackageName, e.Target)
	case oplog.AwaitsFirstUse, oplog.SilentPeriodEnded, oplog.FirstUseUndone:
		return ui.T(ctx, key, e.PackageName, ui.Date(ctx, e.Until))
	case oplog.FirstUsed:
		return ui.T(ctx, key, e.PackageName, ui.MB(e.AmountBytes), e.Target)
	case oplog.Activated, oplog.EndingSoon:
		return ui.T(ctx, key, e.PackageName, ui.DateTime(ctx, e.Until))
	case oplog.Expired, oplog.Cancelled, oplog.Voided, oplog.EndedEarly, oplog.ActivationFailed, oplog.ActivationRetried, oplog.StartedByHand:
		return ui.T(ctx, key, e.PackageName)
	case oplog.RenewalFailed:
		return ui.T(ctx, key, e.PackageName, ui.T(ctx, "renewal_failure."+e.Reason))
	case oplog.WarningReached, oplog.DataUsedUp:
		return e.PackageName
	case oplog.Corrected:
		return ui.T(ctx, key, e.PackageName, ui.MB(*e.UsedBytes-e.AmountBytes), ui.MB(*e.UsedBytes))
	case oplog.Anomaly, oplog.SetAside, oplog.Credited, oplog.CreditUndone:
		return ui.T(ctx, key, ui.MB(e.AmountBytes))
	case oplog.CycleSettled:
		if e.AmountBytes < 0 {
			return ui.T(ctx, "history_says.cycle_credited", ui.MB(-e.AmountBytes))
		}
		return ui.T(ctx, "history_says.cycle_charged", ui.MB(e.AmountBytes))
	case oplog.Exempted:
		return ui.T(ctx, key, ui.DateTime(ctx, e.Until))
	case oplog.CommandFailed, oplog.CommandRetried:
		return ui.T(ctx, key, ui.T(ctx, "kind."+e.Target))
	case oplog.JoinedDevice, oplog.LeftDevice, oplog.GainedCard, oplog.LostCard, oplog.ReplacedBy, oplog.Replaces:
		return ui.T(ctx, key, e.Target)
	case oplog.Diagnosed:
		return diagnosed(ctx, e)
	case oplog.RepairFailed:
		return ui.T(ctx, "kind."+e.Target)
	case oplog.JoinedPool, oplog.LeftPool, oplog.PoolGained, oplog.PoolLost:
		return ui.T(ctx, key, e.Target)
	case oplog.Moved:
		return ui.T(ctx, key, e.Note, e.Target)
	case oplog.Edited:
		return edit(ctx, e)
	case oplog.FoundStopped, oplog.FoundRunning:
		return ui.T(ctx, key) + carrierReasons(ctx, hold.Reasons(e.Target))
	case oplog.HoldSet, oplog.Stopped, oplog.Resumed:
		return "" // The evidence says it, and Target belongs to that.
	default:
		return particulars(ctx, e)
	}
}

func edit(ctx context.Context, e *find.Operation) string {
	switch field := ui.T(ctx, "history_field."+e.Reason); {
	case e.Note == "":
		return ui.T(ctx, "history.field_set", field, e.Target)
	case e.Target == "":
		return ui.T(ctx, "history.field_cleared", field, e.Note)
	default:
		return ui.T(ctx, "history.field_changed", field, e.Note, e.Target)
	}
}

func carrierReasons(ctx context.Context, reasons hold.Reasons) string {
	var words []string
	for _, reason := range reasons.List() {
		words = append(words, ui.T(ctx, "reason."+string(reason)))
	}
	if len(words) == 0 {
		return ""
	}
	return ui.T(ctx, "history.carrier_reasons", strings.Join(words, ui.T(ctx, "history.separator")))
}

// particulars covers the entries that need no sentence: mostly, the name of what they concern.
func particulars(ctx context.Context, e *find.Operation) string {
	// A pause names a kind of check, or else an account.
	pausing := e.Type == oplog.PollingPaused || e.Type == oplog.PollingContinued
	switch {
	case e.Type == oplog.Retired && e.Reason != "":
		return ui.T(ctx, "history.cancelled_at_carrier")
	case e.Type == oplog.AlertAcknowledged, e.Type == oplog.AlertRuleEdited:
		return ui.T(ctx, "alert."+cmp.Or(e.Reason, e.Target))
	case e.Type == oplog.BatchStarted, e.Type == oplog.BatchCancelled:
		return "#" + e.Target
	case e.Type == oplog.ConcurrencyChanged && e.Target == "", e.Type == oplog.RoleChanged && len(e.Changes) > 0:
		return e.Target // The changes say the rest.
	case e.Type == oplog.UserAdded, e.Type == oplog.RoleChanged, e.Type == oplog.TokenCreated:
		return ui.T(ctx, "ui.labelled", e.Target, ui.T(ctx, "role."+e.Reason))
	case e.Type == oplog.ConcurrencyChanged, pausing && slices.Contains(schedule.Checks, schedule.Kind(e.Target)):
		return ui.T(ctx, "kind."+e.Target)
	default:
		return e.Target
	}
}

// Remark is what a person typed with the entry, or the error behind a failure. It may be blank.
func Remark(e *find.Operation) string {
	if e.Type == oplog.Moved || e.Type == oplog.Edited {
		return "" // Their Note is the old value, which the sentence gives.
	}
	return e.Note
}

// Evidence returns the figures that an entry rests on: the package, its usage and limit, and the reading.
func Evidence(ctx context.Context, e *find.Operation) (facts []string) {
	onService := e.Type == oplog.HoldSet || e.Type == oplog.Stopped || e.Type == oplog.Resumed
	if onService && e.PackageName != "" {
		facts = append(facts, ui.T(ctx, "history.package", e.PackageName))
	}
	switch {
	case e.UsedBytes == nil:
	case e.LimitBytes == 0:
		facts = append(facts, ui.T(ctx, "history.used_unlimited", ui.MB(*e.UsedBytes)))
	default:
		facts = append(facts, ui.T(ctx, "history.used", ui.MB(*e.UsedBytes), ui.MB(e.LimitBytes)))
	}
	if e.CounterBytes != nil && !e.ReadAt.IsZero() {
		facts = append(facts, ui.T(ctx, "history.reading", ui.MB(*e.CounterBytes), ui.DateTime(ctx, e.ReadAt)))
	}
	if onService && e.Target != "" {
		facts = append(facts, ui.T(ctx, "history.read_on", e.Target))
	}
	return facts
}

// Tone is the colour of a type of entry.
func Tone(event oplog.Type) ui.Tone {
	switch event {
	case oplog.Stopped, oplog.FoundStopped, oplog.CommandFailed, oplog.ActivationFailed, oplog.RenewalFailed:
		return ui.Bad
	case oplog.HoldSet, oplog.Anomaly, oplog.SetAside, oplog.DoubtBegan, oplog.CreditUndone, oplog.Voided, oplog.Corrected,
		oplog.WarningReached, oplog.DataUsedUp, oplog.EndingSoon, oplog.SecondFactorGuessed:
		return ui.Warning
	case oplog.Resumed, oplog.CardActivated, oplog.Activated, oplog.HoldLifted:
		return ui.Good
	case oplog.Ordered, oplog.Noted, oplog.Exempted, oplog.Credited:
		return ui.Info
	default:
		return ui.Neutral
	}
}
