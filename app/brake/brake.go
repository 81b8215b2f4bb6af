// Package brake holds back an account's automatic stops when so many come at
// once that a fault is likelier than the truth (熔断).
package brake

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/account"
	"simdesk/app/alert"
	"simdesk/app/clock"
	"simdesk/app/fault"
	"simdesk/app/hold"
	"simdesk/app/oplog"
	"simdesk/app/settings"
	"simdesk/app/store"
)

// Brake is one account's brake.
type Brake struct {
	bun.BaseModel `bun:"table:brakes,alias:brake"`

	AccountID int64 `bun:",pk"`
	// Recent has a 1 for each of the latest readings that set a quota hold, and a
	// 0 for the others. It starts at the oldest 1, so a healthy account writes nothing.
	Recent     string
	QuotaSince time.Time `bun:",nullzero"`
	// LapsedCards were left with no package on LapseDay.
	LapseDay    time.Time `bun:",nullzero"`
	LapsedCards int64
	LapseSince  time.Time `bun:",nullzero"`
}

// Since returns when the brake began to hold the stops for one cause, or zero if it does not.
func (b *Brake) Since(cause hold.Hold) time.Time {
	switch cause {
	case hold.Quota:
		return b.QuotaSince
	case hold.NoPackage:
		return b.LapseSince
	default:
		return time.Time{}
	}
}

// Activity is what one transaction did on an account.
type Activity struct {
	// Readings says of each reading whether it set a quota hold.
	Readings []bool
	// Lapsed counts the cards that got the no_package hold.
	Lapsed int64
}

// Count takes in an activity on an account of so many cards, and returns an alert for each cause that it trips.
func (b *Brake) Count(activity Activity, cards int64, rules settings.Settings, now time.Time) (tripped []*alert.Alert) {
	trips := int64(strings.Count(b.Recent, "1"))
	window := []byte(b.Recent)
	for _, setHold := range activity.Readings {
		if !b.QuotaSince.IsZero() {
			break
		}
		window = append(window, '0')
		if setHold {
			window[len(window)-1] = '1'
			trips++
		}
		for len(window) > 0 && (window[0] == '0' || int64(len(window)) > rules.BrakeWindow) {
			trips -= int64(window[0] - '0')
			window = window[1:]
		}
		if trips >= rules.BrakeTrips {
			b.QuotaSince, window = now, nil
			tripped = append(tripped, &alert.Alert{Cause: b.cause(hold.Quota), Value: trips, Threshold: rules.BrakeWindow})
		}
	}
	b.Recent = string(window)

	if activity.Lapsed > 0 {
		if today := clock.Day(now, 0); !today.Equal(b.LapseDay) {
			b.LapseDay, b.LapsedCards = today, 0
		}
		b.LapsedCards += activity.Lapsed
		if b.LapseSince.IsZero() && b.LapsedCards >= rules.BrakeLapseCards && b.LapsedCards*100 >= cards*rules.BrakeLapsePercent {
			b.LapseSince = now
			tripped = append(tripped, &alert.Alert{Cause: b.cause(hold.NoPackage), Value: b.LapsedCards, Threshold: cards})
		}
	}
	return tripped
}

func (b *Brake) cause(h hold.Hold) alert.Cause {
	return alert.Cause{Kind: alert.Brake, AccountID: b.AccountID, Topic: string(h)}
}

// Record counts an activity against an account's brake, in the transaction that caused it.
func Record(ctx context.Context, tx bun.Tx, accountID int64, activity Activity, rules settings.Settings, now time.Time) error {
	eventful := activity.Lapsed > 0 || slices.Contains(activity.Readings, true)
	var brakes []*Brake
	err := tx.NewSelect().Model(&brakes).Where("account_id = ? and (? or recent <> '')", accountID, eventful).For("update").Scan(ctx)
	if err != nil || len(brakes) == 0 {
		return err
	}
	var cards int64
	if activity.Lapsed > 0 {
		err := tx.NewRaw("select coalesce(sum(cards), 0) from card_counts where account_id = ? and state <> ?", accountID, hold.Retired).Scan(ctx, &cards)
		if err != nil {
			return err
		}
	}
	tripped := brakes[0].Count(activity, cards, rules, now)
	if _, err := tx.NewUpdate().Model(brakes[0]).WherePK().Exec(ctx); err != nil {
		return err
	}
	return alert.Fire(ctx, tx, now, tripped...)
}

// Holding returns the brakes that hold back any stops.
func Holding(ctx context.Context, db bun.IDB) (brakes []*Brake, err error) {
	err = db.NewSelect().Model(&brakes).Where("quota_since is not null or lapse_since is not null").Order("account_id").Scan(ctx)
	return brakes, err
}

// Release lets an account's stops for one cause go out, and starts its count afresh.
func Release(ctx context.Context, db *store.DB, actor oplog.Actor, a *account.Account, cause hold.Hold, note string) error {
	note, err := fault.RequiredLine("reason", note, oplog.MaxNote)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		b := &Brake{AccountID: a.ID}
		if err := tx.NewSelect().Model(b).WherePK().For("update").Scan(ctx); err != nil {
			return err
		}
		switch {
		case b.Since(cause).IsZero():
			return fault.Conflict("error.brake_not_holding")
		case cause == hold.Quota:
			b.QuotaSince = time.Time{}
		default:
			b.LapseSince, b.LapsedCards = time.Time{}, 0
		}
		now := db.Clock.Now()
		if _, err := tx.NewUpdate().Model(b).WherePK().Exec(ctx); err != nil {
			return err
		}
		if err := alert.Resolve(ctx, tx, now, b.cause(cause)); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.BrakeReleased, Actor: actor, Target: a.Code, Reason: string(cause), Note: note})
	})
}
