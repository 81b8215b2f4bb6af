package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
)

// BySystem stands in a filter for oplog.System. No user or token can have it as a name.
const BySystem = "(system)"

// OperationFilter picks the entries of the operation log that meet all its fields.
type OperationFilter struct {
	Subject
	// Actor is an oplog.Actor, or BySystem.
	Actor string
	Type  oplog.Type
	Period
}

func (f *OperationFilter) params() params {
	return params{"iccid": &f.ICCID, "device": &f.DeviceNo, "pool": &f.PoolNo, "actor": &f.Actor, "type": (*string)(&f.Type), "from": &f.From, "to": &f.To}
}

// ParseOperationFilter reads the operation log's query parameters, and refuses any others.
func ParseOperationFilter(values url.Values) (f OperationFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("type", f.Type, oplog.Types...), f.check())
}

// Values returns the parameters that ParseOperationFilter reads.
func (f OperationFilter) Values() url.Values { return f.params().values() }

func (OperationFilter) table() table { return operationTable }

func (f OperationFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) (err error) {
	if l.from, l.to, err = f.bounds(now.Location()); err != nil {
		return err
	}
	if err := l.requireSubject(ctx, tx, "subject_id", f.Subject); err != nil {
		return err
	}
	switch f.Actor {
	case "":
	case BySystem:
		l.require(criterion{test: sql("actor is null")})
	default:
		known, err := staff.ActorsKnownTo(ctx, tx, l.scope)
		if err != nil {
			return err
		}
		// To an agent, the name of one of our staff is like a name that nobody has.
		l.require(oneOf(l, indexRange{column: "actor"}, known.Name(oplog.Actor(f.Actor))))
	}
	if !l.scope.IsEveryone() {
		l.require(criterion{test: ofTypeForAgents()})
	}
	if f.Type != "" {
		l.require(oneOf(l, indexRange{column: "type"}, f.Type))
	}
	return nil
}

// OperationTypesFor lists the types of entry that a scope sees.
func OperationTypesFor(scope customer.Scope) []oplog.Type {
	if scope.IsEveryone() {
		return oplog.Types
	}
	return oplog.ForAgents
}

// Operation is a log entry with the names of its subject and its package, where it has them.
type Operation struct {
	oplog.Entry `bun:",extend"`
	Subject

	PackageName string `bun:",scanonly"`
	// Customer is the present name of the customer whom the entry concerned.
	Customer string `bun:",scanonly"`
}

const operationCustomer = bun.Safe("(select name from customers where id = operation.customer_id) as customer")

// Operations returns a page of the operation log, newest first.
func Operations(ctx context.Context, db *store.DB, scope customer.Scope, filter OperationFilter, request store.PageRequest) (store.Page[*Operation], error) {
	return pageOf(ctx, db, scope, filter, request, func(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (entries []*Operation, err error) {
		err = tx.NewRaw(`with keys as (?) select operation.*, ?, ?, ? from keys
			cross join lateral (select * from operations where at = keys.at and id = keys.id limit 1) operation
			order by operation.at desc, operation.id desc`,
			keyRows(keys), subjectColumnsFor("operation.subject_id", scope), packageName("operation.usage_id"), operationCustomer).Scan(ctx, &entries)
		if err != nil {
			return nil, err
		}
		return entries, ConcealOperations(ctx, tx, scope, entries)
	})
}

func keyRows(keys []store.Key) fragment {
	rows := make([]fragment, len(keys))
	for i, key := range keys {
		rows[i] = sql("?::timestamptz, ?::bigint", key.At, key.ID)
	}
	return sql("select * from (values ?) given (at, id)", join(", ", rows))
}

// maxActors is how many people and tokens Actors returns.
const maxActors = 2000

// Actors returns the people and tokens that the log names, in order. It steps through the index from one to the next.
// An agent gets its own customer's.
func Actors(ctx context.Context, db *store.DB, scope customer.Scope) ([]oplog.Actor, error) {
	if !scope.IsEveryone() {
		known, err := staff.ActorsKnownTo(ctx, db, scope)
		return known.Own, err
	}
	return read(ctx, db, "list the actors of the log", func(tx bun.Tx) (actors []oplog.Actor, err error) {
		err = tx.NewRaw(`with recursive actors (name) as (
				select min(actor) from operations
				union all select (select min(actor) from operations where actor > name) from actors where name is not null)
			select name from actors where name is not null limit ?`, maxActors).Scan(ctx, &actors)
		return actors, err
	})
}
