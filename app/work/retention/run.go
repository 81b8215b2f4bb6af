package retention

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Run is one clean-up, and its line in the log of them.
type Run struct {
	bun.BaseModel `bun:"table:clean_ups,alias:run"`

	ID int64 `bun:",pk,autoincrement"`
	// Actor is the system on a nightly run.
	Actor      oplog.Actor `bun:",nullzero"`
	StartedAt  time.Time
	FinishedAt time.Time `bun:",nullzero"`
	// Kinds has every kind.
	Kinds  map[Kind]*Tally `bun:"type:jsonb"`
	Walk   int
	Cursor cursor `bun:"embed:from_"`
}

// Tally is how many of a kind's records from before an instant have gone.
type Tally struct {
	Before  time.Time `json:"before"`
	Removed int64     `json:"removed"`
}

func newRun(p *Policy, actor oplog.Actor, now time.Time) *Run {
	run := &Run{Actor: actor, StartedAt: now, Kinds: make(map[Kind]*Tally)}
	for _, k := range Kinds {
		run.Kinds[k] = &Tally{Before: p.cutOff(k, now)}
	}
	return run
}

// Start begins a run now, in the background.
func Start(ctx context.Context, db *store.DB, actor oplog.Actor) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		p, err := lock(ctx, tx)
		if err != nil {
			return err
		}
		now := db.Clock.Now()
		if err := shown.Check(ctx, p.CutOffsShown(now)); err != nil {
			return err
		}
		if _, err := tx.NewInsert().Model(newRun(p, actor, now)).Exec(ctx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.CleanUpStarted, Actor: actor})
	})
	if store.Violates(err, "one_clean_up_at_a_time") {
		return fault.Conflict("error.clean_up_running")
	}
	if err != nil {
		return fmt.Errorf("start a clean-up: %w", err)
	}
	return nil
}

// Due selects a row if a run is under way, or none has started since the nightly hour last came.
func Due(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Table("retention").ColumnExpr("1").
		Join("left join (select started_at, finished_at from clean_ups order by id desc limit 1) latest on true").
		Where("started_at is not null and finished_at is null").
		WhereOr(`nightly and coalesce(started_at, '-infinity')
			< date_trunc('day', ?::timestamptz - make_interval(hours => hour)) + make_interval(hours => hour)`, now)
}

// Step removes one batch, and reports whether more may remain. The batch commits
// with the run's cursor, so a run survives a restart and counts nothing twice.
func Step(ctx context.Context, db *store.DB) (more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		// The policy's row is the lock, since a nightly run has none of its own yet.
		var policies []*Policy
		if err := tx.NewSelect().Model(&policies).For("update skip locked").Scan(ctx); err != nil || len(policies) == 0 {
			return err
		}
		p := policies[0]
		now := db.Clock.Now()
		if due, err := Due(tx, now).Exists(ctx); err != nil || !due {
			return err
		}
		latest, err := Runs(ctx, tx, store.PageRequest{Size: 2})
		if err != nil {
			return err
		}
		more = true
		if len(latest.Items) == 0 || !latest.Items[0].FinishedAt.IsZero() {
			_, err := tx.NewInsert().Model(newRun(p, oplog.System, now)).On("conflict do nothing").Returning("").Exec(ctx)
			return err
		}
		run := latest.Items[0]
		earlier := latest.Items[1:]
		if err := run.advance(ctx, tx, p, earlier); err != nil {
			return err
		}
		more = run.Walk < len(walks)
		if !more {
			run.FinishedAt = now
		}
		_, err = tx.NewUpdate().Model(run).WherePK().Exec(ctx)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("carry on the clean-up: %w", err)
	}
	return more, nil
}

// advance takes one batch off the run's present walk.
func (run *Run) advance(ctx context.Context, tx bun.Tx, p *Policy, earlier []*Run) error {
	walk := walks[run.Walk]
	tally := run.Kinds[walk.kind()]
	tally.Before = clock.Earliest(tally.Before, p.cutOff(walk.kind(), run.StartedAt))
	// Folding visits every card, so a night with no new month to fold leaves it out.
	nightlyFolding := walk.kind() == Usage && run.Actor == oplog.System
	done := nightlyFolding && len(earlier) > 0 && !tally.Before.After(earlier[0].Kinds[Usage].Before)
	if !done {
		removed, more, err := walk.remove(ctx, tx, tally.Before, &run.Cursor)
		if err != nil {
			return err
		}
		if removed > 0 {
			if err := moveHorizon(ctx, tx, walk.kind(), tally.Before); err != nil {
				return err
			}
		}
		tally.Removed += removed
		done = !more
	}
	if done {
		run.Walk++
		run.Cursor = cursor{}
	}
	return nil
}

// Runs lists the runs, newest first.
func Runs(ctx context.Context, db bun.IDB, page store.PageRequest) (store.Page[*Run], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Run]{}, err
	}
	var runs []*Run
	err = db.NewSelect().Model(&runs).Where("id < ?0 or ?0 = 0", after.ID).OrderExpr("id desc").Limit(fetch).Scan(ctx)
	if err != nil {
		return store.Page[*Run]{}, fmt.Errorf("list the clean-ups: %w", err)
	}
	return store.Cut(page, runs, func(r *Run) store.Key { return store.Key{ID: r.ID} }), nil
}
