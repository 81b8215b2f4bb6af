package merge

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
)

// batchSize is how many rows of one table a transaction moves.
const batchSize = 2000

// part is rows that name a customer. Its statement moves up to ?2 of them from ?0 to ?1.
// None waits for a lock: a row that is busy is left for a later batch, so a merge delays no reading and cannot deadlock with one.
type part struct{ table, statement string }

// holdings moves the rows of a table with their holders, under the locks by which the engine guards both.
func holdings(table, holderColumn string) part {
	return part{table, fmt.Sprintf(`
		with named as (select id, %[2]s as holder_id from %[1]s where customer_id = ?0 limit ?2),
		locked as (select id from holders where id = any(array(select holder_id from named)) for no key update skip locked),
		moved as (update holders set customer_id = ?1 where id = any(array(select id from locked)) and customer_id + 0 = ?0)
		update %[1]s set customer_id = ?1
		where id = any(array(select id from named where holder_id in (select id from locked))) and customer_id + 0 = ?0
			and %[2]s + 0 in (select id from locked)`, table, holderColumn)}
}

// records moves the rows of a table that has an index on customer_id.
func records(table string) part {
	return part{table, fmt.Sprintf(`update %[1]s set customer_id = ?1
		where ctid = any(array(select ctid from %[1]s where customer_id = ?0 limit ?2 for no key update skip locked))`, table)}
}

// parts has the holders first, since they go on making history for the customer that they name. The usage ledger
// and past_customers stay as they are: they have no index by customer, and are read through merged_into.
var parts = []part{
	holdings("pools", "id"),
	holdings("devices", "id"),
	holdings("cards", "holder_id"),
	{"orders", `
		with batch as (
			select sale.id, usage_id from orders sale join package_usages usage on usage.id = usage_id
			where sale.customer_id = ?0 limit ?2 for no key update skip locked),
		moved as (update package_usages set customer_id = ?1 where id = any(array(select usage_id from batch)) and customer_id = ?0)
		update orders set customer_id = ?1 where id = any(array(select id from batch))`},
	records("alerts"),
	records("operations"),
}

// moveBatch goes through the parts up to the first that it cannot finish, and ends the merge if there is none. It reports whether it got anywhere.
func moveBatch(ctx context.Context, tx bun.Tx, fromID, intoID int64) (progressed bool, err error) {
	// The statistics still count the rows that have moved, and would have the planner look for the rest through whole tables.
	if _, err := tx.ExecContext(ctx, "set local enable_seqscan = off"); err != nil {
		return false, fmt.Errorf("keep the merge to indexes: %w", err)
	}
	for _, p := range parts {
		moved, left, err := p.move(ctx, tx, fromID, intoID)
		if err != nil {
			return false, fmt.Errorf("move the %s of customer %d to %d: %w", p.table, fromID, intoID, err)
		}
		if progressed = progressed || moved > 0; left {
			return progressed, nil
		}
	}
	if _, err := tx.ExecContext(ctx, "delete from customer_merges where customer_id = ?", fromID); err != nil {
		return false, fmt.Errorf("end the merge of customer %d: %w", fromID, err)
	}
	return true, nil
}

func (p part) move(ctx context.Context, tx bun.Tx, fromID, intoID int64) (moved int64, left bool, err error) {
	result, err := tx.ExecContext(ctx, p.statement, fromID, intoID, batchSize)
	if err != nil {
		return 0, false, err
	}
	if moved, err = result.RowsAffected(); err != nil {
		return 0, false, err
	}
	left, err = tx.NewSelect().Table(p.table).Where("customer_id = ?", fromID).Exists(ctx)
	return moved, left, err
}

// moveAgents passes a customer's users and tokens to another, with the batches and diagnoses that they can see. A batch gives up a key that is taken.
func moveAgents(ctx context.Context, tx bun.Tx, fromID, intoID int64) error {
	_, err := tx.ExecContext(ctx, `
		update users set customer_id = ?1 where customer_id = ?0;
		update api_tokens set customer_id = ?1 where customer_id = ?0;
		update diagnoses set customer_id = ?1 where customer_id = ?0;
		update batches moved set customer_id = ?1, key = nullif(key, (select key from batches where key = moved.key and customer_id = ?1))
		where customer_id = ?0`, fromID, intoID)
	if err != nil {
		return fmt.Errorf("move the agents of customer %d to %d: %w", fromID, intoID, err)
	}
	return nil
}
