package bench

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"simdesk/app/platform/store"
)

// address is a page to time, and what it must show. In both, a name in braces stands for a value that differs on each visit.
type address struct {
	path  string
	check content
	// agentOf is the customer whose agent visits it, or zero for the operator.
	agentOf int64
}

// content tells what is wrong with a page that was opened for a card.
type content func(page string, cardID int64) error

// fillIn puts a card's values in place of the names in braces.
func fillIn(text string, cardID int64) string {
	iccid := iccidOf(cardID)
	return strings.NewReplacer("{iccid}", iccid, "{tail}", iccid[12:], "{msisdn}", fmt.Sprint(1_440_000_000_000+cardID),
		"{device}", fmt.Sprint(1+cardID/40), "{member}", iccidOf(cardID/40*40+1), "{usage}", fmt.Sprint(2*cardID),
		"{customer}", fmt.Sprint(customerOf(cardID)), "{account}", accountCode(1)).Replace(text)
}

func shows(text string) content {
	return func(page string, cardID int64) error {
		if want := fillIn(text, cardID); !strings.Contains(page, want) {
			return fmt.Errorf("it does not show %s", want)
		}
		return nil
	}
}

var anyICCID = regexp.MustCompile(iccidPrefix + `\d{14}`)

// listsNoneBut passes a page on which every card belongs. It may have none.
func listsNoneBut(belongs func(cardID int64) bool) content {
	return func(page string, _ int64) error {
		for _, iccid := range anyICCID.FindAllString(page, -1) {
			if !belongs(cardOf(iccid)) {
				return fmt.Errorf("it lists the card %s", iccid)
			}
		}
		return nil
	}
}

// lists is listsNoneBut for a page that must have a card.
func lists(belongs func(cardID int64) bool) content {
	return func(page string, cardID int64) error {
		if !anyICCID.MatchString(page) {
			return errors.New("it lists no card")
		}
		return listsNoneBut(belongs)(page, cardID)
	}
}

// The fleet's first customer has a tenth of its cards, and the second has 50.
const (
	largeCustomer = 1
	smallCustomer = 2
)

// customerOf returns the id of a card's customer, as fleet.sql gives it.
func customerOf(cardID int64) int64 {
	const others = 9998
	switch {
	case cardID%10 == 3:
		return largeCustomer
	case cardID%10 == 4 && cardID < 500:
		return smallCustomer
	case cardID%10 == 1:
		return 3 + cardID/40%others
	default:
		return 3 + cardID/10%others
	}
}

// listsCustomer passes a page with nothing but cards of the visited card's customer.
func listsCustomer(page string, cardID int64) error {
	return lists(func(listed int64) bool { return customerOf(listed) == customerOf(cardID) })(page, cardID)
}

// showsFigure is for a widget, whose figures change all the time.
func showsFigure(page string, _ int64) error {
	if !strings.ContainsAny(page, "0123456789") {
		return errors.New("it shows no figure")
	}
	return nil
}

func each(check content, paths string) (addresses []address) {
	for path := range strings.FieldsSeq(paths) {
		addresses = append(addresses, address{path: path, check: check})
	}
	return addresses
}

