package pollcontrol

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/hold"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/store"
)

// rescheduleBatch is how many cards one transaction of the pass looks at.
const rescheduleBatch = 2000

// RescheduleDue selects the pass if it is under way.
func RescheduleDue(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Table("reschedule_pass").Column("last_card_id").Where("last_card_id is not null")
}

// interval is the time between checks of a kind, for the cards of one account and state.
type interval struct {
	AccountID int64
	State     hold.State
	Kind      schedule.Kind
	Seconds   float64
	// StaleAt is the latest at which a reading can go stale.
	StaleAt time.Time
}

func (l *policyList) intervals() (all []interval) {
	for _, a := range l.accounts {
		for _, state := range States {
			for _, kind := range schedule.Checks {
				all = append(all, interval{AccountID: a.ID, State: state, Kind: kind, Seconds: l.policies.For(a.ID, state).Of(kind).Seconds()})
			}
		}
	}
	return all
}

// Reschedule pulls forward one batch's checks that are due more than an interval from now, and reports whether more remain.
func Reschedule(ctx context.Context, db *store.DB) (more bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		var after []int64
		if err := RescheduleDue(tx).For("update skip locked").Scan(ctx, &after); err != nil || len(after) == 0 {
			return err
		}
		var last *int64
		err := tx.NewRaw(`update reschedule_pass
			set last_card_id = (select max(id) from (select id from cards where id > ? order by id limit ?) batch)
			returning last_card_id`, after[0], rescheduleBatch).Scan(ctx, &last)
		more = last != nil
		if err != nil || !more {
			return err
		}
		return pullForward(ctx, tx, after[0], *last, db.Clock.Now())
	})
	if err != nil {
		return false, fmt.Errorf("reschedule a batch of checks: %w", err)
	}
	return more, nil
}

// pullForward spreads checks over their interval by multiples of the golden
// ratio, which fall evenly for any run of ids. It passes over a locked check,
// which the engine is scheduling anyway, and so cannot deadlock with it.
func pullForward(ctx context.Context, tx bun.Tx, after, last int64, now time.Time) error {
	l, err := loadPolicyList(ctx, tx)
	if err != nil {
		return err
	}
	intervals := l.intervals()
	for i, each := range intervals {
		intervals[i].StaleAt = schedule.StaleAfter(time.Duration(each.Seconds)*time.Second, now)
	}
	_, err = tx.ExecContext(ctx, `
		with asked (account_id, state, kind, seconds, stale_at) as (?0),
		late as (
			select call.card_id, call.kind, make_interval(secs => asked.seconds) as every, asked.stale_at
			from cards card
			join calls call on call.card_id = card.id and call.batch_id = 0
			join asked on (asked.account_id, asked.state, asked.kind) = (card.account_id, card.state, call.kind)
			where card.id > ?1 and card.id <= ?2 and call.card_id > ?1 and call.card_id <= ?2
				and (call.due_at > ?3::timestamptz + make_interval(secs => asked.seconds) or call.stale_at > asked.stale_at)
			for update of call skip locked)
		update calls set
			due_at = case when due_at > ?3::timestamptz + every
				then ?3::timestamptz + every * (calls.card_id * 0.6180339887 % 1)::float8 else due_at end,
			stale_at = case when calls.stale_at > late.stale_at then late.stale_at else calls.stale_at end
		from late where (calls.card_id, calls.kind, calls.batch_id) = (late.card_id, late.kind, 0)`,
		tx.NewValues(&intervals), after, last, now)
	return err
}
