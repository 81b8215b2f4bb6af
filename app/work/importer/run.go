package importer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/uptrace/bun"

	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
)

// maxFailures is how often a part may fail before its rows are given up as bad.
const maxFailures = 5

func waiting(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().TableExpr("import_parts part").Column("part.id").
		Join("join imports on imports.id = import_id").Where("batch_id is not null")
}

func abandoned(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Table("imports").Column("id").Where("batch_id is null and created_at <= ?::timestamptz - make_interval(secs => ?)", now, PreviewLife.Seconds())
}

func abandonedUploads(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().Table("kept_uploads").Column("id").Where("created_at <= ?::timestamptz - make_interval(secs => ?)", now, PreviewLife.Seconds())
}

func removeAbandoned(ctx context.Context, db bun.IDB, now time.Time) error {
	_, err := db.ExecContext(ctx, "delete from imports where id in (?); delete from kept_uploads where id in (?)",
		abandoned(db, now).For("update skip locked"), abandonedUploads(db, now).For("update skip locked"))
	if err != nil {
		return fmt.Errorf("remove abandoned imports: %w", err)
	}
	return nil
}

// Due selects a row when Step has work.
func Due(db bun.IDB, now time.Time) *bun.SelectQuery {
	return db.NewSelect().ColumnExpr("1").Where("exists (?) or exists (?) or exists (?)", waiting(db), abandoned(db, now), abandonedUploads(db, now))
}

// part is some of an import's rows.
type part struct {
	ID, ImportID int64
	Failures     int
	Contents     []byte
}

// Step writes one part, and reports whether there may be more. Steps may overlap.
func (im *Importer) Step(ctx context.Context) (more bool, err error) {
	var taken part
	err = im.DB.BulkTx(ctx, func(tx store.BulkTx) error {
		next := waiting(tx).Order("failures", "part.id").Limit(1).For("update of part skip locked")
		err := tx.NewRaw("delete from import_parts where id = (?) returning id, import_id, failures, contents", next).Scan(ctx, &taken)
		if errors.Is(err, sql.ErrNoRows) {
			return removeAbandoned(ctx, tx, im.DB.Clock.Now())
		} else if err != nil {
			return err
		}
		return im.write(ctx, tx, taken)
	})
	found := taken.ID != 0
	if err == nil {
		return found, nil
	}
	if !found || store.Unavailable(err) {
		return found, fmt.Errorf("write a part of an import: %w", err)
	}
	im.Log.Error("part of an import failed", "import_id", taken.ImportID, "attempt", taken.Failures+1, "error", err)
	im.DB.Health.CountError(health.Job, err)
	_, err = im.DB.ExecContext(ctx, "update import_parts set failures = failures + 1 where id = ?", taken.ID)
	return true, err
}

// write gives each of a part's rows its outcome. They are judged again, since the fleet has moved on from the preview.
func (im *Importer) write(ctx context.Context, tx store.BulkTx, taken part) error {
	var rows []*Row
	if err := json.Unmarshal(taken.Contents, &rows); err != nil {
		return err
	}
	from, err := Find(ctx, tx, taken.ImportID)
	if err != nil {
		return err
	}
	p, err := newPlanner(ctx, tx, from, im.DB.Clock.Now())
	switch {
	case err != nil:
		return err
	case from.Batch.WasCancelled():
		return batch.Count(ctx, tx.Tx, from.BatchID, batch.Tally{Cancelled: int64(len(rows))}, p.now)
	case taken.Failures >= maxFailures:
		for _, row := range rows {
			p.reject(row, fault.New(fault.CodeInternal, "error.row_not_written"))
		}
	default:
		if err := im.apply(tx, p, rows); err != nil {
			return err
		}
	}
	if err := addToSummary(ctx, tx, from.ID, p.added); err != nil {
		return err
	}
	if err := p.recountNew(rows); err != nil {
		return err
	}
	bad := slices.DeleteFunc(p.findings, func(f *Finding) bool { return f.List != BadRows })
	if err := store.InsertAll(ctx, tx.Tx, bad, ""); err != nil {
		return err
	}
	return batch.Count(ctx, tx.Tx, from.BatchID, batch.Tally{Succeeded: int64(len(rows) - len(bad)), Failed: int64(len(bad))}, p.now)
}

func (im *Importer) apply(tx store.BulkTx, p *planner, rows []*Row) error {
	cardIDs, deviceIDs, err := lookUpIDs(p.ctx, tx, rows)
	if err != nil {
		return err
	}
	by := p.Batch.CreatedBy
	poolIDs, err := im.addPools(p.ctx, p.Import, rows)
	if err != nil {
		return err
	}
	return im.Engine.Within(p.ctx, tx, by, cardIDs, slices.Concat(cardIDs, deviceIDs, poolIDs), func(c *engine.Change) error {
		p.now = c.Now
		write, err := p.plan(rows)
		if err != nil {
			return err
		}
		return write(c, by)
	})
}
