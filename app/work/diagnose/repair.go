package diagnose

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
)

// Repair is something that a carrier may do for a card that is offline.
type Repair string

// The repairs.
const (
	ResetNetwork Repair = "reset_network"
	Unbind       Repair = "unbind"
)

// OfferedBy reports whether a carrier offers the repair.
func (r Repair) OfferedBy(can carrier.Abilities) bool {
	if r == Unbind {
		return can.Unbinds
	}
	return can.ResetsNetwork
}

func (r Repair) logged() oplog.Type {
	if r == Unbind {
		return oplog.UnbindAsked
	}
	return oplog.NetworkResetAsked
}

func (r Repair) send(ctx context.Context, gateway carrier.Gateway, card carrier.Card) error {
	if r == Unbind {
		return gateway.(carrier.Unbinder).Unbind(ctx, card)
	}
	return gateway.(carrier.NetworkResetter).ResetNetwork(ctx, card)
}

// Repair asks the carrier once, after logging the request. It is for staff, since its refusal quotes the carrier.
func (d *Diagnoser) Repair(ctx context.Context, scope customer.Scope, actor oplog.Actor, iccid string, repair Repair) error {
	card, err := d.find(ctx, scope, iccid)
	switch {
	case err != nil:
		return err
	case !scope.IsEveryone():
		return customer.ErrStaffOnly
	case card.IsRetired():
		return fleet.ErrRetired
	case !repair.OfferedBy(card.account.Protocol().Abilities):
		return fault.Conflict("error.not_offered")
	}
	err = d.DB.Tx(ctx, func(tx bun.Tx) error {
		return oplog.Write(ctx, tx, &oplog.Entry{At: d.DB.Clock.Now(), Type: repair.logged(), SubjectID: card.ID, CustomerID: card.CustomerID, Actor: actor})
	})
	if err != nil {
		return fmt.Errorf("log the repair of card %s: %w", card.ICCID, err)
	}

	ctx = context.WithoutCancel(ctx)
	asking, cancel := context.WithTimeout(ctx, d.patience())
	defer cancel()
	failed := d.callNow(asking, card, func(ctx context.Context, gateway carrier.Gateway) error {
		return repair.send(ctx, gateway, card.Keys())
	})
	if err := d.DB.Tx(ctx, func(tx bun.Tx) error { return d.followUp(ctx, tx, card, repair, failed) }); err != nil {
		return fmt.Errorf("record the repair of card %s: %w", card.ICCID, err)
	}
	switch {
	case failed == nil:
		return nil
	case carrier.Failure(failed).NoEffect:
		return fault.Conflict("error.repair_refused", failed.Error())
	default:
		return fault.Conflict("error.repair_unanswered", failed.Error())
	}
}

// followUp logs a failure, and reads the status after an unbinding, which may have lifted the carrier's stop.
func (d *Diagnoser) followUp(ctx context.Context, tx bun.Tx, card *subject, repair Repair, failed error) error {
	if failed != nil {
		entry := &oplog.Entry{
			At: d.DB.Clock.Now(), Type: oplog.RepairFailed, SubjectID: card.ID, CustomerID: card.CustomerID, Target: string(repair), Note: failed.Error(),
		}
		if err := oplog.Write(ctx, tx, entry); err != nil {
			return err
		}
	}
	if repair != Unbind {
		return nil
	}
	return d.checkNow(ctx, tx, card, schedule.Status)
}
