package find

import (
	"cmp"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// index is a stretch of an index whose last columns are the list's key.
type index struct {
	// table and id are the list's own when blank.
	table, id string
	// where spells out a partial index's predicate, and fixes any columns before lead.
	where fragment
	// lead is the column just before the key, if any, and value what it holds throughout the stretch.
	lead  string
	value fragment
}

// inOrder reads a stretch of an index, newest first.
func (l *list) inOrder(ix index) source {
	return func(after store.Key, limit int64) fragment {
		at, id := bun.Safe("null::timestamptz"), bun.Safe(cmp.Or(ix.id, "id"))
		conditions, order := []fragment{sql("true")}, sql("? desc", id)
		switch {
		case l.time != "":
			at = bun.Safe(l.time)
			conditions, order = append(conditions, l.period(after)...), sql("? desc, ?", at, order)
		case after.ID != 0:
			conditions = append(conditions, sql("? < ?", id, after.ID))
		}
		if ix.where.Query != "" {
			conditions = append(conditions, ix.where)
		}
		if ix.lead != "" {
			// With "=" the planner may follow the primary key instead, hoping to meet
			// the value soon. A range, ordered by its column, leaves it only this index.
			conditions = append(conditions, sql("?0 >= ?1 and ?0 <= ?1", bun.Safe(ix.lead), ix.value))
			order = sql("? desc, ?", bun.Safe(ix.lead), order)
		}
		return sql("select ? as at, ? as id from ? where ? order by ? limit ?",
			at, id, bun.Ident(cmp.Or(ix.table, l.table)), join(" and ", conditions), order, limit)
	}
}

// period confines a list by time to its range, and to what follows a key.
func (l *list) period(after store.Key) (conditions []fragment) {
	at := bun.Ident(l.time)
	if !l.from.IsZero() {
		conditions = append(conditions, sql("? >= ?", at, l.from))
	}
	switch {
	case after.ID != 0 && (l.to.IsZero() || after.At.Before(l.to)):
		conditions = append(conditions, sql("(?, id) < (?, ?)", at, after.At, after.ID))
	case !l.to.IsZero():
		conditions = append(conditions, sql("? < ?", at, l.to))
	}
	return conditions
}

// merged reads several sources as one.
func merged(sources ...source) source {
	if len(sources) == 1 {
		return sources[0]
	}
	return func(after store.Key, limit int64) fragment {
		parts := []fragment{sql("select null::timestamptz as at, 0::bigint as id where false")}
		for _, rows := range sources {
			parts = append(parts, rows(after, limit))
		}
		return sql("select distinct at, id from (?) merged order by at desc, id desc limit ?", join(" union all ", parts), limit)
	}
}

// among is the source of rows whose ids are known, in a list by id.
func among(ids []int64) source {
	return func(after store.Key, limit int64) fragment {
		return sql("select distinct null::timestamptz as at, id from unnest(?0) id where ?1 = 0 or id < ?1 order by id desc limit ?2",
			store.IDs(ids), after.ID, limit)
	}
}

// oneOf is the criterion that the lead column of an index on the list's table holds one of some values.
func oneOf[T any](l *list, ix index, values ...T) criterion {
	if ix.where.Query == "" {
		ix.where = sql("true")
	}
	parts := make([]criterion, len(values))
	for i, value := range values {
		ix.value = sql("?", value)
		parts[i] = criterion{test: sql("? and ? = ?", ix.where, bun.Safe(ix.lead), ix.value), rows: l.inOrder(ix)}
	}
	return either(parts...)
}

// partial is the criterion that a partial index on the list's key has as its predicate.
func (l *list) partial(predicate string) criterion {
	return criterion{test: sql(predicate), rows: l.inOrder(index{where: sql(predicate)})}
}

func (l *list) require(c criterion) { l.criteria = append(l.criteria, c) }

// either is the criterion that any of some others holds.
func either(criteria ...criterion) criterion {
	sources, tests := []source{}, []fragment{sql("false")}
	for _, c := range criteria {
		sources, tests = append(sources, c.rows), append(tests, c.test)
	}
	return criterion{test: join(" or ", tests), rows: merged(sources...)}
}
