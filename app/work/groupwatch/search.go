package groupwatch

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

const (
	// mostSummed bounds the groups whose meters one turn reads.
	mostSummed = 10
	// lookAgainAfter covers a wave whose end woke nobody, as when its last card has left the account.
	lookAgainAfter = time.Minute
)

// advanceSearches asks for the next waves of readings once the last have been taken,
// and returns when to look again: zero if no group is under search.
func (w *Watcher) advanceSearches(ctx context.Context, a *carrieraccount.Account) (time.Time, error) {
	now := w.DB.Clock.Now()
	groups, err := cardgroup.Searched(ctx, w.DB, a.ID, mostSummed)
	if err != nil || len(groups) == 0 {
		return time.Time{}, err
	}
	waiting, err := w.DB.NewSelect().Table("calls").
		Where("account_id = ? and kind = ? and class = ?", a.ID, schedule.Usage, schedule.Search).Exists(ctx)
	if err != nil {
		return time.Time{}, fmt.Errorf("look for the readings that a search waits for: %w", err)
	}
	if waiting {
		return now.Add(lookAgainAfter), nil
	}
	waves := 0
	for _, group := range groups {
		step, err := w.advance(ctx, a, group, now)
		if err != nil {
			return time.Time{}, err
		}
		if len(step.Read) > 0 {
			waves++
		}
		if waves == cardgroup.SearchesAtOnce {
			break
		}
	}
	return now, nil
}

func (w *Watcher) advance(ctx context.Context, a *carrieraccount.Account, group *cardgroup.Group, now time.Time) (cardgroup.Step, error) {
	members, err := group.LoadMembers(ctx, w.DB, a.Billing().Lag)
	if err != nil {
		return cardgroup.Step{}, err
	}
	step := group.Advance(members)
	return step, w.DB.Tx(ctx, func(tx bun.Tx) error {
		if exists, err := group.SaveTotal(ctx, tx); !exists {
			return err
		}
		if err := askFor(ctx, tx, a.ID, step.Read, now); err != nil {
			return err
		}
		return recordOutcome(ctx, tx, group, step, now)
	})
}

// askFor has cards read once each, in order. Their standing checks keep their turns until then.
func askFor(ctx context.Context, tx bun.Tx, accountID int64, cardIDs []int64, now time.Time) error {
	calls := make([]*schedule.Call, len(cardIDs))
	for i, id := range cardIDs {
		calls[i] = &schedule.Call{
			CardID: id, Kind: schedule.Usage, BatchID: schedule.Once, AccountID: accountID,
			Class: schedule.Search, DueAt: now.Add(-time.Duration(len(cardIDs)-i) * time.Microsecond),
		}
	}
	return store.InsertAll(ctx, tx, calls, "on conflict do nothing")
}

func recordOutcome(ctx context.Context, tx bun.Tx, group *cardgroup.Group, step cardgroup.Step, now time.Time) error {
	var entries []*oplog.Entry
	for _, cardID := range step.Found {
		entry := group.Entry(oplog.GroupRunaway, now)
		entry.SubjectID = cardID
		entries = append(entries, entry)
	}
	if step.UnexplainedBytes == 0 {
		return oplog.Write(ctx, tx, entries...)
	}
	entry := group.Entry(oplog.GroupUnexplained, now)
	entry.AmountBytes = step.UnexplainedBytes
	entry.CounterBytes = &group.UsedBytes
	entry.ReadAt = group.ReadAt
	if err := oplog.Write(ctx, tx, append(entries, entry)...); err != nil {
		return err
	}
	return group.RelistMembers(ctx, tx) // The cause may be a card that has joined since.
}
