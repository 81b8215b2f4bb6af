package importer

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
)

// forgetForeseen goes with the confirmation. From then on these count what was written, since others may add the same meanwhile.
func (s *Summary) forgetForeseen() {
	s.Devices = 0
	s.Pools = 0
	s.Customers = 0
}

// addCustomers creates those of some names that are unknown, and returns how many that was.
func addCustomers(ctx context.Context, tx bun.Tx, by oplog.Actor, now time.Time, names ...string) (added int64, err error) {
	found, err := customer.Ensure(ctx, tx, by, now, names...)
	for _, ref := range found {
		if ref.Added {
			added++
		}
	}
	return added, err
}

// addToSummary corrects the counts of an import that is being written.
func addToSummary(ctx context.Context, db bun.IDB, importID int64, added Summary) error {
	if added == (Summary{}) {
		return nil
	}
	stored, err := lockImport(ctx, db, importID)
	if err != nil {
		return err
	}
	stored.Summary.add(added)
	if _, err := db.NewUpdate().Model(stored).Column("summary").WherePK().Exec(ctx); err != nil {
		return fmt.Errorf("count what import %d has added: %w", importID, err)
	}
	return nil
}
