package fleet

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// FindCard returns the card with an ICCID, as a person typed it. One outside the scope is as unknown as one that does not exist.
func FindCard(ctx context.Context, db bun.IDB, scope customer.Scope, typed string) (*Card, error) {
	iccid, err := ParseICCID(typed)
	if err != nil {
		return nil, err
	}
	card := new(Card)
	err = db.NewSelect().Model(card).ColumnExpr(WithCustomer).Where("iccid = ? and ?", iccid, scope.Covers("customer_id + 0")).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.card_unknown", iccid).On("iccid")
	}
	if err != nil {
		return nil, fmt.Errorf("look up card %s: %w", iccid, err)
	}
	return card, nil
}

// FindDevice returns the device with a number.
func FindDevice(ctx context.Context, db bun.IDB, scope customer.Scope, typed string) (*Device, error) {
	number, err := ParseDeviceNo(typed)
	if err != nil {
		return nil, err
	}
	device := new(Device)
	err = db.NewSelect().Model(device).ColumnExpr(WithCustomer).Where("device_no = ? and ?", number, scope.Covers("customer_id + 0")).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("error.device_unknown", number).On("device_no")
	}
	if err != nil {
		return nil, fmt.Errorf("look up device %s: %w", number, err)
	}
	return device, nil
}

// DeviceOf returns the device that a card is in, or nil.
func DeviceOf(ctx context.Context, db bun.IDB, card *Card) (*Device, error) {
	if !card.InDevice() {
		return nil, nil
	}
	device := &Device{ID: card.HolderID}
	if err := db.NewSelect().Model(device).ColumnExpr(WithCustomer).WherePK().Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the device of card %s: %w", card.ICCID, err)
	}
	return device, nil
}

// ICCIDOf returns the ICCID of the newest card with an MSISDN, or blank if there is none.
func ICCIDOf(ctx context.Context, db bun.IDB, msisdn string) (iccid string, err error) {
	err = db.NewRaw("select coalesce((select iccid from cards where msisdn = ? order by id desc limit 1), '')", msisdn).Scan(ctx, &iccid)
	if err != nil {
		return "", fmt.Errorf("look up a card by its number: %w", err)
	}
	return iccid, nil
}

// NumberGivenBy returns the ICCID of the SIM whose number a card took over, or blank if it took none.
func NumberGivenBy(ctx context.Context, db bun.IDB, iccid string) (predecessor string, err error) {
	err = db.NewRaw(`select coalesce((select old.iccid from cards card join cards old on old.id = card.replaces_id
		where card.iccid = ? and old.carrier_reasons = ?), '')`, iccid, carrier.ReasonNumberPassed).Scan(ctx, &predecessor)
	if err != nil {
		return "", fmt.Errorf("look up the SIM that card %s replaced: %w", iccid, err)
	}
	return predecessor, nil
}
