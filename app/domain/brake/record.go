package brake

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// RealTime is the time by which figures and witnesses are put in order, as precise as it is stored.
func RealTime() time.Time { return time.Now().Truncate(time.Microsecond) }

// Load reads an account's brake, without locking it.
func Load(ctx context.Context, db bun.IDB, accountID int64) (*Brake, error) {
	return load(ctx, db.NewSelect(), accountID)
}

func lock(ctx context.Context, tx bun.Tx, accountID int64) (*Brake, error) {
	return load(ctx, tx.NewSelect().For("update"), accountID)
}

func load(ctx context.Context, query *bun.SelectQuery, accountID int64) (*Brake, error) {
	b := &Brake{AccountID: accountID}
	if err := query.Model(b).WherePK().Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the brake of account %d: %w", accountID, err)
	}
	return b, nil
}

func (b *Brake) save(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.NewUpdate().Model(b).WherePK().Exec(ctx); err != nil {
		return fmt.Errorf("save the brake of account %d: %w", b.AccountID, err)
	}
	return nil
}

// Record counts an activity against an account's brake, at the end of the transaction that caused it.
func Record(ctx context.Context, tx bun.Tx, on *carrieraccount.Account, activity Activity, rules settings.Settings, now time.Time) error {
	if activity.uneventful() {
		b, err := Load(ctx, tx, on.ID)
		if err != nil || b.unmovedBy(activity, rules, now) {
			return err
		}
	}
	b, err := lock(ctx, tx, on.ID)
	if err != nil {
		return err
	}
	before := b.clone()
	var cards int64
	if activity.Lapsed > 0 {
		cards, err = fleet.Size(ctx, tx, fleet.Part{AccountID: on.ID, WithoutRetired: true})
		if err != nil {
			return fmt.Errorf("record the stops of account %s: %w", on.Code, err)
		}
	}
	if err := alert.Fire(ctx, tx, now, b.countStops(activity, cards, rules, now)...); err != nil {
		return err
	}
	if len(activity.Observations) > 0 {
		if err := b.recordReadings(ctx, tx, on, activity, Moment{Clock: now, Real: RealTime()}); err != nil {
			return err
		}
	}
	if reflect.DeepEqual(b, before) {
		return nil
	}
	return b.save(ctx, tx)
}

// uneventful reports whether the activity has no stop, no leap and no sound witness, each of which moves a brake or races with its pass.
func (a Activity) uneventful() bool {
	stopped := a.Lapsed > 0 || slices.ContainsFunc(a.Rises, func(holderID int64) bool { return holderID != 0 })
	return !stopped && !slices.ContainsFunc(a.Observations, func(seen Observation) bool {
		return seen.Decision != Believe || seen.MarkLeapt || seen.Shows == Sound || seen.Shows == Leapt
	})
}

// unmovedBy reports whether an uneventful activity leaves the brake as it is, with no call to make.
func (b *Brake) unmovedBy(activity Activity, rules settings.Settings, now time.Time) bool {
	if b.WitnessCheck != nil || b.Waiting() {
		return false
	}
	after := b.clone()
	after.countStops(activity, 0, rules, now)
	after.takeIn(activity.Observations, activity.DecidedAt, Moment{Clock: now, Real: RealTime()})
	return reflect.DeepEqual(after, b)
}

// clone copies whatever readings can change.
func (b *Brake) clone() *Brake {
	copied := *b
	copied.Rises = slices.Clone(b.Rises)
	copied.Leaps = slices.Clone(b.Leaps)
	copied.Witnesses = slices.Clone(b.Witnesses)
	if b.WitnessCheck != nil {
		copied.WitnessCheck = new(*b.WitnessCheck)
		copied.WitnessCheck.Answers = slices.Clone(b.WitnessCheck.Answers)
	}
	return &copied
}

