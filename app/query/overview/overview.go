// Package overview reads a card or a device as it stands at one instant, for pages and the API.
package overview

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// Holder is a card that is in no device or pool, a device or a pool, with all that was bought for it.
type Holder struct {
	*fleet.Holder
	// Device and Pool are nil unless the holder is one.
	Device *fleet.Device
	Pool   *fleet.Pool
	Cards  []*Card
	// Packages are of every status, oldest order first. Slots says when each pending one is expected to run.
	Packages subscription.Queue
	Slots    map[int64]subscription.Slot
	// Verified is set when one of its cards has passed real-name registration.
	Verified bool
	Now      time.Time
	// Scope is that of whoever asked. All that is read from the holder keeps to it.
	Scope customer.Scope

	lastSafetyPass time.Time
}

// Card is a card with its account and meter.
type Card struct {
	*fleet.Card
	Account *carrieraccount.Account
	Meter   *meter.Meter
	Holder  *Holder
	// Member is its place in its pool, or nil.
	Member *fleet.Member
}

// CheckedAt is when a current package was last compared with its limit: on
// request, with a reading, or by the last safety pass that finished.
func (h *Holder) CheckedAt(u *subscription.PackageUsage) time.Time {
	checked := clock.Latest(u.ActivatedAt, u.CheckedAt, h.lastSafetyPass)
	for _, card := range h.Cards {
		checked = clock.Latest(checked, card.Meter.ReadAt)
	}
	return checked
}

// OfCard reads the card with an ICCID.
func OfCard(ctx context.Context, db *store.DB, scope customer.Scope, iccid string) (card *Card, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		found, err := fleet.FindCard(ctx, tx, scope, iccid)
		if err != nil {
			return err
		}
		if found.InPool() {
			card, err = loadMember(ctx, tx, scope, found, db.Clock.Now())
			return err
		}
		h, err := load(ctx, tx, scope, found.HolderID, db.Clock.Now())
		if err != nil {
			return err
		}
		card = h.Cards[slices.IndexFunc(h.Cards, func(c *Card) bool { return c.ID == found.ID })]
		return nil
	})
	return card, err
}

// OfDevice reads the device with a number.
func OfDevice(ctx context.Context, db *store.DB, scope customer.Scope, deviceNo string) (*Holder, error) {
	device, err := fleet.FindDevice(ctx, db, scope, deviceNo)
	if err != nil {
		return nil, err
	}
	return OfHolder(ctx, db, scope, device.ID)
}

// OfUsage reads the holder that has a package usage, and returns the usage too.
func OfUsage(ctx context.Context, db *store.DB, scope customer.Scope, usageID int64) (h *Holder, u *subscription.PackageUsage, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		holderID, err := subscription.HolderOf(ctx, tx, usageID)
		if err != nil {
			return err
		}
		if h, err = load(ctx, tx, scope, holderID, db.Clock.Now()); err != nil {
			return err
		}
		if u = h.Packages.Find(usageID); u == nil || !scope.Sees(h.CustomerID) {
			return subscription.UnknownUsage(usageID)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return h, u, nil
}

// OfHolder reads the holder with an id.
func OfHolder(ctx context.Context, db *store.DB, scope customer.Scope, id int64) (h *Holder, err error) {
	err = db.Snapshot(ctx, func(tx bun.Tx) error {
		h, err = load(ctx, tx, scope, id, db.Clock.Now())
		return err
	})
	if err == nil && !scope.Sees(h.CustomerID) {
		return nil, fleet.ErrNotInScope
	}
	return h, err
}

func load(ctx context.Context, tx bun.Tx, scope customer.Scope, id int64, now time.Time) (*Holder, error) {
	h := &Holder{Holder: &fleet.Holder{ID: id}, Now: now, Scope: scope}
	var (
		devices  []*fleet.Device
		cards    []*fleet.Card
		meters   []*meter.Meter
		accounts carrieraccount.Accounts
		pass     engine.SafetyPass
	)
	err := store.InOrder(
		func() error { return tx.NewSelect().Model(h.Holder).WherePK().Scan(ctx) },
		func() error {
			return tx.NewSelect().Model(&devices).ColumnExpr(fleet.WithCustomer).Where("id = ?", id).Scan(ctx)
		},
		func() error {
			return tx.NewSelect().Model(&cards).ColumnExpr(fleet.WithCustomer).Where("holder_id = ?", id).Order("id").Scan(ctx)
		},
		func() error {
			return tx.NewSelect().Model(&meters).Where("card_id in (select id from cards where holder_id = ?)", id).Order("card_id").Scan(ctx)
		},
		func() error { return h.loadPool(ctx, tx) },
		func() error { return tx.NewSelect().Model(&pass).Scan(ctx) },
		func() (err error) { accounts, err = find.AccountsFor(ctx, tx, scope); return err },
		func() (err error) { h.Packages, err = subscription.Load(ctx, tx, "holder_id = ?", id); return err },
	)
	if err != nil {
		return nil, fmt.Errorf("load holder %d: %w", id, err)
	}
	if len(devices) > 0 {
		h.Device = devices[0]
	}
	for i, card := range cards {
		h.Cards = append(h.Cards, &Card{Card: card, Account: accounts.ByID(card.AccountID), Meter: meters[i], Holder: h})
	}
	h.Verified = fleet.Verified(cards) || h.Pool != nil && h.Pool.Verified > 0
	h.lastSafetyPass = pass.FinishedFrom
	h.Slots = h.Packages.Estimates(now, h.Verified)
	h.keepToScope()
	return h, nil
}
