package bench

import (
	"cmp"
	"context"
	"fmt"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
)

// monthEndStoppedPercent of the cards have run out of data when the month ends.
const monthEndStoppedPercent = 5

// MonthEnd is the first minutes of a month, counted from midnight.
type MonthEnd struct {
	Size
	// Resumes is how many stopped cards have data again. After ResumesQueuedSeconds, each has its resume queued or done.
	Resumes              int64   `json:"resumes"`
	ResumesQueuedSeconds float64 `json:"resumes_queued_seconds"`
	// After Seconds, no holder is due. The rest is left out where the run ended with the resumes.
	Seconds   float64 `json:"seconds,omitempty"`
	Refills   int64   `json:"refills,omitempty"`
	HandOvers int64   `json:"hand_overs,omitempty"`
	Lapses    int64   `json:"lapses,omitempty"`
	// Stops were queued for the lapses, and Readings for the new allowance periods.
	Stops    int64 `json:"stops,omitempty"`
	Readings int64 `json:"readings,omitempty"`
}

// MonthEnd times the refills, hand-overs and lapses of a whole fleet, while the carrier takes calls as its budget allows.
func (r *Rig) MonthEnd(ctx context.Context) (MonthEnd, error) {
	if err := r.generate(ctx, shape{StoppedPercent: monthEndStoppedPercent}); err != nil {
		return MonthEnd{}, err
	}
	return r.playMonthEnd(ctx)
}

func (r *Rig) playMonthEnd(ctx context.Context) (result MonthEnd, err error) {
	if err := cmp.Or(r.enforce(ctx), r.giveHalfDayEnds(ctx)); err != nil {
		return result, err
	}
	// A table of the cards to watch, since the product's own account of them is what is being checked.
	_, err = r.DB.ExecContext(ctx, `create table bench_stopped as
		select card.id, holder_id from cards card join holders on holders.id = holder_id
		where holds = 1 and state = 'stopped' and (queued or ends_at > ?)`, r.monthEnd)
	if err != nil {
		return result, fmt.Errorf("list the stopped cards that will have data again: %w", err)
	}
	var want MonthEnd
	err = r.DB.NewRaw(`select (select count(*) from bench_stopped) as resumes, count(*) filter (where ends_at > ?0) as refills,
			count(*) filter (where ends_at = ?0 and queued) as hand_overs, count(*) filter (where ends_at = ?0 and not queued) as lapses
		from holders where due_at = ?0`, r.monthEnd).Scan(ctx, &want)
	if err != nil {
		return result, fmt.Errorf("count what month-end brings: %w", err)
	}
	if err := r.rest(ctx, "bench_stopped", "holders", "calls"); err != nil {
		return result, err
	}
	r.Poller.Gateways = r.budgetedCarrier()
	result.Resumes = want.Resumes
	if err := r.timeMonthEnd(ctx, &result); err != nil {
		return result, err
	}
	result.Size = r.size(0)
	if err := r.expectResumesQueued(ctx, result); err != nil || r.ResumesOnly {
		return result, err
	}
	result.Refills = want.Refills
	result.HandOvers = want.HandOvers
	result.Lapses = want.Lapses
	return result, r.checkMonthEnd(ctx, &result)
}

func (r *Rig) timeMonthEnd(ctx context.Context, result *MonthEnd) error {
	return r.atRest(ctx, r.monthEnd, func(ctx context.Context) error {
		r.say("Playing month-end")
		if err := r.untilNone(ctx, r.DB.NewSelect().ColumnExpr("1").Where("(?) <= ?", engine.FirstHeldDue(r.DB), r.monthEnd)); err != nil {
			return err
		}
		result.ResumesQueuedSeconds = r.clock.Now().Sub(r.monthEnd).Seconds()
		if r.ResumesOnly {
			return nil
		}
		r.say("The resumes are queued after %.1f s", result.ResumesQueuedSeconds)
		err := r.untilNone(ctx, engine.SweepDue(r.DB, r.monthEnd))
		result.Seconds = r.clock.Now().Sub(r.monthEnd).Seconds()
		return err
	})
}

// expectResumesQueued checks that each watched card lost its hold within the time reported, and that its resume waits or was sent.
// It reads all of a card's rows, so that the planner has only the card's index to follow.
func (r *Rig) expectResumesQueued(ctx context.Context, result MonthEnd) error {
	return r.expect(ctx, "resumes were queued in that time", result.Resumes, `
		select count(*) from bench_stopped card
		cross join lateral (
			select bool_or(type = ?0 and at between ?1 and ?1::timestamptz + make_interval(secs => ?2)) as lifted, bool_or(type = ?4 and at >= ?1) as resumed
			from operations where subject_id = card.id) logged
		where lifted and (resumed or (select bool_or(kind = ?3) from calls where card_id = card.id))`,
		oplog.HoldLifted, r.monthEnd, result.ResumesQueuedSeconds, schedule.Command, oplog.Resumed)
}

// checkMonthEnd checks the packages, and counts the calls that were queued.
func (r *Rig) checkMonthEnd(ctx context.Context, result *MonthEnd) error {
	const renewed = "select count(*) from package_usages where status = 1 and used_bytes = 0 and period_start = ?0 and (starts_at = ?0) = ?1"
	return store.InOrder(
		func() error {
			return r.expect(ctx, "packages are refilled", result.Refills, renewed, r.monthEnd, false)
		},
		func() error {
			return r.expect(ctx, "successors are active", result.HandOvers, renewed, r.monthEnd, true)
		},
		func() error {
			return r.expect(ctx, "holders have lapsed", result.Lapses, "select count(*) from holders where lapsed_at = ?", r.monthEnd)
		},
		func() error {
			return r.expect(ctx, "lapsed cards run with no stop queued", 0, `select count(*) from cards
				where lapsed_at is not null and network_status <> 2 and not exists (select from calls where card_id = cards.id and kind = ?)`, schedule.Command)
		},
		func() error {
			return r.DB.NewRaw("select count(*) filter (where class = ?), count(*) filter (where kind = ? and class = ?) from calls",
				schedule.StopForNoPackage, schedule.Usage, schedule.Fresh).Scan(ctx, &result.Stops, &result.Readings)
		},
	)
}
