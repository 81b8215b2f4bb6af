package customer

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
)

// Merge is two customers that are to be one. Into stays, with its own name and terms.
type Merge struct{ From, Into *Customer }

// Shown is what a person confirms.
func (m Merge) Shown() shown.Values {
	return shown.Values{shown.Text("name", m.From.Name), shown.Text("merged_into", m.Into.Name)}
}

// PlanMerge finds the customer with an id, and the one with a name that it is to become part of.
func PlanMerge(ctx context.Context, db bun.IDB, fromID int64, intoName string) (m Merge, err error) {
	if m.From, err = ByID(ctx, db, Everyone, fromID); err != nil {
		return m, err
	}
	if m.From.ID != fromID {
		return m, fault.Conflict("error.customer_merged", m.From.Name)
	}
	if m.Into, err = Find(ctx, db, Everyone, intoName); fault.As(err) != nil {
		return m, fault.As(err).On("into")
	}
	if err == nil && m.Into.ID == fromID {
		return m, fault.Invalid("into", "error.merge_with_itself")
	}
	return m, err
}

// LockMerge is PlanMerge that waits for every transaction which has looked up either customer in order to give it something.
func LockMerge(ctx context.Context, tx bun.Tx, fromID int64, intoName string) (Merge, error) {
	planned, err := PlanMerge(ctx, tx, fromID, intoName)
	if err != nil {
		return planned, err
	}
	if _, err := tx.ExecContext(ctx, "select from customers where id in (?, ?) order by id for update", fromID, planned.Into.ID); err != nil {
		return planned, fmt.Errorf("lock the customers to merge: %w", err)
	}
	locked, err := PlanMerge(ctx, tx, fromID, intoName)
	if err == nil && locked.Into.ID != planned.Into.ID {
		return locked, errJustMerged
	}
	return locked, err
}

// Begin makes the two one by name, and leaves From in customer_merges until its cards and history have followed.
func (m Merge) Begin(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time) error {
	_, err := tx.ExecContext(ctx, `
		update customers set merged_into = ?1 where id = ?0 or merged_into = ?0;
		update customer_names set customer_id = ?1 where customer_id = ?0;
		insert into customer_merges values (?0)`, m.From.ID, m.Into.ID)
	if err != nil {
		return fmt.Errorf("merge customer %d into %d: %w", m.From.ID, m.Into.ID, err)
	}
	return oplog.Write(ctx, tx, &oplog.Entry{
		At: now, Type: oplog.CustomerMerged, Actor: actor, CustomerID: m.Into.ID, Target: m.Into.Name,
		Changes: shown.Diff(shown.Values{shown.Text("name", m.From.Name)}, shown.Values{shown.Text("name", m.Into.Name)}),
	})
}

// MergesDue selects the merged customers whose cards or history have yet to move.
func MergesDue(db bun.IDB) *bun.SelectQuery { return db.NewSelect().Table("customer_merges") }
