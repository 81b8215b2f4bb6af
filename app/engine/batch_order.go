package engine

import (
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
)

// BatchOrder is one order that is placed for many cards or holders.
type BatchOrder struct {
	PackageCode string
	// TermsID holds it to the terms that the package had when it was confirmed.
	TermsID int64
	// StartOn is as in an OrderRequest. A day that passes while the batch runs counts as today.
	StartOn string
}

// ForCard is the Action of placing it.
func (o BatchOrder) ForCard(c *Change, card *fleet.Card) error { return o.place(c, card.ID) }

// ForHolders is the HolderAction of placing it.
func (o BatchOrder) ForHolders(c *Change, ids []int64) (Refusals, error) {
	return c.eachHolder(ids, func(h *holder) error { return o.place(c, h.ID) })
}

func (o BatchOrder) place(c *Change, holderID int64) error {
	terms, err := c.termsOnSale(o.PackageCode)
	if err != nil {
		return err
	}
	if terms.ID != o.TermsID {
		return fault.Conflict("error.terms_changed", terms.Name)
	}
	_, err = c.orderWith(holderID, OrderRequest{PackageCode: o.PackageCode, StartOn: subscription.StartOnOrToday(o.StartOn, c.Now)})
	return err
}
