package customer

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/store"
)

// Past records who had a card or a device until it was assigned to another.
type Past struct {
	bun.BaseModel `bun:"table:past_customers,alias:past"`

	ID int64 `bun:",pk,autoincrement"`
	// HolderID is the card's own id, even if it is in a device, or the device's.
	HolderID   int64
	CustomerID int64 `bun:",nullzero"`
	LeftAt     time.Time
}

// PastOf returns who had some cards or devices before, by their ids and oldest first.
func PastOf(ctx context.Context, db bun.IDB, ids []int64) (map[int64][]*Past, error) {
	var rows []*Past
	if err := db.NewSelect().Model(&rows).Where("holder_id = any(?)", store.IDs(ids)).Order("holder_id", "id").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the former customers of %d cards: %w", len(ids), err)
	}
	byID := make(map[int64][]*Past)
	for _, row := range rows {
		byID[row.HolderID] = append(byID[row.HolderID], row)
	}
	return byID, nil
}

// At returns who had a card at an instant, given its past, oldest first, and who has it now.
func At(at time.Time, past []*Past, present int64) int64 {
	for _, p := range past {
		if at.Before(p.LeftAt) {
			return p.CustomerID
		}
	}
	return present
}

// JustBeforeSQL is At for the last moment before an end, and a row of cards with an alias. It selects zero for nobody.
func JustBeforeSQL(end time.Time, card bun.Ident) schema.QueryWithArgs {
	return bun.SafeQuery(`coalesce((select coalesce(customer_id, 0) from past_customers
		where holder_id = ?1.id and left_at >= ?0 order by id limit 1), ?1.customer_id, 0)`, end, card)
}
