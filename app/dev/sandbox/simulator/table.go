package simulator

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"github.com/uptrace/bun/schema"
)

const seedBatch = 5000

// Table is a Store in PostgreSQL, which outlives a process and is shared by all of them.
type Table struct {
	db    bun.IDB
	among []schema.QueryWithArgs
}

// NewTable returns the store in db's simulated_cards and simulated_faults.
func NewTable(db bun.IDB) *Table { return &Table{db: db} }

type cardRow struct {
	bun.BaseModel `bun:"table:simulated_cards"`
	Card
}

type faultsRow struct {
	bun.BaseModel `bun:"table:simulated_faults"`
	Protocol      string `bun:",pk"`
	Faults        Faults `bun:"type:jsonb"`
}

// Get implements Store.
func (t *Table) Get(ctx context.Context, iccids []string) ([]Card, error) {
	var rows []cardRow
	if err := t.db.NewSelect().Model(&rows).Where("iccid = ANY(?)", pgdialect.Array(iccids)).Scan(ctx); err != nil {
		return nil, err
	}
	known := make(map[string]Card, len(rows))
	for _, row := range rows {
		known[row.ICCID] = row.Card
	}
	return pick(known, iccids...), nil
}

// Update implements Store.
func (t *Table) Update(ctx context.Context, iccid string, change func(*Card)) (Card, error) {
	row := cardRow{Card: NewCard(iccid)}
	err := t.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		// The idle update locks and returns a row that is there already.
		lock := tx.NewInsert().Model(&row).On("CONFLICT (iccid) DO UPDATE").Set("iccid = EXCLUDED.iccid").Returning("*")
		if err := lock.Scan(ctx); err != nil {
			return err
		}
		change(&row.Card)
		_, err := tx.NewUpdate().Model(&row).WherePK().Exec(ctx)
		return err
	})
	return row.Card, err
}

// Faults implements Store.
func (t *Table) Faults(ctx context.Context, protocol string) (Faults, error) {
	row := faultsRow{Protocol: protocol}
	err := t.db.NewSelect().Model(&row).WherePK().Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return Faults{}, nil
	}
	return row.Faults, err
}

// SetFaults implements Store.
func (t *Table) SetFaults(ctx context.Context, protocol string, faults Faults) error {
	_, err := t.db.NewInsert().Model(&faultsRow{Protocol: protocol, Faults: faults}).On("CONFLICT (protocol) DO UPDATE").Exec(ctx)
	return err
}

// Seed stores cards as they are, in place of any with the same ICCID. Begin each with NewCard.
func (t *Table) Seed(ctx context.Context, cards []Card) error {
	for batch := range slices.Chunk(cards, seedBatch) {
		rows := make([]cardRow, len(batch))
		for i, card := range batch {
			rows[i].Card = card
		}
		if _, err := t.db.NewInsert().Model(&rows).On("CONFLICT (iccid) DO UPDATE").Returning("NULL").Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Where narrows Advance and ResetCounters to the cards that meet a condition.
func (t *Table) Where(condition string, args ...any) *Table {
	return &Table{db: t.db, among: append(slices.Clip(t.among), bun.SafeQuery(condition, args...))}
}

// Advance lets every running card use data at its own pace for a while.
func (t *Table) Advance(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	_, err := t.updateAll("bytes_per_hour > 0 AND NOT stopped AND NOT cancelled AND NOT inactive").
		Set("usage_bytes = least(usage_bytes + round(bytes_per_hour * ?::numeric), ?)", d.Hours(), int64(MaxUsageBytes)).
		Exec(ctx)
	return err
}

// ResetCounters begins a new billing cycle for every card.
func (t *Table) ResetCounters(ctx context.Context) error {
	_, err := t.updateAll("usage_bytes > 0").
		Set("before_reset_bytes = usage_bytes, usage_bytes = 0, reset_at = ?", time.Now()).
		Exec(ctx)
	return err
}

// updateAll locks its rows in one order, so that two processes cannot deadlock.
func (t *Table) updateAll(condition string) *bun.UpdateQuery {
	locked := t.db.NewSelect().Model((*cardRow)(nil)).Column("iccid").Where(condition).Order("iccid").For("UPDATE")
	for _, narrower := range t.among {
		locked.Where("?", narrower)
	}
	return t.db.NewUpdate().Model((*cardRow)(nil)).Where("iccid IN (?)", locked)
}
