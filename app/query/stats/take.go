package stats

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/timing"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Take returns the figures as they stand.
func Take(ctx context.Context, db *store.DB) (*Snapshot, error) {
	s := &Snapshot{At: db.Clock.Now()}
	in := &sources{now: s.At}
	err := db.Snapshot(ctx, func(tx bun.Tx) (err error) {
		if s.Self, err = loadSelf(ctx, tx, db.Health, s.At); err != nil {
			return err
		}
		if err := in.load(ctx, tx); err != nil {
			return err
		}
		return s.loadLive(ctx, tx)
	})
	if err != nil {
		return nil, fmt.Errorf("take a snapshot of the statistics: %w", err)
	}

	s.Cards = in.cards(allAccounts)
	s.BacklogAsOf = in.backlogsAt
	s.Stops = in.activity(allAccounts, timing.Kind(hold.Stop))
	s.Resumes = in.activity(allAccounts, timing.Kind(hold.Resume))
	for _, kind := range Kinds {
		s.Work = append(s.Work, in.work(allAccounts, kind))
	}
	s.Accounts = make([]Account, len(in.accounts))
	for i, a := range in.accounts {
		s.Accounts[i] = in.account(a)
	}
	if in.freshnessAt != nil {
		s.Freshness = &in.freshness.Freshness
		s.Freshness.AsOf = *in.freshnessAt
	}
	if in.outlookAt != nil {
		s.Outlook = &Outlook{AsOf: *in.outlookAt, Days: in.outlook.Days}
	}
	return s, nil
}

// loadLive fills in the figures that need no roll-up or census.
func (s *Snapshot) loadLive(ctx context.Context, tx bun.Tx) error {
	for _, severity := range alert.Severities {
		var open int64
		err := tx.NewRaw("select count(*) from (select from alerts where resolved_at is null and severity = ? limit ?) open",
			severity, MaxCounted+1).Scan(ctx, &open)
		if err != nil {
			return err
		}
		s.OpenAlerts = append(s.OpenAlerts, AlertCount{severity, bounded(open)})
	}
	activations, commands, err := find.CountFailures(ctx, tx, customer.Everyone, MaxCounted+1)
	if err != nil {
		return err
	}
	s.FailedActivations = bounded(activations)
	s.FailingCommands = bounded(commands)
	if s.Workers, err = workers(ctx, tx); err != nil {
		return err
	}
	return tx.NewRaw("select finished_from from safety_pass").Scan(ctx, &s.PackagesCheckedAt)
}

func bounded(count int64) Bounded {
	return Bounded{Count: min(count, MaxCounted), More: count > MaxCounted}
}
