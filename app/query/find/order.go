package find

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Sort is an order of cards that a person can choose.
type Sort string

// The sorts. Cards with no package, or no usage, come last.
const (
	// ByExpiry puts the soonest end of a current main package first.
	ByExpiry Sort = "expiry"
	// ByUsage puts the largest usage of the current packages first.
	ByUsage Sort = "usage"
)

// Sorts lists them.
var Sorts = []Sort{ByExpiry, ByUsage}

// MaxSorted is the most cards that are sorted as they stand. In a longer list, ByUsage goes by the last count of activity.
const MaxSorted = pageBudget - 1

// MaxSortedOfCustomer is MaxSorted for one customer's cards. They lie far apart in a large fleet, so each may take a read from the disk.
const MaxSortedOfCustomer = 100

// order is a sequence of cards other than the newest first. A nil *order is that one.
type order struct {
	// at and rank are SQL for the parts of the key of the card called "listed". Either may be blank.
	at, rank  fragment
	ascending bool
}

var (
	byStop      = &order{at: sql("network_changed_at"), ascending: true}
	byLapse     = &order{at: sql("lapsed_at")}
	byStaleness = &order{at: sql("(select stale_at from ?)", usageCheckOf("listed.id")), ascending: true}
	// byHolder is the newest first, with a device's cards together.
	byHolder = &order{rank: sql("holder_id")}
)

// sortBy gives the list an order that its caller chose, in place of any that came with a criterion.
func (l *list) sortBy(ctx context.Context, tx bun.Tx, sort Sort) error {
	switch sort {
	case ByExpiry:
		l.sortedTable = l.everyCardByExpiry()
	case ByUsage:
		var err error
		if l.sortedTable, err = l.everyCardByUsage(ctx, tx); err != nil {
			return err
		}
	default:
		return nil
	}
	l.order = l.sortedTable.order
	return nil
}

// page selects from some keys the first that follow one.
func (o *order) page(keys fragment, after store.Key, limit int64) fragment {
	var columns, values, sequence []fragment
	add := func(column bun.Safe, value fragment) {
		columns = append(columns, sql("?", column))
		values = append(values, value)
		sequence = append(sequence, sql("? ?", column, o.direction()))
	}
	if o.hasTime() {
		add("at", sql("?::timestamptz", after.At))
	}
	if o.hasRank() {
		add("rank", sql("?", after.Rank))
	}
	add("id", sql("?", after.ID))
	follows := sql("true")
	if after.ID != 0 {
		follows = sql("(?) ? (?)", bun.List(columns), o.laterOperator(), bun.List(values))
	}
	return sql("select at, rank, id from (?) unsorted where ? order by ? limit ?", keys, follows, bun.List(sequence), limit)
}

func (o *order) hasTime() bool { return o != nil && o.at.Query != "" }

func (o *order) hasRank() bool { return o != nil && o.rank.Query != "" }

func (o *order) laterOperator() bun.Safe {
	if o != nil && o.ascending {
		return ">"
	}
	return "<"
}

func (o *order) direction() bun.Safe {
	if o != nil && o.ascending {
		return "asc"
	}
	return "desc"
}

// sorted reads in this order the cards of keys that come in another, and of which there are no more than most.
func (o *order) sorted(keys keyQuery, most int64) keyQuery {
	at := sql("null")
	rank := sql("0")
	if o.hasTime() {
		at = o.at
	}
	if o.hasRank() {
		rank = o.rank
	}
	placed := sql(`select place.* from (?) few cross join lateral (
		select (?)::timestamptz as at, (?)::bigint as rank, id from cards listed where id = few.id offset 0) place`, keys(store.Key{}, most), at, rank)
	return func(after store.Key, limit int64) fragment { return o.page(placed, after, limit) }
}

// keysIn reads an index on a time and a card's id.
func (o *order) keysIn(table, timeColumn, idColumn bun.Safe, where fragment) keyQuery {
	return func(after store.Key, limit int64) fragment {
		return o.page(sql("select ? as at, 0::bigint as rank, ? as id from ? listed where ?", timeColumn, idColumn, table, where), after, limit)
	}
}

// keysOfCardsIn reads the cards of holders, whose keys come in this order with the holder's id as their rank.
// The holders' query includes the key that it is given, since some of that holder's cards may be left.
// A holder with no card stands for itself and fails the test, so that it counts against the scan's limit.
func (o *order) keysOfCardsIn(holders keyQuery) keyQuery {
	return func(after store.Key, limit int64) fragment {
		return o.page(sql(`select holder.at, holder.rank, coalesce(card.id, holder.rank) as id
			from (?) holder left join cards card on card.holder_id = holder.rank`, holders(after, limit+1)), after, limit)
	}
}

// thenTheRest reads the cards that an index has, and after them every card of the list's customer, or of the fleet, once more, at a place that follows all
// of those. The criterion's test must pass only the cards whose place that is.
func (l *list) thenTheRest(o *order, indexed keyQuery, place store.Key) keyQuery {
	at := sql("null")
	if !place.At.IsZero() {
		at = sql("?", place.At)
	}
	rest := func(after store.Key, limit int64) fragment {
		follows := sql("(?0 = 0 or id ?1 ?0)", after.ID, o.laterOperator())
		sequence := sql("id ?", o.direction())
		if l.ofOneCustomer() {
			follows = sql("? and ?", l.holdsValue(indexRange{column: "customer_id", value: sql("?", l.whose.CustomerID())}), follows)
			sequence = sql("customer_id ?, ?", o.direction(), sequence)
		}
		return sql("select ?::timestamptz as at, ?::bigint as rank, id from cards where ? order by ? limit ?", at, place.Rank, follows, sequence, limit)
	}
	return func(after store.Key, limit int64) fragment {
		if amongTheRest := after.ID != 0 && after.At.Equal(place.At) && after.Rank == place.Rank; amongTheRest {
			return rest(after, limit)
		}
		return sql("(?) union all (?) limit ?", indexed(after, limit), rest(store.Key{}, limit), limit)
	}
}

// upToRank is the key from which an index by id, newest first, reads the holder that is another key's rank, and older ones.
func upToRank(after store.Key) store.Key {
	if after.ID == 0 {
		return store.Key{}
	}
	return store.Key{ID: after.Rank + 1}
}
