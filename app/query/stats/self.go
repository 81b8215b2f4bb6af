package stats

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/platform/health"
)

// Self is how SimDesk itself is doing, apart from the fleet and the carriers.
type Self struct {
	// InternalErrors are those of the last hour, with an entry for each of alert.ErrorSources.
	InternalErrors []health.Errors `json:"internal_errors"`
	// Unwritable is as this process last found the database.
	Unwritable health.Problem `json:"unwritable"`
	// Disk is nil for an external PostgreSQL. DiskLow holds it against the threshold of its alert.
	Disk    *health.Disk `json:"disk"`
	DiskLow bool         `json:"-"`
	// FailingChannels are the names of the alert channels whose messages do not arrive.
	FailingChannels []string `json:"failing_channels"`
}

func loadSelf(ctx context.Context, db bun.IDB, tracker *health.Tracker, now time.Time) (s Self, err error) {
	s.Unwritable = tracker.Unwritable()
	if s.InternalErrors, err = tracker.ErrorsSince(ctx, db, now.Add(-time.Hour)); err != nil {
		return s, err
	}
	s.InternalErrors = withEverySource(s.InternalErrors)
	if s.Disk, err = health.LoadDisk(ctx, db); err != nil {
		return s, err
	}
	rules, err := alert.LoadRules(ctx, db)
	if err != nil {
		return s, err
	}
	s.DiskLow = s.Disk.FullerThan(rules[alert.DiskSpace].Threshold)

	statuses, err := alertchannel.Statuses(ctx, db)
	s.FailingChannels = []string{}
	for _, status := range statuses {
		if status.Failing() {
			s.FailingChannels = append(s.FailingChannels, status.Name)
		}
	}
	return s, err
}

// withEverySource adds a count of zero for each source that had no error.
func withEverySource(counted []health.Errors) []health.Errors {
	all := make([]health.Errors, len(alert.ErrorSources))
	for i, source := range alert.ErrorSources {
		all[i].Source = source
		for _, sum := range counted {
			if sum.Source == source {
				all[i] = sum
			}
		}
	}
	return all
}
