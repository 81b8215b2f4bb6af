package find

import (
	"context"
	"slices"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
	"golang.org/x/text/width"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

const (
	// Text that matches more numbers or customers than this is refused as too broad.
	maxNumbers   = 2000
	maxCustomers = 100

	customerKey = `lower(customer) collate "C"`
)

var errTooBroad = fault.Invalid("q", "error.search_too_broad")

// requireText adds the criterion that typed text is one of a row's numbers, or starts its customer's name.
func (l *list) requireText(ctx context.Context, tx bun.Tx, text string, numbered func(context.Context, bun.Tx, string) ([]int64, error)) error {
	if text == "" {
		return nil
	}
	ids, err := numbered(ctx, tx, text)
	if err != nil {
		return err
	}
	names, err := customersStarting(ctx, tx, l.table.name, text)
	if err != nil {
		return err
	}
	if len(names) > maxCustomers && strings.EqualFold(names[0], text) {
		names = names[:1]
	}
	if len(ids) > maxNumbers || len(names) > maxCustomers {
		return errTooBroad
	}
	keys := make([]fragment, len(names))
	for i, name := range names {
		keys[i] = sql("?", name)
	}
	matches := either(hasID(ids), l.ofCustomers(keys...))
	// Counting needs no order, and so need not read the head of every customer's cards.
	matches.quickCount = func(limit int64) fragment {
		return sql("select count(*) from ((select id from ? where customer <> '' and ? = any(?::text[]) limit ?) union select unnest(?)) matches",
			bun.Ident(l.table.name), bun.Safe(customerKey), pgdialect.Array(names), limit, store.IDs(ids))
	}
	l.require(matches)
	return nil
}

// ofCustomers is the criterion that a row belongs to one of some customers, named in lower case.
func (l *list) ofCustomers(names ...fragment) criterion {
	return oneOf(l, indexRange{where: sql("customer <> ''"), column: customerKey}, names...)
}

// customersStarting steps through the index from one name to the next, so a
// customer with a million cards costs no more than a customer with one.
func customersStarting(ctx context.Context, tx bun.Tx, table, prefix string) (names []string, err error) {
	first := func(bound fragment) fragment {
		return sql("(select ?0 from ?1 where customer <> '' and ?0 ?2 and ?0 < lower(?3) || chr(1114111) order by 1 limit 1)",
			bun.Safe(customerKey), bun.Ident(table), bound, prefix)
	}
	err = tx.NewRaw(`with recursive names (name) as (select ? union all select ? from names where name is not null)
		select name from names where name is not null limit ?`,
		first(sql(">= lower(?)", prefix)), first(sql("> name")), maxCustomers+1).Scan(ctx, &names)
	return names, err
}

// cardsNumbered returns the cards that a number may mean. A whole ICCID that is on file means that card alone.
func cardsNumbered(ctx context.Context, tx bun.Tx, text string) (ids []int64, err error) {
	number := fleet.Compact(text)
	var conditions []fragment
	if iccid, invalid := fleet.ParseICCID(number); invalid == nil {
		if err := tx.NewRaw("select id from cards where iccid = ?", iccid).Scan(ctx, &ids); err != nil || len(ids) > 0 {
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
		// China's country code may be on either side.
		conditions = append(conditions, sql("msisdn in (?, ?, ?)", msisdn, "86"+msisdn, strings.TrimPrefix(msisdn, "86")))
	}
	if imei, _ := fleet.ParseIMEI(number); imei != "" {
		// Fourteen digits name the equipment; a check digit or a software version may follow.
		conditions = append(conditions, startsWith("imei", imei[:14]))
	}
	if len(conditions) == 0 {
		return nil, nil
	}
	for i, condition := range conditions {
		conditions[i] = sql("select id from cards where ?", condition)
	}
	err = tx.NewRaw("select id from (?) numbered limit ?", join(" union all ", conditions), maxNumbers+1).Scan(ctx, &ids)
	return ids, err
}

// devicesNumbered returns the devices with a number, in either case.
func devicesNumbered(ctx context.Context, tx bun.Tx, text string) (ids []int64, err error) {
	err = tx.NewRaw(`select id from devices where lower(device_no) in (lower(?0 collate "C"), lower(?1 collate "C")) limit ?2`,
		width.Fold.String(text), fleet.Compact(text), maxNumbers+1).Scan(ctx, &ids)
	return ids, err
}

// startsWith is for a column of digits and capitals, all of which sort before "~".
func startsWith(column, prefix string) fragment {
	return sql("?0 >= ?1 and ?0 < ?2", bun.Safe(column), prefix, prefix+"~")
}
