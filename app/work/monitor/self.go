package monitor

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/health"
)

// internalErrors is one breach for each source of them.
func (f *breachFinder) internalErrors(ctx context.Context, db bun.IDB, tracker *health.Tracker) error {
	recent, err := tracker.ErrorsSince(ctx, db, f.now.Add(-failureMinutes*time.Minute))
	threshold := f.rules[alert.InternalErrors].Threshold
	for _, counted := range recent {
		if counted.Count > threshold {
			f.breaches = append(f.breaches, &alert.Alert{
				Cause: alert.Cause{Kind: alert.InternalErrors, Topic: string(counted.Source)},
				Value: counted.Count, Threshold: threshold, Detail: counted.Detail,
			})
		}
	}
	return err
}

// disk looks for the one problem that a database may have while it stores an alert. The others are left to the watchdog.
func (f *breachFinder) disk() {
	if f.figures.Unwritable == health.DiskFull {
		f.breaches = append(f.breaches, &alert.Alert{Cause: alert.Cause{Kind: alert.DatabaseUnwritable, Topic: string(health.DiskFull)}})
	}
	if f.figures.DiskLow {
		disk := f.figures.Disk
		f.breaches = append(f.breaches, &alert.Alert{Cause: alert.Cause{Kind: alert.DiskSpace}, Value: disk.UsedBytes, Threshold: disk.TotalBytes()})
	}
}

func (f *breachFinder) stuckChannels(ctx context.Context, db bun.IDB) error {
	statuses, err := alertchannel.Statuses(ctx, db)
	for _, status := range statuses {
		if status.Stuck() {
			f.breaches = append(f.breaches, &alert.Alert{Cause: alert.Cause{Kind: alert.ChannelFailing, Topic: status.Name}})
		}
	}
	return err
}

func (f *breachFinder) failingWebhooks(ctx context.Context, db bun.IDB) error {
	statuses, err := webhook.Statuses(ctx, db)
	for _, status := range statuses {
		if status.Failing(f.now) {
			f.breaches = append(f.breaches, &alert.Alert{Cause: alert.Cause{Kind: alert.WebhookFailing, Topic: status.Name}})
		}
	}
	return err
}
