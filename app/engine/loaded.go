package engine

import (
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/settings"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/store"
)

// loaded is what a change has read. Events edit its holders, cards, meters, packages and periods in place.
type loaded struct {
	settings   settings.Settings
	alertRules alert.Rules
	accounts   carrieraccount.Accounts
	policies   schedule.Policies

	holders     []*holder
	holdersByID map[int64]*holder
	cards       map[int64]*card
	usages      map[int64]store.Edit[subscription.PackageUsage]
	periods     map[periodKey]*subscription.Period
	pools       pools

	// onSale has the terms of the packages that were ordered, by code.
	onSale map[string]*catalog.Terms
	// unusedUsageIDs were drawn for package usages that the change may add.
	unusedUsageIDs []int64
}

func newLoaded() loaded {
	return loaded{
		holdersByID: make(map[int64]*holder),
		cards:       make(map[int64]*card),
		usages:      make(map[int64]store.Edit[subscription.PackageUsage]),
		periods:     make(map[periodKey]*subscription.Period),
		onSale:      make(map[string]*catalog.Terms),
	}
}

// holder is a locked holder with its cards, and its current and pending packages.
type holder struct {
	*fleet.Holder
	row      store.Edit[fleet.Holder]
	packages subscription.Queue
	cards    []*card
	// pool is set on a pool, which then has no cards here.
	pool  *pool
	check checkRequest
	// pendingNotLoaded is set when its pending packages were not loaded, since none could start.
	pendingNotLoaded bool
	// mostCharged is the card whose reading in this change charged the most.
	mostCharged *card
}

// card is a card of a locked holder.
type card struct {
	*fleet.Card
	row store.Edit[fleet.Card]
	// meter is loaded only where an event needs it.
	meter store.Edit[meter.Meter]
	// charged is what a reading in this change charged, and riseIndex its index in the account's Rises, if it is among them.
	charged   int64
	riseIndex *int
	// commandAlertOpen is whether its command_failed alert is open.
	commandAlertOpen bool
	// rescheduleCommand has the card's command scheduled afresh, even if the card is unchanged.
	rescheduleCommand bool
	// named is set when the event asked for this very card.
	named bool
}

type periodKey struct{ usageID, start int64 }

// holderOf returns the holder whose packages a card uses.
func (c *Change) holderOf(card *fleet.Card) *holder { return c.holdersByID[card.PayerID()] }

func (c *Change) accountOf(card *fleet.Card) *carrieraccount.Account {
	return c.accounts.ByID(card.AccountID)
}

func (c *Change) intervalsOf(card *fleet.Card) schedule.Intervals {
	return c.policies.For(card.AccountID, card.State)
}

func (h *holder) verified() bool {
	if h.pool != nil {
		return h.pool.Verified > 0
	}
	cards := make([]*fleet.Card, len(h.cards))
	for i, card := range h.cards {
		cards[i] = card.Card
	}
	return fleet.Verified(cards)
}

// Card returns a card that the lock was meant to cover, whose edits are saved
// with the change. It is missing only if it changed holders while we waited.
func (c *Change) Card(id int64) (*fleet.Card, error) {
	if found := c.cards[id]; found != nil {
		found.named = true
		return found.Card, nil
	}
	return nil, errBusy
}
