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
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// CardFilter picks the cards that meet all its fields. The zero value picks every card.
type CardFilter struct {
	// Query is an ICCID or its end, an MSISDN, an IMEI, or a part of a customer's name.
	Query string
	// Account is a carrier account's code.
	Account string
	// State may also be InService.
	State hold.State
	Hold  hold.Hold
	// UnsentStop picks the cards whose automatic stop for that hold has not gone out.
	UnsentStop hold.Hold
	Tag        string
	// Customer is a whole name or former name, in either case.
	Customer string
	// Device and Pool are numbers.
	Device, Pool string
	List         WorkList
	// Package is the code of a current main package or add-on.
	Package string
	// AutoRenew is that of the card, or of its device or pool.
	AutoRenew Switch
	// Expires is the days on which the current main package may expire.
	Expires Period
	// IdleDays and StoppedDays are the fewest days for which a card has had no traffic, or has been stopped.
	IdleDays, StoppedDays string

	// Sort orders the cards, and leaves none out.
	Sort Sort

	named *namedCustomers
}

// InService stands in a filter for every state but hold.Retired.
const InService hold.State = "in_service"

// FilterStates lists what CardFilter.State takes.
var FilterStates = append([]hold.State{InService}, hold.States...)

func (f *CardFilter) params() params {
	return params{
		"q": &f.Query, "account": &f.Account, "state": (*string)(&f.State), "hold": (*string)(&f.Hold), "unsent_stop": (*string)(&f.UnsentStop),
		"tag": &f.Tag, "customer": &f.Customer, "device": &f.Device, "pool": &f.Pool, "list": (*string)(&f.List), "package": &f.Package,
		"expires_from": &f.Expires.From, "expires_to": &f.Expires.To, "idle_days": &f.IdleDays, "stopped_days": &f.StoppedDays,
		"auto_renew": (*string)(&f.AutoRenew), "sort": (*string)(&f.Sort),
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

// Values returns the parameters that pick the cards, which Sort does not.
func (f CardFilter) Values() url.Values {
	f.Sort = ""
	return f.params().values()
}

func (f CardFilter) check() error {
	_, idleErr := parseDays("idle_days", f.IdleDays)
	_, stoppedErr := parseDays("stopped_days", f.StoppedDays)
	_, _, expiresErr := f.expiryBounds(time.UTC)
	return cmp.Or(
		blankOr("state", f.State, FilterStates...), blankOr("hold", f.Hold, hold.All...), blankOr("unsent_stop", f.UnsentStop, hold.All...),
		blankOr("list", f.List, CardLists...), blankOr("auto_renew", f.AutoRenew, Switches...), blankOr("sort", f.Sort, Sorts...),
		idleErr, stoppedErr, expiresErr)
}

func (f CardFilter) checkScope(l *list) error {
	return cmp.Or(
		l.refuseFromAgents("account", f.Account != ""), l.refuseFromAgents("unsent_stop", f.UnsentStop != ""),
		blankOr("list", f.List, CardListsFor(l.scope)...))
}

func (f CardFilter) expiryBounds(zone *time.Location) (from, to time.Time, err error) {
	from, to, err = f.Expires.bounds(zone)
	if refusal := fault.As(err); refusal != nil {
		err = refusal.On("expires_" + refusal.Field)
	}
	return from, to, err
}

func (CardFilter) table() table { return cardTable }

func (f CardFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, now time.Time) error {
	if err := cmp.Or(f.check(), f.checkScope(l)); err != nil {
		return err
	}
	if err := l.narrowToCustomer(ctx, tx, f.Customer); err != nil {
		return err
	}
	if f.Device != "" {
		ids, err := deviceAndCards(ctx, tx, l.scope, f.Device)
		if err != nil {
			return pointAt("device", err)
		}
		l.require(hasID(ids[1:]))
	}
	if f.List != "" {
		l.require(f.List.criterion(l, now))
	}
	if err := l.requireText(ctx, tx, f.Query, f.named, cardsNumbered); err != nil {
		return err
	}
	l.requireTag(f.Tag)
	l.requireAutoRenew(f.AutoRenew)
	return store.InOrder(
		func() error { return l.requirePool(ctx, tx, f.Pool) },
		func() error { return f.requireTimes(l, now) },
		func() error { return l.requirePackage(ctx, tx, f.Package) },
		func() error { return f.requireService(ctx, tx, l) },
		func() error { return l.sortBy(ctx, tx, f.Sort) },
	)
}

func (f CardFilter) requireTimes(l *list, now time.Time) error {
	from, to, expiresErr := f.expiryBounds(now.Location())
	if f.Expires != (Period{}) {
		l.require(l.expiringBetween(from, to))
	}
	stoppedDays, stoppedErr := parseDays("stopped_days", f.StoppedDays)
	if stoppedDays > 0 {
		l.require(l.stoppedSince(now.AddDate(0, 0, -stoppedDays)))
	}
	idleDays, idleErr := parseDays("idle_days", f.IdleDays)
	if idleDays > 0 {
		l.require(l.idleFor(idleDays, now))
	}
	return cmp.Or(expiresErr, stoppedErr, idleErr)
}

// requireService adds the criteria on a card's holds, account and state.
func (f CardFilter) requireService(ctx context.Context, tx bun.Tx, l *list) error {
	for _, h := range []hold.Hold{f.Hold, f.UnsentStop} {
		if h != "" {
			held := indexRange{where: l.inCustomersPart(sql("holds <> ?", noHolds)), column: "holds"}
			l.require(l.ledByCustomer(oneOf(l, held, setsWith(h)...)))
		}
	}
	if f.UnsentStop != "" {
		l.require(criterion{slowness: 1, test: exists(sql("calls where (card_id, kind, batch_id) = (listed.id, ?, 0) and class + 0 = ?",
			schedule.Command, schedule.AutomaticStopClass(f.UnsentStop)))})
		f.State = cmp.Or(f.State, hold.Stopping) // It changes nothing, but has an index.
	}
	if f.State != "" && l.ofOneCustomer() {
		l.require(l.ledByCustomer(oneOf(l, indexRange{where: l.whose.Covers("customer_id"), column: "state"}, f.states()...)))
		f.State = ""
	}
	if f.Account == "" && f.State == "" {
		return nil
	}
	groups, err := f.groups(ctx, tx)
	l.require(inGroups(l, groups))
	return err
}

// states returns those that the filter admits.
func (f CardFilter) states() []hold.State {
	return slices.DeleteFunc(slices.Clone(hold.States), func(state hold.State) bool {
		return f.State != "" && state != f.State && (f.State != InService || state == hold.Retired)
	})
}

// stoppedSince lists the longest stopped first.
func (l *list) stoppedSince(latest time.Time) criterion {
	stopped := sql("network_status = ? and retired_at is null and network_changed_at <= ?", hold.NetworkStopped, latest)
	return l.ledByCustomer(criterion{test: stopped, order: byStop, keys: byStop.keysIn("cards", "network_changed_at", "id", l.inCustomersPart(stopped))})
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
		if onAccount && slices.Contains(f.states(), count.State) {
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
