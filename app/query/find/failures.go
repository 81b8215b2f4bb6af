package find

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// FailedActivation is a package that is paid for and could not be started.
type FailedActivation struct {
	UsageID int64
	// Subject is the holder.
	Subject
	PackageName string
	// StartsAt is when it should have started.
	StartsAt  time.Time
	Attempts  int
	LastError string
}

// FailedActivations lists the activations whose retries are spent, oldest order first.
func FailedActivations(ctx context.Context, db bun.IDB, scope customer.Scope, page store.PageRequest) (store.Page[FailedActivation], error) {
	if err := scope.RequireEveryone(); err != nil {
		return store.Page[FailedActivation]{}, err
	}
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[FailedActivation]{}, err
	}
	var rows []FailedActivation
	err = subscription.SelectSpent(db).
		ColumnExpr("usage.id as usage_id, ?, terms.name as package_name", subjectColumns("usage.holder_id")).
		ColumnExpr("usage.starts_at, usage.attempts, usage.last_error").
		Join("join package_terms terms on terms.id = usage.terms_id").
		Where("usage.id > ?", after.ID).Order("usage.id").Limit(fetch).Scan(ctx, &rows)
	if err != nil {
		return store.Page[FailedActivation]{}, fmt.Errorf("list failed activations: %w", err)
	}
	return store.Cut(page, rows, func(a FailedActivation) store.Key { return store.Key{ID: a.UsageID} }), nil
}

// FailingCommands lists the cards whose stop or resume failed when it was last tried.
func FailingCommands(ctx context.Context, db bun.IDB, scope customer.Scope, page store.PageRequest) (store.Page[*fleet.Card], error) {
	if err := scope.RequireEveryone(); err != nil {
		return store.Page[*fleet.Card]{}, err
	}
	after, fetch, err := page.Parse()
	if err != nil {
		return store.Page[*fleet.Card]{}, err
	}
	var cards []*fleet.Card
	err = failingCards(db).Where("id > ?", after.ID).ColumnExpr(fleet.WithCustomer).Limit(fetch).Scan(ctx, &cards)
	if err != nil {
		return store.Page[*fleet.Card]{}, fmt.Errorf("list failing commands: %w", err)
	}
	return store.Cut(page, cards, func(c *fleet.Card) store.Key { return store.Key{ID: c.ID} }), nil
}

// FailingCommandICCIDs returns up to limit of the cards that FailingCommands lists.
func FailingCommandICCIDs(ctx context.Context, db bun.IDB, scope customer.Scope, limit int64) (iccids []string, err error) {
	if err := scope.RequireEveryone(); err != nil {
		return nil, err
	}
	err = failingCards(db).Column("iccid").Limit(limit).Scan(ctx, &iccids)
	if err != nil {
		return nil, fmt.Errorf("list the cards with failing commands: %w", err)
	}
	return iccids, nil
}

func failingCards(db bun.IDB) *bun.SelectQuery {
	return db.NewSelect().Model((*fleet.Card)(nil)).Where(commandFailing).Order("id")
}

// CountFailures counts both kinds of failure, and stops each count at limit.
func CountFailures(ctx context.Context, db bun.IDB, scope customer.Scope, limit int64) (activations, commands int64, err error) {
	if err := scope.RequireEveryone(); err != nil {
		return 0, 0, err
	}
	err = db.NewRaw("select (select count(*) from (?) spent), (select count(*) from (?) failing)",
		subscription.SelectSpent(db).Column("usage.id").Limit(limit), failingCards(db).Column("id").Limit(limit)).Scan(ctx, &activations, &commands)
	if err != nil {
		return 0, 0, fmt.Errorf("count failed activations and failing commands: %w", err)
	}
	return activations, commands, nil
}
