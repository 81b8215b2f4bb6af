package demo

import (
	"context"

	"simdesk/app/dev/sandbox/simulator"
	scope "simdesk/app/domain/customer"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
)

// The stories of a card's life at its carrier.
var (
	activatedFromStock = &story{per400: 2, packages: queued, usedMB: 450, arrives: simulator.Edit{Inactive: new(true), Stage: new(simulator.InStock)}}
	switchedOff        = &story{account: "mobile", packages: queued, usedMB: 550, turns: map[int]turn{7: checkAccount, 6: switchOff, 1: diagnose}}
	cancelled          = &story{per400: 1, packages: []string{days30}, usedMB: 300, turns: map[int]turn{
		9: do(engine.Retire("项目结束")), 2: foundAtCarrier(simulator.Edit{Cancelled: new(true)}),
	}}
	restarted = &story{account: "unicom", packages: []string{days30}, usedMB: 350, turns: map[int]turn{
		9: do(engine.Retire("设备拆除")), 2: foundAtCarrier(simulator.Edit{Stopped: new(false)}),
	}}
)

func switchOff(ctx context.Context, h *history, c *card) error {
	_, err := h.carriers.Set(ctx, c.ICCID, simulator.Edit{PoweredOff: new(true)})
	return err
}

func diagnose(ctx context.Context, h *history, c *card) error {
	_, err := h.Diagnoser.Diagnose(ctx, scope.Everyone, support, c.ICCID)
	return err
}

// foundAtCarrier changes a card at its carrier, just before its status is read.
func foundAtCarrier(edit simulator.Edit) turn {
	return func(ctx context.Context, h *history, c *card) error {
		if _, err := h.carriers.Set(ctx, c.ICCID, edit); err != nil {
			return err
		}
		return h.exec("update calls set due_at = ? where card_id = ? and kind = ?", h.clock.Now(), c.ID, schedule.Status)(ctx)
	}
}
