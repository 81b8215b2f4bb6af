package fleet

import (
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/customer"
)

// OutOfScope is SQL for whether an id is that of a card, device or pool which a scope cannot open.
// An agent keeps its orders and its history when what they are about passes to another customer.
func OutOfScope(id bun.Safe, scope customer.Scope) schema.QueryWithArgs {
	if scope.IsEveryone() {
		return bun.SafeQuery("false")
	}
	return bun.SafeQuery(`coalesce(
		(select (?1) is not true from cards where id = ?0),
		(select (?1) is not true from devices where id = ?0),
		(select (?1) is not true from pools where id = ?0), false)`, id, scope.Covers("customer_id + 0"))
}
