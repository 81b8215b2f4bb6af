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

// NewTable returns the store in db's tables whose names begin with simulated_.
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

type groupRow struct {
	bun.BaseModel `bun:"table:simulated_groups"`
	Group
}

type jobRow struct {
	bun.BaseModel `bun:"table:simulated_jobs"`
	Job
}

func (t *Table) selectCards() *bun.SelectQuery { return t.db.NewSelect().Model((*cardRow)(nil)) }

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

// WithNumbers implements Store.
func (t *Table) WithNumbers(ctx context.Context, numbers []string) (cards []Card, err error) {
	err = t.selectCards().Where("msisdn <> '' AND msisdn = ANY(?)", pgdialect.Array(numbers)).Scan(ctx, &cards)
	return cards, err
}

// Groups implements Store.
func (t *Table) Groups(ctx context.Context) (groups []Group, err error) {
	err = t.db.NewSelect().Model((*groupRow)(nil)).Order("id").Scan(ctx, &groups)
	return groups, err
}

// SetGroup implements Store.
func (t *Table) SetGroup(ctx context.Context, group Group) error {
	_, err := t.db.NewInsert().Model(&groupRow{Group: group}).On("CONFLICT (id) DO UPDATE").Exec(ctx)
	return err
}

// Members implements Store.
func (t *Table) Members(ctx context.Context, groupID string) (cards []Card, err error) {
	err = t.selectCards().Where("group_id <> '' AND group_id = ?", groupID).Order("iccid").Scan(ctx, &cards)
	return cards, err
}

// AddJob implements Store.
func (t *Table) AddJob(ctx context.Context, job Job) (int64, error) {
	row := jobRow{Job: job}
	if _, err := t.db.NewInsert().Model(&row).Exec(ctx); err != nil {
		return 0, err
	}
	_, err := t.db.NewDelete().Model((*jobRow)(nil)).Where("id <= ?", row.ID-keptJobs).Exec(ctx)
	return row.ID, err
}

// Job implements Store.
func (t *Table) Job(ctx context.Context, id int64) (Job, bool, error) {
	var row jobRow
	err := t.db.NewSelect().Model(&row).Where("id = ?", id).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return Job{}, false, nil
	}
	return row.Job, err == nil, err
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

// Where narrows Live and ResetCounters to the cards that meet a condition.
func (t *Table) Where(condition string, args ...any) *Table {
	return &Table{db: t.db, among: append(slices.Clip(t.among), bun.SafeQuery(condition, args...))}
}

// Live is Card.Live for every card that has a pace. Call it inside a transaction.
func (t *Table) Live(ctx context.Context, span Span, pace float64) error {
	if len(span.turns) == 0 {
		return t.use(ctx, pace*span.until.Sub(span.from).Hours())
	}
	for after := ""; ; {
		var cards []Card
		if err := t.lock("bytes_per_hour > 0").Where("iccid > ?", after).Limit(seedBatch).Scan(ctx, &cards); err != nil || len(cards) == 0 {
			return err
		}
		for i := range cards {
			cards[i].Live(span, pace)
		}
		if err := t.Seed(ctx, cards); err != nil {
			return err
		}
		after = cards[len(cards)-1].ICCID
	}
}

// use moves the counters within one day, which needs no card to be loaded.
func (t *Table) use(ctx context.Context, hours float64) error {
	if hours <= 0 {
		return nil
	}
	_, err := t.updateAll("bytes_per_hour > 0 AND NOT (stopped OR cancelled OR inactive OR powered_off OR offline OR data_off)").
		Set("usage_bytes = least(usage_bytes + round(bytes_per_hour * ?::numeric), ?)", hours, int64(MaxUsageBytes)).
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

func (t *Table) updateAll(condition string) *bun.UpdateQuery {
	return t.db.NewUpdate().Model((*cardRow)(nil)).Where("iccid IN (?)", t.lock(condition).Column("iccid"))
}

// lock takes its rows in one order, so that two processes cannot deadlock.
func (t *Table) lock(condition string) *bun.SelectQuery {
	locked := t.selectCards().Where(condition).Order("iccid").For("UPDATE")
	for _, narrower := range t.among {
		locked.Where("?", narrower)
	}
	return locked
}
