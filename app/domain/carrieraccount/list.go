package carrieraccount

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// List returns a page of the accounts, oldest first.
func List(ctx context.Context, db bun.IDB, request store.PageRequest) (store.Page[*Account], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[*Account]{}, err
	}
	var accounts []*Account
	if err := db.NewSelect().Model(&accounts).Where("id > ?", after.ID).Order("id").Limit(fetch).Scan(ctx); err != nil {
		return store.Page[*Account]{}, fmt.Errorf("list the accounts: %w", err)
	}
	return store.Cut(request, accounts, func(a *Account) store.Key { return store.Key{ID: a.ID} }), nil
}

// Get is Find for a code in an address, where an unknown one is not found and not bad input.
func Get(ctx context.Context, db bun.IDB, code string) (*Account, error) {
	a, err := Find(ctx, db, code)
	if fault.As(err) != nil {
		return nil, fault.NotFound("error.account_unknown", code)
	}
	return a, err
}
