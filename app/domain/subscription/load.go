package subscription

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/uptrace/bun"

	"simdesk/app/domain/catalog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Load returns the package usages that match a condition, with their terms, oldest order first.
func Load(ctx context.Context, db bun.IDB, where string, args ...any) (Queue, error) {
	var usages Queue
	if err := db.NewSelect().Model(&usages).Where(where, args...).Scan(ctx); err != nil {
		return nil, fmt.Errorf("load package usages: %w", err)
	}
	if len(usages) == 0 {
		return nil, nil
	}
	usages.Sort()
	return usages, usages.LoadTerms(ctx, db)
}

// LoadTerms gives each package usage its terms.
func (q Queue) LoadTerms(ctx context.Context, db bun.IDB) error {
	if len(q) == 0 {
		return nil
	}
	byID := make(map[int64]*catalog.Terms)
	for _, u := range q {
		byID[u.TermsID] = nil
	}
	var terms []*catalog.Terms
	if err := db.NewSelect().Model(&terms).Where("id = any(?)", store.IDs(slices.Collect(maps.Keys(byID)))).Scan(ctx); err != nil {
		return fmt.Errorf("load the terms of %d packages: %w", len(byID), err)
	}
	for _, t := range terms {
		byID[t.ID] = t
	}
	for _, u := range q {
		u.Terms = byID[u.TermsID]
		if u.IsShared() {
			u.SetShares(*u.Shares)
		}
	}
	return nil
}

// Sort puts the queue in the order in which it was bought.
func (q Queue) Sort() {
	slices.SortFunc(q, func(a, b *PackageUsage) int { return int(a.ID - b.ID) })
}

// HolderOf returns the id of the holder that has a package usage.
func HolderOf(ctx context.Context, db bun.IDB, usageID int64) (holderID int64, err error) {
	err = db.NewSelect().Model((*PackageUsage)(nil)).Column("holder_id").Where("id = ?", usageID).Scan(ctx, &holderID)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, UnknownUsage(usageID)
	}
	if err != nil {
		return 0, fmt.Errorf("look up package usage %d: %w", usageID, err)
	}
	return holderID, nil
}

// UnknownUsage refuses an id that no package usage has, or none that the asker may see.
func UnknownUsage(id int64) error {
	return fault.NotFound("error.usage_unknown", strconv.FormatInt(id, 10))
}
