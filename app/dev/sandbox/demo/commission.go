package demo

import (
	"context"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/work/carriercheck"
)

// checkAccount proves the card's account on it, as an administrator would.
func checkAccount(ctx context.Context, h *history, c *card) error {
	_, err := h.Checker.Run(ctx, carriercheck.Request{Actor: oplog.Actor(staff.Admin), Account: c.account.Code, ICCID: c.ICCID})
	return err
}
