package engine

import (
	"fmt"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/renewal"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Renew orders each holder's latest main package so many times over, or not at all.
// It refuses a package that has been edited since the catalogue's newest terms were those with an id.
func Renew(periods int, newestTermsID int64) HolderAction {
	return func(c *Change, ids []int64) (Refusals, error) {
		latest, err := c.latestMainCodes(ids)
		if err != nil {
			return nil, err
		}
		offers := make(renewalOffers)
		return c.eachHolder(ids, func(h *holder) error {
			if skip := h.renewalSkip(); skip != nil {
				return skip
			}
			if latest[h.ID] == "" {
				return renewal.ErrNoPackage
			}
			terms, err := offers.find(c, latest[h.ID])
			if err != nil {
				return err
			}
			if terms.ID > newestTermsID {
				return fault.Conflict("error.terms_changed", terms.Name)
			}
			return c.orderPeriods(h, terms, periods)
		})
	}
}

// renewalSkip returns why the holder is not renewed, or nil.
func (h *holder) renewalSkip() *fault.Error {
	var cards renewal.Cards
	if h.pool != nil {
		cards = h.pool.Cards()
	}
	for _, card := range h.cards {
		cards.Add(&card.Service)
	}
	return renewal.Skip(cards, h.packages.Next() != nil)
}

// latestMainCodes returns, by holder, the code of its LatestMain.
func (c *Change) latestMainCodes(ids []int64) (map[int64]string, error) {
	codes := make(map[int64]string, len(ids))
	var lapsed []int64
	for _, id := range ids {
		if main := c.holdersByID[id].packages.Main(); main != nil {
			codes[id] = main.Terms.Code
		} else {
			lapsed = append(lapsed, id)
		}
	}
	if len(lapsed) == 0 {
		return codes, nil
	}
	var ended []struct {
		HolderID int64
		Code     string
	}
	// One that this change has expired is still current in its row.
	err := c.Tx.NewRaw(`select holder.id as holder_id, (select code from package_terms where id = latest.terms_id)
		from unnest(?) holder (id) cross join lateral (
			select terms_id from package_usages where holder_id = holder.id `+subscription.LatestMainSQL+`) latest`,
		store.IDs(lapsed)).Scan(c.ctx, &ended)
	if err != nil {
		return nil, fmt.Errorf("look up the last packages of %d holders: %w", len(lapsed), err)
	}
	for _, row := range ended {
		codes[row.HolderID] = row.Code
	}
	return codes, nil
}

// renewalOffers remembers the packages that are withdrawn, so that each is looked up once for all its holders.
type renewalOffers map[string]*fault.Error

func (withdrawn renewalOffers) find(c *Change, code string) (*catalog.Terms, error) {
	if refusal := withdrawn[code]; refusal != nil {
		return nil, refusal
	}
	terms, err := c.termsOnSale(code)
	withdrawn[code] = fault.As(err)
	return terms, err
}

// orderPeriods checks first that the holder can take, and its customer pay for, every one of the orders.
func (c *Change) orderPeriods(h *holder, terms *catalog.Terms, periods int) error {
	if _, err := h.packages.Admit(terms, h.TopPriority+periods-1); err != nil {
		return err
	}
	price, err := c.priceFor(h, terms)
	if err != nil {
		return err
	}
	if err := c.checkFunds(h, price*int64(periods)); err != nil {
		return err
	}
	for range periods {
		if _, err := c.order(h.ID, terms.Code); err != nil {
			return err
		}
	}
	return nil
}
