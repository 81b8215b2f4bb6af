package report

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/store"
)

// batchSize is how many holders one transaction counts, or rows it removes.
const batchSize = 2000

// Due selects the reports that have work left.
func Due(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Model((*Report)(nil)).Where("state <> ?", ready)
}

// Step does one batch, and reports whether it found any. A batch commits with
// the report's progress, so a count survives a restart and takes nothing twice.
func Step(ctx context.Context, db *store.DB) (found bool, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		var due []*Report
		err := Due(tx).OrderExpr("state = ?, id", replaced).Limit(1).For("update skip locked").Scan(ctx, &due)
		found = len(due) > 0
		if err != nil || !found {
			return err
		}
		if due[0].State == replaced {
			return due[0].remove(ctx, tx)
		}
		return due[0].advance(ctx, tx)
	})
	if err != nil {
		return found, fmt.Errorf("carry on a report: %w", err)
	}
	return found, nil
}

func (r *Report) advance(ctx context.Context, tx bun.Tx) error {
	span, err := fleet.NextSpan(ctx, tx, r.CountedTo, batchSize)
	if err != nil {
		return err
	}
	if err := r.countLines(ctx, tx, span); err != nil {
		return fmt.Errorf("count usage and sales after holder %d: %w", span.After, err)
	}
	if err := r.countCycles(ctx, tx, span); err != nil {
		return fmt.Errorf("count billing cycles after holder %d: %w", span.After, err)
	}
	if err := r.countMargin(ctx, tx, span); err != nil {
		return err
	}
	r.CountedTo = span.Last
	if span.Holders < batchSize {
		r.State = ready
		if _, err := tx.ExecContext(ctx, "update reports set state = ? where month = ? and state = ?", replaced, r.Month, ready); err != nil {
			return err
		}
	}
	_, err = tx.NewUpdate().Model(r).WherePK().Exec(ctx)
	return err
}

func (r *Report) remove(ctx context.Context, tx bun.Tx) error {
	_, err := tx.ExecContext(ctx, `
		with lines as (
			delete from report_lines where ctid = any(array(select ctid from report_lines where report_id = ?0 limit ?1))
			returning 1),
		differences as (
			delete from report_differences where ctid = any(array(
				select ctid from report_differences
				where cycle_id = any(array(select id from report_cycles where report_id = ?0)) limit ?1))
			returning 1)
		delete from reports where id = ?0 and (select count(*) from lines) < ?1 and (select count(*) from differences) < ?1`,
		r.ID, batchSize)
	return err
}
