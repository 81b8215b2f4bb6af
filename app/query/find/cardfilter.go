package find

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
)

// CardFilter picks the cards that meet all its fields. The zero value picks every card.
type CardFilter struct {
	// Query is an ICCID or its end, an MSISDN, an IMEI, or the start of a customer's name.
	Query string
	// Account is a carrier account's code.
	Account string
	State   hold.State
	Hold    hold.Hold
	Tag     string
	// Customer is a whole name, in either case.
	Customer string
	// Device is a device's number.
	Device string
	List   WorkList
}

func (f *CardFilter) params() params {
	return params{
		"q": &f.Query, "account": &f.Account, "state": (*string)(&f.State), "hold": (*string)(&f.Hold),
		"tag": &f.Tag, "customer": &f.Customer, "device": &f.Device, "list": (*string)(&f.List),
	}
}

// ParseCardFilter reads the card list's query parameters, and refuses any others.
// The account may also go by its name in the API, carrier_account.
func ParseCardFilter(values url.Values) (f CardFilter, err error) {
	if codes, given := values["carrier_account"]; given {
		values = maps.Clone(values)
		values["account"] = append(slices.Clip(codes), values["account"]...)
		delete(values, "carrier_account")
	}
	err = f.params().parse(values)
	return f, cmp.Or(err, f.check())
}

// Values returns the parameters that ParseCardFilter reads.
func (f CardFilter) Values() url.Values { return f.params().values() }

func (f CardFilter) check() error {
	return cmp.Or(blankOr("state", f.State, hold.States...), blankOr("hold", f.Hold, hold.All...), blankOr("list", f.List, WorkLists...))
}

func (CardFilter) table() table { return cardTable }

func (f CardFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) error {
	if err := f.check(); err != nil {
		return err
	}
	if f.Device != "" {
		ids, err := deviceAndCards(ctx, tx, f.Device)
		if err != nil {
			return pointAt("device", err)
		}
		l.require(hasID(ids[1:]))
	}
	if err := l.requireText(ctx, tx, f.Query, cardsNumbered); err != nil {
		return err
	}
	if f.List != "" {
		l.require(f.List.criterion(l, now))
	}
	l.requireLabels(f.Tag, f.Customer)
	if f.Hold != "" {
		l.require(oneOf(l, indexRange{where: sql("holds <> ?", noHolds), column: "holds"}, setsWith(f.Hold)...))
	}
	if f.Account != "" || f.State != "" {
		groups, err := f.groups(ctx, tx)
		if err != nil {
			return err
		}
		l.require(inGroups(l, groups))
	}
	return nil
}

const noHolds = hold.Set(0)

// setsWith returns every set of holds that has one.
func setsWith(h hold.Hold) (sets []hold.Set) {
	for set := range hold.Set(1 << len(hold.All)) {
		if set.Has(h) {
			sets = append(sets, set)
		}
	}
	return sets
}

// groups returns the counts of the accounts and states that the filter admits.
func (f CardFilter) groups(ctx context.Context, tx bun.Tx) (groups []fleet.Count, err error) {
	var on *carrieraccount.Account
	if f.Account != "" {
		if on, err = carrieraccount.Find(ctx, tx, f.Account); err != nil {
			return nil, pointAt("account", err)
		}
	}
	counts, err := fleet.Counts(ctx, tx)
	for _, count := range counts {
		onAccount := on == nil || count.AccountID == on.ID
		inState := f.State == "" || count.State == f.State
		if onAccount && inState {
			groups = append(groups, count)
		}
	}
	return groups, err
}

func inGroups(l *list, groups []fleet.Count) criterion {
	parts := make([]criterion, len(groups))
	var cards int64
	for i, group := range groups {
		cards += group.Cards
		parts[i] = oneOf(l, indexRange{where: sql("account_id = ?", group.AccountID), column: "state"}, group.State)
	}
	c := either(parts...)
	c.size = &cards
	return c
}

// requireLabels adds the criteria that cards and devices share.
func (l *list) requireLabels(tag, customer string) {
	if customer != "" {
		l.require(l.ofCustomers(sql("lower(?)", customer)))
	}
	if tag != "" {
		l.require(criterion{
			test: exists(sql("tags where tag = ? and holder_id = listed.id", tag)),
			keys: l.keysIn(indexRange{table: "tags", idColumn: "holder_id", column: "tag", value: sql("?", tag)}),
			// Cards and devices share the table of tags.
			keysNeedTest: true,
		})
	}
}
