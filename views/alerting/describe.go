// Package alerting puts alerts into words, for pages and for messages, and
// draws the pages of their rules and channels.
package alerting

import (
	"context"
	"time"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/views/ui"
)

// Describe says in one sentence what fired an alert, with its figures. It leaves
// the card or account, and the alert's Detail, to the caller. The context need only carry a language.
func Describe(ctx context.Context, a *alert.Alert) string {
	key := "alert_says." + string(a.Kind)
	switch a.Kind {
	case alert.ActivationDelay:
		return ui.T(ctx, key, seconds(ctx, a.Value), seconds(ctx, a.Threshold))
	case alert.AbilityOff:
		return ui.T(ctx, key, ui.T(ctx, "ability."+a.Topic), ui.T(ctx, "ability_lacking."+a.Topic))
	case alert.Brake:
		return describeBrake(ctx, a)
	case alert.DatabaseUnwritable:
		return ui.T(ctx, key+"."+a.Topic)
	case alert.DiskSpace:
		return ui.T(ctx, key, ui.Percent(a.Value, a.Threshold), ui.Bytes(a.Threshold-a.Value))
	case alert.ChannelFailing, alert.WebhookFailing:
		return ui.T(ctx, key, a.Topic)
	case alert.Backlog, alert.InternalErrors:
		return ui.T(ctx, key+"."+a.Topic, a.Value)
	case alert.FailureRate:
		return ui.T(ctx, key, a.Value, a.Threshold, ui.T(ctx, "alert_work."+a.Topic), ui.Percent(a.Value, a.Threshold))
	case alert.RenewalFailed:
		return ui.T(ctx, key, ui.T(ctx, "renewal_failure."+a.Topic))
	case alert.StaleReadings:
		return ui.T(ctx, key, a.Value, seconds(ctx, a.Threshold))
	case alert.UnmeteredUsage:
		return ui.T(ctx, key, ui.MB(a.Value), a.Topic, ui.MB(a.Threshold))
	case alert.UsageWarning, alert.UsageExceeded:
		return ui.T(ctx, key, ui.MB(a.Value), ui.MB(a.Threshold), ui.Percent(a.Value, a.Threshold))
	case alert.GroupRunningOut, alert.GroupExceeded:
		return ui.T(ctx, key, a.Topic, ui.Bytes(a.Value), ui.Bytes(a.Threshold), ui.Percent(a.Value, a.Threshold))
	default:
		return ui.T(ctx, key, a.Value)
	}
}

func describeBrake(ctx context.Context, a *alert.Alert) string {
	switch brake.Cause(a.Topic) {
	case brake.InDoubt:
		return ui.T(ctx, "alert_says.brake_doubt")
	case brake.DayEndsInDoubt, brake.ClosingsInDoubt:
		return ui.T(ctx, "alert_says.brake_"+a.Topic, a.Value, a.Threshold)
	case brake.NoPackage:
		return ui.T(ctx, "alert_says.brake_lapses", a.Value, a.Threshold)
	default:
		return ui.T(ctx, "alert_says.brake", a.Value, a.Threshold)
	}
}

// Tone is the colour of a severity.
func Tone(severity alert.Severity) ui.Tone {
	switch severity {
	case alert.Critical:
		return ui.Bad
	case alert.Warning:
		return ui.Warning
	default:
		return ui.Info
	}
}

func seconds(ctx context.Context, n int64) string {
	return ui.Duration(ctx, time.Duration(n)*time.Second)
}
