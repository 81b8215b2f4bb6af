package verify

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/alert"
	"simdesk/app/platform/store"
)

// Money is the invariant that a customer's balance is the sum of its entries, and that those agree with the orders.
const Money Invariant = "money"

// matchesOrders is one of the checks of holders. An order from an import, or with no customer, has no entry. Status 4 is cancelled.
const matchesOrders = `
	select holder_id, problem from (
		select holder_id, case
			when charged is null and refunded is not null then format('order %s was refunded, and never charged', order_no)
			when charged <> price_fen then format('order %s cost %s fen, and was charged %s', order_no, price_fen, charged)
			when refunded > charged then format('order %s was charged %s fen, and refunded %s', order_no, charged, refunded)
			when charged is not null and (refunded is not null) <> (select status = 4 from package_usages where id = usage_id) then
				format(case when refunded is null then 'order %s was cancelled, and not reversed' else 'order %s was reversed, and not cancelled' end, order_no)
			end as problem
		from orders sale cross join lateral (
			select -sum(amount_fen) filter (where kind = 'order') as charged, sum(amount_fen) filter (where kind = 'refund') as refunded
			from balance_entries where order_id = sale.id) entries
		where holder_id ?0) judged
	where problem is not null`

// addsUpEntries selects what is wrong with the customers ?0. It reads each ledger from the time ?1 on, and takes the entry before that as right.
const addsUpEntries = `
	select 'customer ' || name as subject, problem
	from customers
	left join lateral (
		select balance_fen, spent_fen from balance_entries where customer_id = customers.id and at < ?1 order by at desc, id desc limit 1) opening on true
	cross join lateral (
		select coalesce(sum(amount_fen), 0) as amount, coalesce(sum(spent), 0) as spent, min(id) filter (where misplaced) as first_wrong
		from (
			select id, amount_fen, spent,
				balance_fen <> coalesce(opening.balance_fen, 0) + sum(amount_fen) over so_far
					or spent_fen <> coalesce(opening.spent_fen, 0) + sum(spent) over so_far as misplaced
			from balance_entries cross join lateral (select case when order_id is null then 0 else -amount_fen end as spent) part
			where customer_id = customers.id and at >= ?1 window so_far as (order by at, id rows unbounded preceding)) entry) since
	cross join lateral (select coalesce(opening.balance_fen, 0) + since.amount as balance, coalesce(opening.spent_fen, 0) + since.spent as spent) sums
	cross join lateral (select case
		when customers.balance_fen <> sums.balance then format('it has a balance of %s fen, and its entries add up to %s', customers.balance_fen, sums.balance)
		when customers.spent_fen <> sums.spent then format('it has spent %s fen, and its orders and refunds add up to %s', customers.spent_fen, sums.spent)
		when first_wrong is not null then format('entry %s has other totals than the entries up to it', first_wrong)
		when merged_into is not null and customers.balance_fen <> 0 then format('it was merged, and still has %s fen', customers.balance_fen)
		end as problem) judged
	where customers.id ?0 and problem is not null order by customers.id`

const (
	// customersAtOnce is how many customers' ledgers one statement adds up.
	customersAtOnce = 100
	// shortLedgers is how many entries in all are still read whole every night.
	shortLedgers = 1_000_000
)

// checkLedgers holds every customer's balance to its entries. From says of a customer from when on its ledger is read, with zero for all of it.
func checkLedgers(ctx context.Context, db *store.DB, from func(customerID int64) time.Time) (findings []Finding, err error) {
	for after := int64(0); ; {
		var ids []int64
		if err := db.NewRaw("select id from customers where id > ? order by id limit ?", after, customersAtOnce).Scan(ctx, &ids); err != nil {
			return nil, fmt.Errorf("list the customers to check: %w", err)
		}
		if len(ids) == 0 {
			return findings, nil
		}
		after = ids[len(ids)-1]
		byStart := make(map[time.Time][]int64)
		for _, id := range ids {
			byStart[from(id)] = append(byStart[from(id)], id)
		}
		for start, ids := range byStart {
			found, err := checkLedgersFrom(ctx, db, ids, start)
			if err != nil {
				return nil, err
			}
			findings = append(findings, found...)
		}
	}
}

func checkLedgersFrom(ctx context.Context, db bun.IDB, customerIDs []int64, start time.Time) (findings []Finding, err error) {
	if err := db.NewRaw(addsUpEntries, inIDs(customerIDs), start).Scan(ctx, &findings); err != nil {
		return nil, fmt.Errorf("check %s: %w", Money, err)
	}
	for i := range findings {
		findings[i].Invariant = Money
	}
	return findings, nil
}

func wholeLedger(int64) time.Time { return time.Time{} }

// checkLedgersTonight reads a share of the ledgers whole, and the others since the last pass. It reads
// all of them whole while they are short, or while the night before found something that must not be forgotten.
func (p *pass) checkLedgersTonight(ctx context.Context, db *store.DB) ([]Finding, error) {
	var allWhole bool
	err := db.NewRaw(`select (select coalesce(max(id), 0) from balance_entries) < ?
		or exists (select from alerts where kind = ? and resolved_at is null)`, shortLedgers, alert.VerifyFailed).Scan(ctx, &allWhole)
	if err != nil {
		return nil, fmt.Errorf("choose the ledgers to read whole: %w", err)
	}
	return checkLedgers(ctx, db, func(customerID int64) time.Time {
		if allWhole || customerID%nightsPerRound == p.Nights%nightsPerRound {
			return time.Time{}
		}
		return p.ChangedSince
	})
}
