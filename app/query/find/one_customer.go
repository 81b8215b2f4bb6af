package find

import (
	"cmp"
	"context"
	"slices"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

// A list is one customer's when an agent asks for it, or its filter names the customer. It then follows
// indexes that begin with the customer, so that its pages are full and quick however small a part of the fleet that is.

// ofOneCustomer reports whether the list is one customer's, or nobody's.
func (l *list) ofOneCustomer() bool { return !l.whose.IsEveryone() }

// narrowToCustomer keeps the list to the customer with a name, unless that is blank. It must come before any criterion.
// One that the scope does not see has no rows, like one that does not exist.
func (l *list) narrowToCustomer(ctx context.Context, tx bun.Tx, name string) error {
	if name == "" {
		return nil
	}
	switch found, err := customer.Find(ctx, tx, l.scope, name); {
	case err == nil:
		l.whose = customer.Only(found.ID)
	case fault.As(err) != nil:
		l.whose = customer.Scope{}
	default:
		return err
	}
	return nil
}

// inCustomersPart adds the list's customer, if it has one, to the predicate of an index that has a twin for customers.
func (l *list) inCustomersPart(predicate fragment) fragment {
	if !l.ofOneCustomer() {
		return predicate
	}
	return sql("? and ?", l.whose.Covers("customer_id"), predicate)
}

// ledByCustomer completes a criterion whose keys were made with inCustomersPart.
func (l *list) ledByCustomer(c criterion) criterion {
	if l.ofOneCustomer() {
		c.test = sql("? and (?)", l.whose.Covers("listed.customer_id"), c.test)
		c.ledByCustomer = true
	}
	return c
}

// inIndexWithTwin is inPartialIndex for an index that has a twin for customers.
func (l *list) inIndexWithTwin(predicate fragment) criterion {
	if !l.ofOneCustomer() {
		return l.inPartialIndex(predicate)
	}
	return l.ledByCustomer(oneOf(l, indexRange{where: predicate, column: "customer_id"}, l.whose.CustomerID()))
}

// everyRowOfCustomer is the criterion that a row is the list's customer's.
func (l *list) everyRowOfCustomer() criterion {
	c := l.inIndexWithTwin(sql("customer_id is not null"))
	c.picksOnlyCustomer = true
	return c
}

// keepToCustomer follows the filter's criteria. It makes sure that one of them is led by the customer, and puts those first.
// An index that is not would hold few of the customer's rows, so the list does not take its order.
func (l *list) keepToCustomer() {
	if !l.ofOneCustomer() {
		return
	}
	var led, others []criterion
	for _, c := range l.criteria {
		if c.ledByCustomer {
			led = append(led, c)
		} else {
			others = append(others, c)
		}
	}
	if len(led) == 0 {
		led = append(led, l.everyRowOfCustomer())
	}
	l.criteria = slices.Concat(led, others)
	if l.sortedTable != nil {
		return
	}
	l.order = nil
	for _, c := range led {
		l.order = cmp.Or(l.order, c.order)
	}
}

// refuseFromAgents refuses a parameter that is for our staff, in the same way whatever its value.
func (l *list) refuseFromAgents(name string, given bool) error {
	if given && !l.scope.IsEveryone() {
		return fault.Invalid(name, "error.filter_for_staff")
	}
	return nil
}
