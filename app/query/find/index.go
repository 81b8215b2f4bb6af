package find

import (
	"cmp"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// indexRange is a part of an index whose last columns are the list's key. Its zero value is the whole table.
type indexRange struct {
	// table and idColumn are the list's own when blank.
	table, idColumn string
	// where spells out a partial index's predicate, and fixes any columns before column.
	where fragment
	// column is the one just before the key, if any, and value what it holds throughout the range.
	column string
	value  fragment
}

// keysIn reads a range of an index, newest first.
func (l *list) keysIn(r indexRange) keyQuery {
	return func(after store.Key, limit int64) fragment {
		at := bun.Safe(cmp.Or(l.table.timeColumn, "null::timestamptz"))
		id := bun.Safe(cmp.Or(r.idColumn, "id"))
		conditions := []fragment{sql("true")}
		order := sql("? desc", id)
		switch {
		case l.table.byTime():
			conditions = append(conditions, l.timeConditions(after)...)
			order = sql("? desc, ?", at, order)
		case after.ID != 0:
			conditions = append(conditions, sql("? < ?", id, after.ID))
		}
		if r.where.Query != "" {
			conditions = append(conditions, r.where)
		}
		if r.column != "" {
			conditions = append(conditions, l.holdsValue(r))
			order = sql("? desc, ?", bun.Safe(r.column), order)
		}
		return sql("select ? as at, 0::bigint as rank, ? as id from ? where ? order by ? limit ?",
			at, id, bun.Ident(cmp.Or(r.table, l.table.name)), join(" and ", conditions), order, limit)
	}
}

// holdsValue is the condition on a range's column. With "=" the planner may follow the primary key
// instead, hoping to meet the value soon. These forms, ordered by the column, leave it only the range's index.
func (l *list) holdsValue(r indexRange) fragment {
	if l.table.byTime() {
		// Only this one lets a period end the scan, but it keeps the order only on an index's first column.
		return sql("?0 in (?1, ?1)", bun.Safe(r.column), r.value)
	}
	// Since both bounds include the value, a condition on the id still says where the scan starts.
	return sql("?0 >= ?1 and ?0 <= ?1", bun.Safe(r.column), r.value)
}

// timeConditions confine a list by time to its period, and to what follows a key.
func (l *list) timeConditions(after store.Key) (conditions []fragment) {
	at := bun.Ident(l.table.timeColumn)
	if !l.from.IsZero() {
		conditions = append(conditions, sql("? >= ?", at, l.from))
	}
	keyInPeriod := after.ID != 0 && (l.to.IsZero() || after.At.Before(l.to))
	switch {
	case keyInPeriod:
		conditions = append(conditions, sql("(?, id) < (?, ?)", at, after.At, after.ID))
	case !l.to.IsZero():
		conditions = append(conditions, sql("? < ?", at, l.to))
	}
	return conditions
}

// merged reads as one the keys of several queries, which all descend.
func merged(queries ...keyQuery) keyQuery {
	if len(queries) == 1 {
		return queries[0]
	}
	return func(after store.Key, limit int64) fragment {
		parts := []fragment{sql("select null::timestamptz as at, 0::bigint as rank, 0::bigint as id where false")}
		for _, keys := range queries {
			parts = append(parts, keys(after, limit))
		}
		return sql("select distinct at, rank, id from (?) merged order by at desc, rank desc, id desc limit ?", join(" union all ", parts), limit)
	}
}

// keysOfIDs reads rows whose ids are known, in a list by id.
func keysOfIDs(ids []int64) keyQuery {
	return func(after store.Key, limit int64) fragment {
		return sql("select distinct null::timestamptz as at, 0::bigint as rank, id from unnest(?0) id where ?1 = 0 or id < ?1 order by id desc limit ?2",
			store.IDs(ids), after.ID, limit)
	}
}

// oneOf is the criterion that the column of an index on the list's table holds one of some distinct values.
func oneOf[T any](l *list, r indexRange, values ...T) criterion {
	if r.where.Query == "" {
		r.where = sql("true")
	}
	parts := make([]criterion, len(values))
	for i, value := range values {
		r.value = sql("?", value)
		parts[i] = criterion{test: sql("? and ? = ?", r.where, bun.Safe(r.column), r.value), keys: l.keysIn(r)}
	}
	c := either(parts...)
	// No row has two of the values, so counting need not merge them.
	c.quickCount = func(limit int64) fragment {
		keys := []fragment{sql("select where false")}
		for _, part := range parts {
			keys = append(keys, sql("select from (?) keys", part.keys(store.Key{}, limit)))
		}
		return sql("select count(*) from (? limit ?) first", join(" union all ", keys), limit)
	}
	return c
}

// inPartialIndex is the criterion that a partial index on the list's key has as its predicate.
func (l *list) inPartialIndex(predicate fragment) criterion {
	return criterion{test: predicate, keys: l.keysIn(indexRange{where: predicate})}
}
