package engine

import (
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// Move puts a card on another carrier account, where its next reading is a first one.
func Move(accountCode string) Action {
	return func(c *Change, moving *fleet.Card) error {
		to, err := c.accounts.ByCode(accountCode)
		switch {
		case err != nil:
			return err
		case moving.IsRetired():
			return fleet.ErrRetired
		case to.ID == moving.AccountID:
			return fault.Invalid("carrier_account", "error.same_account")
		}
		if err := fleet.CheckAddress(c.ctx, c.Tx, moving, to); err != nil {
			return err
		}
		if err := c.clearMeter(c.cards[moving.ID]); err != nil {
			return err
		}

		entry := c.recordAction(oplog.Moved, moving.ID, "")
		entry.Target = to.Code
		entry.Note = c.accountOf(moving).Code
		moving.AccountID = to.ID
		c.noteNewAddress(moving)
		c.exec("move the card's calls to account "+to.Code, "update calls set account_id = ? where card_id = ?", to.ID, moving.ID)
		return nil
	}
}

// clearMeter closes a card's cycle on its account, before another counter takes that one's place.
func (c *Change) clearMeter(cleared *card) error {
	if err := c.loadMeters([]*card{cleared}); err != nil {
		return err
	}
	c.leaveCycle(cleared)
	*cleared.meter.Now = meter.Meter{CardID: cleared.ID, OwesUsageID: cleared.meter.Now.OwesUsageID}
	return nil
}

// noteNewAddress is checkAfresh for a card with a new address at the carriers, where a command that was failing may now succeed.
func (c *Change) noteNewAddress(card *fleet.Card) {
	c.cards[card.ID].rescheduleCommand = true
	card.Retry()
	c.checkAfresh(card)
}

// checkAfresh has the carrier asked about a card as about a new one.
func (c *Change) checkAfresh(card *fleet.Card) {
	for _, check := range schedule.FirstChecks(card.ID, card.AccountID, len(c.cards), c.Now) {
		c.writes.calls.edit(put, check)
	}
}
