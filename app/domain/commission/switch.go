package commission

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// answeredPrecision spares the daily work a write for each of its calls.
const answeredPrecision = time.Hour

// Weigh stores evidence, and switches its ability off once there is enough. A check that proves an ability switches it on again.
func Weigh(ctx context.Context, db *store.DB, actor oplog.Actor, accountID int64, e Evidence) error {
	if e.Answered && !e.ByCheck {
		known, err := db.NewSelect().Model((*Record)(nil)).Where("account_id = ? and ability = ?", accountID, e.Ability).
			Where("refusals = 0 and answered_at > ?", db.Clock.Now().Add(-answeredPrecision)).Exists(ctx)
		if known || err != nil {
			return err
		}
	}
	return onAbility(ctx, db, accountID, e.Ability, func(s *abilitySwitch) error {
		switch off := s.record.Take(e, s.now); {
		case off:
			return s.turnOff(ctx)
		case e.Answered && e.ByCheck:
			return s.turnOn(ctx, actor)
		default:
			return nil
		}
	})
}

// SwitchOn has the account use an ability again. One that is on stays so.
func SwitchOn(ctx context.Context, db *store.DB, actor oplog.Actor, a *carrieraccount.Account, ability carrier.Ability) error {
	if !ability.Optional() {
		return fault.NotFound("error.ability_unknown", string(ability))
	}
	return onAbility(ctx, db, a.ID, ability, func(s *abilitySwitch) error { return s.turnOn(ctx, actor) })
}

// abilitySwitch is one ability of an account that is locked.
type abilitySwitch struct {
	tx      bun.Tx
	now     time.Time
	account *carrieraccount.Account
	record  *Record
}

func onAbility(ctx context.Context, db *store.DB, accountID int64, ability carrier.Ability, change func(*abilitySwitch) error) error {
	err := db.Tx(ctx, func(tx bun.Tx) error {
		s := &abilitySwitch{tx: tx, now: db.Clock.Now(), account: &carrieraccount.Account{ID: accountID}, record: &Record{AccountID: accountID, Ability: ability}}
		if err := tx.NewSelect().Model(s.account).WherePK().For("no key update").Scan(ctx); err != nil {
			return err
		}
		if err := tx.NewSelect().Model(s.record).WherePK().Scan(ctx); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		_, err := tx.NewInsert().Model(s.record).On("CONFLICT (account_id, ability) DO UPDATE").Exec(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("update the ability %s of account %d: %w", ability, accountID, err)
	}
	return nil
}

func (s *abilitySwitch) cause() alert.Cause {
	return alert.Cause{Kind: alert.AbilityOff, AccountID: s.account.ID, Topic: string(s.record.Ability)}
}

func (s *abilitySwitch) turnOff(ctx context.Context) error {
	if s.account.IsOff(s.record.Ability) {
		return nil
	}
	s.account.SwitchedOff = append(s.account.SwitchedOff, s.record.Ability)
	if err := alert.Fire(ctx, s.tx, s.now, &alert.Alert{Cause: s.cause(), Value: int64(s.record.Refusals), Detail: s.record.Error}); err != nil {
		return err
	}
	return s.save(ctx, &oplog.Entry{Type: oplog.AbilitySwitchedOff, Note: s.record.Error})
}

func (s *abilitySwitch) turnOn(ctx context.Context, actor oplog.Actor) error {
	if !s.account.IsOff(s.record.Ability) {
		return nil
	}
	s.account.SwitchedOff = slices.DeleteFunc(s.account.SwitchedOff, func(off carrier.Ability) bool { return off == s.record.Ability })
	s.record.forgetRefusals()
	if err := alert.Resolve(ctx, s.tx, s.now, s.cause()); err != nil {
		return err
	}
	return s.save(ctx, &oplog.Entry{Type: oplog.AbilitySwitchedOn, Actor: actor})
}

func (s *abilitySwitch) save(ctx context.Context, entry *oplog.Entry) error {
	if _, err := s.tx.NewUpdate().Model(s.account).Column("switched_off").WherePK().Exec(ctx); err != nil {
		return err
	}
	entry.At = s.now
	entry.Target = s.account.Code
	entry.Reason = string(s.record.Ability)
	return oplog.Write(ctx, s.tx, entry)
}
