package customer

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
)

// AliasesColumn selects, as "aliases", the former names (曾用名) of the row of customers that a query calls customer.
const AliasesColumn = `array(select name from customer_names
	where customer_id = customer.id and key <> customer_key(customer.name) order by key) as aliases`

// NamedWith is SQL for the ids of the customers with some text in a name or a former name.
func NamedWith(text string) schema.QueryWithArgs {
	return bun.SafeQuery("select customer_id from customer_names where strpos(key, (select customer_key(?))) > 0", text)
}

// claimName gives a customer one more name, or another spelling of one that it has.
func claimName(ctx context.Context, tx bun.Tx, id int64, name string) error {
	var claimed []string
	err := tx.NewRaw(`insert into customer_names (key, name, customer_id) values (customer_key(?0), ?0, ?1)
		on conflict (key) do update set name = excluded.name where customer_names.customer_id = ?1 returning key`, name, id).Scan(ctx, &claimed)
	if err != nil {
		return fmt.Errorf("rename customer %d: %w", id, err)
	}
	if len(claimed) == 0 {
		return nameTaken(ctx, tx, name)
	}
	return nil
}

func nameTaken(ctx context.Context, tx bun.Tx, name string) error {
	other, err := Find(ctx, tx, Everyone, name)
	if err != nil {
		return err
	}
	return fault.Conflict("error.customer_name_taken", other.Name).On("name")
}

// DropAlias frees a former name of a customer for others, if it has that one.
func DropAlias(ctx context.Context, db *store.DB, actor oplog.Actor, id int64, typed string) error {
	alias, err := fault.RequiredLine("alias", typed, MaxName)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		c, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		var dropped []string
		err = tx.NewRaw("delete from customer_names where customer_id = ? and key = customer_key(?) and key <> customer_key(?) returning name",
			id, alias, c.Name).Scan(ctx, &dropped)
		if err != nil {
			return fmt.Errorf("drop a former name of customer %d: %w", id, err)
		}
		if len(dropped) == 0 {
			return nil
		}
		return oplog.Write(ctx, tx, &oplog.Entry{
			At: db.Clock.Now(), Type: oplog.CustomerEdited, Actor: actor, CustomerID: id, Target: c.Name,
			Changes: shown.Diff(shown.Values{shown.List("aliases", "", dropped)}, shown.Values{shown.List[string]("aliases", "", nil)}),
		})
	})
}
