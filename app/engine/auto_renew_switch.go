package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/renewal"
)

// SetAutoRenew switches the automatic renewal of a holder.
func (e *Engine) SetAutoRenew(ctx context.Context, actor oplog.Actor, holderID int64, on bool) error {
	doing := fmt.Sprintf("switch the automatic renewal of holder %d", holderID)
	return e.forPerson(ctx, request{doing: doing, actor: actor, lock: holdersByID(holderID), work: func(c *Change) error {
		return c.switchAutoRenew(holderID, on)
	}})
}

// AutoRenew is the action of switching a card's automatic renewal. That of a card in a device or pool is that one's,
// so there it accepts only the value that the card already shows.
func AutoRenew(on bool) Action {
	return func(c *Change, card *fleet.Card) error {
		if err := c.checkHolderInScope(card.ID); err != nil {
			return err
		}
		if c.holderOf(card).AutoRenew == on {
			return nil
		}
		if err := fleet.CheckRenewsAlone(c.ctx, c.Tx, card); err != nil {
			return err
		}
		return c.switchAutoRenew(card.ID, on)
	}
}

// AutoRenewEach is SetAutoRenew for many holders.
func AutoRenewEach(on bool) HolderAction {
	return func(c *Change, ids []int64) (Refusals, error) {
		return c.eachHolder(ids, func(h *holder) error { return c.switchAutoRenew(h.ID, on) })
	}
}

// ImportAutoRenew switches holders, by their ids. Any that the change does not have are those that its transaction has just inserted.
// An export of a retired card may repeat a switch that was left on, so nothing is refused.
func (c *Change) ImportAutoRenew(wanted map[int64]bool) error {
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(wanted)), func(id int64) bool { return c.holdersByID[id] == nil && !wanted[id] })
	added := slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return c.holdersByID[id] != nil })
	if err := c.LoadNew(added...); err != nil {
		return err
	}
	for _, id := range ids {
		c.setAutoRenew(c.holdersByID[id], wanted[id])
	}
	return nil
}

// switchAutoRenew is SetAutoRenew as a part of a change. It cannot be switched on where nothing will ever be renewed.
func (c *Change) switchAutoRenew(holderID int64, on bool) error {
	h := c.holdersByID[holderID]
	switch {
	case h == nil, on && c.sharesAnothersPackages(h):
		return errBusy // The card changed holders while we waited.
	case on && h.renewalSkip() == renewal.ErrRetired:
		return renewal.ErrRetired
	}
	c.setAutoRenew(h, on)
	return nil
}

func (c *Change) setAutoRenew(h *holder, on bool) {
	if h.AutoRenew == on {
		return
	}
	h.AutoRenew = on
	event := oplog.AutoRenewOff
	if on {
		event = oplog.AutoRenewOn
	}
	c.recordAction(event, h.ID, "")
}
