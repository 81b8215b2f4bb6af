package find

import (
	"context"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"golang.org/x/text/width"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// Text that matches more numbers or customers than this is refused as too broad.
	maxNumbers   = 2000
	maxCustomers = 100
)

var errTooBroad = fault.Invalid("q", "error.search_too_broad")

// numberLookup returns the ids of the rows in a scope that a number may mean.
type numberLookup func(context.Context, bun.Tx, customer.Scope, string) ([]int64, error)

// namedCustomers are those with some text in a name. Finding them reads every name, so a search does it once for all its lists.
type namedCustomers struct{ ids []int64 }

// customersNamed stops one past maxCustomers. Of so many it keeps only the one whose whole name the text is, if there is one.
func customersNamed(ctx context.Context, db bun.IDB, scope customer.Scope, text string) (*namedCustomers, error) {
	ids, exact, err := customer.Matching(ctx, db, scope, text, maxCustomers+1)
	if len(ids) > maxCustomers && exact {
		ids = ids[:1]
	}
	return &namedCustomers{ids: ids}, err
}

// requireText adds the criterion that typed text is one of a row's numbers, or a part of its customer's name. Agents search by numbers alone.
// Named is nil unless the customers have been found already.
func (l *list) requireText(ctx context.Context, tx bun.Tx, text string, named *namedCustomers, numbered numberLookup) error {
	if text == "" {
		return nil
	}
	ids, err := numbered(ctx, tx, l.scope, text)
	if err != nil {
		return err
	}
	if !l.scope.IsEveryone() && len(ids) <= maxNumbers {
		l.require(hasID(ids))
		return nil
	}
	if named == nil {
		if named, err = customersNamed(ctx, tx, l.scope, text); err != nil {
			return err
		}
	}
	customerIDs := named.ids
	if len(ids) > maxNumbers || len(customerIDs) > maxCustomers {
		return errTooBroad
	}
	matches := either(hasID(ids), l.ofCustomers(customerIDs...))
	// Counting needs no order, and so need not read the head of every customer's cards.
	matches.quickCount = func(limit int64) fragment {
		return sql("select count(*) from ((select id from ? where customer_id = any(?) limit ?) union select unnest(?)) matches",
			bun.Ident(l.table.name), store.IDs(customerIDs), limit, store.IDs(ids))
	}
	l.require(matches)
	return nil
}

// ofCustomers is the criterion that a row belongs to one of some customers.
func (l *list) ofCustomers(ids ...int64) criterion {
	return oneOf(l, indexRange{where: sql("customer_id is not null"), column: "customer_id"}, ids...)
}

// cardsNumbered returns the cards that a number may mean. A whole ICCID that is on file means that card alone.
func cardsNumbered(ctx context.Context, tx bun.Tx, scope customer.Scope, text string) (ids []int64, err error) {
	number := fleet.Compact(text)
	inScope := scope.Covers("customer_id + 0") // The sum keeps the planner to the number's own index.
	var conditions []fragment
	if iccid, invalid := fleet.ParseICCID(number); invalid == nil {
		if err := tx.NewRaw("select id from cards where iccid = ? and ?", iccid, inScope).Scan(ctx, &ids); err != nil || len(ids) > 0 {
			return ids, err
		}
		// The twentieth character is a check digit, which either the caller or the file may lack.
		conditions = append(conditions, sql("iccid = ?", iccid[:19]))
		if len(iccid) == 19 {
			conditions = append(conditions, startsWith("iccid", iccid))
		}
	}
	for _, tail := range slices.Compact([]string{number, strings.TrimSuffix(number, "F")}) {
		if backwards := []rune(tail); len(backwards) >= fleet.MinEnding {
			slices.Reverse(backwards)
			conditions = append(conditions, startsWith("reverse(iccid)", string(backwards)))
		}
	}
	if msisdn, _ := fleet.ParseMSISDN(number); msisdn != "" {
		conditions = append(conditions, fleet.HasMSISDN(sql("?", msisdn)))
	}
	if imei, _ := fleet.ParseIMEI(number); imei != "" {
		// Fourteen digits name the equipment; a check digit or a software version may follow.
		conditions = append(conditions, startsWith("imei", imei[:14]))
	}
	if len(conditions) == 0 {
		return nil, nil
	}
	for i, condition := range conditions {
		conditions[i] = sql("select id from cards where ? and ?", condition, inScope)
	}
	err = tx.NewRaw("select id from (?) numbered limit ?", join(" union all ", conditions), maxNumbers+1).Scan(ctx, &ids)
	return ids, err
}

// devicesNumbered returns the devices with a number, in either case.
func devicesNumbered(ctx context.Context, tx bun.Tx, scope customer.Scope, text string) (ids []int64, err error) {
	err = tx.NewRaw(`select id from devices where lower(device_no) in (lower(?0 collate "C"), lower(?1 collate "C")) and ?3 limit ?2`,
		width.Fold.String(text), fleet.Compact(text), maxNumbers+1, scope.Covers("customer_id + 0")).Scan(ctx, &ids)
	return ids, err
}

// startsWith is for a column of digits and capitals, all of which sort before "~".
func startsWith(column, prefix string) fragment {
	return sql("?0 >= ?1 and ?0 < ?2", bun.Safe(column), prefix, prefix+"~")
}
