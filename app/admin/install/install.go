// Package install keeps what every process on one database must agree on:
// whether it is a sandbox, its business zone, and its encryption key.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
)

// DefaultZone is the business zone of an installation that names none.
const DefaultZone = "Asia/Shanghai"

// Kind is the kind of database that a process accepts.
type Kind int

// The kinds. A database that Either is the first to use becomes a real one.
const (
	Either Kind = iota
	Real
	Sandbox
)

// Refusals of a database of the other kind.
var (
	ErrSandbox    = errors.New("this database is a sandbox: run it with `simdesk demo`, or choose another with --data or DATABASE_URL")
	ErrNotSandbox = errors.New("this database is not a sandbox, and the demo uses no other: choose an empty one with --data or DATABASE_URL")
)

// Claim is what a process brings. What it leaves blank, it takes as it is stored.
type Claim struct {
	Kind           Kind
	Zone           string
	KeyFingerprint string
	// Migrate brings the schema up to date. Otherwise it must be so already.
	Migrate bool
}

// Installation is the database's one row about itself.
type Installation struct {
	bun.BaseModel `bun:"table:installation"`

	OnlyRow        bool `bun:",pk"`
	Sandbox        bool
	Zone           string `bun:",nullzero"`
	KeyFingerprint string `bun:",nullzero"`
}

// Open connects to a database that agrees with the claim, on the real time of
// its business zone. The first claim to name a thing settles it.
func Open(ctx context.Context, url string, claim Claim) (*store.DB, Installation, error) {
	found, err := agree(ctx, url, claim)
	if err != nil {
		return nil, found, err
	}
	zone, err := time.LoadLocation(cmp.Or(found.Zone, DefaultZone))
	if err != nil {
		return nil, found, err
	}
	db, err := store.Open(ctx, url, clock.Wall{Zone: zone})
	return db, found, err
}

func agree(ctx context.Context, url string, claim Claim) (found Installation, err error) {
	db, err := store.Open(ctx, url, clock.Wall{Zone: time.UTC})
	if err != nil {
		return found, err
	}
	defer db.Close()

	// The kind comes first, so that a database of the wrong one is left untouched.
	if err := claim.checkBeforeMigrating(ctx, db); err != nil {
		return found, err
	}
	prepare := store.CheckSchema
	if claim.Migrate {
		prepare = store.Migrate
	}
	if err := prepare(ctx, url); err != nil {
		return found, err
	}
	err = db.Tx(ctx, func(tx bun.Tx) error {
		found = Installation{OnlyRow: true, Sandbox: claim.Kind == Sandbox}
		// The idle update locks and returns a row that is there already.
		if err := tx.NewInsert().Model(&found).On("conflict (only_row) do update").Set("only_row = true").Returning("*").Scan(ctx); err != nil {
			return err
		}
		if err := claim.settle(&found); err != nil {
			return err
		}
		_, err := tx.NewUpdate().Model(&found).WherePK().Exec(ctx)
		return err
	})
	return found, err
}

func (c Claim) checkBeforeMigrating(ctx context.Context, db *store.DB) error {
	var marked, foreign bool
	err := db.NewRaw(`select to_regclass('installation') is not null,
		to_regclass('goose_db_version') is null and exists (select from pg_tables where schemaname = current_schema())`).Scan(ctx, &marked, &foreign)
	if foreign && c.Kind == Sandbox {
		return ErrNotSandbox
	}
	if err != nil || !marked {
		return err
	}
	var sandbox []bool
	if err := db.NewRaw("select sandbox from installation").Scan(ctx, &sandbox); err != nil || len(sandbox) == 0 {
		return err
	}
	return c.checkKind(sandbox[0])
}

func (c Claim) checkKind(sandbox bool) error {
	switch {
	case c.Kind == Real && sandbox:
		return ErrSandbox
	case c.Kind == Sandbox && !sandbox:
		return ErrNotSandbox
	default:
		return nil
	}
}

// settle fills in what the installation lacks, and refuses a claim that contradicts it.
func (c Claim) settle(i *Installation) error {
	i.Zone = cmp.Or(i.Zone, c.Zone)
	i.KeyFingerprint = cmp.Or(i.KeyFingerprint, c.KeyFingerprint)
	if c.KeyFingerprint != "" {
		i.Zone = cmp.Or(i.Zone, DefaultZone) // A process with the key is about to apply the rules.
	}
	switch {
	case c.Zone != "" && c.Zone != i.Zone:
		return fmt.Errorf("--zone (SIMDESK_ZONE) is %s, but this database's business zone is %s, and its packages end by that", c.Zone, i.Zone)
	case c.KeyFingerprint != "" && c.KeyFingerprint != i.KeyFingerprint:
		return wrongKey(i.KeyFingerprint, c.KeyFingerprint)
	default:
		return c.checkKind(i.Sandbox)
	}
}
