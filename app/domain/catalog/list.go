package catalog

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// List returns a page of the catalogue, by the age of the terms. A package that
// is edited moves to the end, so a reader who is paging misses none.
func List(ctx context.Context, db bun.IDB, request store.PageRequest) (store.Page[*Package], error) {
	after, fetch, err := request.Parse()
	if err != nil {
		return store.Page[*Package]{}, err
	}
	var packages []*Package
	err = db.NewSelect().Model(&packages).Relation("Terms").Where("terms_id > ?", after.ID).Order("terms_id").Limit(fetch).Scan(ctx)
	if err != nil {
		return store.Page[*Package]{}, fmt.Errorf("list the catalogue: %w", err)
	}
	return store.Cut(request, packages, func(p *Package) store.Key { return store.Key{ID: p.TermsID} }), nil
}
