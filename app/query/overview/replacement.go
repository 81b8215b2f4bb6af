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
	return db.NewRaw("select coalesce((select iccid from cards where id = ?), ''), coalesce((select iccid from cards where replaces_id = ?), '')",
		d.Card.ReplacesID, d.Card.ID).Scan(ctx, &d.Replaces, &d.ReplacedBy)
}
