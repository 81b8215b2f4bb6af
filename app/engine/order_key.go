package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// keySeparator stands between a customer's id and its agent's key. No key that is sent holds it, so each customer's keys are its own.
const keySeparator = "\t"

// digestBytes is enough to tell apart the few requests that come with one key.
const digestBytes = 8

// checkSale checks the request's key, price and number, and puts them as they are stored.
func (r *OrderRequest) checkSale(scope customer.Scope) error {
	if r.PriceFen != nil && !scope.IsEveryone() {
		return customer.ErrStaffOnly
	}
	key, keyErr := fault.Line("Idempotency-Key", r.Key, billing.MaxKey)
	externalNo, numberErr := fault.Line("external_no", r.ExternalNo, subscription.MaxExternalNo)
	r.Key = key
	r.ExternalNo = externalNo
	if key != "" && !scope.IsEveryone() {
		r.Key = fmt.Sprint(scope.CustomerID(), keySeparator, key)
	}
	return cmp.Or(keyErr, numberErr, billing.CheckPrice(r.PriceFen))
}

// replay returns the order that the request's key already stands for, or nil.
func (c *Change) replay(r OrderRequest, holderID int64) (*subscription.Order, error) {
	if r.Key == "" {
		return nil, nil
	}
	var orders []*subscription.Order
	if err := c.Tx.NewSelect().Model(&orders).Where("idempotency_key = any(?)", c.keysLike(r.Key)).Scan(c.ctx); err != nil {
		return nil, fmt.Errorf("look up the idempotency key: %w", err)
	}
	if i := slices.IndexFunc(orders, func(order *subscription.Order) bool { return r.asksFor(order, holderID) }); i >= 0 {
		return orders[i], nil
	}
	if slices.ContainsFunc(orders, func(order *subscription.Order) bool { return order.IdempotencyKey == r.Key }) {
		return nil, billing.ErrKeyReused
	}
	return nil, nil
}

// keysLike is SQL for an array of a stored key and, for an agent's, the same key of each customer that was merged into its own.
// So an order that is sent again across a merge is not charged twice.
func (c *Change) keysLike(stored string) schema.QueryWithArgs {
	if c.Scope().IsEveryone() {
		return bun.SafeQuery("array[?]", stored)
	}
	_, sent, _ := strings.Cut(stored, keySeparator)
	return bun.SafeQuery("array(select unnest(?)::text || ?)", billing.WithMerged(c.Scope().CustomerID()), keySeparator+sent)
}

// digest stands for those parts of a request with a key that its order does not keep.
func (r OrderRequest) digest() string {
	if r.Key == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%t %t %q", r.PriceFen != nil, r.StartNow, strings.TrimSpace(r.Reason)))
	return hex.EncodeToString(sum[:digestBytes])
}

// asksFor reports whether an order is what the request asks for. Where neither gave a price, any will do, since prices change.
func (r OrderRequest) asksFor(order *subscription.Order, holderID int64) bool {
	samePrice := r.PriceFen == nil || *r.PriceFen == order.PriceFen
	samePackage := order.PackageCode == strings.TrimSpace(r.PackageCode) && order.StartOn == strings.TrimSpace(r.StartOn)
	sameRest := order.RequestDigest == "" || order.RequestDigest == r.digest()
	return order.HolderID == holderID && samePackage && order.ExternalNo == r.ExternalNo && samePrice && sameRest
}
