package engine

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Target names a holder: a card, a device or a pool, and only one of them.
type Target struct {
	ICCID    string
	DeviceNo string
	PoolNo   string
}

// Find returns the id of the card, device or pool.
func (t Target) Find(ctx context.Context, db bun.IDB, scope customer.Scope) (int64, error) {
	switch {
	case t.PoolNo != "" && t.ICCID == "" && t.DeviceNo == "":
		pool, err := fleet.FindPool(ctx, db, scope, t.PoolNo)
		if err != nil {
			return 0, err
		}
		return pool.ID, nil
	case t.PoolNo != "" || (t.ICCID == "") == (t.DeviceNo == ""):
		return 0, fault.Invalid("iccid", "error.card_or_device")
	case t.ICCID != "":
		card, err := fleet.FindCard(ctx, db, scope, t.ICCID)
		if err != nil {
			return 0, err
		}
		return card.ID, nil
	default:
		device, err := fleet.FindDevice(ctx, db, scope, t.DeviceNo)
		if err != nil {
			return 0, err
		}
		return device.ID, nil
	}
}

// OrderRequest asks for one package for one holder.
type OrderRequest struct {
	Target
	PackageCode string
	// Key makes the request safe to repeat. It may be blank.
	Key string
	// PriceFen is what the whole order costs, in place of the customer's price. Only staff may give it.
	PriceFen *int64
	// ExternalNo is the order's number in another system. It may be blank.
	ExternalNo string
	// StartNow ends the current main package early, so that this one starts at
	// once. It needs a Reason, and nothing else pending.
	StartNow bool
	Reason   string
	// StartOn is the day before which a main package does not start, as 2026-04-01. It may be blank.
	StartOn string
}

// Order sells a package. The same key again returns the same order.
func (e *Engine) Order(ctx context.Context, actor oplog.Actor, r OrderRequest) (order *subscription.Order, err error) {
	holderID, err := r.Find(ctx, e.db, e.scope)
	if err != nil {
		return nil, err
	}
	if err := r.checkSale(e.scope); err != nil {
		return nil, err
	}
	doing := fmt.Sprintf("order a package for holder %d", holderID)
	err = e.inOrderLine(ctx, holderID, request{doing: doing, actor: actor, lock: holdersOfCards([]int64{holderID}, holderID), work: func(c *Change) error {
		if order, err = c.replay(r, holderID); order != nil || err != nil {
			return err
		}
		if order, err = c.orderWith(holderID, r); err != nil {
			return err
		}
		order.IdempotencyKey = r.Key
		order.RequestDigest = r.digest()
		return c.startOrdered(c.holdersByID[holderID], order, r)
	}})
	if store.Violates(err, "orders_idempotency_key_key") {
		err = billing.ErrKeyReused // Another holder's order took the key meanwhile.
	}
	if fault.As(err) != nil && !e.scope.IsEveryone() { // No refusal may give away a package that is kept from the agent.
		_, unseen := billing.FindAsSeenBy(ctx, e.db, e.scope, r.PackageCode)
		err = cmp.Or(unseen, err)
	}
	if err != nil {
		return nil, err
	}
	return order, nil
}

// OrderPackage is the action of ordering a package for a card.
func OrderPackage(code string) Action {
	return func(c *Change, card *fleet.Card) error {
		_, err := c.order(card.ID, code)
		return err
	}
}

func (c *Change) order(holderID int64, code string) (*subscription.Order, error) {
	return c.orderWith(holderID, OrderRequest{PackageCode: code})
}

// orderWith is where every package is sold. It refuses before it has changed anything.
func (c *Change) orderWith(holderID int64, r OrderRequest) (*subscription.Order, error) {
	terms, err := c.termsOnSale(r.PackageCode)
	if err := cmp.Or(c.checkHolderInScope(holderID), err); err != nil {
		return nil, err
	}
	if card := c.cards[holderID]; card != nil {
		if err := fleet.CheckOrderable(c.ctx, c.Tx, card.Card); err != nil {
			return nil, err
		}
	}
	h := c.holdersByID[holderID]
	u, err := h.packages.Admit(terms, h.TopPriority)
	if err != nil {
		return nil, err
	}
	if u.NotBefore, err = r.startDay(terms, c.Now); err != nil {
		return nil, err
	}
	price, err := c.priceOrder(h, terms, r.PriceFen)
	if err != nil {
		return nil, err
	}
	if err := c.addUsage(h, u); err != nil {
		return nil, err
	}
	order := subscription.NewOrder(u, c.request.actor, c.Now)
	order.PriceFen = price
	order.ExternalNo = r.ExternalNo
	order.StartOn = strings.TrimSpace(r.StartOn)
	c.bookOrder(h, order)
	entry := c.recordAction(oplog.Ordered, h.ID, "")
	entry.UsageID = u.ID
	entry.Target = order.OrderNo
	if err := c.hastenFirstChecks(h); err != nil {
		return nil, err
	}

	if !u.IsMain() {
		u.Status = subscription.Active
		u.ActivatedAt = c.Now
		u.StartsAt = c.Now
		u.PeriodStart = c.Now
		u.EndsAt = h.packages.Main().AddOnEnd(terms)
		c.readAfter(c.Now, h.cards...)
		return order, nil
	}
	c.startNext(h)
	return order, nil
}

// startOrdered ends the current package in favour of a new order that asked for it.
func (c *Change) startOrdered(h *holder, order *subscription.Order, r OrderRequest) error {
	ordered := h.packages.Find(order.UsageID)
	queued := ordered.Status == subscription.Pending && !ordered.Owed()
	if !r.StartNow || !queued {
		return nil
	}
	if ordered.AwaitsFirstUse() {
		return c.startByHand(h, ordered, r.Reason)
	}
	if h.packages.Next().ID != order.UsageID {
		return fault.Conflict("error.others_are_queued")
	}
	return c.endEarly(h, h.packages.Main(), r.Reason)
}

// firstPreviewID is above the id of any stored package usage.
const firstPreviewID = 1 << 60

// addUsage gives a new package usage its id, and its place on the holder.
func (c *Change) addUsage(h *holder, u *subscription.PackageUsage) (err error) {
	if c.engine.previewing() {
		// A sequence is not rolled back, and its numbers are those of the orders.
		c.unusedUsageIDs = []int64{firstPreviewID + int64(len(c.usages))}
	}
	if len(c.unusedUsageIDs) == 0 {
		// Taken under the lock, so that a holder's ids rise with its priorities.
		if c.unusedUsageIDs, err = store.NextIDs(c.ctx, c.Tx, "package_usages", len(c.holders)); err != nil {
			return err
		}
	}
	u.ID = c.unusedUsageIDs[0]
	c.unusedUsageIDs = c.unusedUsageIDs[1:]
	u.HolderID = h.ID
	u.CustomerID = h.CustomerID
	h.packages = append(h.packages, u)
	h.countShares()
	h.TopPriority = max(h.TopPriority, u.Priority)
	c.usages[u.ID] = store.Edit[subscription.PackageUsage]{Now: u}
	return nil
}

func (c *Change) termsOnSale(code string) (terms *catalog.Terms, err error) {
	if c.onSale[code] == nil {
		c.onSale[code], err = catalog.FindOnSale(c.ctx, c.Tx, code)
	}
	return c.onSale[code], err
}
