package carrieraccount

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/settings"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Add stores a new account. It only observes until enforcement is switched on.
func (d *Directory) Add(ctx context.Context, actor oplog.Actor, draft Draft) (*Account, error) {
	if d.Simulator != "" {
		return nil, fault.Conflict("error.sandbox_takes_no_account")
	}
	a := &Account{Adapter: draft.Adapter, CreatedAt: d.DB.Clock.Now()}
	a.CycleZone = cmp.Or(a.Protocol().CycleZone, a.CreatedAt.Location().String())
	if err := draft.fill(a); err != nil {
		return nil, err
	}
	if err := d.seal(a, draft); err != nil {
		return nil, err
	}
	err := d.DB.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(a).Exec(ctx); err != nil {
			return fmt.Errorf("add account %s: %w", a.Code, err)
		}
		if _, err := tx.ExecContext(ctx, "insert into call_budgets (account_id) values (?0); insert into brakes (account_id) values (?0)", a.ID); err != nil {
			return fmt.Errorf("add the call budget and brake of account %s: %w", a.Code, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: a.CreatedAt, Type: oplog.AccountAdded, Actor: actor, Target: a.Code})
	})
	if store.Violates(err, "accounts_code_key") {
		return nil, fault.Conflict("error.account_exists", a.Code).On("code")
	}
	if store.Violates(err, "one_account_per_code") {
		return nil, fault.TakenInAnyCase("code", a.Code)
	}
	return a, err
}

// Edit replaces the settings of the account with the draft's code.
func (d *Directory) Edit(ctx context.Context, actor oplog.Actor, draft Draft) error {
	return d.Revise(ctx, actor, draft.Code, func(stored *Draft) { *stored = draft })
}

// Revise changes an account's settings as they stand under its lock. A new address
// needs the credentials typed again, so that stored ones cannot be sent elsewhere.
func (d *Directory) Revise(ctx context.Context, actor oplog.Actor, code string, revise func(*Draft)) error {
	return Change(ctx, d.DB, actor, code, oplog.AccountEdited, func(tx bun.Tx, a *Account) error {
		if err := shown.Check(ctx, a.Shown()); err != nil {
			return err
		}
		was := *a
		draft := a.Draft()
		revise(&draft)
		draft.Adapter = a.Adapter
		if err := draft.fill(a); err != nil {
			return err
		}
		if a.BaseURL != was.BaseURL || draft.Credentials != (carrier.Credentials{}) {
			if d.Simulator != "" {
				return fault.Conflict("error.sandbox_takes_no_account")
			}
			if err := d.seal(a, draft); err != nil {
				return err
			}
			// What the carrier said to the old address and credentials no longer holds.
			if err := EndBackoff(ctx, tx, a); err != nil {
				return err
			}
		}
		if a.GraceSeconds != was.GraceSeconds || a.StockLimitBytes != was.StockLimitBytes {
			return settings.RequestSafetyPass(ctx, tx)
		}
		return nil
	})
}

// Enforce lets the account send automatic commands, unless more stops wait than the operator agreed to.
func Enforce(ctx context.Context, db *store.DB, actor oplog.Actor, code string) error {
	return Change(ctx, db, actor, code, oplog.EnforcementOn, func(tx bun.Tx, a *Account) error {
		waiting, err := WaitingStops(ctx, tx, a.ID)
		if err != nil {
			return err
		}
		cards, err := unretiredCards(ctx, tx, a.ID)
		if err != nil {
			return err
		}
		a.Enforcing = true
		return shown.Check(ctx, waiting.Shown(cards))
	})
}

// Observe holds back the account's automatic commands.
func Observe(ctx context.Context, db *store.DB, actor oplog.Actor, code string) error {
	return Change(ctx, db, actor, code, oplog.EnforcementOff, func(_ bun.Tx, a *Account) error {
		a.Enforcing = false
		return nil
	})
}

// Change edits one account under its lock, and logs who changed what.
func Change(ctx context.Context, db *store.DB, actor oplog.Actor, code string, event oplog.Type, edit func(bun.Tx, *Account) error) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		a, err := Find(ctx, tx, code)
		if err != nil {
			return err
		}
		if err := tx.NewSelect().Model(a).WherePK().For("no key update").Scan(ctx); err != nil {
			return fmt.Errorf("lock account %s: %w", a.Code, err)
		}
		was := a.Shown()
		if err := edit(tx, a); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(a).WherePK().ExcludeColumn("code").Exec(ctx); err != nil {
			return fmt.Errorf("save account %s: %w", a.Code, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: event, Actor: actor, Target: a.Code, Changes: shown.Diff(was, a.Shown())})
	})
}

func (d *Directory) seal(a *Account, draft Draft) error {
	credentials, err := draft.credentials(a.Protocol())
	if err != nil {
		return err
	}
	plain, err := json.Marshal(credentials)
	a.Credentials = d.Box.Seal(plain)
	return err
}
