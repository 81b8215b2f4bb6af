package engine

import (
	"context"
	"fmt"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/store"
)

// Within runs work on the holders of some cards, and on others by their ids, as
// part of the caller's transaction. It is neither split nor retried.
func (e *Engine) Within(ctx context.Context, tx store.BulkTx, actor oplog.Actor, cardIDs, holderIDs []int64, work func(*Change) error) error {
	r := request{doing: fmt.Sprintf("change %d cards", len(cardIDs)), actor: actor, lock: holdersOfCards(cardIDs, holderIDs...), work: work}
	return r.explain(newChange(ctx, e, r).run(tx))
}

// LoadNew takes in the cards and devices that this transaction has just inserted.
func (c *Change) LoadNew(ids ...int64) error {
	if len(ids) == 0 {
		return nil
	}
	holders, err := holdersByID(ids...).take(c.ctx, c.bulk)
	if err != nil {
		return fmt.Errorf("load %d new holders: %w", len(ids), err)
	}
	return c.load(holders)
}

// Join adds a card to a device.
func (c *Change) Join(cardID int64, device *fleet.Device) error {
	if c.holdersByID[device.ID] == nil {
		return errBusy
	}
	return c.joinAll([]int64{cardID}, device)
}
