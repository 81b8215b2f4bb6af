// Package groupwatch makes the calls about the carrier's groups: it lists them and
// their cards, reads their totals, and has a group's cards read when its total calls for that.
package groupwatch

import (
	"context"
	"errors"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/work/poll"
)

// Watcher has the poll.AccountWork of schedule.GroupTotals and schedule.GroupMembers.
type Watcher struct{ DB *store.DB }

// A failed call is repeated after retrySoon if the whole account failed, and otherwise after retryLater.
const (
	retrySoon  = time.Minute
	retryLater = time.Hour
)

func retryAt(failure error, now time.Time) time.Time {
	if carrier.Failure(failure).Remedy == carrier.Wait {
		return now.Add(retrySoon)
	}
	return now.Add(retryLater)
}

var errImpossibleTotal = errors.New("the carrier reported a negative amount of data")

// totalAnswer is what the carrier said about one group.
type totalAnswer struct {
	total    meter.Reading
	totalErr error
	// allowance is nil unless it was read.
	allowance    *carrier.Allowance
	allowanceErr error
}

// Totals reads the totals that are due, and moves the searches on.
func (w *Watcher) Totals(ctx context.Context, turn *poll.Turn) (next time.Time, err error) {
	reader, offered := turn.Gateway.(carrier.GroupReader)
	if !offered {
		return time.Time{}, nil
	}
	groups, err := cardgroup.TotalsDue(ctx, w.DB, turn.Account.ID, w.DB.Clock.Now(), turn.Calls)
	if err != nil {
		return time.Time{}, err
	}
	if answers := w.askTotals(ctx, turn, reader, groups); len(answers) > 0 {
		if err := w.storeTotals(ctx, turn, groups, answers); err != nil {
			return time.Time{}, err
		}
	}
	searchAt, err := w.advanceSearches(ctx, turn.Account)
	if err != nil {
		return time.Time{}, err
	}
	totalAt, err := cardgroup.NextTotalAt(ctx, w.DB, turn.Account.ID)
	return clock.Earliest(searchAt, totalAt), err
}

// askTotals returns the answers about the first groups, as far as the turn went.
func (w *Watcher) askTotals(ctx context.Context, turn *poll.Turn, reader carrier.GroupReader, groups []*cardgroup.Group) []totalAnswer {
	answers := make([]totalAnswer, len(groups))
	asked := turn.Ask(ctx, len(groups), func(ctx context.Context, i int) error {
		answer := &answers[i]
		answer.total.At = w.DB.Clock.Now()
		answer.total.Bytes, answer.totalErr = reader.GroupUsage(ctx, groups[i].Code)
		if answer.totalErr == nil && answer.total.Bytes < 0 {
			answer.totalErr = errImpossibleTotal
		}
		return answer.totalErr
	})

	var stale []int
	for i, group := range groups[:asked] {
		if answers[i].totalErr == nil && group.NeedsAllowance(turn.Account.Billing(), answers[i].total.At) {
			stale = append(stale, i)
		}
	}
	turn.Ask(ctx, len(stale), func(ctx context.Context, n int) error {
		answer := &answers[stale[n]]
		allowance, err := reader.GroupAllowance(ctx, groups[stale[n]].Code)
		answer.allowanceErr = err
		if err == nil {
			answer.allowance = &allowance
		}
		return err
	})
	return answers[:asked]
}

func (w *Watcher) storeTotals(ctx context.Context, turn *poll.Turn, groups []*cardgroup.Group, answers []totalAnswer) error {
	billing := turn.Account.Billing()
	plan, err := cardgroup.LoadPlan(ctx, w.DB, turn.Account)
	if err != nil {
		return err
	}
	rules, err := alert.LoadRules(ctx, w.DB)
	if err != nil {
		return err
	}
	for i, answer := range answers {
		group := groups[i]
		answer.applyTo(group, billing, plan)
		// One group to a transaction, so that none can deadlock with the listing of groups.
		err := w.DB.Tx(ctx, func(tx bun.Tx) error {
			if exists, err := group.SaveTotal(ctx, tx); !exists {
				return err
			}
			fire, gone := group.Alerts(rules, billing)
			if err := alert.Resolve(ctx, tx, answer.total.At, gone...); err != nil {
				return err
			}
			return rules.Fire(ctx, tx, answer.total.At, fire...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (a totalAnswer) applyTo(group *cardgroup.Group, billing meter.Billing, plan cardgroup.Plan) {
	now := a.total.At
	group.TotalDueAt = now.Add(plan.TotalEvery(group.Cards))
	if a.totalErr != nil {
		group.TotalError = a.totalErr.Error()
		group.TotalDueAt = clock.Earliest(group.TotalDueAt, retryAt(a.totalErr, now))
		return
	}
	group.TotalError = ""
	switch {
	case a.allowanceErr != nil:
		group.TotalError = a.allowanceErr.Error()
	case a.allowance != nil:
		group.AllowanceBytes = a.allowance.Bytes
		group.AllowanceAt = now
	}
	group.Observe(a.total, billing, group.Cards, plan)
	group.Forecast(billing)
}
