package overview

import (
	"context"

	"github.com/uptrace/bun"
)

// loadReplacement finds the SIMs before and after the subject's card.
func (d *Detail) loadReplacement(ctx context.Context, db bun.IDB) error {
	if d.Card == nil {
		return nil
	}
	return db.NewRaw("select coalesce((select iccid from cards where id = ?0 and ?2), ''), coalesce((select iccid from cards where replaces_id = ?1 and ?2), '')",
		d.Card.ReplacesID, d.Card.ID, d.Scope.Covers("customer_id + 0")).Scan(ctx, &d.Replaces, &d.ReplacedBy)
}
