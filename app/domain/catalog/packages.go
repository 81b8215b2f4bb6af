package catalog

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// Package is an item of the catalogue, with the terms on which it sells today.
type Package struct {
	bun.BaseModel `bun:"table:packages,alias:package"`

	Code        string `bun:",pk"`
	TermsID     int64
	Terms       *Terms `bun:"rel:belongs-to,join:terms_id=id"`
	CreatedAt   time.Time
	WithdrawnAt time.Time `bun:",nullzero"`
}

// OnSale reports whether the package can be ordered.
func (p *Package) OnSale() bool { return p.WithdrawnAt.IsZero() }

// Add puts a new package on sale.
func Add(ctx context.Context, db *store.DB, actor oplog.Actor, draft Draft) (*Package, error) {
	terms, err := draft.Terms()
	if err != nil {
		return nil, err
	}
	added := &Package{Code: terms.Code, Terms: terms, CreatedAt: db.Clock.Now()}
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(terms).Exec(ctx); err != nil {
			return fmt.Errorf("store the terms of package %s: %w", terms.Code, err)
		}
		added.TermsID = terms.ID
		if _, err := tx.NewInsert().Model(added).Exec(ctx); err != nil {
			return fmt.Errorf("add package %s: %w", added.Code, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: added.CreatedAt, Type: oplog.PackageAdded, Actor: actor, Target: added.Code})
	})
	if store.Violates(err, "packages_pkey") {
		return nil, fault.Conflict("error.package_exists", added.Code).On("code")
	}
	if store.Violates(err, "one_package_per_code") {
		return nil, fault.TakenInAnyCase("code", added.Code)
	}
	return added, err
}

// Edit gives the package with the draft's code new terms. What was sold keeps the old ones.
func Edit(ctx context.Context, db *store.DB, actor oplog.Actor, draft Draft) error {
	terms, err := draft.Terms()
	if err != nil {
		return err
	}
	return change(ctx, db, actor, terms.Code, oplog.PackageEdited, func(tx bun.Tx, p *Package) error {
		if err := shown.Check(ctx, p.Terms.Shown()); err != nil {
			return err
		}
		if terms.Type != p.Terms.Type {
			return fault.Invalid("package_type", "error.package_type_fixed")
		}
		if _, err := tx.NewInsert().Model(terms).Exec(ctx); err != nil {
			return fmt.Errorf("store the new terms of package %s: %w", terms.Code, err)
		}
		p.TermsID = terms.ID
		p.Terms = terms
		return nil
	})
}

// SetOnSale withdraws a package from sale, or restores it.
func SetOnSale(ctx context.Context, db *store.DB, actor oplog.Actor, code string, onSale bool) error {
	event := oplog.PackageWithdrawn
	withdrawn := db.Clock.Now()
	if onSale {
		event = oplog.PackageRestored
		withdrawn = time.Time{}
	}
	return change(ctx, db, actor, code, event, func(_ bun.Tx, p *Package) error {
		p.WithdrawnAt = withdrawn
		return nil
	})
}

func change(ctx context.Context, db *store.DB, actor oplog.Actor, code string, event oplog.Type, edit func(bun.Tx, *Package) error) error {
	return db.Tx(ctx, func(tx bun.Tx) error {
		if _, err := tx.ExecContext(ctx, "select from packages where code = ? for no key update", code); err != nil {
			return fmt.Errorf("lock package %s: %w", code, err)
		}
		p, err := Find(ctx, tx, code)
		if err != nil {
			return err
		}
		was := p.Terms.Shown()
		if err := edit(tx, p); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(p).WherePK().Exec(ctx); err != nil {
			return fmt.Errorf("save package %s: %w", code, err)
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: event, Actor: actor, Target: code, Changes: shown.Diff(was, p.Terms.Shown())})
	})
}

// ErrUnknown refuses a code that names no package.
func ErrUnknown(code string) error {
	return fault.NotFound("error.package_unknown", code).On("package_code")
}

// Find returns a package, withdrawn or not.
func Find(ctx context.Context, db bun.IDB, code string) (*Package, error) {
	code, err := fault.RequiredLine("package_code", code, maxName)
	if err != nil {
		return nil, err
	}
	p := new(Package)
	err = db.NewSelect().Model(p).Relation("Terms").Where("package.code = ?", code).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrUnknown(code)
	}
	if err != nil {
		return nil, fmt.Errorf("look up package %s: %w", code, err)
	}
	return p, nil
}

// FindOnSale returns the terms on which a package can be ordered now.
func FindOnSale(ctx context.Context, db bun.IDB, code string) (*Terms, error) {
	p, err := Find(ctx, db, code)
	if err != nil {
		return nil, err
	}
	return p.TermsOnSale()
}

// TermsOnSale refuses a package that has been withdrawn.
func (p *Package) TermsOnSale() (*Terms, error) {
	if !p.OnSale() {
		return nil, fault.Conflict("error.package_withdrawn", p.Code).On("package_code")
	}
	return p.Terms, nil
}

// All returns the catalogue: what is on sale first, main packages before add-ons, then by code.
func All(ctx context.Context, db bun.IDB) (packages []*Package, err error) {
	err = db.NewSelect().Model(&packages).Relation("Terms").
		OrderExpr("package.withdrawn_at is not null, terms.package_type desc, package.code").Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("load the catalogue: %w", err)
	}
	return packages, nil
}

// OnSale returns the terms of everything that can be ordered, in the catalogue's order.
func OnSale(ctx context.Context, db bun.IDB) (terms []*Terms, err error) {
	packages, err := All(ctx, db)
	for _, p := range packages {
		if p.OnSale() {
			terms = append(terms, p.Terms)
		}
	}
	return terms, err
}
