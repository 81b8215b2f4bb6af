package customer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// maxCreditFen is the highest credit limit: a hundred million yuan.
const maxCreditFen = 10_000_000_000

// Draft is a customer as a person describes it.
type Draft struct {
	Name    string
	Prepaid bool
	// CreditLimitFen is nil where none is set.
	CreditLimitFen *int64
}

// Draft is the customer as an edit starts from it.
func (c *Customer) Draft() Draft {
	return Draft{Name: c.Name, Prepaid: c.Prepaid, CreditLimitFen: c.CreditLimitFen}
}

// Shown is what an edit of the customer can change.
func (c *Customer) Shown() shown.Values {
	return shown.Values{
		shown.Text("name", c.Name),
		shown.Flag("prepaid", c.Prepaid),
		shown.Money("credit_limit_fen", *cmp.Or(c.CreditLimitFen, new(int64))).If(c.CreditLimitFen != nil),
	}
}

func (d Draft) checked() (_ Draft, err error) {
	if d.Name, err = fault.RequiredLine("name", d.Name, MaxName); err != nil || d.CreditLimitFen == nil {
		return d, err
	}
	return d, fault.Between("credit_limit_fen", *d.CreditLimitFen, 0, maxCreditFen)
}

// Add stores a customer, unless another has or had its name.
func Add(ctx context.Context, db *store.DB, actor oplog.Actor, draft Draft) (added *Customer, err error) {
	if draft, err = draft.checked(); err != nil {
		return nil, err
	}
	now := db.Clock.Now()
	err = db.Tx(ctx, func(tx bun.Tx) error {
		refs, err := insertNamed(ctx, tx, actor, now, []string{draft.Name})
		if err != nil {
			return err
		}
		if len(refs) == 0 {
			return nameTaken(ctx, tx, draft.Name)
		}
		added = &Customer{ID: refs[0].ID, Name: draft.Name, CreatedAt: now}
		return added.save(ctx, tx, &oplog.Entry{At: now, Actor: actor}, draft)
	})
	return added, err
}

// Revise changes a customer as it stands under its lock, unless that differs from what the request's form showed.
// A name that it gives up stays its alias.
func Revise(ctx context.Context, db *store.DB, actor oplog.Actor, id int64, revise func(*Draft)) (revised *Customer, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if revised, err = lock(ctx, tx, id); err != nil {
			return err
		}
		if err := shown.Check(ctx, revised.Shown()); err != nil {
			return err
		}
		draft := revised.Draft()
		revise(&draft)
		if draft, err = draft.checked(); err != nil {
			return err
		}
		if draft.Name != revised.Name {
			if err := claimName(ctx, tx, id, draft.Name); err != nil {
				return err
			}
		}
		return revised.save(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Actor: actor}, draft)
	})
	return revised, err
}

// lock refuses a customer that has been merged away, since an edit that was meant for it must not reach the other.
func lock(ctx context.Context, tx bun.Tx, id int64) (*Customer, error) {
	if _, err := tx.ExecContext(ctx, "select from customers where id = ? for no key update", id); err != nil {
		return nil, fmt.Errorf("lock customer %d: %w", id, err)
	}
	found, err := ByID(ctx, tx, Everyone, id)
	if err == nil && found.ID != id {
		return nil, fault.Conflict("error.customer_merged", found.Name)
	}
	return found, err
}

// save writes a checked draft, and completes and logs the entry if that changes anything.
func (c *Customer) save(ctx context.Context, tx bun.Tx, entry *oplog.Entry, draft Draft) error {
	before := c.Shown()
	c.Name = draft.Name
	c.Prepaid = draft.Prepaid
	c.CreditLimitFen = draft.CreditLimitFen
	if entry.Changes = shown.Diff(before, c.Shown()); len(entry.Changes) == 0 {
		return nil
	}
	if _, err := tx.NewUpdate().Model(c).Column("name", "prepaid", "credit_limit_fen").WherePK().Exec(ctx); err != nil {
		return fmt.Errorf("save customer %d: %w", c.ID, err)
	}
	entry.Type = oplog.CustomerEdited
	entry.CustomerID = c.ID
	entry.Target = c.Name
	return oplog.Write(ctx, tx, entry)
}
