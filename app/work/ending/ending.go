// Package ending logs, once each, the packages that end within seven days with nothing queued.
// It goes through the holders on the lists of ending packages, and those that will renew themselves, every day.
// It locks and changes none.
package ending

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

const (
	// Days is how long before its end a package is logged.
	Days      = 7
	batchSize = 2000
)

// pass is where the day's pass has got to.
type pass struct {
	bun.BaseModel `bun:"table:ending_pass"`

	OnlyRow       bool      `bun:",pk"`
	FinishedAt    time.Time `bun:",nullzero"`
	AfterEndsAt   time.Time `bun:",nullzero"`
	AfterHolderID int64
}

// Due selects the pass until it has finished for the day. It waits while hand-overs are due.
func Due(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Model((*pass)(nil)).
		Where("finished_at is null or finished_at < date_trunc('day', ?::timestamptz)", now).Where("not exists (?)", engine.SweepDue(db, now))
}

// Step takes one batch of cards and devices, and the pools with the last. It reports whether more may remain.
func Step(ctx context.Context, db *store.DB) (more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		now := db.Clock.Now()
		var due []*pass
		if err := Due(tx, now).For("update skip locked").Scan(ctx, &due); err != nil || len(due) == 0 {
			return err
		}
		p := due[0]
		var next []struct {
			ID     int64
			EndsAt time.Time
		}
		following := func(index string) *bun.SelectQuery {
			return endingSoon(tx, now).Column("ends_at").Where(index).Where("(ends_at, id) > (?, ?)", p.AfterEndsAt, p.AfterHolderID).
				Order("ends_at", "id").Limit(batchSize)
		}
		err := tx.NewRaw("(?) union all (?) order by ends_at, id limit ?",
			following("ending_cards > 0"), following("renew_at is not null and ending_cards = 0 and not is_pool"), batchSize).Scan(ctx, &next)
		if err != nil {
			return err
		}
		var holderIDs []int64
		more = len(next) == batchSize
		if more {
			p.AfterEndsAt = next[batchSize-1].EndsAt
			p.AfterHolderID = next[batchSize-1].ID
		} else {
			p = &pass{OnlyRow: true, FinishedAt: now}
			if err := endingSoon(tx, now).Where("id = any(array(select id from pools where members > stopped_by_hand))").Scan(ctx, &holderIDs); err != nil {
				return err
			}
		}
		for _, holder := range next {
			holderIDs = append(holderIDs, holder.ID)
		}
		if err := logEnding(ctx, tx, holderIDs, now); err != nil {
			return err
		}
		_, err = tx.NewUpdate().Model(p).WherePK().Exec(ctx)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("log the packages that end soon: %w", err)
	}
	return more, nil
}

func endingSoon(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Table("holders").Column("id").Where("ends_at > ? and ends_at <= ? and not queued", now, clock.Day(now, Days))
}

// logEnding passes over a package that the log has, which is then from its last eight days.
// The type is tested as an expression, so that the holder's own index is used.
func logEnding(ctx context.Context, tx bun.Tx, holderIDs []int64, now time.Time) error {
	_, err := tx.ExecContext(ctx, `
		insert into operations (at, type, subject_id, customer_id, usage_id, until)
		select ?0, ?1, id, customer_id,
			(select id from package_usages where holder_id = holder.id and status in (1, 2) and priority is not null), expires_at
		from unnest(?2) given (holder_id)
		cross join lateral (select *, ends_at - interval '1 second' as expires_at from holders where id = holder_id offset 0) holder
		where not queued and ends_at <= ?3 and (
			select true from operations where subject_id = holder.id and at > holder.ends_at - make_interval(days => ?4 + 1)
				and type || '' = ?1 and until = expires_at limit 1) is null`,
		now, oplog.EndingSoon, store.IDs(holderIDs), clock.Day(now, Days), Days)
	return err
}