// addresses lists the pages: each plain, filtered, deep, and with a filter that matches nothing.
func (r *Rig) addresses(now time.Time) []address {
	var (
		anyCard  = func(int64) bool { return true }
		noCard   = func(int64) bool { return false }
		isIdle   = func(id int64) bool { return !usesDataDaily(id) }
		hasPast  = func(id int64) bool { return id%10 == 2 }
		crossing = func(id int64) bool { return profileOf(id, 0).Low }
		ranOut   = func(id int64) bool { return profileOf(id, r.shape.StoppedPercent).Spent || crossing(id) }
		alerted  = func(id int64) bool { return hasPast(id) || ranOut(id) }
		onFirst  = func(id int64) bool { return id/40%accounts == 0 }
		cursor   = func(id int64, at time.Time) string { return "cursor=" + store.Key{ID: id, At: at}.Cursor() }
		halfway  = cursor(r.Fleet/2, time.Time{})
	)
	return slices.Concat(
		r.agentAddresses(smallCustomer), r.agentAddresses(largeCustomer),
		moneyAddresses(smallCustomer, now), moneyAddresses(largeCustomer, now),
		each(shows("/cards?"), "/ /dashboard"),
		each(shows("Benchmark 1"), "/accounts /accounts/{account} /dashboard?account={account}"),
		each(shows("/polling/policies/new"), "/polling"),
		each(shows(`value="30"`), "/polling/limits"),
		each(shows("M24"), "/packages"),
		each(shows("{account}"), "/batches/new?account={account}"),
		each(shows("near_limit"), "/batches/new?list=near_limit"),
		each(shows("{msisdn}"), "/cards/{iccid} /search?q={iccid} /search?q={tail}"),
		each(shows("{iccid}"), "/usages/{usage} /search?q={msisdn} /cards?q={tail}"),
		each(shows("{member}"), "/devices/GW-{device} /search?q=GW-{device} /cards?device=GW-{device}"),
		each(shows("/devices/GW-"), "/devices /devices?q=GW-{device} /devices?"+cursor(r.Fleet+2+r.Fleet/80, time.Time{})),
		each(shows("SD0000"), "/orders /orders?package=M1 /orders?status=0 /orders?iccid={iccid} /orders?iccid={tail} /orders?"+cursor(r.Fleet, now.AddDate(0, -2, 0))),
		each(shows("/orders?customer="), "/customers/1 /customers/2"),
		each(shows("/customers/"), "/customers /customers?q=mer+{customer} /customers?owing=false"),
		each(lists(func(id int64) bool { return customerOf(id) == largeCustomer }), "/cards?customer=Customer+1 /orders?customer=Customer+1"),
		each(lists(func(id int64) bool { return customerOf(id) == smallCustomer }), "/cards?customer=Customer+2 /orders?customer=Customer+2"),
		each(listsNoneBut(func(int64) bool { return false }), "/cards?list=stock /cards?list=customer_differs"),
		each(listsCustomer, "/cards?customer=Customer+{customer} /cards?sort=usage&customer=Customer+{customer}"),
		each(lists(anyCard), `/cards /cards?`+halfway+` /search?q=Customer+{customer} /search?q=Customer+4 /cards?q=Customer+4
			/cards?list=ending_7 /cards?list=ending_30 /operations /operations?`+cursor(r.Fleet/2, now.AddDate(0, 0, -8))),
		each(lists(anyCard), `/cards?sort=expiry /cards?sort=usage /cards?package=M1 /cards?state=in_service /cards?expires_from=2026-07-01&expires_to=2026-08-31`),
		each(lists(onFirst), "/cards?account={account} /cards?sort=expiry&account={account}"),
		each(lists(isIdle), "/cards?idle_days=7 /cards?idle_days=7&package=M1"),
		each(lists(hasPast), "/cards?tag=lot-0 /alerts?iccid={iccid} /operations?iccid={iccid} /operations?actor=bench&type=ordered"),
		each(lists(ranOut), "/cards?state=stopped /cards?stopped_days=1 /cards?hold=quota /cards?state=stopped&"+halfway+" /alerts?open=1&kind=usage_exceeded"),
		each(lists(alerted), "/alerts?kind=usage_exceeded /operations?type=stopped /alerts?"+cursor(r.Fleet/10, time.Time{})),
		each(listsNoneBut(alerted), "/alerts /alerts?open=1 /alerts?open=1&account={account} /operations?actor=bench"),
		// These fill and empty as the polling goes on.
		each(listsNoneBut(crossing), "/cards?list=near_limit /cards?list=over_limit"),
		each(listsNoneBut(ranOut), "/cards?state=resuming /cards?list=paid_stopped"),
		each(listsNoneBut(anyCard), "/polling/calls?kind=usage /polling/calls?show=kept_back /cards?list=stale"),
		each(listsNoneBut(noCard), `/failures /brake /batches /search?q=nobody /search?q=99999999
			/cards?hold=manual /cards?list=command_failing /cards?list=lapsed /cards?list=unpackaged /cards?tag=none /cards?customer=nobody /cards?state=stopped&tag=lot-0 /cards?state=running&hold=quota
			/cards?list=near_limit&state=stopped /cards?list=ending_30&hold=manual /devices?customer=nobody /devices?tag=lot-0
			/orders?status=4 /orders?from=2020-01-01&to=2020-01-31 /alerts?kind=brake /alerts?severity=critical /alerts?kind=usage_warning&severity=warning
			/operations?type=voided /operations?actor=nobody /operations?actor=bench&type=stopped`),
	)
}
