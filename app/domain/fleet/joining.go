package fleet

import (
	"context"
	"strconv"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// CheckJoinsDevice refuses a card that can join no other device. HasPackages says whether it has one that is current or pending.
func CheckJoinsDevice(ctx context.Context, db bun.IDB, card *Card, hasPackages bool) error {
	switch err := checkStandsAlone(ctx, db, card); {
	case err != nil:
		return err
	case card.IsRetired():
		return ErrRetired
	case hasPackages:
		return fault.Conflict("error.card_has_packages", card.ICCID)
	default:
		return nil
	}
}

// CheckJoinsPool is CheckJoinsDevice for a pool.
func CheckJoinsPool(ctx context.Context, db bun.IDB, card *Card, hasPackages bool) error {
	switch err := checkStandsAlone(ctx, db, card); {
	case err != nil:
		return err
	case card.IsRetired():
		return fault.Conflict("error.retired_joins_no_pool", card.ICCID)
	case hasPackages:
		return fault.Conflict("error.packages_keep_from_pool", card.ICCID)
	default:
		return nil
	}
}

func checkStandsAlone(ctx context.Context, db bun.IDB, card *Card) error {
	if card.InPool() {
		return CheckNotInPool(ctx, db, card, "error.card_in_pool")
	}
	return CheckNotInDevice(ctx, db, card, "error.card_in_device")
}

// CheckDeviceSize refuses to let a device have so many cards in service.
func CheckDeviceSize(cards int) error {
	if cards > MaxDeviceCards {
		return fault.Conflict("error.device_full", strconv.Itoa(MaxDeviceCards))
	}
	return nil
}

// CheckPoolSize refuses to let a pool have so many members.
func CheckPoolSize(members int64) error {
	if members > MaxPoolCards {
		return fault.Conflict("error.pool_full", strconv.Itoa(MaxPoolCards))
	}
	return nil
}

// CheckRenewsAlone refuses to switch the automatic renewal of a card whose device or pool has the switch.
func CheckRenewsAlone(ctx context.Context, db bun.IDB, card *Card) error {
	if card.InPool() {
		return fault.Conflict("error.auto_renew_for_pool", card.ICCID)
	}
	return CheckNotInDevice(ctx, db, card, "error.auto_renew_for_device")
}
