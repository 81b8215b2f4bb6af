// Package importer brings in cards, and packages that another system sold, from
// spreadsheets (导入). A file is read and judged first, which changes nothing in
// the fleet. Once confirmed it is written a part at a time, each part once.
package importer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
)

// PreviewLife is how long an import waits to be confirmed before it is removed.
const PreviewLife = 24 * time.Hour

// Importer judges files and writes them. Any number can run on one database.
type Importer struct {
	DB     *store.DB
	Engine *engine.Engine
	Log    *slog.Logger
}

// Import is a file that was read.
type Import struct {
	bun.BaseModel `bun:"table:imports,alias:import"`

	ID       int64 `bun:",pk,autoincrement"`
	Kind     Kind
	FileName string
	// Account is that of the new cards whose rows name none.
	Account string
	Notes
	Summary Summary `bun:"type:jsonb"`
	// Batch counts the rows as they are written. It is nil until the import is confirmed.
	BatchID   int64        `bun:",nullzero"`
	Batch     *batch.Batch `bun:"rel:belongs-to,join:batch_id=id"`
	CreatedBy oplog.Actor
	CreatedAt time.Time
}

// Summary is what the preview found. Each row is counted in one of the first four.
type Summary struct {
	// New are cards or packages to add, and Changed known cards that the file says more about.
	New       int64 `json:"new"`
	Changed   int64 `json:"changed"`
	Unchanged int64 `json:"unchanged"`
	Bad       int64 `json:"bad"`

	Devices int64 `json:"devices"`
	Pools   int64 `json:"pools,omitzero"`
	// Customers is how many of the names are new.
	Customers int64 `json:"customers,omitzero"`
	// Adjusted are new packages that will differ from their rows.
	Adjusted int64 `json:"adjusted"`
	// Quota counts the holders that are over their limit, and QuotaCards the cards which that puts on hold.
	Quota      int64 `json:"quota"`
	QuotaCards int64 `json:"quota_cards"`
	// Waiting are new packages that wait for their date.
	Waiting int64 `json:"waiting"`
	// Ended counts the holders whose packages have all ended. They are not stopped.
	Ended int64 `json:"ended"`
}

// Rows is how many rows the file has.
func (s Summary) Rows() int64 { return s.Writes() + s.Unchanged + s.Bad }

// Writes is how many of them change something.
func (s Summary) Writes() int64 { return s.New + s.Changed }

// Action is the kind's name among batches.
func (k Kind) Action() batch.Action { return batch.Action("import_" + k) }

// Find returns an import.
func Find(ctx context.Context, db bun.IDB, id int64) (*Import, error) {
	return findWhere(ctx, db, "import.id = ?", id)
}

// OfBatch returns the import that a batch counts.
func OfBatch(ctx context.Context, db bun.IDB, batchID int64) (*Import, error) {
	return findWhere(ctx, db, "import.batch_id = ?", batchID)
}

func findWhere(ctx context.Context, db bun.IDB, where string, id int64) (*Import, error) {
	found := new(Import)
	err := db.NewSelect().Model(found).Relation("Batch").Where(where, id).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.import_unknown", strconv.FormatInt(id, 10))
	}
	if err != nil {
		return nil, fmt.Errorf("load an import: %w", err)
	}
	return found, nil
}

// History lists imports, newest first.
func History(ctx context.Context, db bun.IDB, page store.PageRequest) (store.Page[*Import], error) {
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*Import]{}, err
	}
	var imports []*Import
	err = db.NewSelect().Model(&imports).Relation("Batch").Where("?0 = 0 or import.id < ?0", after.ID).
		Order("import.id desc").Limit(fetch).Scan(ctx)
	if err != nil {
		return store.Page[*Import]{}, fmt.Errorf("list the imports: %w", err)
	}
	return store.Cut(page, imports, func(i *Import) store.Key { return store.Key{ID: i.ID} }), nil
}

// Confirm lets an import be written. Confirming it again does nothing.
func (im *Importer) Confirm(ctx context.Context, by oplog.Actor, id int64) error {
	err := im.DB.Tx(ctx, func(tx bun.Tx) error {
		found, err := lockImport(ctx, tx, id)
		if err != nil || found.Batch != nil {
			return err
		}
		now := im.DB.Clock.Now()
		s := found.Summary
		b := &batch.Batch{Action: found.Kind.Action(), Source: batch.FromFile, Origin: found.FileName, Total: s.Rows(), CreatedBy: by, CreatedAt: now}
		if _, err := tx.NewInsert().Model(b).Exec(ctx); err != nil {
			return err
		}
		found.BatchID = b.ID
		found.Summary.forgetForeseen()
		if _, err := tx.NewUpdate().Model(found).Column("batch_id", "summary").WherePK().Exec(ctx); err != nil {
			return err
		}
		if err := jobqueue.AddTx(ctx, im.DB, tx, job.Import{}); err != nil {
			return err
		}
		if err := batch.Count(ctx, tx, b.ID, batch.Tally{Succeeded: s.Unchanged, Failed: s.Bad}, now); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: now, Type: oplog.BatchStarted, Actor: by, Target: strconv.FormatInt(b.ID, 10), Note: found.FileName})
	})
	if err != nil {
		return fmt.Errorf("confirm import %d: %w", id, err)
	}
	return nil
}

// Discard removes an import that has not been confirmed.
func (im *Importer) Discard(ctx context.Context, id int64) error {
	err := im.DB.Tx(ctx, func(tx bun.Tx) error {
		found, err := lockImport(ctx, tx, id)
		if err != nil {
			return err
		}
		if found.Batch != nil {
			return fault.Conflict("error.import_confirmed")
		}
		_, err = tx.NewDelete().Model(found).WherePK().Exec(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("discard import %d: %w", id, err)
	}
	return nil
}

func lockImport(ctx context.Context, tx bun.IDB, id int64) (*Import, error) {
	if _, err := tx.ExecContext(ctx, "select from imports where id = ? for no key update", id); err != nil {
		return nil, err
	}
	return Find(ctx, tx, id)
}
