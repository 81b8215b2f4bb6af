// Package fleet keeps the cards (卡) and devices (设备): who they are, and how to find them.
// It adds them, and keeps their tags and notes. Every later change to one goes through package engine.
package fleet

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/renewal"
	"simdesk/app/platform/fault"
)

// MaxDeviceCards is how many cards can share a device's packages.
const MaxDeviceCards = 16

// Holder (载体) is what a package is bought for: a card, a device or a pool, whose id it shares.
type Holder struct {
	bun.BaseModel `bun:"table:holders,alias:holder"`

	ID          int64 `bun:",pk"`
	TopPriority int
	// CustomerID is whose it is. It is zero for nobody, and while its card is in a device.
	CustomerID int64 `bun:",nullzero"`
	// DueAt is when the clock alone next changes something.
	DueAt time.Time `bun:",nullzero"`
	// EndsAt is the end of the current main package, for so many cards, and Queued whether another waits.
	EndsAt      time.Time `bun:",nullzero"`
	EndingCards int
	Queued      bool
	LapsedAt    time.Time `bun:",nullzero"`
	// HasHeldCard puts it first in the sweep.
	HasHeldCard bool
	renewal.Automatic
	IsPool bool
}

// Card is a SIM on one carrier account.
type Card struct {
	bun.BaseModel `bun:"table:cards,alias:card"`

	ID int64 `bun:",pk"`
	// HolderID is the card's device, or the card itself.
	HolderID int64
	// PoolID is the pool whose packages it uses. It is then its own holder.
	PoolID    int64 `bun:",nullzero"`
	AccountID int64
	ICCID     string `bun:"iccid"`
	MSISDN    string `bun:"msisdn,nullzero"`
	IMEI      string `bun:"imei,nullzero"`
	CreatedAt time.Time
	// CustomerID is whose it is, since AssignedAt if it has ever changed hands.
	CustomerID int64     `bun:",nullzero"`
	AssignedAt time.Time `bun:",nullzero"`
	// Customer is the name, where a query has asked for customer.NameColumn. On a card to be added it can stand for the id.
	Customer string `bun:",scanonly"`
	// ReplacesID is the SIM whose place this one took.
	ReplacesID int64 `bun:",nullzero"`
	// VerifiedAt is when the carrier first reported its real-name registration (实名).
	VerifiedAt time.Time `bun:",nullzero"`
	// StoppedByAgent is set when the manual hold, while it stands, is one that the customer's agents may lift.
	StoppedByAgent bool
	hold.Service
}

// InDevice reports whether the card shares a device's packages.
func (c *Card) InDevice() bool { return c.HolderID != c.ID }

// IsRetired reports whether the card has been taken out of service for good.
func (c *Card) IsRetired() bool { return !c.RetiredAt.IsZero() }

// Keys are how carriers address the card.
func (c *Card) Keys() carrier.Card { return carrier.Card{ICCID: c.ICCID, MSISDN: c.MSISDN} }

// Verified reports whether one of a holder's cards in service is registered.
func Verified(cards []*Card) bool {
	return slices.ContainsFunc(cards, func(c *Card) bool { return !c.VerifiedAt.IsZero() && !c.IsRetired() })
}

// Device is a set of cards that share packages.
type Device struct {
	bun.BaseModel `bun:"table:devices,alias:device"`

	ID        int64 `bun:",pk"`
	DeviceNo  string
	CreatedAt time.Time
	// CustomerID and Customer are as on a card.
	CustomerID int64  `bun:",nullzero"`
	Customer   string `bun:",scanonly"`
	// CaseTwin is above zero where an earlier version let in a number that differs from another only in case.
	CaseTwin int `bun:",scanonly"`
}

// Membership records that a card's traffic before LeftAt is another holder's, or nobody's.
type Membership struct {
	bun.BaseModel `bun:"table:memberships,alias:membership"`

	ID       int64 `bun:",pk,autoincrement"`
	CardID   int64
	HolderID int64 `bun:",nullzero"`
	LeftAt   time.Time
}

// ErrRetired refuses an action on a card that is out of service for good.
var ErrRetired = fault.Conflict("error.card_retired")

// CheckOrderable refuses a card that can take no package of its own.
func CheckOrderable(ctx context.Context, db bun.IDB, card *Card) error {
	if card.IsRetired() {
		return ErrRetired
	}
	if card.InPool() {
		return CheckNotInPool(ctx, db, card, "error.order_for_pool")
	}
	return CheckNotInDevice(ctx, db, card, "error.order_for_device")
}

// CheckNotInDevice refuses a card that is in a device, with a sentence that names the device.
func CheckNotInDevice(ctx context.Context, db bun.IDB, card *Card, key string) error {
	device, err := DeviceOf(ctx, db, card)
	if err == nil && device != nil {
		return fault.Conflict(key, card.ICCID, device.DeviceNo)
	}
	return err
}
