package find

import (
	"slices"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/hold"
)

// The lists of cards that ask for no work, and so are not counted with WorkLists.
const (
	// Stock (库存) is the cards in service with no customer, in no pool, and no current or pending package.
	Stock WorkList = "stock"
	// Differing cards kept another customer than their device's when customers became records.
	Differing WorkList = "customer_differs"
)

// CardLists lists what CardFilter.List takes.
var CardLists = slices.Concat(WorkLists, []WorkList{Stock, Differing})

// CardListsFor lists those that a scope sees.
func CardListsFor(scope customer.Scope) []WorkList {
	if scope.IsEveryone() {
		return CardLists
	}
	return WorkListsFor(scope)
}

// inStock spells its predicate exactly as the partial index does.
func (l *list) inStock() criterion {
	indexed := sql("customer_id is null and supply = ? and retired_at is null", hold.NoSupply)
	return criterion{
		test: sql("? and pool_id is null and ?", indexed, payerMeets(sql("not queued"))), slowness: 1,
		keys: l.keysIn(indexRange{where: indexed}), keysNeedTest: true,
	}
}

func (l *list) differingFromDevice() criterion {
	return criterion{
		test: sql("(select customer_id <> listed.customer_id from devices where id = listed.holder_id) is true"), slowness: 1,
		keys: l.keysIn(indexRange{table: "differing_cards", idColumn: "card_id"}), keysNeedTest: true,
	}
}
