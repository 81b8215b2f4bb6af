package engine

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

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
		// No key that is sent holds a tab, so each customer's keys are its own.
		r.Key = fmt.Sprintf("%d\t%s", scope.CustomerID(), key)
	}
	return cmp.Or(keyErr, numberErr, billing.CheckPrice(r.PriceFen))
}

// replay returns the order that the request's key already stands for, or nil.
func (c *Change) replay(r OrderRequest, holderID int64) (*subscription.Order, error) {
	if r.Key == "" {
		return nil, nil
	}
	order := new(subscription.Order)
	switch err := c.Tx.NewSelect().Model(order).Where("idempotency_key = ?", r.Key).Scan(c.ctx); {
	case errors.Is(err, sql.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("look up the idempotency key: %w", err)
	case !r.asksFor(order, holderID):
		return nil, billing.ErrKeyReused
	default:
		return order, nil
	}
}

// asksFor reports whether an order is what the request asks for. With no price of its own, any will do, since prices change.
func (r OrderRequest) asksFor(order *subscription.Order, holderID int64) bool {
	samePrice := r.PriceFen == nil || *r.PriceFen == order.PriceFen
	return order.HolderID == holderID && order.PackageCode == strings.TrimSpace(r.PackageCode) && order.ExternalNo == r.ExternalNo && samePrice
}
