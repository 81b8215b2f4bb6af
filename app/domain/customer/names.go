package customer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Ref is a customer's id and present name. The zero value is nobody.
type Ref struct {
	ID   int64
	Name string
	// Added is set by the Ensure that created it.
	Added bool `bun:"-"`
}

// Refs are customers, by the names that they were asked for under.
type Refs map[string]Ref

// Resolve looks up parsed names. It leaves out those that are blank or unknown.
func Resolve(ctx context.Context, db bun.IDB, names ...string) (Refs, error) {
	return resolve(ctx, db, names, "")
}

// Ensure is Resolve that creates the unknown ones. None of them can be merged away until tx ends.
func Ensure(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, names ...string) (Refs, error) {
	const untilCommit = "for key share of customer"
	found, err := resolve(ctx, tx, names, untilCommit)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" || found[name].ID != 0 })
	if len(missing) == 0 {
		return found, nil
	}
	inserted, err := insertNamed(ctx, tx, actor, now, missing)
	if err != nil {
		return nil, err
	}
	added, err := resolve(ctx, tx, missing, untilCommit)
	if err != nil {
		return nil, err
	}
	for _, name := range missing {
		if added[name].ID == 0 {
			return nil, errJustMerged
		}
	}
	for _, ref := range inserted {
		ref.Added = true
		added[ref.Name] = ref
	}
	maps.Copy(found, added)
	return found, nil
}

var errJustMerged = fault.Conflict("error.customer_just_merged").Lasting(time.Second)

func resolve(ctx context.Context, db bun.IDB, names []string, lock string) (Refs, error) {
	found := make(Refs)
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return found, nil
	}
	var rows []struct {
		Typed string
		Ref
	}
	err := db.NewRaw(`
		with named as materialized (
			select typed, (select customer_id from customer_names where key = customer_key(typed)) from unnest(?::text[]) typed)
		select typed, customer.id, customer.name from named join customers customer on id = customer_id
		where id = any(array(select customer_id from named)) and merged_into is null order by id ?`, pgdialect.Array(names), bun.Safe(lock)).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("look up %d customers by name: %w", len(names), err)
	}
	for _, row := range rows {
		found[row.Typed] = row.Ref
	}
	return found, nil
}

// insertNamed creates and logs a customer for each name that is free. Of several spellings it takes the first.
func insertNamed(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, names []string) (added []Ref, err error) {
	err = tx.NewRaw(`
		with free as (
			insert into customer_names (key, name, customer_id)
			select key, name, nextval(pg_get_serial_sequence('customers', 'id'))
			from (select distinct on (1) customer_key(name) as key, name from unnest(?::text[]) with ordinality typed (name, place) order by 1, place) first
			on conflict do nothing returning customer_id, name)
		insert into customers (id, name, created_at) select customer_id, name, ? from free returning id, name`,
		pgdialect.Array(names), now).Scan(ctx, &added)
	if err != nil {
		return nil, fmt.Errorf("add %d customers: %w", len(names), err)
	}
	entries := make([]*oplog.Entry, len(added))
	for i, ref := range added {
		entries[i] = &oplog.Entry{At: now, Type: oplog.CustomerAdded, Actor: actor, CustomerID: ref.ID, Target: ref.Name}
	}
	return added, oplog.Write(ctx, tx, entries...)
}

// Names returns the names of the customers with some ids.
func Names(ctx context.Context, db bun.IDB, ids ...int64) (map[int64]string, error) {
	var refs []Ref
	if err := db.NewRaw("select id, name from customers where id = any(?)", store.IDs(ids)).Scan(ctx, &refs); err != nil {
		return nil, fmt.Errorf("load the names of %d customers: %w", len(ids), err)
	}
	names := make(map[int64]string, len(refs))
	for _, ref := range refs {
		names[ref.ID] = ref.Name
	}
	return names, nil
}

// Matching returns the ids of up to so many customers with some text in a name or a former name. One whose whole name it is comes first.
func Matching(ctx context.Context, db bun.IDB, scope Scope, text string, most int) (ids []int64, exact bool, err error) {
	var rows []struct {
		CustomerID int64
		Exact      bool
	}
	err = db.NewRaw(`select customer_id, bool_or(key = (select customer_key(?0))) as exact from customer_names
		where strpos(key, (select customer_key(?0))) > 0 and ?2 group by 1 order by 2 desc, 1 limit ?1`, text, most, scope.Covers("customer_id")).Scan(ctx, &rows)
	if err != nil {
		return nil, false, fmt.Errorf("search the customers' names: %w", err)
	}
	for _, row := range rows {
		ids = append(ids, row.CustomerID)
	}
	return ids, len(rows) > 0 && rows[0].Exact, nil
}
