package subscription

import (
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
)

// OrderCompleted is the status of every order: one that fails is not stored.
const OrderCompleted = "completed"

// MaxExternalNo is the length of the longest number that another system may give an order.
const MaxExternalNo = 100

// Order (订单) is the sale of one package.
type Order struct {
	bun.BaseModel `bun:"table:orders,alias:sale"`

	ID      int64 `bun:",pk"`
	OrderNo string
	UsageID int64
	// JoinedCards is set on an order that adds the shares of so many cards to a pool's package, which has an order of its own.
	JoinedCards int64 `bun:",nullzero"`
	// HolderID is whom it was bought for. The package moves on when a SIM is replaced.
	HolderID       int64
	PackageCode    string
	IdempotencyKey string `bun:",nullzero"`
	// RequestDigest stands for what came with the key and is in no other field. Orders from before there were digests have none.
	RequestDigest string `bun:",nullzero"`
	CreatedBy     oplog.Actor
	CreatedAt     time.Time
	// CustomerID is who bought it and PriceFen what they paid, whatever becomes of the holder or the package.
	CustomerID int64 `bun:",nullzero"`
	PriceFen   int64
	// ExternalNo is its number in the shop, or in the system that it was imported from.
	ExternalNo string `bun:",nullzero"`
	// StartOn is the day that it named, as 2026-04-01.
	StartOn string `bun:",nullzero"`
}

// NewOrder returns the order for a usage, which shares its id.
func NewOrder(u *PackageUsage, by oplog.Actor, at time.Time) *Order {
	return &Order{
		ID: u.ID, OrderNo: fmt.Sprintf("SD%s%010d", at.Format("20060102"), u.ID), UsageID: u.ID,
		HolderID: u.HolderID, PackageCode: u.Terms.Code, CreatedBy: by, CreatedAt: at,
		CustomerID: u.CustomerID, PriceFen: u.ListPriceFen(),
	}
}
