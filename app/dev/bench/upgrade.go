package bench

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/migrations"
)

//go:embed upgrade.sql
var upgradeSQL string

// beforeCustomers is the last schema in which a customer was only a name on a card.
const beforeCustomers = 28

// Upgrade is how long the migrations after that schema took on a fleet.
type Upgrade struct {
	Fleet         int64 `json:"fleet"`
	Orders        int64 `json:"orders"`
	LedgerEntries int64 `json:"ledger_entries"`
	Customers     int64 `json:"customers"`
	// Seconds is by migration.
	Seconds      map[string]float64 `json:"seconds"`
	TotalSeconds float64            `json:"total_seconds"`
}

// TimeUpgrade fills an empty database with a fleet in that schema, and migrates it.
func TimeUpgrade(ctx context.Context, url string, cards int64, progress io.Writer) (result Upgrade, err error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return result, err
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeSimpleProtocol
	db := bun.NewDB(stdlib.OpenDB(*config), pgdialect.New())
	defer func() { err = errors.Join(err, db.Close()) }()
	migrator, err := goose.NewProvider(goose.DialectPostgres, db.DB, migrations.Files)
	if err != nil {
		return result, err
	}
	if _, err := migrator.UpTo(ctx, beforeCustomers); err != nil {
		return result, fmt.Errorf("make the earlier schema: %w", err)
	}
	fmt.Fprintf(progress, "Generating %d cards\n", cards)
	for _, statement := range []string{db.NewRaw(upgradeSQL, cards).String(), "vacuum analyze", "checkpoint"} {
		if _, err := db.DB.ExecContext(ctx, statement); err != nil {
			return result, fmt.Errorf("generate the fleet: %w", err)
		}
	}

	fmt.Fprintln(progress, "Migrating")
	began := time.Now()
	applied, err := migrator.Up(ctx)
	if err != nil {
		return result, fmt.Errorf("migrate the fleet: %w", err)
	}
	result = Upgrade{Fleet: cards, TotalSeconds: time.Since(began).Seconds(), Seconds: make(map[string]float64)}
	for _, migration := range applied {
		result.Seconds[path.Base(migration.Source.Path)] = migration.Duration.Seconds()
	}
	return result, result.count(ctx, db)
}

// count also checks that every card and order has come out with a customer.
func (u *Upgrade) count(ctx context.Context, db *bun.DB) error {
	var unowned int64
	err := db.NewRaw(`select (select count(*) from orders), (select count(*) from usage_entries), (select count(*) from customers),
		(select count(*) from cards where customer_id is null) + (select count(*) from orders where customer_id is null)`).
		Scan(ctx, &u.Orders, &u.LedgerEntries, &u.Customers, &unowned)
	if err != nil {
		return fmt.Errorf("count the migrated rows: %w", err)
	}
	if unowned > 0 {
		return fmt.Errorf("%d cards or orders have no customer after the migration", unowned)
	}
	return nil
}
