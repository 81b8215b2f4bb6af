package verify

// Customers is that a card, its device, its holder and its orders agree on whose they are.
const Customers Invariant = "customers"

// noMergeUnderWay spares the rows of customers that are being merged, which move a batch at a time. It takes two ids.
func noMergeUnderWay(first, second string) string {
	return "array[" + first + ", " + second + "] && array(select customer_id from customer_merges) is not true"
}

// customerChecks are as checks.
var customerChecks = []check{
	{Customers, `
		select id, format('it is customer %s''s, and its holder is customer %s''s', coalesce(own, 0), coalesce(holders, 0))
		from (
			select id, holder_id, customer_id as own, (select customer_id from holders where id = coalesce(card.pool_id, card.holder_id)) as holders
			from cards card where id ?0 and ` + poolIsSettled + `
			union all
			select id, id, customer_id, (select customer_id from holders where id = device.id) from devices device where id ?0
			offset 0) owned
		where own is distinct from holders and ` + noMergeUnderWay("own", "holders") + `
			and (id = holder_id or (select count(*) from differing_cards where card_id = owned.id) = 0)`},
	{Customers, `
		select id, format('it is customer %s''s, which does not exist or has been merged', customer_id)
		from holders where id ?0 and customer_id is not null and customer_id <> all (array(select customer_id from customer_merges))
			and (select merged_into is null from customers where id = holders.customer_id) is not true`},
	{Customers, `
		select holder_id, format('order %s is customer %s''s, and its package is customer %s''s', order_no, coalesce(own, 0), coalesce(packages, 0))
		from (
			select holder_id, order_no, customer_id as own, (select customer_id from package_usages where id = sale.usage_id) as packages
			from orders sale where holder_id ?0 and id = usage_id offset 0) sold
		where own is distinct from packages`},
}