func (b *Brake) recordReadings(ctx context.Context, tx bun.Tx, on *carrieraccount.Account, activity Activity, now Moment) error {
	wasInDoubt := b.inDoubt()
	wasWaiting := b.Waiting()
	b.takeIn(activity.Observations, activity.DecidedAt, now)
	if b.decidedTooEarly(activity.Observations) {
		b.restartRereading()
	}
	if b.Waiting() && b.WitnessCheck == nil && !routineWitnessesFollow(activity) {
		witnesses, err := b.ableWitnesses(ctx, tx)
		if err != nil {
			return err
		}
		b.ask(witnesses, now)
	}

	if err := b.callWitnesses(ctx, tx, activity.Observations, now); err != nil {
		return err
	}
	switch {
	case b.inDoubt() && !wasInDoubt:
		return b.announceDoubt(ctx, tx, on, now.Clock)
	case wasInDoubt && !b.inDoubt():
		return b.announceEnd(ctx, tx, InDoubt, &oplog.Entry{At: now.Clock, Type: oplog.DoubtEnded, Target: on.Code})
	case !b.inDoubt() && (wasWaiting || anyDecided(activity.Observations, Suspect, StillSuspect)):
		return b.callClearedSuspects(ctx, tx, now.Clock)
	default:
		return nil
	}
}

// decidedTooEarly reports whether a doubt began or ended after these readings were decided on, so that the pass may have missed their cards.
func (d *Doubt) decidedTooEarly(observed []Observation) bool {
	if d.inDoubt() {
		return slices.ContainsFunc(observed, func(seen Observation) bool { return seen.MarkLeapt })
	}
	return anyDecided(observed, Withhold, Undo)
}

// routineWitnessesFollow reports whether the next batch should bring witnesses without any call being spent on them.
func routineWitnessesFollow(activity Activity) bool {
	sound := 0
	for _, seen := range activity.Observations {
		if seen.Shows == Sound {
			sound++
		}
	}
	return activity.Saturated && sound >= soundInARow && !anyDecided(activity.Observations, StillSuspect)
}

func anyDecided(observed []Observation, decisions ...Decision) bool {
	return slices.ContainsFunc(observed, func(seen Observation) bool { return slices.Contains(decisions, seen.Decision) })
}

func (b *Brake) announceDoubt(ctx context.Context, tx bun.Tx, on *carrieraccount.Account, now time.Time) error {
	if err := alert.Fire(ctx, tx, now, &alert.Alert{Cause: b.alertCause(InDoubt), Value: int64(len(b.WitnessCheck.Answers))}); err != nil {
		return err
	}
	return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.DoubtBegan, Target: on.Code})
}

func (b *Brake) announceEnd(ctx context.Context, tx bun.Tx, cause Cause, entry *oplog.Entry) error {
	if err := alert.Resolve(ctx, tx, entry.At, b.alertCause(cause)); err != nil {
		return err
	}
	return oplog.Write(ctx, tx, entry)
}

// Holding returns the brakes that are on.
func Holding(ctx context.Context, db bun.IDB) (brakes []*Brake, err error) {
	err = db.NewSelect().Model(&brakes).Where("coalesce(doubt_since, day_end_since, closing_since, quota_since, lapse_since) is not null").Order("account_id").Scan(ctx)
	return brakes, err
}

// Release takes an account's brake off for one cause, and starts its count afresh. Stops that
// were held back go out, and figures that were in doubt are accepted.
func Release(ctx context.Context, db *store.DB, actor oplog.Actor, a *carrieraccount.Account, cause Cause, note string) error {
	note, err := fault.RequiredLine("reason", note, oplog.MaxNote)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		b, err := lock(ctx, tx, a.ID)
		if err != nil {
			return err
		}
		held, err := b.counted(ctx, tx, a, cause)
		if err != nil {
			return err
		}
		if err := shown.Check(ctx, held.Shown()); err != nil {
			return err
		}
		now := db.Clock.Now()
		entry := &oplog.Entry{At: now, Type: oplog.BrakeReleased, Actor: actor, Target: a.Code, Reason: string(cause), Note: note}
		switch {
		case cause == InDoubt:
			b.end(Moment{Clock: now, Real: RealTime()})
			b.AcceptedAt = now
			entry.Type = oplog.FiguresAccepted
			entry.Reason = ""
		case b.FigureDoubt(cause) != nil:
			b.FigureDoubt(cause).accept()
			entry.Type = oplog.FiguresAccepted
			if err := schedule.WakeAccountWork(ctx, tx, a.ID, schedule.Kind(cause), now); err != nil {
				return err
			}
		case cause == Quota:
			b.QuotaSince = time.Time{}
		default:
			b.LapseSince = time.Time{}
			b.LapsedCards = 0
		}
		if err := b.save(ctx, tx); err != nil {
			return err
		}
		return b.announceEnd(ctx, tx, cause, entry)
	})
}

var errNotHolding = fault.Conflict("error.brake_not_holding")
