package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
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

// requireCustomer adds the criterion that a row belongs to the customer with a name or a former name, unless that is blank.
func (l *list) requireCustomer(ctx context.Context, tx bun.Tx, name string) error {
	if name == "" {
		return nil
	}
	found, err := customer.Resolve(ctx, tx, name)
	l.require(l.ofCustomers(found[name].ID))
	return err
}
