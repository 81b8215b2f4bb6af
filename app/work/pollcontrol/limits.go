package pollcontrol

import (
	"cmp"
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/callbudget"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/app/query/stats"
)

const maxConcurrency = 1000

// Pausable are the kinds of work that can be paused. Commands and activations never are.
var Pausable = []stats.Kind{stats.Usage, stats.Status, stats.RealName, stats.PackageCheck}

// SetConcurrency sets how many calls of each kind given may be under way at once.
func SetConcurrency(ctx context.Context, db *store.DB, actor oplog.Actor, wanted map[schedule.Kind]int64) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		var limits []*callbudget.Limit
		if err := tx.NewSelect().Model(&limits).Order("kind").For("update").Scan(ctx); err != nil {
			return err
		}
		was, err := ConcurrencyShown(ctx, tx)
		if err := cmp.Or(err, shown.Check(ctx, was)); err != nil {
			return err
		}
		for _, limit := range limits {
			slots, given := wanted[limit.Kind]
			if !given {
				continue
			}
			if err := fault.Between(SlotsField(limit.Kind), slots, 1, maxConcurrency); err != nil {
				return err
			}
			if _, err := tx.NewUpdate().Model(limit).Set("concurrency = ?", slots).WherePK().Exec(ctx); err != nil {
				return err
			}
		}
		saved, err := ConcurrencyShown(ctx, tx)
		changes := shown.Diff(was, saved)
		if err != nil || len(changes) == 0 {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.ConcurrencyChanged, Actor: actor, Changes: changes})
	})
	if err != nil {
		return fmt.Errorf("set the concurrency limits: %w", err)
	}
	return nil
}

// SetBudget sets an account's calls per second.
func SetBudget(ctx context.Context, db *store.DB, actor oplog.Actor, code string, callsPerSecond int64) error {
	if err := fault.Between("calls_per_second", callsPerSecond, 1, carrieraccount.MaxCallsPerSecond); err != nil {
		return err
	}
	return carrieraccount.Change(ctx, db, actor, code, oplog.BudgetChanged, func(_ bun.Tx, a *carrieraccount.Account) error {
		if err := shown.Check(ctx, a.BudgetShown()); err != nil {
			return err
		}
		a.CallsPerSecond = callsPerSecond
		return nil
	})
}

// PauseAccount pauses or continues an account's checks. Its commands, and a person's poll of one card, go on.
func PauseAccount(ctx context.Context, db *store.DB, actor oplog.Actor, code string, paused bool) error {
	return carrieraccount.Change(ctx, db, actor, code, pauseEvent(paused), func(_ bun.Tx, a *carrieraccount.Account) error {
		a.Paused = paused
		return nil
	})
}

// PauseKind pauses or continues one kind of check on every account.
func PauseKind(ctx context.Context, db *store.DB, actor oplog.Actor, kind stats.Kind, paused bool) error {
	if err := fault.OneOf("kind", kind, Pausable...); err != nil {
		return err
	}
	err := db.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.ExecContext(ctx, "update call_kinds set paused = ? where kind = ?", paused, kind); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: pauseEvent(paused), Actor: actor, Target: string(kind)})
	})
	if err != nil {
		return fmt.Errorf("pause or resume %s: %w", kind, err)
	}
	return nil
}

func pauseEvent(paused bool) oplog.Type {
	if paused {
		return oplog.PollingPaused
	}
	return oplog.PollingContinued
}
