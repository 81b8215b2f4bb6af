package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// requireTag adds a criterion on cards or on devices, unless the tag is blank.
func (l *list) requireTag(tag string) {
	if tag == "" {
		return
	}
	l.require(criterion{
		test: exists(sql("tags where tag = ? and holder_id = listed.id", tag)),
		keys: l.keysIn(indexRange{table: "tags", idColumn: "holder_id", column: "tag", value: sql("?", tag)}),
		// Cards and devices share the table of tags.
		keysNeedTest: true,
	})
}

// byCustomersRow is the newest first, with a card that has no customer in the place of its device.
var byCustomersRow = &order{rank: sql("case when customer = '' then holder_id else id end")}

// requireCardCustomer adds the criterion that a card is a customer's, unless the name is blank.
// As in the reports, a card with no customer counts for its device's.
func (l *list) requireCardCustomer(ctx context.Context, tx bun.Tx, name string) error {
	if name == "" {
		return nil
	}
	own := l.ofCustomers(sql("lower(?)", name))
	devices := (&list{table: deviceTable}).ofCustomers(sql("lower(?)", name))
	found, err := devices.measure(ctx, tx, store.Key{}, 1)
	if err != nil || found == 0 {
		l.require(own)
		return err
	}
	ownKeys := func(after store.Key, limit int64) fragment {
		return sql("select at, id as rank, id from (?) own", own.keys(store.Key{ID: after.Rank}, limit))
	}
	// A device stands for itself where all its cards name a customer, so that it counts against the scan's limit.
	devicesKeys := func(after store.Key, limit int64) fragment {
		return byCustomersRow.page(sql(`select device.at, device.id as rank, coalesce(card.id, device.id) as id
			from (?) device left join cards card on card.holder_id = device.id and card.customer = ''`,
			devices.keys(upToRank(after), limit+1)), after, limit)
	}
	l.require(criterion{
		test:  sql("? or customer = '' and (select ? from devices where id = listed.holder_id)", own.test, devices.test),
		order: byCustomersRow, keys: merged(ownKeys, devicesKeys), keysNeedTest: true,
	})
	return nil
}
